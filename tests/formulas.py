"""Studies whose model is a formula, so that the right explanation is known."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from explain_core.loading import load


def plain_table(count=400, seed=0):
    """Three numbers, uniform from -1 to 1, and two categories."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.uniform(-1, 1, (count, 3)), columns=["x", "z", "w"])
    return table.assign(side=random.choice(["left", "right"], count), town=random.choice(list("ABCD"), count))


def formula_study(formula, table=None, actual=None, weights=None):
    """The model predicts `formula(rows)`. The target `y` is the same, unless `actual` is given."""
    table = plain_table() if table is None else table
    model = make_pipeline(
        FunctionTransformer(lambda rows: np.asarray(formula(rows), dtype=float)[:, None]), LinearRegression()
    ).fit(table, formula(table))
    data = table.assign(y=formula(table) if actual is None else actual)
    if weights is None:
        return load(model, data, target="y")
    return load(model, data.assign(weight=weights), target="y", weights="weight")


def chance_study(chances, actual, **columns):
    """A classifier whose probability of y = 1 is `chances`. Other `columns` are in the table, unused."""
    model = LogisticRegression().fit(pd.DataFrame({"odds": [-1.0, 1.0]}), [0, 1])
    model.coef_[:], model.intercept_[:] = 1, 0
    chances = np.asarray(chances, dtype=float)
    table = pd.DataFrame({"odds": np.log(chances / (1 - chances)), "y": np.asarray(actual, int), **columns})
    return load(model, table, target="y", weights="weight" if "weight" in columns else None)


def guess_study(guesses, actual, **columns):
    """A regression that predicts `guesses` exactly."""
    model = LinearRegression().fit(pd.DataFrame({"guess": [0.0, 1.0]}), [0, 1])
    model.coef_[:], model.intercept_ = 1, 0.0
    table = pd.DataFrame({"guess": np.asarray(guesses, float), "y": np.asarray(actual, float), **columns})
    return load(model, table, target="y", weights="weight" if "weight" in columns else None)


def opposite_sides(rows):
    return np.where(rows.side == "left", rows.x, -rows.x) + 0.3 * rows.z
