import numpy as np
import pytest

from explain_core.language import speaking
from explain_core.methods.permutation import permutation_importance
from explain_core.methods.shap import shap_values
from explain_core.scope import Condition, Scope
from tests.formulas import formula_study, plain_table
from tests.samples import study_of
from tests.story.views.drawing import draw


def test_the_bars_are_mean_absolute_shap_values_and_follow_the_filter():
    study, pro = study_of("left"), (Condition("plan", "=", "pro"),)
    chart = draw("shap_importance", study, {"lines": 3}, filter=pro)
    sizes = (
        shap_values(study, Scope(pro, 40)).to_frame()[study.columns].abs().mean().sort_values(ascending=False)
    )
    assert chart.body.names == (*sizes.index[:3], "Largest of 2 others")
    np.testing.assert_allclose(chart.body.series[0].values, sizes[:4])
    assert chart.title.startswith(f"{sizes.index[0]} matters most")
    assert "a sample of 40" in chart.footnote and "plan = pro" in chart.footnote


def test_the_swarm_is_grey_for_categories_and_missing_values_and_keeps_every_effect():
    study = study_of("spend", "linear")
    swarm, summed = draw("beeswarm", study).body, draw("beeswarm", study, {"lines": 2}).body
    shades, cases = dict(zip(swarm.columns, swarm.shades, strict=True)), study.table.iloc[swarm.rows]
    assert np.isnan(shades["plan"]).all()
    np.testing.assert_array_equal(np.isnan(shades["age"]), cases.age.isna())
    assert (shades["income"][cases.income.argmin()], shades["income"][cases.income.argmax()]) == (0, 1)
    assert swarm.cells[swarm.columns.index("plan")] == tuple(f"plan = {plan}" for plan in cases.plan)
    np.testing.assert_allclose(summed.values.sum(axis=0), swarm.values.sum(axis=0))


@pytest.mark.parametrize(
    ("formula", "english", "korean"),
    [
        (lambda rows: rows.x + 0.1 * rows.z, "x matters most: higher values tend to raise", "높입니다"),
        (lambda rows: 0.1 * rows.z - rows.x, "x matters most: higher values tend to lower", "낮춥니다"),
        (lambda rows: rows.x**2 + 0.1 * rows.z, "x matters most, then z", "그다음은 z"),
        (lambda rows: 1.0 * (rows.side == "left"), "side matters most: left tends to raise", "높이고 right"),
        (lambda rows: np.full(len(rows), 7.0), "No column matters", "중요한 열이 없습니다"),
    ],
)
def test_the_swarm_states_a_direction_only_where_there_is_one(formula, english, korean):
    study = formula_study(formula)
    assert draw("beeswarm", study).title.startswith(english)
    with speaking("ko"):
        assert korean in draw("beeswarm", study).title


def test_the_shuffle_test_follows_its_options():
    study = study_of("spend", "linear")
    chart = draw("permutation", study, {"style": "density", "metric": "mae", "repeats": 4}, sample=None)
    result = permutation_importance(study, 4, "mae")
    assert chart.body.style == "density"
    assert "mean absolute error" in chart.body.axis.label
    for column, sample in zip(chart.body.columns, chart.body.samples, strict=True):
        np.testing.assert_allclose(sample, result.drops[result.columns.index(column)])


def test_a_metric_left_over_from_another_model_gives_way_to_the_default():
    assert "R²" in draw("permutation", study_of("spend", "linear"), {"metric": "accuracy"}).footnote


def test_twins_that_hide_each_other_lead_when_shuffled_together():
    table = plain_table()
    study = formula_study(lambda rows: rows.x + rows.twin + 1.5 * rows.z, table.assign(twin=table.x))
    assert draw("permutation", study, sample=None).title.startswith("z matters most")
    assert (
        draw("permutation", study, {"together": True}, sample=None).title == "x + twin matters most, then z"
    )


def test_a_column_that_only_harms_the_score_is_explained():
    table = plain_table()
    study = formula_study(lambda rows: rows.x + 0.3 * rows.w, table, actual=table.x - 0.3 * table.w)
    assert "better with w shuffled" in draw("permutation", study, sample=None).notes[0]
