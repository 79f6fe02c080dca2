import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from explain_core.language import speaking
from explain_core.methods.predictions import predictions
from explain_core.methods.shap import shap_values
from explain_core.scope import DECISION, Condition
from explain_core.story.findings.case import answer_sentence, case_finding
from explain_core.story.views import VIEWS
from explain_core.story.views.case.steps import waterfall_body
from explain_core.story.views.shap_footnote import shap_basis
from tests.formulas import formula_study, plain_table
from tests.samples import study_of
from tests.story.views.drawing import draw, scene_of


def read_number(text):
    return float(re.sub(r"[^\d.-]", "", text.replace("−", "-")))


@pytest.mark.parametrize("key", ["waterfall", "force"])
@pytest.mark.parametrize("target", ["spend", "left", "tier"])
def test_the_steps_lead_to_the_prediction_with_the_others_summed(key, target):
    study = study_of(target)
    body = draw(key, study, {"lines": 2}).body
    response = predictions(study, [3]).response[0]
    assert body.end == pytest.approx(response[1] if target == "left" else response.max())
    assert body.names[0] == "age = 34"
    assert (body.names[2], body.columns[2]) == ("3 others together", None)
    assert body.style == {"waterfall": "steps", "force": "force"}[key]


@pytest.mark.parametrize(
    ("effects", "english", "korean"),
    [
        ([5, -1, 2], "is 16, raised most by a", "16이며, a가 가장 많이 높입니다"),
        ([5, -4, -3], "is 8, lowered most by b", "8이며, b가 가장 많이 낮춥니다"),
        ([2, 2, 1], "is 15, raised most by a and b", "b가 가장 많이 높입니다"),
        ([3, -1, -2], "is 10, as what raises it and what lowers it cancel out", "서로 상쇄됩니다"),
        ([0, 1e-16, 0], "is 10, and no column moves it", "움직이는 열은 없습니다"),
    ],
)
def test_the_title_names_what_pushes_hardest_to_the_predictions_side(effects, english, korean):
    words = scene_of(study_of("spend", "linear")).words
    for language, ending in (("en", english), ("ko", korean)):
        with speaking(language):
            assert case_finding(words, "X", 10.0, "abc", np.array(effects, dtype=float)).endswith(ending)


def test_a_background_of_conditions_starts_from_those_rows():
    study = study_of("left", "linear")
    chart = draw(
        "waterfall", study, {"background": (Condition(DECISION, "=", "yes"), Condition("plan", "=", "pro"))}
    )
    everyone = predictions(study)
    chosen = (everyone.decided == 1) & (study.table.plan == "pro").to_numpy()
    assert chart.body.start == pytest.approx(everyone.response[chosen, 1].mean())
    assert f"compared with {chosen.sum()} rows where" in chart.footnote
    assert "plan = pro" in chart.footnote


def test_path_dependent_values_of_a_booster_are_shown_in_log_odds():
    study = study_of("left")
    chart = draw("waterfall", study, {"paths": True})
    probability = predictions(study, [3]).response[0, 1]
    assert chart.body.end == pytest.approx(np.log(probability / (1 - probability)))
    assert "log-odds" in chart.title and "path-dependent" in chart.subtitle
    assert "rescaled" not in chart.footnote


def test_the_path_option_is_ignored_by_a_model_with_no_trees():
    assert "path" not in draw("waterfall", study_of("left", "linear"), {"paths": True}).subtitle


def test_the_footnote_says_how_the_values_were_found():
    study = study_of("left", "linear")
    scene, shap = scene_of(study), shap_values(study, [3])
    assert shap_basis(scene, shap).endswith("exact · rescaled from log-odds")
    assert "rescaled" not in draw("waterfall", study, unit="raw").footnote
    assert "Deep SHAP" in shap_basis(scene, replace(shap, exact=False, path="deep"))
    sampled = replace(shap, exact=False, path="sampling", error=np.array([[0.001, 0.004, 0, 0, 0]]))
    assert "estimated, with a sampling error of up to ±0.4 pp" in shap_basis(scene, sampled)


def test_the_body_is_named_by_the_case_that_it_is_given():
    study = study_of("spend", "linear")
    body = waterfall_body(scene_of(study), shap_values(study, [3]), study.frame([3]).assign(age=77.0))
    assert "age = 77" in body.names


@pytest.mark.parametrize(
    ("language", "above", "below"), [("en", "above", "below"), ("ko", "높습니다", "낮습니다")]
)
@pytest.mark.parametrize("row", [3, 9])
def test_reasons_come_before_reasons_against_and_account_for_the_whole_gap(language, above, below, row):
    study = study_of("spend", "linear")
    shap = shap_values(study, [row])
    effects, gap = dict(zip(shap.columns, shap.values[0], strict=True)), shap.prediction[0] - shap.base
    with speaking(language):
        chart = draw("reasons", study, {"count": 4}, row=row)
    assert (above if gap > 0 else below) in chart.title
    said = [item for item in chart.body.items if item.column]
    assert said[0].tone == ("raises" if gap > 0 else "lowers")
    for item in said:
        assert (item.tone == "raises") == (effects[item.column] > 0)
        assert float(re.findall(r"\d+\.?\d*", item.text)[-1]) == pytest.approx(
            abs(effects[item.column]), rel=0.01
        )
    rest = gap - sum(effects[item.column] for item in said)
    assert float(re.findall(r"\d+\.?\d*", chart.body.items[-1].text)[-1]) == pytest.approx(
        abs(rest), rel=0.01
    )


