"""The other methods that have a peer."""

from functools import partial
from itertools import combinations

import numpy as np
import shap
from interpret.glassbox import ExplainableBoostingRegressor
from PyALE import ale
from sklearn import inspection
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR
from xgboost import XGBRegressor

import explain_core as ec

from .timing import Race, run_races
from .work import boosted, bound, made_up, pipeline


def pair_race():
    model, inputs, _truth, study = boosted()
    ours = partial(ec.partial_dependence, column=("x1", "x2"), grid=20, rows=range(1_000))
    peer = partial(inspection.partial_dependence, model, inputs[:1_000], ["x1", "x2"], grid_resolution=20)
    return Race(study, ours, "scikit-learn", peer)


def h_race():
    model, inputs, _truth, study = boosted()
    columns = list(inputs.columns[:8])

    def peer():  # no well-kept library has H: these are the partial dependences that it is made from
        for group in [*combinations(columns, 1), *combinations(columns, 2)]:
            inspection.partial_dependence(model, inputs[:200], list(group), grid_resolution=12)

    return Race(study, ec.interactions, "scikit-learn", peer)


def ale_race():
    model, inputs, _truth, study = boosted()
    peer = partial(ale, inputs, model, ["x0"], grid_size=40, include_CI=False, plot=False)
    return Race(study, partial(ec.ale, column="x0"), "PyALE", peer)


def linear_race(rows):
    inputs, truth = made_up(rows)
    model, _inputs, _truth, study = bound(Ridge().fit(inputs, truth), inputs, truth)
    explain = partial(shap.LinearExplainer(model, inputs[:100]).shap_values, inputs)
    return Race(study, partial(ec.shap_values, background=inputs[:100]), "shap", explain)


def ebm_race():
    inputs, truth = made_up(2_000)
    model = ExplainableBoostingRegressor(interactions=0, outer_bags=1, max_rounds=100, n_jobs=1).fit(
        inputs, truth
    )
    peer = shap.AdditiveExplainer(model.predict, shap.maskers.Independent(inputs[:100]))
    study = bound(model, inputs, truth)[3]
    return Race(
        study, partial(ec.shap_values, background=inputs[:100]), "shap", lambda: peer(inputs[:100]), 0.05
    )


def general_race(estimator, columns):
    """Up to 12 columns both sides are exact. Above, shap gets as many orderings as Whyfor draws."""
    inputs, truth = made_up(500, columns)
    model = estimator.fit(inputs, truth)
    study, background = bound(model, inputs, truth)[3], inputs[-100:]
    kind = shap.ExactExplainer if columns <= 12 else shap.PermutationExplainer
    explain = partial(kind(model.predict, background), inputs[:5], silent=True)
    peer = explain if columns <= 12 else partial(explain, max_evals=256 // (2 * columns) * (2 * columns + 1))
    return Race(study, partial(ec.shap_values, rows=range(5), background=background), "shap", peer, 1, model)


def permutation_race(estimator, rows):
    inputs, truth = made_up(rows, 12)
    levels = np.random.default_rng(0).choice(list("abcdefgh"), (4, rows))
    inputs = inputs.assign(**{f"level{place}": each for place, each in enumerate(levels)})
    model = pipeline(estimator, inputs, truth + (levels[0] == "a"))
    peer = partial(inspection.permutation_importance, model, inputs, truth, n_repeats=10, random_state=0)
    return Race(bound(model, inputs, truth)[3], ec.permutation_importance, "scikit-learn", peer)


RACES = (
    ("Two-column PDP, 20 × 20 × 1,000 rows, boosted", 2, 0, pair_race),
    ("Friedman's H, 28 pairs, boosted", 2, 0, h_race),
    ("ALE, 10,000 rows, boosted", 2, 0, ale_race),
    ("SHAP, linear, 100,000 rows", 2, 0, partial(linear_race, 100_000)),
    ("SHAP, linear, 1,000,000 rows", 2, 0, partial(linear_race, 1_000_000)),
    ("SHAP, EBM, 2,000 rows", 2, 0, ebm_race),
    ("SHAP, general path, polynomial SVR, 8 columns", 2, 0, partial(general_race, SVR(kernel="poly"), 8)),
    (
        "SHAP, general path, nearest neighbours, 20 columns",
        2,
        0,
        partial(general_race, KNeighborsRegressor(), 20),
    ),
    (
        "SHAP, general path, small network, 8 columns",
        2,
        0,
        partial(general_race, MLPRegressor(hidden_layer_sizes=16), 8),
    ),
    (
        "Permutation importance, XGBoost pipeline, 5,000 rows",
        2,
        0,
        partial(permutation_race, XGBRegressor(), 5_000),
    ),
    ("Permutation importance, linear pipeline, 5,000 rows", 2, 0, partial(permutation_race, Ridge(), 5_000)),
    ("Permutation importance, RBF SVR pipeline, 1,000 rows", 2, 0, partial(permutation_race, SVR(), 1_000)),
)


def run(only):
    return run_races(RACES, only)
