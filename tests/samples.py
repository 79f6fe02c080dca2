"""Small, seeded, made-up tables and the models and studies built on them."""

import functools

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from explain_core.loading import load

NUMBERS = ["age", "income", "visits"]
CATEGORIES = ["plan", "region"]
INPUTS = NUMBERS + CATEGORIES


def customers(count=300, seed=0):
    """Five inputs (age has gaps) and three targets: `spend`, `left` (yes or no), `tier` (three classes)."""
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "age": random.integers(18, 80, count).astype(float),
            "income": random.lognormal(10.5, 0.5, count).round(),
            "visits": random.poisson(3, count),
            "plan": random.choice(["basic", "plus", "pro"], count),
            "region": random.choice(["north", "south", "east", "west"], count),
        }
    )
    signal = (
        (table.age - 50) / 15 + np.log(table.income / 36000) + (table.plan == "pro") * (table.visits - 2) / 2
    )
    signal += random.normal(0, 0.5, count)
    table["spend"] = (500 + 100 * signal).round(2)
    table["left"] = np.where(signal > 0.3, "yes", "no")
    table["tier"] = np.array(["low", "mid", "high"])[np.digitize(signal, [-0.7, 0.7])]
    table.loc[random.random(count) < 0.1, "age"] = np.nan
    return table


def pipeline(estimator):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    levels = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return make_pipeline(
        ColumnTransformer([("numbers", numbers, NUMBERS), ("levels", levels, CATEGORIES)]), estimator
    )


def fit(estimator, target, count=300):
    """(the fitted pipeline, its table, the study). XGBoost gets class numbers, as it demands."""
    table = customers(count)
    truth = table[target]
    if type(estimator).__name__ == "XGBClassifier":
        truth = truth.astype("category").cat.codes
    model = pipeline(clone(estimator)).fit(table[INPUTS], truth)
    return model, table[INPUTS], load(model, table[[*INPUTS, target]], target=target)


@functools.cache
def study_of(target="left", family="boosted"):
    """A shared study. `family` is boosted, forest, linear or neighbours."""
    from sklearn import ensemble, linear_model, neighbors

    regression = target == "spend"
    kinds = {
        "boosted": (ensemble.GradientBoostingClassifier, ensemble.GradientBoostingRegressor),
        "forest": (ensemble.RandomForestClassifier, ensemble.RandomForestRegressor),
        "linear": (linear_model.LogisticRegression, linear_model.Ridge),
        "neighbours": (neighbors.KNeighborsClassifier, neighbors.KNeighborsRegressor),
    }
    settings = {"n_estimators": 25, "random_state": 0} if family in ("boosted", "forest") else {}
    return fit(kinds[family][regression](**settings), target)[2]
