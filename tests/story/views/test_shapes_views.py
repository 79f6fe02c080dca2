import functools

import numpy as np
import pandas as pd
import pytest
from interpret.glassbox import ExplainableBoostingRegressor

from explain_core.loading import load
from tests.formulas import plain_table
from tests.story.views.drawing import check_title, draw

pytestmark = pytest.mark.filterwarnings("ignore:Missing values detected")


@functools.cache
def ebm(pairs=((0, 1), (1, 3))):
    table = plain_table(600)[["x", "z", "town"]].assign(rooms=np.arange(600) % 3)
    table.loc[::10, "x"] = np.nan
    truth = (
        4.0 * (table.x > 0.2) - 2 * table.x.isna() + 3 * table.z * (table.rooms == 2) + (table.town == "B")
    )
    model = ExplainableBoostingRegressor(
        interactions=list(pairs) or 0,
        outer_bags=2,
        max_bins=32,
        max_rounds=60,
        learning_rate=0.2,
        smoothing_rounds=0,
        interaction_smoothing_rounds=0,
        n_jobs=1,
    ).fit(table, truth)
    return model, table, load(model, table.assign(y=truth), target="y")


def test_the_steps_the_band_and_the_missing_bin_are_the_models_own():
    model, table, study = ebm()
    plot = draw("shape", study, column="x").body
    curve, terms = plot.curves[0], model.eval_terms(table)[:, 0]
    steps = np.where(table.x.isna(), -1, np.searchsorted(curve.x[:-2], table.x, side="right") - 1)
    np.testing.assert_allclose(curve.y[steps], terms)
    assert curve.x[-1] == plot.x.missing_at > table.x.max()
    assert curve.high[-1] - curve.y[-1] == pytest.approx(2 * model.standard_deviations_[0][0])


@pytest.mark.parametrize(("column", "term"), [("town", 2), ("rooms", 3)])
def test_each_level_has_its_own_score(column, term):
    model, table, study = ebm()
    plot = draw("shape", study, column=column).body
    expected = pd.Series(model.eval_terms(table)[:, term]).groupby(table[column].astype(str)).first()
    assert dict(zip(plot.x.levels, plot.curves[0].y, strict=True)) == pytest.approx(expected.to_dict())


def test_the_title_reads_the_shape():
    study = ebm()[2]
    english = "Predicted y is highest for town = B, and lowest for A"
    check_title("shape", study, english, ["town = B일 때 가장 높", "A일 때 가장 낮"], column="town")
    assert draw("shape", study, column="town").body.curves[0].y.argmin() == 0
    assert "the 2 commonest of 4" in draw("shape", study, {"levels": 2}, column="town").footnote


def test_the_heat_map_holds_the_pair_terms_score_for_every_row():
    model, table, study = ebm()
    heat = draw("pair_shape", study, column="x").body
    across = np.searchsorted(heat.x_edges[1:-1], table.x.fillna(heat.x.missing_at))
    down = np.searchsorted(heat.y_edges[1:-1], table.z, side="right")
    term = model.term_features_.index((0, 1))
    np.testing.assert_allclose(heat.values[down, across], model.eval_terms(table)[:, term])
    assert heat.diverging and not heat.empty[down, across].any()


def test_a_column_in_no_pair_gets_the_largest_and_is_told():
    chart = draw("pair_shape", ebm()[2], column="town")
    assert "z × rooms" in chart.subtitle and "No pair term holds town" in chart.footnote
    check_title("pair_shape", ebm(())[2], "This EBM has no pair terms", ["쌍 항이 없"])


def test_the_term_views_add_up_as_the_model_does():
    model, table, study = ebm()
    assert draw("term_account", study).body.end == pytest.approx(model.predict(table.iloc[[3]])[0])
    bars = draw("term_importance", study).body
    np.testing.assert_allclose(bars.series[0].values, np.sort(model.term_importances())[::-1])
