"""What was loaded, and how. Importing this loads neither pandas nor an ML library."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import pandas as pd

    from ..models.card import Label
    from ..models.feed import Feed
    from ..models.model import Model

NO_TARGET = ""  # as the target: there is none, so do not look for one


@dataclass(frozen=True)
class Choices:
    """What the user can state about a model and a table. Plain data; None leaves it to be worked out."""

    target: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    part: str | None = None  # which model of a dict or tuple
    preprocessor_part: str | None = None  # which preprocessor of it; "" for none
    order: tuple[str, ...] | None = None  # the columns of a model that has no names
    missing: float | None = None  # a number that stands for a missing value; NaN says that there is none
    # str(target's value) -> class; None is not scored
    target_mapping: Mapping[str, Label | None] | None = None
    merge_dummies: bool = True
    drop_unusable: bool = False  # leave out the rows that the model cannot predict
    weights: str | None = None  # a column of row weights
    predictions: str | None = None  # a column of saved predictions, to check the model against


@dataclass(frozen=True)
class Hints:
    """What was saved beside a model. Plain data."""

    names: tuple[str, ...] | None = None  # of its columns
    # column -> levels, each coded as its place
    codes: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    labels: tuple[Any, ...] = ()  # the target's values, each coded as its place


@dataclass(frozen=True, eq=False)
class Recipe:
    """Enough to store a model and bind it again. Plain data but for `estimator`, `preprocessor`, `paths`."""

    estimator: Any
    preprocessor: Any
    feed: Feed
    choices: Choices = Choices()  # as settled: with the target, order and mapping that were worked out
    hints: Hints = Hints()
    # "model", "preprocessor", "table" -> a file's name
    files: Mapping[str, str] = field(default_factory=dict)
    versions: Mapping[str, str] = field(default_factory=dict)  # library -> the version that saved the model
    paths: Mapping[str, Path] = field(default_factory=dict)  # as `files`; private, and never stored

    def connect(self, rows: pd.DataFrame) -> Model:
        """The model, bound to rows of a study's own table."""
        from ..models.adapt import adapt

        marker = self.choices.missing
        stated = marker if marker == marker else None  # NaN states that there is no marker
        return adapt(self.estimator, self.preprocessor, self.feed, rows[list(self.feed.columns)], stated)
