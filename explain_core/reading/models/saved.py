"""What reading a model file gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SavedModel:
    """`content` is whatever the file held, upgraded so that today's libraries give the original predictions.

    `format` is pickle, joblib, skops, xgboost, lightgbm, catboost or onnx. `versions` maps a library to the
    version that the file records. `unverified` names the classes never shown to match in that version.
    """

    content: object
    format: str
    versions: Mapping[str, str] = field(default_factory=dict)
    unverified: tuple[str, ...] = ()
