from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

from explain_core.language import speaking
from explain_core.scope import Condition
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS, acts
from explain_core.workspace import Selection, Workspace
from tests.formulas import formula_study, opposite_sides, plain_table
from tests.samples import fit, study_of


def draw(key, study, column="x", *, filter=(), **options):
    return VIEWS[key].draw(Scene(Workspace((study,)), Selection(column=column, filter=filter), options))


def titles(key, study, column="x", **options):
    with speaking("ko"):
        korean = draw(key, study, column, **options).title
    return draw(key, study, column, **options).title, korean


def awkward_study():
    table = plain_table(120).assign(
        day=pd.date_range("2024-01-01", periods=120, tz="Asia/Seoul"),
        name=[f"n{row % 70}" for row in range(120)],
        flag=[True, False, False] * 40,
        same=1.0,
    )
    table.loc[::7, ["z", "day", "town"]] = None
    table = table.drop(columns=["w", "side"])
    return formula_study(lambda rows: rows.x * rows.flag + rows.day.isna() + (rows.town == "A"), table)


@pytest.mark.parametrize(
    ("make", "columns"),
    [
        (lambda: study_of("tier", "forest"), ["age", "plan"]),
        (lambda: fit(SVC(), "left")[2], ["visits"]),
        (awkward_study, ["z", "day", "name", "flag", "town"]),
    ],
)
def test_every_view_draws_and_draws_again_without_the_model(make, columns):
    def unavailable():
        raise AssertionError("the view asked for the model")

    study = make()
    for column in columns:
        scene = Scene(Workspace((study,)), Selection(column=column, sample=30))
        views = [view for view in acts.VIEWS if not view.obstacle(scene)]
        drawn = [view.draw(scene).title for view in views]
        saved = replace(study, connect=unavailable)
        for key, result in study.results.items():
            saved.results.put(key, result)
        assert [view.draw(replace(scene, workspace=Workspace((saved,)))).title for view in views] == drawn


def test_a_constant_column_is_flat():
    assert draw("pdp", awkward_study(), "same").title == "Predicted y barely changes with same"


@pytest.mark.parametrize("key", ["pdp", "ice_groups"])
def test_a_flat_average_that_hides_opposite_groups_is_said(key):
    english, korean = titles(key, formula_study(opposite_sides))
    assert english == (
        "A flat average hides opposite groups: predicted y rises with x where side = left, "
        "but falls where side = right"
    )
    assert (
        korean.index("side = left")
        < korean.index("높아지")
        < korean.index("side = right")
        < korean.index("낮아")
    )


@pytest.mark.parametrize(
    ("formula", "column", "english", "korean"),
    [
        (lambda rows: rows.x + rows.z, "x", "much the same shape", "거의 같"),
        (
            lambda rows: (rows.town == "A") * np.where(rows.side == "left", 1, -1),
            "town",
            "one way where side = ",
            "반대",
        ),
        (
            lambda rows: (rows.side == "left") * np.where(rows.town == "A", 9, 2),
            "side",
            "by 9 where town = A, but by 2 where town ≠ A",
            "9만큼",
        ),
    ],
)
def test_groups_are_described_as_they_are(formula, column, english, korean):
    found = titles("ice_groups", formula_study(formula), column)
    assert english in found[0] and korean in found[1]


def test_missing_has_a_place_of_its_own_and_centred_lines_start_at_zero():
    plot = draw("pdp", study_of(), "age", centred=True, colour="plan").body
    assert plot.curves[0].x[-1] == plot.x.missing_at > 79 and plot.x.missing_at in plot.rug
    assert [bundle.name for bundle in plot.bundles] == ["plan = basic", "plan = plus", "plan = pro"]
    for bundle in plot.bundles:
        assert not bundle.y[:, 0].any()
        assert set("plan = " + study_of().table.plan.iloc[bundle.rows].astype(str)) == {bundle.name}


