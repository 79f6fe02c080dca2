import itertools
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from interpret.glassbox import ExplainableBoostingClassifier
from lightgbm import LGBMRegressor
from sklearn.ensemble import (
    ExtraTreesRegressor,
    GradientBoostingClassifier,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.linear_model import LinearRegression, LogisticRegression, PoissonRegressor
from sklearn.neighbors import KNeighborsRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeRegressor
from xgboost import DMatrix, XGBClassifier, XGBRegressor

from explain_core.blocks import Monitor, monitored
from explain_core.errors import InputError
from explain_core.loading import load
from explain_core.methods.shap import coalitions, shap_blocks, shap_for_edits, shap_values, top_column
from tests.oracles import brute_shap, sigmoid, softmax
from tests.samples import fit, study_of

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

# One row goes through live pairs, 20 through small tables and pairs together, and 300 through full tables.
ROW_COUNTS = (2, 20, 300)


def test_a_drawn_background_has_about_the_tables_mean_prediction_and_follows_the_seed():
    study = study_of("spend", "forest")
    predicted = study.model.predict(study.frame(slice(None)))[:, 0]
    bases = [shap_values(study, [0], seed=seed).base for seed in range(5)]
    # A plain random hundred would be off by about a tenth of a standard deviation.
    assert np.abs(np.array(bases) - predicted.mean()).max() < 0.02 * predicted.std()
    assert len(set(bases)) == 5


def numbers(count, columns, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.normal(size=(count, columns)).round(2)).add_prefix("x")
    return table, np.sin(table).sum(axis=1) + table.x0 * table.x1 + random.normal(0, 0.3, count)


def margin(model):
    if isinstance(model[-1], XGBClassifier):
        return lambda rows: model.predict(rows, output_margin=True)
    return model.decision_function


def assert_explains(study, background, expected, path, tolerance=1e-6, **arguments):
    for count in ROW_COUNTS if path == "tree" else (2,):
        result = shap_values(study, range(count), background, **arguments)
        assert (result.path, result.exact) == (path, True)
        np.testing.assert_allclose(result.values[:2], expected, atol=tolerance)
        np.testing.assert_allclose(result.base + result.values.sum(axis=1), result.prediction, atol=1e-7)
    return result


@pytest.mark.parametrize(
    ("estimator", "path"),
    [
        (RandomForestRegressor(5, random_state=0), "tree"),
        (LGBMRegressor(n_estimators=8, verbose=-1), "tree"),
        (LinearRegression(), "linear"),
        (SVR(C=100), "radial"),
        (KNeighborsRegressor(), "coalitions"),
        (MLPRegressor(hidden_layer_sizes=(8,), activation="identity", max_iter=20, random_state=0), "deep"),
        (MLPRegressor(hidden_layer_sizes=(8,), max_iter=20, random_state=0), "coalitions"),
    ],
)
def test_without_a_link_values_equal_brute_force_on_the_response(estimator, path):
    model, table, study = fit(estimator, "spend")
    expected = brute_shap(model.predict, table[:2], table[50:60])
    result = assert_explains(study, table[50:60], expected, path, 1e-8)
    np.testing.assert_allclose(result.prediction, model.predict(table[: len(result.rows)]))


def test_a_forest_is_explained_in_each_class_probability():
    model, table, study = fit(RandomForestClassifier(5, random_state=0), "tier")
    expected = brute_shap(model.predict_proba, table[:2], table[50:60])
    for place, label in enumerate(model.classes_):
        assert_explains(study, table[50:60], expected[..., place], "tree", 1e-12, label=label)


def test_a_classifier_without_probabilities_is_explained_in_its_score():
    model, table, study = fit(SVC(), "left")
    assert_explains(
        study, table[50:60], brute_shap(model.decision_function, table[:2], table[50:60]), "radial"
    )


@pytest.mark.parametrize("target", ["left", "tier"])
@pytest.mark.parametrize(
    ("estimator", "path"),
    [
        (XGBClassifier(n_estimators=12, learning_rate=0.8), "tree"),
        (GradientBoostingClassifier(n_estimators=8, random_state=0), "tree"),
        (LogisticRegression(), "linear"),
        (ExplainableBoostingClassifier(outer_bags=1, max_rounds=15, interactions=3, n_jobs=1), "additive"),
    ],
)
@pytest.mark.filterwarnings("ignore:For multiclass")
def test_with_a_link_every_class_equals_brute_force_in_both_units(estimator, path, target):
    model, table, study = fit(estimator, target)
    cases, background, raw = table[:2], table[50:60], margin(model)
    of_raw = brute_shap(raw, cases, background)
    for place, label in enumerate(study.card.outputs):
        sign = 1 if place else -1
        if target == "left":
            in_raw, link = sign * of_raw, lambda score, sign=sign: sigmoid(sign * score)
        else:
            in_raw, link = of_raw[..., place], lambda scores, place=place: softmax(scores)[..., place]
        assert_explains(study, background, in_raw, path, 1e-5, unit="raw", label=label)
        result = assert_explains(
            study, background, brute_shap(raw, cases, background, link), path, label=label
        )
        assert result.rescaled
        np.testing.assert_allclose(
            result.prediction, model.predict_proba(table[: len(result.rows)])[:, place], atol=1e-6
        )


def test_a_log_link_is_rescaled_to_the_prediction():
    model, table, study = fit(PoissonRegressor(), "spend")
    expected = brute_shap(lambda rows: np.log(model.predict(rows)), table[:2], table[50:60], np.exp)
    assert_explains(study, table[50:60], expected, "linear", 1e-5)


def test_a_wide_range_of_scores_still_adds_up_and_matches_row_by_row():
    table, signal = numbers(600, 6)
    study = load(
        XGBClassifier(n_estimators=60, learning_rate=1, min_child_weight=0, reg_lambda=0.01).fit(
            table, signal > 0
        ),
        table,
    )
    together = shap_values(study)
    assert np.ptp(shap_values(study, unit="raw").prediction) > 30
    np.testing.assert_allclose(together.base + together.values.sum(axis=1), together.prediction, atol=1e-7)
    np.testing.assert_allclose(together.values[:8], shap_values(study, range(8)).values, atol=1e-7)


@settings(max_examples=15, deadline=None, derandomize=True, database=None)
@given(
    st.integers(2, 10),
    st.integers(1, 25),
    st.sampled_from([1, 17, 70, 290]),
    st.integers(1, 9),
    st.integers(0, 999),
)
def test_any_tree_equals_brute_force(columns, depth, rows, background, seed):
    table, signal = numbers(300, columns, seed)
    table = table.mask(np.random.default_rng(seed).random(table.shape) < 0.1)
    model = ExtraTreesRegressor(2, max_depth=depth, random_state=seed).fit(table, signal)
    result = shap_values(load(model, table), range(rows), table[-background:])
    np.testing.assert_allclose(
        result.values[-1:], brute_shap(model.predict, table[rows - 1 : rows], table[-background:]), atol=1e-10
    )


@pytest.mark.parametrize("size", [1, 63, 64, 65, 128, 129])
@pytest.mark.parametrize(
    ("target", "family"), [("left", "boosted"), ("tier", "boosted"), ("spend", "forest")]
)
def test_a_case_alone_gets_the_values_that_it_gets_in_a_crowd(target, family, size):
    study = study_of(target, family)
    alone, crowd = (shap_values(study, range(count), size) for count in (3, 40))
    np.testing.assert_allclose(alone.values, crowd.values[:3], atol=1e-8)


def test_a_background_that_is_changed_between_calls_is_read_again():
    study = study_of("spend", "forest")
    background = study.frame(slice(20)).copy()
    before = shap_values(study, [30], background).base
    background["age"] = 20.0
    after = shap_values(study, [30], background).base
    assert after == pytest.approx(study.model.predict(background).mean()) and after != pytest.approx(before)


def test_blocks_can_be_read_after_the_caller_has_let_go_of_the_study():
    table, signal = numbers(30, 3)
    model = DecisionTreeRegressor().fit(table, signal)
    (block,) = shap_blocks(load(model, table))
    np.testing.assert_allclose(block.prediction, model.predict(table))


def test_paths_with_more_than_sixteen_columns_equal_brute_force():
    table = pd.DataFrame(np.eye(40)).add_prefix("x")
    model = DecisionTreeRegressor().fit(table, 1.5 ** np.arange(40) % 7 + np.arange(40))
    assert model.get_depth() > 32
    study, case, other = load(model, table), table[3:4], table[21:22]
    result = shap_values(study, background=other)

    def on_the_two_that_differ(rows):
        return model.predict(rows.reindex(columns=table.columns, fill_value=0.0))

    expected = brute_shap(on_the_two_that_differ, case[["x3", "x21"]], other[["x3", "x21"]])
    np.testing.assert_allclose(result.values[3, [3, 21]], expected[0])
    np.testing.assert_allclose(np.delete(result.values[3], [3, 21]), 0, atol=1e-12)
    by_cover = shap_values(study, method="path")
    np.testing.assert_allclose(by_cover.base + by_cover.values.sum(axis=1), model.predict(table))


@pytest.mark.parametrize("model", [DecisionTreeRegressor(), KNeighborsRegressor(1)])
def test_the_published_three_player_game(model):
    corners = pd.DataFrame(list(itertools.product([0, 1], repeat=3)), columns=["x1", "x2", "x3"])
    study = load(model.fit(corners, [28, 30, 31, 32, 32, 33, 32, 35]), corners)
    frame = shap_values(study, [7], corners[:1]).to_frame()
    assert frame.loc[7].to_dict() == pytest.approx(
        {"x1": 3, "x2": 2, "x3": 2, "(base)": 28, "(prediction)": 35}
    )
    table = coalitions(study, 7, corners[:1]).to_frame().set_index("members").value
    assert table.to_dict() == pytest.approx(
        {"": 28, "x1": 32, "x2": 31, "x3": 30, "x1+x2": 32, "x1+x3": 33, "x2+x3": 32, "x1+x2+x3": 35}
    )


@pytest.mark.parametrize("target", ["spend", "left", "tier"])
def test_the_coalition_table_has_the_same_shapley_values(target):
    study = study_of(target)
    table, shap = coalitions(study, 4, 20), shap_values(study, [4], 20)
    np.testing.assert_allclose(table.shapley_values, shap.values[0], atol=1e-8)
    np.testing.assert_allclose(table.values[[0, -1]], [shap.base, shap.prediction[0]])


def expected_by_cover(tree, row, known, node=0):
    left, right = tree.children_left[node], tree.children_right[node]
    if left < 0:
        return tree.value[node, 0, 0]
    if tree.feature[node] in known:
        goes_left = np.float32(row[tree.feature[node]]) <= tree.threshold[node]
        return expected_by_cover(tree, row, known, left if goes_left else right)
    cover = tree.weighted_n_node_samples
    return (
        sum(cover[child] * expected_by_cover(tree, row, known, child) for child in (left, right))
        / cover[node]
    )


@pytest.mark.parametrize("floor", [-np.inf, 0])  # the walk leaves out branches that hold only zeros
@pytest.mark.parametrize("count", ROW_COUNTS)
def test_path_dependent_values_equal_brute_force_on_the_cover(count, floor):
    table, signal = numbers(300, 6)
    signal = np.maximum(signal, floor)
    model = DecisionTreeRegressor(random_state=0).fit(table, signal)
    subsets = [frozenset(held) for size in range(7) for held in itertools.combinations(range(6), size)]
    worth = {held: expected_by_cover(model.tree_, table.values[1], held) for held in subsets}
    expected = [
        sum(
            (worth[held | {j}] - worth[held]) / (6 * math.comb(5, len(held)))
            for held in subsets
            if j not in held
        )
        for j in range(6)
    ]
    result = shap_values(load(model, table), range(count), method="path")
    np.testing.assert_allclose(result.values[1], expected, atol=1e-12)
    assert result.base == pytest.approx(worth[frozenset()])


@pytest.mark.parametrize(("rows", "depth"), [(400, 16), (2_100, 4)])  # a walk, and tables
def test_path_dependent_values_equal_xgboosts_own(rows, depth):
    table, signal = numbers(rows, 14)
    table = table.mask(np.random.default_rng(0).random(table.shape) < 0.1)
    model = XGBRegressor(n_estimators=5, max_depth=depth, min_child_weight=0).fit(table, signal)
    frame = shap_values(load(model, table), method="path").to_frame()
    np.testing.assert_allclose(
        frame.iloc[:, :-1], model.get_booster().predict(DMatrix(table), pred_contribs=True), atol=1e-5
    )


def test_a_wide_general_model_is_sampled_within_its_stated_error_and_zeroes_nothing():
    table, signal = numbers(300, 13)
    model = make_pipeline(PolynomialFeatures(3, interaction_only=True), LinearRegression()).fit(table, signal)
    study = load(model, table)
    result = shap_values(study, [0, 1], table[10:16])
    assert (result.exact, result.path) == (False, "sampling")
    assert (
        np.abs(result.values[:1] - brute_shap(model.predict, table[:1], table[10:16])) < 5 * result.error[0]
    ).all()
    assert (result.values != 0).all()
    np.testing.assert_allclose(result.base + result.values.sum(axis=1), model.predict(table[:2]))
    np.testing.assert_allclose(shap_values(study, [1], table[10:16]).values[0], result.values[1])


@pytest.mark.parametrize("activation", ["relu", "tanh", "logistic"])
def test_deep_shap_adds_up_and_says_that_it_is_an_estimate(activation):
    table, signal = numbers(200, 10)
    model = MLPRegressor(hidden_layer_sizes=(12, 6), activation=activation, max_iter=30, random_state=0).fit(
        table, signal
    )
    result = shap_values(load(model, table), range(20), table[:10])
    assert (result.path, result.exact) == ("deep", False)
    np.testing.assert_allclose(result.base + result.values.sum(axis=1), model.predict(table[:20]), atol=1e-8)
    exact = brute_shap(model.predict, table[15:16], table[:10])
    assert np.corrcoef(exact[0], result.values[15])[0, 1] > 0.9


def test_values_do_not_depend_on_the_number_of_threads():
    table, signal = numbers(700, 12)
    study = load(RandomForestRegressor(4, random_state=0).fit(table, signal), table)
    with monitored(Monitor(threads=1)):
        alone = shap_values(study).values
    with monitored(Monitor(threads=4)):
        np.testing.assert_array_equal(shap_values(study).values, alone)
    np.testing.assert_array_equal(np.concatenate([block.values for block in shap_blocks(study)]), alone)


def test_an_edited_case_is_explained_as_that_row_would_be():
    model, table, study = fit(RandomForestRegressor(5, random_state=0), "spend")
    result = shap_for_edits(study, 3, (("age", None), ("plan", "pro"), ("visits", 2.5)), table[50:60])
    edited = table[3:4].assign(age=np.nan, plan="pro", visits=2.5)
    np.testing.assert_allclose(result.values, brute_shap(model.predict, edited, table[50:60]), atol=1e-8)


@pytest.mark.parametrize("family", ["boosted", "neighbours"])
def test_the_top_column_is_the_one_that_drives_the_target(family):
    assert top_column(study_of("spend", family)) == "age"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rows": [300]}, "no row 300"),
        ({"rows": []}, "No rows"),
        ({"rows": [0.5]}, "whole numbers"),
        ({"unit": "odds"}, "odds"),
        ({"method": "path"}, "raw unit"),
        ({"label": "maybe"}, "no label"),
        ({"background": 0}, "background"),
        ({"background": pd.DataFrame({"age": [1]})}, "income"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        shap_values(study_of("left"), **arguments)
