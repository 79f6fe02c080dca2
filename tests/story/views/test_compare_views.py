import functools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression

from explain_core.errors import InputError
from explain_core.language import speaking
from explain_core.loading import load
from explain_core.methods.comparison import compare_scores, matching_output
from explain_core.methods.shap import shap_values
from explain_core.scope import DECISION, Condition
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.training import train, train_beside
from explain_core.workspace import Selection, Workspace
from tests.oracles import brute_ice
from tests.samples import INPUTS, customers, pipeline

KEYS = [key for key, view in VIEWS.items() if view.page == "compare"]
TABLE = customers(400)


def draw(key, *studies, options=None, **selection):
    selection = Selection(**{"sample": 40, "column": "age", **selection})
    return VIEWS[key].draw(Scene(Workspace(studies), selection, options or {}))


@functools.cache
def trained(kind="linear", target="left", without=()):
    if kind == "linear" and not without:
        return train(TABLE[[*INPUTS, target]], target, kind)
    return replace(
        train_beside(trained("linear", target), kind, leave_out=without), name=f"{kind} {len(without)}"
    )


@functools.cache
def twins():
    """One model twice: with the target's words, and with 1 for "no"."""
    table = TABLE[[*INPUTS, "left"]]
    words = pipeline(LogisticRegression(tol=1e-10)).fit(table[INPUTS], table["left"])
    numbers = pipeline(LogisticRegression(tol=1e-10)).fit(table[INPUTS], (table["left"] == "no").astype(int))
    return (
        replace(load(words, table, "left"), name="words"),
        replace(load(numbers, table, "left", target_mapping={"no": 1, "yes": 0}), name="numbers"),
    )


def test_scores_are_scikit_learns_on_the_rows_held_out_from_all():
    loaded, own = twins()[0], trained("tree")
    rows = TABLE[own.held_out]
    found = compare_scores([loaded, own]).to_frame()
    for study in (loaded, own):
        model = study.recipe.estimator
        expected = {
            "accuracy": metrics.accuracy_score(rows["left"], model.predict(rows[INPUTS])),
            "f1": metrics.f1_score(rows["left"], model.predict(rows[INPUTS]), pos_label="yes"),
            "roc_auc": metrics.roc_auc_score(rows["left"], model.predict_proba(rows[INPUTS])[:, 1]),
        }
        assert dict(found.loc[study.name, list(expected)]) == pytest.approx(expected)


def test_a_loaded_model_is_never_said_to_have_been_held_out():
    chart = draw("compare_scores", twins()[0], trained())
    assert chart.notes[0].startswith("words may have learnt from these rows")
    assert "held out from Linear model" in chart.footnote
    fair = draw("compare_scores", trained(), trained("tree"))
    assert not fair.notes and "held out from training" in fair.footnote


def test_a_winner_is_named_only_beyond_doubt():
    weak = trained("linear", "spend", ("age", "income"))
    assert draw("compare_scores", weak, trained(target="spend")).title.startswith(
        "Linear model has the best R²"
    )
    assert (
        "too close to call" in draw("compare_scores", trained(), trained("linear", "left", ("region",))).title
    )


@pytest.mark.parametrize("model", [0, 1])
def test_classes_are_matched_by_meaning_not_by_spelling_or_order(model):
    chosen = (Condition(DECISION, "=", twins()[model].card.outputs[1]),)
    charts = {key: draw(key, *twins(), model=model, filter=chosen) for key in KEYS}
    assert all(line[1] == line[2] for line in charts["compare_scores"].body.cells)
    first, second = charts["compare_importance"].body.series
    assert first.values == pytest.approx(second.values, abs=0.02)
    first, second = charts["compare_pdp"].body.curves
    assert first.y == pytest.approx(second.y, abs=1e-4)
    assert charts["compare_pdp"].title == "The models agree on the effect of age"
    dots = charts["compare_scatter"].body.points[0]
    assert dots.x == pytest.approx(dots.y, abs=1e-4) and dots.x.min() > 0.5
    assert "100%" in charts["compare_scatter"].title


