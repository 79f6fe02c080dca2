"""The tables and models that are timed."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVR
from xgboost import XGBClassifier

import explain_core as ec

SHARED = Path(__file__).parents[3] / "shared"


def made_up(rows, columns=20, seed=0):
    """Normal columns of fading weight, with curves, products and noise: (the inputs, a number to predict)."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(rows, columns))
    signal = x @ (1 / np.sqrt(1 + np.arange(columns))) + np.sin(2 * x[:, 0]) + x[:, 1] * x[:, 2]
    signal += np.abs(x[:, 3]) * (x[:, 4] > 0) + random.normal(size=rows)
    return pd.DataFrame(x, columns=[f"x{place}" for place in range(columns)], copy=False), signal


def bound(model, inputs, truth):
    """(the model, its inputs, the truth, the study)"""
    return model, inputs, truth, ec.load(model, inputs.assign(truth=truth), "truth")


@cache
def boosted():
    inputs, signal = made_up(10_000)
    truth = (signal > 0).astype(int)
    return bound(
        XGBClassifier(n_estimators=300, max_depth=6, learning_rate=0.1).fit(inputs, truth), inputs, truth
    )


@cache
def forest():
    model = RandomForestRegressor(100, random_state=0).fit(*made_up(5_000))
    return bound(model, *made_up(2_000, seed=1))


@cache
def svr():
    inputs, truth = made_up(400, 13)
    return bound(SVR().fit(inputs, truth), inputs, truth)


def public(name, target, *left_out):
    table = pd.read_csv(SHARED / "data" / name, skipinitialspace=True)
    return table.drop(columns=[target, *left_out]), table[target]


def pipeline(estimator, inputs, truth):
    numbers = list(inputs.select_dtypes("number"))
    steps = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
        (
            OneHotEncoder(handle_unknown="ignore", sparse_output=False),
            [c for c in inputs if c not in numbers],
        ),
    )
    return make_pipeline(steps, estimator).fit(inputs, truth)
