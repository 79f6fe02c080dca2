"""Each kind of model and table, written to a file and read back. Each needs a library of its own."""

from collections.abc import Callable
from pathlib import Path

import joblib
import numpy as np
import pandas as pd

from explain_core import api
from explain_core.loading import load_table
from explain_core.study import Study

_INPUTS, _TARGET = ["a", "b", "c"], "결과"
_SLOPES = np.array([[2.0], [-1.0], [0.5]], np.float32)


def _table() -> pd.DataFrame:
    inputs = np.random.default_rng(0).normal(size=(120, 3)).round(2)
    return pd.DataFrame(np.c_[inputs, (inputs @ _SLOPES).round(2)], columns=[*_INPUTS, _TARGET])


def train_and_reopen(folder: Path, kind: str) -> None:
    study = api.train(_table(), _TARGET, kind, isolated=True)
    api.save_model(study, path := folder / f"{kind}.pkl")
    _check(api.load(path, _table(), _TARGET), api.predictions(study).response)


def open_model(path: Path, write: Callable[[Path, pd.DataFrame, pd.Series], np.ndarray]) -> None:
    table = _table()
    expected = write(path, table[_INPUTS], table[_TARGET])
    _check(api.load(path, table, _TARGET), expected)


def open_table(path: Path, write: Callable[[pd.DataFrame, Path], None]) -> None:
    write(_table(), path)
    np.testing.assert_allclose(load_table(path).frame[[*_INPUTS, _TARGET]], _table())


def _check(study: Study, expected: np.ndarray) -> None:
    explained = api.shap_values(study, range(3), background=10)
    total = explained.base + explained.values.sum(axis=1)
    np.testing.assert_allclose(total, np.ravel(expected)[:3], atol=1e-4)


def _xgboost(path: Path, inputs: pd.DataFrame, target: pd.Series) -> np.ndarray:
    from xgboost import XGBRegressor

    model = XGBRegressor(n_estimators=5).fit(inputs, target)
    path.write_bytes(model.get_booster().save_raw("json"))
    return model.predict(inputs)


def _lightgbm(path: Path, inputs: pd.DataFrame, target: pd.Series) -> np.ndarray:
    from lightgbm import LGBMRegressor

    model = LGBMRegressor(n_estimators=5, verbose=-1).fit(inputs, target)
    path.write_bytes(model.booster_.model_to_string().encode())
    return np.asarray(model.predict(inputs))


def _ensemble(path: Path, inputs: pd.DataFrame, target: pd.Series) -> np.ndarray:
    from sklearn.ensemble import HistGradientBoostingRegressor, VotingRegressor
    from sklearn.neighbors import KNeighborsRegressor
    from sklearn.neural_network import MLPRegressor

    voters = (HistGradientBoostingRegressor(max_iter=5), KNeighborsRegressor(), MLPRegressor(random_state=0))
    model = VotingRegressor([(type(voter).__name__, voter) for voter in voters]).fit(inputs, target)
    joblib.dump(model, path, compress=3)
    return model.predict(inputs)


def _onnx(path: Path, inputs: pd.DataFrame, target: pd.Series) -> np.ndarray:
    from onnx import TensorProto, helper, numpy_helper

    first, last = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, width])
        for name, width in (("x", 3), ("y", 1))
    )
    product = helper.make_node("MatMul", ["x", "slopes"], ["y"])
    graph = helper.make_graph(
        [product], "line", [first], [last], [numpy_helper.from_array(_SLOPES, "slopes")]
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    path.write_bytes(model.SerializeToString())
    return inputs.to_numpy() @ _SLOPES


MODELS = {
    "xgboost.json": _xgboost,
    "lightgbm.txt": _lightgbm,
    "ensemble.joblib": _ensemble,
    "line.onnx": _onnx,
}
TABLES: dict[str, Callable[[pd.DataFrame, Path], None]] = {
    "cp949.csv": lambda table, path: table.to_csv(path, index=False, encoding="cp949"),
    "semicolons.csv": lambda table, path: table.to_csv(path, index=False, sep=";", decimal=","),
    "table.xlsx": lambda table, path: table.to_excel(path, index=False, engine="xlsxwriter"),
    "table.parquet": lambda table, path: table.to_parquet(path, index=False),
}