def test_only_the_commonest_of_many_levels_are_shown():
    chart = draw("pdp", awkward_study(), "name")
    assert len(chart.body.x.levels) == 12 and "the 12 commonest of 70 values" in chart.footnote


def test_the_curve_follows_the_filter():
    chart = draw("pdp", formula_study(opposite_sides), filter=(Condition("side", "=", "right"),))
    assert chart.title.startswith("Predicted y falls by") and "side = right" in chart.footnote


def test_a_pair_defaults_to_the_strongest_partner_and_marks_cells_without_data():
    table = plain_table()
    table.loc[table.town == "D", "side"] = "left"
    worth = {"A": 1.0, "B": 2.0, "C": 5.0, "D": 9.0}
    study = formula_study(
        lambda rows: rows.town.astype(object).map(worth) * (rows.side == "right") + rows.x, table
    )
    heat, (english, korean) = draw("pair_pdp", study, "town").body, titles("pair_pdp", study, "town")
    assert (heat.x.levels, heat.y.levels) == (("left", "right"), ("A", "B", "C", "D"))
    np.testing.assert_allclose(heat.values[:, 1] - heat.values[:, 0], [1, 2, 5, 9])
    assert np.argwhere(heat.empty).tolist() == [[3, 1]]
    assert english == "Among common values, predicted y is highest around town = C and side = right"
    assert "town = C" in korean and "가장 높" in korean


def test_interactions_are_named_only_where_there_are_some():
    english, korean = titles("interactions", formula_study(lambda rows: 3 * rows.x + rows.x * rows.z))
    assert english == "x and z interact most" and "가장 큽니다" in korean
    english, korean = titles("interactions", formula_study(lambda rows: rows.x + rows.z))
    assert english == "No two of the 5 columns checked interact noticeably" and "없습니다" in korean


def test_shap_dots_take_the_colour_of_the_partner():
    table = plain_table(60)
    points = draw("shap_dependence", formula_study(opposite_sides, table)).body.points
    assert [each.name for each in points] == ["side = left", "side = right"]
    np.testing.assert_allclose(points[0].x, table.x[table.side == "left"])


@pytest.mark.parametrize(("shift", "english", "korean"), [(-2, "too high", "높게"), (2, "too low", "낮게")])
def test_a_real_gap_from_the_data_is_named(shift, english, korean):
    table = plain_table()
    actual = 5 + table.x + np.random.default_rng(1).normal(0, 0.5, 400) + shift * (table.town == "C")
    found = titles("actual", formula_study(lambda rows: 5 + rows.x, table, actual), "town")
    in_town = table.town == "C"
    amounts = f"{5 + table.x[in_town].mean():.4g}", f"{actual[in_town].mean():.4g}"
    assert found[0] == "The model predicts {} for town = C: {} against an actual {}".format(english, *amounts)
    assert all(part in found[1] for part in (korean, *amounts))


def test_noise_is_not_called_a_gap():
    table = plain_table()
    actual = table.x + np.random.default_rng(1).normal(0, 2, 400)
    assert "no gap" in draw("actual", formula_study(lambda rows: rows.x, table, actual)).title


def test_a_surrogate_tree_asks_in_the_tables_words_and_a_poor_surrogate_has_a_note():
    study = formula_study(lambda rows: 4.0 * (rows.town == "B"))
    chart, (english, korean) = draw("surrogate", study), titles("surrogate", study)
    assert english == "2 simple rules reproduce 100% of the variation in the predictions" and "100%" in korean
    assert chart.body.text == "town = B?"
    assert [(leaf.branch, leaf.text.split()[0]) for leaf in chart.body.children] == [
        ("yes", "4"),
        ("no", "0"),
    ]
    assert not any("poorly" in note for note in chart.notes)
    poor = draw("surrogate", formula_study(lambda rows: rows.x * rows.z), kind="linear")
    assert any("poorly" in note for note in poor.notes)
