"""The first parse of native model bytes, run in a child process.

It calls each library's C interface directly: importing xgboost or lightgbm would bring in scikit-learn and
pandas.
"""

import contextlib
import ctypes
from collections.abc import Sequence

from .problems import Unrunnable, require


def parse_all(jobs: Sequence[tuple[str, str, bytes]]) -> None:
    """Each job is a library's name, the path of its shared object, and a model."""
    for library, path, model in jobs:
        if library == "catboost":
            _try_catboost(model)
            continue
        native, handle = ctypes.CDLL(path), ctypes.c_void_p()
        if library == "xgboost":
            status = (
                native.XGBoosterCreate(None, ctypes.c_uint64(0), ctypes.byref(handle))
                or native.XGBoosterLoadModelFromBuffer(handle, model, ctypes.c_uint64(len(model)))
                # Asking anything makes the booster configure itself from what it read.
                or native.XGBoosterBoostedRounds(handle, ctypes.byref(ctypes.c_int()))
                or native.XGBoosterFree(handle)
            )
        else:
            status = (
                native.LGBM_BoosterLoadModelFromString(
                    model, ctypes.byref(ctypes.c_int()), ctypes.byref(handle)
                )
                or native.LGBM_BoosterGetLoadedParam(
                    handle, ctypes.c_int64(0), ctypes.byref(ctypes.c_int64()), None
                )
                or native.LGBM_BoosterFree(handle)
            )
        require(status == 0, f"{library} refuses the model")


def _try_catboost(model: bytes) -> None:
    """CatBoost's trees are not checked by us, so they are walked here, toward both ends of every column."""
    import catboost

    booster = catboost.CatBoost().load_model(blob=model)
    if booster.get_embedding_feature_indices():
        return
    words = {*booster.get_cat_feature_indices(), *booster.get_text_feature_indices()}
    columns = range(len(booster.feature_names_))
    rows = [["a" if at in words else value for at in columns] for value in (-1e30, 0.0, 1e30)]
    booster.predict(rows, prediction_type="RawFormulaVal", thread_count=1)


def try_onnx(model: bytes) -> None:
    """Build the graph, and run it toward both ends of every input."""
    import numpy as np
    import onnxruntime

    try:
        session = onnxruntime.InferenceSession(model, providers=["CPUExecutionProvider"])
    except Exception as error:  # Its exceptions share no base class.
        raise Unrunnable(str(error).rpartition(" : ")[2].strip()) from None
    kinds = {"tensor(float)": "f4", "tensor(double)": "f8", "tensor(int64)": "i8", "tensor(int32)": "i4"}
    for value in (-(10**9), 0, 10**9):
        # Made-up input may be refused. Only a crash or a hang counts.
        with contextlib.suppress(Exception):
            given = {}
            for each in session.get_inputs():
                shape = [side if isinstance(side, int) else 1 for side in each.shape]
                given[each.name] = np.full(shape, value).astype(kinds.get(each.type, "U"))
            session.run(None, given)