def test_classes_are_not_guessed_without_a_target():
    words, numbers = (replace(each, target=None, truth=None, class_names=()) for each in twins())
    assert matching_output(words, 1, numbers) is None
    assert matching_output(words, 1, replace(words)) == 1
    with pytest.raises(InputError, match="No other model gives"):
        draw("compare_cases", words, numbers)


def test_importance_lines_up_columns_that_only_some_models_use():
    fewer, whole = trained("tree", "left", ("age",)), trained()
    bars = draw("compare_importance", fewer, whole, sample=None).body
    assert bars.series[0].texts[bars.columns.index("age")] == "not used"
    for study, series in zip((fewer, whole), bars.series, strict=True):
        expected = shap_values(study).to_frame().abs().mean().reindex(bars.columns, fill_value=0)
        assert series.values == pytest.approx(expected.to_numpy(), abs=1e-9)


@pytest.mark.parametrize("column", ["age", "plan"])
def test_curves_are_each_models_mean_prediction_and_flat_where_unused(column):
    studies = (trained("tree", "spend", (column,)), trained("forest", "spend"), trained("svm", "spend"))
    chart = draw("compare_pdp", *studies, options={"other_column": column}, column="income", sample=None)
    grid = [*chart.body.curves[0].x[:-1], np.nan] if column == "age" else chart.body.x.levels
    for study, curve in zip(studies, chart.body.curves, strict=True):
        expected = brute_ice(study.recipe.estimator.predict, TABLE[INPUTS], column, grid).mean(axis=0)
        assert curve.y == pytest.approx(expected, abs=1e-6)
    assert "not used by tree 1" in chart.footnote and len(chart.body.bundles) == 3


def test_the_cases_listed_are_those_with_the_widest_gap():
    studies = [trained(kind, "spend") for kind in ("linear", "tree", "forest")]
    gaps = np.ptp([study.recipe.estimator.predict(TABLE[INPUTS]) for study in studies], axis=0)
    assert list(draw("compare_cases", *studies).body.rows) == list(np.argsort(-gaps)[:20])


def test_scores_and_probabilities_are_never_put_on_one_scale():
    charts = {key: draw(key, trained(), trained("svm")) for key in KEYS}
    assert all("units differ" in charts[key].footnote for key in KEYS if key != "compare_scores")
    assert [series.values.sum() for series in charts["compare_importance"].body.series] == pytest.approx(
        [1, 1]
    )
    assert charts["compare_scores"].body.cells[-1][2] == "–"


@pytest.mark.parametrize("key", KEYS)
def test_three_classes_compare_in_korean(key):
    with speaking("ko"):
        chart = draw(key, trained(target="tier"), trained("xgboost", "tier"), label="mid")
    assert all(any("가" <= letter <= "힣" for letter in text) for text in (chart.title, chart.subtitle))
    assert VIEWS[key].obstacle(Scene(Workspace((trained(),))))


@pytest.mark.parametrize(("noise", "reason"), [(0.05, "moves with b"), (50, "No one other column")])
def test_a_column_that_one_model_leans_on_far_more_is_named_with_its_likely_reason(noise, reason):
    random = np.random.default_rng(0)
    a = random.normal(size=300)
    b = a + random.normal(0, noise, 300)
    table = pd.DataFrame({"a": a, "b": b / b.std(), "c": random.normal(size=300)})

    def leaning(name, weights):
        return replace(load(LinearRegression().fit(table, table @ weights), table), name=name)

    first, second = leaning("first", [3, 1, 1]), leaning("second", [0.1, 2, 1.5])
    (note,) = draw("compare_importance", first, second, column="a").notes
    assert note.startswith("first leans on a far more than second does") and reason in note
    assert draw("compare_importance", first, leaning("alike", [5, 2, 2]), column="a").notes == ()
