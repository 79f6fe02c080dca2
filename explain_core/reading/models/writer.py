"""Serialises a model so that `read_model` opens it again."""

import copy
import io
import json
import pickle
from types import BuiltinFunctionType, FunctionType
from typing import Any

from ...errors import InputError
from ...language import _
from .problems import Foreign, ReachesOut

PROTOCOL = 4


def write_model(obj: object) -> bytes:
    """A plain pickle, which joblib.load opens too, or an ONNX model's own bytes.

    Raises InputError, naming the class or function, where the guard would refuse the result.
    """
    from .reader import parse

    try:
        data = obj.SerializeToString() if type(obj).__name__ == "ModelProto" else _pickled(obj)  # type: ignore[attr-defined]
        parse(io.BytesIO(data), type(obj).__name__)
    except (Foreign, ReachesOut) as error:
        raise InputError(
            _(
                "The model holds “{name}”, which cannot be saved in a file that opens without running code. "
                "Build that step from scikit-learn’s own parts, or apply it to the table beforehand.",
                name=str(error),
            )
        ) from error
    except Exception as error:  # A live object can fail to pickle in any way.
        raise InputError(_("The model could not be saved: {reason}", reason=str(error))) from error
    return data


def _pickled(obj: object) -> bytes:
    from .allowed import lookup

    class Naming(pickle.Pickler):
        """Refuses by name, where pickle would fail obscurely on a lambda or a local class."""

        def reducer_override(self, part: Any) -> Any:
            if isinstance(part, type | FunctionType | BuiltinFunctionType):
                lookup(str(part.__module__), part.__qualname__)
            elif (cleaned := _without_paths(part)) is not None:
                return cleaned.__reduce_ex__(PROTOCOL)
            return NotImplemented

    file = io.BytesIO()
    Naming(file, protocol=PROTOCOL).dump(obj)
    return file.getvalue()


def _without_paths(part: Any) -> Any:
    """A copy without the folders of this computer that the part names, or None if it is of no such kind."""
    from .boosters import local_parameters

    library = type(part).__module__
    if library.startswith("sklearn.") and getattr(part, "memory", None) is not None:
        part = copy.copy(part)
        part.memory = None
        return part
    if library == "catboost.core" and hasattr(part, "get_metadata") and part.is_fitted():
        part = part.copy()
        part._init_params = local_parameters(part._init_params)
        notes = part.get_metadata()
        for key in {"params", "output_options"} & {*notes.keys()}:
            notes[key] = json.dumps(json.loads(notes[key], object_hook=_without_folders))
        return part
    return None


def _without_folders(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if not key.endswith(("_dir", "_file"))}
