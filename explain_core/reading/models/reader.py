"""Opens a model file of any supported format, or says why it cannot."""

import io
from pathlib import Path
from typing import IO

from ...errors import Cancelled, InputError
from ...language import N_, _
from .. import limits
from ..access import unreadable
from .formats import format_of, unpacked
from .problems import Foreign, IsTable, ReachesOut, TooLarge, Unrunnable
from .saved import SavedModel

_NOT_OPENED = {
    None: N_(
        "{file} is not a model file that Whyfor knows. It opens pickle, joblib and skops files, "
        "XGBoost, LightGBM and CatBoost files, and ONNX."
    ),
    "table": N_("{file} is a table, not a model. The two files may be swapped: give the model first."),
    "network": N_("{file} looks like a Keras or PyTorch network. Export it to ONNX and open that file."),
    "pointer": N_("{file} is only a Git LFS pointer. Fetch the real file with git lfs pull."),
    "lz4": N_("{file} is compressed with LZ4. Save it again with joblib’s default compression, or none."),
}


def read_model(source: Path | bytes, name: str | None = None) -> SavedModel:
    """Read a model from a path or from its bytes. `name` is what messages call the file."""
    name = name or (_("The model file") if isinstance(source, bytes) else Path(source).name)
    with _opened(source, name) as file:
        try:
            return parse(unpacked(file), name)
        except InputError, Cancelled:
            raise
        except Exception as error:  # Damaged bytes surface as nearly any exception, from any library.
            raise InputError(_explanation(error, name)) from error


def _opened(source: Path | bytes, name: str) -> IO[bytes]:
    if isinstance(source, bytes):
        _check_size(len(source), name)
        return io.BytesIO(source)
    path = Path(source)
    try:
        if path.is_dir():
            raise InputError(_("{file} is a folder. Choose the model file inside it.", file=name))
        _check_size(path.stat().st_size, name)
        return path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from error


def _check_size(size: int, name: str) -> None:
    if size == 0:
        raise InputError(_("{file} is empty. Save or copy the model again.", file=name))
    if size > limits.MAX_MODEL_BYTES:
        template = N_("{file} is larger than {limit} GB, the limit for a model file. Save a smaller model.")
        raise InputError(_(template, file=name, limit=limits.MAX_MODEL_BYTES // 1024**3))


def parse(file: IO[bytes], name: str) -> SavedModel:
    form = format_of(file)
    file.seek(0)
    match form:
        case "pickle":
            from .unpickler import read_pickle

            return read_pickle(file)
        case "skops":
            from .skops_file import read_skops

            return read_skops(file)
        case "onnx":
            from .onnx_file import read_onnx

            return read_onnx(file.read())
        case "xgboost" | "lightgbm" | "catboost" as library:
            from .boosters import read_booster

            return read_booster(library, file.read())
        case other:
            raise InputError(_(_NOT_OPENED[other], file=name))


def _explanation(error: Exception, name: str) -> str:
    match error:
        case Foreign():
            return _(
                "{file} needs “{name}”, a class or function that Whyfor does not load, because opening a "
                "file must never run its code. In Python, call explain_core.load on the live model, then "
                "explain_core.save, and open the .why file.",
                file=name,
                name=str(error)[:200],
            )
        case ReachesOut():
            return _(
                "{file} reads other files ({part}), which Whyfor does not allow. "
                "Save the model with everything that it needs inside one file.",
                file=name,
                part=str(error)[:200],
            )
        case TooLarge():
            template = N_(
                "{file} unpacks to more than {limit} GB, the limit for a model. Save a smaller model."
            )
            return _(template, file=name, limit=limits.MAX_UNPACKED_BYTES // 1024**3)
        case Unrunnable():
            template = N_("ONNX Runtime cannot run {file} ({reason}). Export the model again.")
            return _(template, file=name, reason=str(error)[:300])
        case IsTable():
            return _(_NOT_OPENED["table"], file=name)
        case MemoryError():
            return _(
                "There is not enough memory to open {file}. Close other programs and try again.", file=name
            )
        case ModuleNotFoundError(name="catboost"):
            template = N_(
                '{file} is a CatBoost model. Install the extra to open it: pip install "whyfor[catboost]"'
            )
            return _(template, file=name)
    return _("{file} is damaged or cut short. Save or copy the model again.", file=name)