def test_dates_are_earlier_or_later_than_is_typical():
    table = plain_table(41).assign(day=pd.date_range("2024-01-01", periods=41))
    study = formula_study(lambda rows: pd.to_datetime(rows.day).dt.day_of_year, table)
    assert (
        "day is 2024-01-04, earlier than the typical 2024-01-21." in draw("reasons", study).body.items[1].text
    )
    assert "later than" in draw("reasons", study, row=30).body.items[1].text
    assert draw("lime", study).body.names[0] == "day ≤ 2024-01-11"


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("reasons", "the same as"),
        ("waterfall", "no column moves"),
        ("lime", "no condition"),
        ("coalitions", "unchanged"),
    ],
)
def test_a_constant_model_is_said_to_be_constant(key, words):
    assert words in draw(key, formula_study(lambda rows: np.full(len(rows), 7.0))).title


@pytest.mark.parametrize("target", ["spend", "left"])
def test_the_coalition_table_can_be_followed_by_hand(target):
    study = study_of(target)
    *lines, total = draw("coalitions", study, column="visits").body.cells
    assert len(lines) == 16 and lines[0][0] == "nothing"
    assert sum(Fraction(line[4]) for line in lines) == 1
    for _known, before, after, difference, weight, weighted in lines:
        assert read_number(after) - read_number(before) == pytest.approx(read_number(difference), abs=0.151)
        assert read_number(difference) * Fraction(weight) == pytest.approx(read_number(weighted), abs=0.1)
    value = shap_values(study, [3]).to_frame()["visits"].item() * (100 if target == "left" else 1)
    assert read_number(total[-1]) == pytest.approx(value, abs=0.051)


def widened(extra):
    table = plain_table(12).assign(**{f"extra{place}": np.arange(12.0) % 7 for place in range(extra)})
    return formula_study(lambda rows: rows.x * rows.z * rows.extra0, table)


def test_the_coalition_table_is_left_off_for_many_columns():
    assert "this one has 13" in VIEWS["coalitions"].obstacle(scene_of(widened(8)))
    assert VIEWS["coalitions"].obstacle(scene_of(widened(7))) is None


def test_the_light_lines_of_a_long_coalition_table_are_summed():
    *lines, total = draw("coalitions", widened(5), column="x").body.cells
    assert len(lines) == 21 and lines[-1][0] == "492 other sets together"
    assert sum(Fraction(line[4]) for line in lines) == 1
    assert sum(read_number(line[5]) for line in lines) == pytest.approx(read_number(total[5]), abs=2e-3)


@pytest.mark.parametrize(
    ("target", "decided", "effects", "english", "korean"),
    [
        ("left", 1, [0.3, 0.1, 0.01], "is left = yes, mainly because of a and b.", "주된 이유는 a"),
        ("left", 0, [0.1, -0.3, 0.0], "is left = no, mainly because of b.", "주된 이유는 b"),
        ("left", 0, [0.3, -0.1, 0.0], "is left = no, despite a.", "a에도 불구하고"),
        ("left", 1, [0.0, 0.0, 0.0], "is left = yes.", "left = yes입니다."),
        ("tier", 1, [-0.3, 0.0, 0.0], "is low.", "low입니다."),
    ],
)
def test_the_answer_is_put_down_only_to_values_that_count_for_it(target, decided, effects, english, korean):
    words = scene_of(study_of(target, "linear")).words
    assert answer_sentence(words, decided, "abc", np.array(effects)).endswith(english)
    with speaking("ko"):
        assert korean in answer_sentence(words, decided, "abc", np.array(effects))


@pytest.mark.parametrize(
    ("language", "up", "down"), [("en", "raises", "lowers"), ("ko", "높입니다", "낮춥니다")]
)
def test_lime_states_its_heaviest_condition_and_its_direction(language, up, down):
    study = formula_study(lambda rows: 5.0 * (rows.side == "left") + 0.1 * rows.x)
    for side, direction in (("left", up), ("right", down)):
        with speaking(language):
            chart = draw("lime", study, row=int((study.table.side == side).argmax()))
        assert f"side = {side}" in chart.title and direction in chart.title
        series = chart.body.series[0]
        assert (series.low <= series.values).all() and (series.values <= series.high).all()
        assert not any("LIME" in note for note in chart.notes)


def test_lime_warns_of_a_poor_fit_and_of_a_narrow_kernel():
    study = formula_study(lambda rows: np.sin(40 * rows.x) * np.sin(40 * rows.z))
    assert "LIME fits poorly" in draw("lime", study).notes[0]
    assert not any("narrow" in note for note in draw("lime", study).notes)
    assert any("narrow" in note for note in draw("lime", study, {"kernel_width": 0.25}).notes)
