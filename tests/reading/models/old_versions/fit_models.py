"""Fits every estimator of the installed libraries on a tiny made-up table, and records what each answers.

It runs in old environments too (Python 3.9 onward): `python fit_models.py OUT.tar.xz`.
"""

import importlib
import inspect
import io
import json
import pickle
import sys
import tarfile
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

TRAINING_ROWS = 45
METHODS = ("predict_proba", "decision_function", "predict", "transform")
ALSO_JOBLIB_AND_SKOPS = (
    "Pipeline",
    "RandomForest",
    "Hist",
    "KNeighbors",
    "Grid",
    "SVC",
    "imblearn",
    "Balanced",
)


def made_up():
    """Inputs and targets by kind. The last ten rows are the ones predicted."""
    random = np.random.RandomState(0)
    rows = TRAINING_ROWS + 10
    numbers = pd.DataFrame(random.gamma(3, size=(rows, 3)).round(2), columns=["a", "b", "c"])
    codes = pd.DataFrame(random.choice(4, (rows, 2), p=[0.4, 0.3, 0.2, 0.1]), columns=["d", "e"])
    words = pd.DataFrame(
        np.array(list("wxyz"), dtype=object)[codes.to_numpy()], columns=["d", "e"], dtype=object
    )
    levels = pd.concat([words.d.replace({"x": "부산", "y": "é"}), codes.e * 7], axis=1)
    missing = numbers.mask(random.rand(rows, 3) < 0.2)
    score = numbers.a - numbers.b / 2 + 2 * (codes.d == 1) + random.randn(rows)
    inputs = {
        "numbers": numbers,
        "missing": missing,
        "words": words,
        "codes": pd.concat([numbers, codes], axis=1),
        "mixed": pd.concat([missing, words], axis=1),
        "categories": pd.concat([missing, words.astype("category")], axis=1),
        "levels": pd.concat([numbers, levels.astype("category")], axis=1),
        "sentences": ["the " + " ".join(word * 3 for word in row) for row in words.to_numpy()],
    }
    targets = {
        "amount": (score - score.min() + 1).to_numpy(),
        "amounts": np.c_[score, numbers.c],
        "two": (score > score.median()).to_numpy().astype(int),
        "three": pd.qcut(score, 3, labels=False).to_numpy(),
        "twos": np.c_[score > score.median(), numbers.c > 3].astype(int),
    }
    return inputs, targets


INPUTS, TARGETS = made_up()


def answers(model, kind):
    """What the model says of the last rows, by method."""
    rows = INPUTS[kind][TRAINING_ROWS:]
    if type(model).__module__ == "xgboost.core":
        import xgboost

        rows = xgboost.DMatrix(rows, enable_categorical=True)
        return {"predict": model.predict(rows, validate_features=False).tolist()}
    methods = [name for name in METHODS if hasattr(model, name)]
    if type(model).__name__.endswith("Regressor"):  # Early EBMs had a second name for `predict`.
        methods = [name for name in methods if name != "decision_function"]
    found = {}
    for name in methods:
        value = getattr(model, name)(rows.copy())
        dense = value.toarray() if hasattr(value, "toarray") else value
        found[name] = np.asarray(dense, dtype=float).round(7).tolist()
    return found


def saved_forms(name, model, folder):
    """Yield a file's name, its bytes and the object whose answers it must give."""
    yield f"{name}.pkl", pickle.dumps(model, protocol=4), model
    library = type(model).__module__.partition(".")[0]
    if library == "xgboost":
        import xgboost

        version = tuple(map(int, xgboost.__version__.split(".")[:2]))
        suffixes = ["json"] + ["ubj"] * (version >= (1, 6)) + ["deprecated"] * (version < (3, 1))
        vectors = "amounts" in name or getattr(model, "multi_strategy", None)
        for suffix in suffixes:
            if suffix != "deprecated" or not (model.enable_categorical or vectors):
                path = Path(folder, f"{name}.{suffix}")
                model.get_booster().save_model(str(path))
                yield path.name, path.read_bytes(), xgboost.Booster(model_file=str(path))
    elif library == "lightgbm":
        yield f"{name}.txt", model.booster_.model_to_string().encode(), model.booster_
    elif name.startswith(ALSO_JOBLIB_AND_SKOPS):
        import joblib

        buffer = io.BytesIO()
        joblib.dump(model, buffer)
        yield f"{name}.joblib", buffer.getvalue(), model
        if importlib.util.find_spec("skops"):
            import skops.io

            yield f"{name}.skops", skops.io.dumps(model), model


def fitted(make, kind, target):
    model = make()
    rows, truth = INPUTS[kind][:TRAINING_ROWS].copy(), TARGETS[target][:TRAINING_ROWS]
    watched = getattr(model, "early_stopping_rounds", None) and "eval_set" in _arguments(model.fit)
    model.fit(rows, truth, **({"eval_set": [(rows, truth[::-1])], "verbose": False} if watched else {}))
    return model


def record(out):
    from recipes import recipes

    files = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, make, kind, target in recipes(INPUTS, TARGETS):
            try:
                for file, data, loaded in saved_forms(f"{name}-{target}", fitted(make, kind, target), folder):
                    expected = answers(loaded, kind)
                    if expected:
                        files[file] = data, {"input": kind, "answers": expected}
            except Exception as error:  # Each version lacks some of the classes and options.
                print(f"skipped {name}-{target}: {type(error).__name__}: {error}".splitlines()[0][:160])
    write_archive(out, files)


def write_archive(path, files):
    """`files` maps a name to its bytes and its record."""
    index = json.dumps({"files": {name: record for name, (_data, record) in files.items()}})
    with tarfile.open(path, "w:xz", preset=9) as archive:
        for name, (data, _record) in {**files, "index.json": (index.encode(), None)}.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))


def _arguments(function):
    return inspect.signature(function).parameters


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    record(sys.argv[1])
