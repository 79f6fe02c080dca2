"""The views of what a model records about itself, and of how the measures agree."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from xgboost import XGBRegressor

from explain_core.loading import load
from explain_core.methods.agreement import agreement, disagreements, ranks_of
from explain_core.methods.coefficients import coefficients
from explain_core.methods.importance import importance
from explain_core.methods.lime import lime
from explain_core.methods.shapes import shapes
from explain_core.methods.surrogate import surrogate
from explain_core.story.findings.agreement import disagreement_sentence
from explain_core.story.reasons import reasons
from explain_core.story.views import VIEWS
from tests.formulas import chance_study, plain_table
from tests.samples import study_of
from tests.story.views.drawing import check_title, draw, said, scene_of
from tests.story.views.test_shapes_views import ebm


def fitted(model, formula, **columns):
    table = plain_table()[["x", "z", "w"]].assign(**columns)
    return load(model.fit(table, formula(table)), table.assign(y=formula(table)), target="y")


@pytest.mark.parametrize(
    ("scale", "english", "korean"),
    [
        ("sd", "big weighs most, and lowers the predicted y", ["big", "낮춥니다"]),
        ("unit", "One more unit of big changes the predicted y by −0.5", ["1단위", "−0.5만큼"]),
    ],
)
def test_the_heaviest_coefficient_is_judged_per_standard_deviation(scale, english, korean):
    study = fitted(LinearRegression(), lambda rows: 3 * rows.x - 0.5 * rows.big, big=np.arange(400) % 100)
    check_title("coefficients", study, english, korean, {"scale": scale})
    assert not any("collinear" in note for note in draw("coefficients", study).notes)


def test_coefficients_show_odds_ratios_reference_levels_and_collinear_columns():
    odds = draw("coefficients", chance_study([0.2, 0.6, 0.9], [0, 1, 1]), {"scale": "unit"})
    assert odds.body.series[0].texts == ("+1 (odds ×2.72)",)
    assert all(
        "(against " in name
        for name in draw("coefficients", study_of("left", "linear")).body.names
        if "=" in name
    )
    study = fitted(LinearRegression(), lambda rows: rows.x, total=lambda rows: rows.x + rows.z)
    assert "collinear" in draw("coefficients", study).notes[0]


def test_built_in_importance_is_the_boosters_own_and_huge_gains_are_scaled():
    model = XGBRegressor(n_estimators=5, max_depth=3, n_jobs=1)
    study = fitted(model, lambda rows: 1e5 * (2 * rows.x + rows.z))
    for kind, scale in (("weight", 1), ("total_gain", 10**12)):
        bars, own = (
            draw("importance", study, {"kind": kind}).body,
            model.get_booster().get_score(importance_type=kind),
        )
        assert bars.series[0].values * scale == pytest.approx(
            [own.get(name, 0) for name in bars.names], rel=1e-4
        )
        assert (f"in units of {scale:,}" in bars.axis.label) == (scale > 1)
    assert "no importance" in VIEWS["importance"].obstacle(scene_of(study_of("left", "linear")))


def test_measures_that_agree_are_said_to():
    study = fitted(
        RandomForestRegressor(10, random_state=0), lambda rows: 5 * rows.x + 2 * rows.z + rows.w / 2
    )
    check_title("agreement", study, "Every measure puts x first", ["모든 방법", "x가 1위"])
    assert said("en", "agreement", study).body.marked == ()
    expected = pd.DataFrame(
        {"column": list("xzw"), **dict.fromkeys(["shap", "permutation", "mdi"], (1, 2, 3))}
    )
    pd.testing.assert_frame_equal(agreement(study).to_frame(), expected, check_dtype=False)


@pytest.mark.parametrize(
    ("measures", "twin", "reason"),
    [
        (("mdi", "shap"), False, "many_values"),
        (("shap", "permutation"), False, "not_in_score"),
        (("gain", "shap"), False, "question"),
        (("mdi", "shap"), True, "twins"),
    ],
)
def test_a_disagreement_gets_its_likely_reason(measures, twin, reason):
    study = fitted(LinearRegression(), lambda rows: rows.x, other=lambda rows: rows.x * twin)
    sizes = np.array([[9.0, 5, 4, 3], [1, 5, 4, 3]])
    assert [
        (found.column, found.reason) for found in disagreements(study, measures, sizes, ranks_of(sizes))
    ] == [("x", reason)]


def test_a_clear_dispute_over_first_place_is_a_disagreement():
    sizes = np.array([[9.0, 7, 4, 3], [8.5, 9, 3, 4]])
    study = fitted(LinearRegression(), lambda rows: rows.x, other=1)
    (found,) = disagreements(study, ("mdi", "shap"), sizes, ranks_of(sizes))
    assert (found.column, found.high, found.low) == (study.columns[1], "shap", "mdi")
    sentence = disagreement_sentence(scene_of(study).words, replace(found, reason="question"))
    assert "“SHAP” (how far it moves the predictions) than by “Impurity” (how the trees" in sentence


def test_ranks_that_differ_among_nearly_equal_sizes_are_no_disagreement():
    sizes = np.array([[5.03, 5.02, 5.01, 5], [5, 5.01, 5.02, 5.03]])
    study = fitted(LinearRegression(), lambda rows: rows.x, other=1)
    assert disagreements(study, ("mdi", "shap"), sizes, ranks_of(sizes)) == ()


@pytest.mark.filterwarnings("ignore:Missing values detected")
def test_frames_have_the_published_columns():
    linear = study_of("left", "linear")
    results = {
        "column importance": importance(study_of()),
        "column level per_unit per_sd": coefficients(linear),
        "column condition weight": lime(linear, 0),
        "term bin score": shapes(ebm()[2]),
        "rule share prediction": surrogate(linear),
        "rank column sentence": reasons(linear, 0),
    }
    assert [" ".join(result.to_frame().columns) for result in results.values()] == list(results)


def test_a_level_has_an_odds_ratio_only_per_unit():
    for scale in ("sd", "unit"):
        bars = draw("coefficients", study_of("left", "linear"), {"scale": scale}).body
        for name, text in zip(bars.names, bars.series[0].texts, strict=True):
            assert ("odds" in text) == (scale == "unit" or "=" not in name)


def test_a_boosters_lesser_measures_are_shown_but_make_no_disagreement():
    study = fitted(
        XGBRegressor(n_estimators=60, max_depth=3, n_jobs=1),
        lambda rows: 9 * rows.flag + 2 * rows.x + rows.z + rows.w / 2,
        flag=np.arange(400) % 2,
    )
    result = agreement(study)
    assert result.to_frame().set_index("column").loc["flag", ["shap", "weight"]].tolist() == [1, 4]
    assert result.disagreements == ()
