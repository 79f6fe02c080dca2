"""One small model in each form that opens."""

import functools
import io
import pickle
import tempfile
from pathlib import Path

import joblib
import numpy as np
import pandas as pd

RANDOM = np.random.default_rng(0)
ROWS = pd.DataFrame(RANDOM.normal(size=(60, 3)), columns=list("abc"))
CLASSES = (ROWS.a + ROWS.b > 0).astype(int).to_numpy()


def forest():
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    trees = RandomForestClassifier(2, max_depth=3, random_state=0)
    return make_pipeline(StandardScaler(), trees).fit(ROWS, CLASSES)


def xgboost_model():
    from xgboost import XGBClassifier

    return XGBClassifier(n_estimators=2, max_depth=2, n_jobs=1).fit(ROWS, CLASSES)


def lightgbm_model():
    from lightgbm import LGBMClassifier

    return LGBMClassifier(n_estimators=2, min_child_samples=5, verbose=-1, n_jobs=1).fit(ROWS, CLASSES)


def catboost_model(**options):
    from catboost import CatBoostClassifier

    model = CatBoostClassifier(2, depth=2, verbose=0, thread_count=1, allow_writing_files=False, **options)
    return model.fit(ROWS, CLASSES)


def onnx_model():
    """The share of the second class in `one_tree`."""
    from onnx import TensorProto, helper

    tree = one_tree().tree_
    (leaves,), count = np.nonzero(tree.children_left == -1), tree.node_count
    node = helper.make_node(
        "TreeEnsembleRegressor",
        ["X"],
        ["Y"],
        domain="ai.onnx.ml",
        n_targets=1,
        nodes_treeids=[0] * count,
        nodes_nodeids=range(count),
        nodes_modes=["LEAF" if at in leaves else "BRANCH_LEQ" for at in range(count)],
        nodes_featureids=tree.feature.clip(0).tolist(),
        nodes_values=tree.threshold.tolist(),
        nodes_truenodeids=tree.children_left.clip(0).tolist(),
        nodes_falsenodeids=tree.children_right.clip(0).tolist(),
        target_treeids=[0] * len(leaves),
        target_nodeids=leaves.tolist(),
        target_ids=[0] * len(leaves),
        target_weights=tree.value[leaves, 0, 1].tolist(),
    )
    given, made = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, width])
        for name, width in (("X", 3), ("Y", 1))
    )
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
    return helper.make_model(
        helper.make_graph([node], "tree", [given], [made]), opset_imports=versions, ir_version=9
    )


def one_tree():
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(max_depth=3, random_state=0).fit(ROWS, CLASSES)


def dumped(model, **options):
    file = io.BytesIO()
    joblib.dump(model, file, **options)
    return file.getvalue()


def _skops():
    import skops.io

    return skops.io.dumps(forest())


def _dill():
    import dill

    return dill.dumps(forest())


def _cbm():
    with tempfile.TemporaryDirectory() as folder:
        catboost_model().save_model(str(Path(folder, "model")))
        return Path(folder, "model").read_bytes()


# name: the format reported, the live model, and its file
FORMS = {
    **{
        f"pickle {number}": ("pickle", forest, lambda number=number: pickle.dumps(forest(), number))
        for number in range(2, 6)
    },
    "joblib": ("joblib", forest, lambda: dumped(forest())),
    **{
        method: ("joblib", forest, lambda method=method: dumped(forest(), compress=(method, 3)))
        for method in ("zlib", "gzip", "bz2", "xz", "lzma")
    },
    "dill": ("pickle", forest, _dill),
    "skops": ("skops", forest, _skops),
    "onnx": ("onnx", one_tree, lambda: onnx_model().SerializeToString()),
    "xgboost pickle": ("pickle", xgboost_model, lambda: pickle.dumps(xgboost_model())),
    "json": ("xgboost", xgboost_model, lambda: bytes(xgboost_model().get_booster().save_raw("json"))),
    "ubj": ("xgboost", xgboost_model, lambda: bytes(xgboost_model().get_booster().save_raw("ubj"))),
    "lightgbm pickle": ("pickle", lightgbm_model, lambda: pickle.dumps(lightgbm_model())),
    "txt": ("lightgbm", lightgbm_model, lambda: lightgbm_model().booster_.model_to_string().encode()),
    "catboost pickle": ("pickle", catboost_model, lambda: pickle.dumps(catboost_model())),
    "cbm": ("catboost", catboost_model, _cbm),
}


@functools.cache
def file_of(form):
    return FORMS[form][2]()


def probability(model, rows=ROWS):
    """Of the second class, from whatever a file gave."""
    library = type(model).__module__
    if library.startswith("onnx"):
        from onnxruntime import InferenceSession

        return InferenceSession(model.SerializeToString()).run(None, {"X": rows.to_numpy("f4")})[0][:, 0]
    if library == "xgboost.core":
        return model.inplace_predict(rows)
    return model.predict(rows) if library == "lightgbm.basic" else model.predict_proba(rows)[:, 1]
