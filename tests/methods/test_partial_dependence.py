import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from interpret.glassbox import ExplainableBoostingRegressor
from lightgbm import LGBMRegressor
from sklearn.ensemble import ExtraTreesRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVR
from xgboost import XGBClassifier

from explain_core.errors import InputError
from explain_core.loading import load
from explain_core.methods.grids import grid_for
from explain_core.methods.partial_dependence import partial_dependence
from tests.oracles import brute_ice
from tests.samples import INPUTS, customers, fit, study_of

MODELS = [
    (RandomForestRegressor(5, random_state=0), "spend"),
    (RandomForestClassifier(5, random_state=0), "tier"),
    (XGBClassifier(n_estimators=10), "left"),
    (XGBClassifier(n_estimators=10), "tier"),
    (Ridge(), "spend"),
    (LogisticRegression(), "tier"),
    (SVR(C=100), "spend"),
    (ExplainableBoostingRegressor(outer_bags=1, max_rounds=15, interactions=3, n_jobs=1), "spend"),
    (KNeighborsClassifier(), "left"),
]


def response(model, place):
    return (lambda rows: model.predict_proba(rows)[:, place]) if hasattr(model, "classes_") else model.predict


@pytest.mark.parametrize(("estimator", "target"), MODELS)
def test_curves_equal_brute_force_for_every_column_and_class(estimator, target):
    model, table, study = fit(estimator, target)
    for place, label in enumerate(study.card.outputs):
        for column in INPUTS:
            result = partial_dependence(study, column, 6, range(40), label=label)
            expected = brute_ice(response(model, place), table[:40], column, result.values)
            np.testing.assert_allclose(result.ice, expected, atol=1e-6)
            np.testing.assert_allclose(result.to_frame().average, expected.mean(axis=0), atol=1e-6)


@pytest.mark.parametrize(("estimator", "target"), MODELS[2:5])
@pytest.mark.parametrize("pair", [("age", "plan"), ("region", "income")])
def test_a_pair_equals_brute_force(estimator, target, pair):
    model, table, study = fit(estimator, target)
    frame = partial_dependence(study, pair, 5, range(30)).to_frame()
    predict = response(model, study.output())
    expected = [
        predict(table[:30].assign(**{pair[0]: a, pair[1]: b})).mean()
        for a, b in zip(frame.value_1, frame.value_2, strict=True)
    ]
    np.testing.assert_allclose(frame.average, expected, atol=1e-6)


@settings(max_examples=20, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.sampled_from([np.nan, 0.0, -0.3, 0.1, 0.7, -2.0, 5.0, 1e-40]), min_size=1, max_size=12),
    st.booleans(),
)
def test_a_grid_in_any_order_is_traced_as_given(grid, zero_as_missing):
    random = np.random.default_rng(len(grid))
    table = pd.DataFrame(random.normal(size=(200, 3)).round(1), columns=list("abc")).mask(
        random.random((200, 3)) < 0.1
    )
    light = LGBMRegressor(n_estimators=5, min_child_samples=2, zero_as_missing=True, verbose=-1)
    model = (light if zero_as_missing else ExtraTreesRegressor(3, random_state=0)).fit(
        table, random.normal(size=200)
    )
    result = partial_dependence(load(model, table), "a", grid)
    np.testing.assert_array_equal(result.to_frame().value, grid)
    np.testing.assert_allclose(result.ice, brute_ice(model.predict, table, "a", grid), atol=1e-12)


def test_the_raw_unit_is_the_score_before_the_link():
    model, table, study = fit(LogisticRegression(), "left")
    result = partial_dependence(study, "visits", [0, 2.5], unit="raw", label="no")
    np.testing.assert_allclose(result.ice, -brute_ice(model.decision_function, table, "visits", [0, 2.5]))


def test_a_grid_holds_only_values_that_the_column_can_hold():
    study = study_of("spend")
    ages = grid_for(study, "age", 10)
    assert len(ages) == 11
    assert np.isnan(ages.iloc[-1])
    assert set(ages[:-1]) <= set(study.table.age)
    assert list(grid_for(study, "visits")) == sorted(set(study.table.visits))
    assert list(grid_for(study, "plan")) == ["basic", "plus", "pro"]


def test_row_weights_count_in_the_average():
    model = fit(Ridge(), "spend")[0]
    table = customers().assign(weight=lambda rows: 1.0 + 9 * (rows.plan == "pro"))
    result = partial_dependence(load(model, table, "spend", weights="weight"), "age", 3)
    np.testing.assert_allclose(result.average, np.average(result.ice, axis=0, weights=table.weight))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("agee",), "Choose from age"),
        (("age", 0), "grid"),
        (("age", ["old"]), "cannot hold"),
        ((("age", "age"),), "two different"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        partial_dependence(study_of("spend"), *arguments)
