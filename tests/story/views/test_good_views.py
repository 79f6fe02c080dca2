from dataclasses import replace

import numpy as np
import pytest

from explain_core.language import speaking
from explain_core.scope import Condition
from explain_core.story.views import VIEWS
from explain_core.workspace import Naming
from tests.formulas import chance_study, guess_study
from tests.methods.test_groups import pay_study
from tests.samples import study_of
from tests.story.views.drawing import check_title, draw, scene_of

LINE = np.linspace(10, 50, 400)
WOBBLE = np.tile([1.0, -1.0], 200)


def counted(hits, false_alarms, misses, left, **columns):
    counts = [hits, false_alarms, misses, left]
    return chance_study(np.repeat([0.8, 0.8, 0.2, 0.2], counts), np.repeat([1, 0, 1, 0], counts), **columns)


GOOD = (72, 28, 18, 82)


@pytest.mark.parametrize(
    ("counts", "english", "korean"),
    [
        (
            GOOD,
            "Better than a naive guess. Of 100 cases it gets 77 right; always answering y = 0 gets 55",
            ["낫습니다", "77건", "y = 0으로", "55건"],
        ),
        (
            (0, 0, 40, 60),
            "No better than a naive guess. Of 100 cases it gets 60 right; always answering y = 0 gets 60",
            ["나을 것이 없", "60건"],
        ),
        (
            (4, 2, 4, 10),
            "Not clearly better than a naive guess. Of 100 cases it gets 70 right; always answering y = 0 "
            "gets 60",
            ["낫지는 않", "70건", "60건"],
        ),
        (
            (10, 50, 30, 10),
            "Worse than a naive guess. Of 100 cases it gets 20 right; always answering y = 0 gets 60",
            ["못합니다", "20건"],
        ),
        (
            (40, 90, 10, 360),
            "Ranks cases better than a naive guess. It ranks a case of y = 1 above another case 80 times "
            "in 100; chance gives 50",
            ["순위를 잘", "80번"],
        ),
    ],
)
def test_the_verdict_claims_no_more_than_the_interval_allows(counts, english, korean):
    check_title("score", counted(*counts), english, korean)


def test_a_regressions_score_is_in_the_targets_own_unit():
    scene = scene_of(guess_study(LINE + 2 * WOBBLE, LINE))
    scene = replace(scene, workspace=replace(scene.workspace, naming=Naming(units={"y": "kg"})))
    assert (
        VIEWS["score"]
        .draw(scene)
        .title.endswith("off by 2 kg on average; always guessing the mean is off by 10 kg")
    )
    chart = VIEWS["score"].draw(scene)
    assert chart.body.series[0].texts == ("2 kg", "10 kg") and "R² 0.97" in chart.footnote
    assert chart.body.series[0].values == pytest.approx([2, 10], abs=0.05)
    with speaking("ko"):
        assert "평균 2 kg만큼" in VIEWS["score"].draw(scene).title


@pytest.mark.parametrize(
    ("counts", "label", "english", "korean"),
    [
        (
            GOOD,
            1,
            "Of 100 cases it flags as y = 1, 72 really are; it finds 80% of all such cases",
            ["y = 1로", "72건", "80%를"],
        ),
        (
            GOOD,
            0,
            "Of 100 cases it flags as y = 0, 82 really are; it finds 75% of all such cases",
            ["y = 0으로", "82건", "75%를"],
        ),
        ((1, 0, 49, 50), 1, "At its own threshold it finds only 2% of the real cases of y = 1", ["2%만"]),
        ((0, 0, 40, 60), 1, "At its own threshold it flags no case as y = 1", ["지목하지 않"]),
        ((40, 0, 0, 60), 1, "It gets every case right", ["모든 사례"]),
    ],
)
def test_flags_are_put_in_words(counts, label, english, korean):
    check_title("confusion", counted(*counts), english, korean, label=label)


def test_the_commonest_mistake_of_many_classes_is_the_largest_cell_off_the_diagonal():
    chart = draw("confusion", study_of("tier", "linear"))
    counts = np.array([[int(text.split()[0]) for text in line] for line in chart.body.texts])
    actual, decided = np.unravel_index((counts * (1 - np.eye(3))).argmax(), (3, 3))
    names, right = chart.body.x.levels, f"{np.trace(counts) / 300:.0%}"
    english = f"It gets {right} right; its commonest mistake is to take {names[actual]} for {names[decided]}"
    check_title("confusion", study_of("tier", "linear"), english, [right, names[actual], names[decided]])


@pytest.mark.parametrize(
    ("key", "english", "korean"),
    [
        ("roc", "It ranks a case of y = 1 above another case 77 times in 100; chance gives 50", ["77번"]),
        (
            "precision_recall",
            "When it finds 80% of the real cases of y = 1, 72% of its flags are right; chance gives 45%",
            ["80%를", "72%가", "45%"],
        ),
        (
            "lift",
            "The 20% of cases that it ranks highest hold 32% of the real cases of y = 1, 1.6 times what "
            "chance gives",
            ["20%", "32%가", "1.6배"],
        ),
        (
            "calibration",
            "Its probabilities are not clearly off: they miss what happens by 5.0 pp on average",
            ["어긋나지는 않", "5.0%p"],
        ),
        ("worst_errors", "It gets 46 cases of 200 wrong; it is most mistaken about these", ["200건 중 46건"]),
    ],
)
def test_the_curves_of_tied_cases_are_put_in_words(key, english, korean):
    check_title(key, counted(*GOOD), english, korean)


def test_overstated_probabilities_are_said():
    english = "Its probabilities are off: where it says 80% for y = 1, that happens 40% of the time"
    check_title("calibration", counted(40, 60, 20, 80), english, ["어긋납니다", "80%로", "40%"])


@pytest.mark.parametrize(
    ("counts", "options", "english", "korean"),
    [
        (
            GOOD,
            {},
            "Best to act at 50.0% or more: it gains 3.2 per case over acting on everyone, and 2.2 over "
            "acting on no one",
            ["50.0% 이상", "3.2", "2.2"],
        ),
        (
            GOOD,
            {"false_alarm": 0},
            "The model adds nothing here: acting on everyone does at least as well",
            ["이득이 없", "모두에게"],
        ),
        (
            GOOD,
            {"hit": 1},
            "The model adds nothing here: acting on no one does at least as well",
            ["이득이 없", "아무 조치"],
        ),
        (
            (12, 8, 8, 12),
            {},
            "Best to act at 50.0% or more, but the gain of 1 per case could be chance",
            ["1은 우연"],
        ),
        (
            GOOD,
            {"threshold": 10},
            "At 10.0% or more you act on 100% of cases and get −1 per case; the peak is 2.2",
            ["10.0%면", "100%", "−1을", "2.2"],
        ),
    ],
)
def test_business_value_is_put_in_words(counts, options, english, korean):
    check_title(
        "business_value", counted(*counts), english, korean, {"hit": 10, "false_alarm": -10, **options}
    )


def test_each_chart_says_which_threshold_it_is_about():
    assert draw("business_value", counted(*GOOD), {"hit": 10}).subtitle.endswith("acts on 50% of cases")
    assert draw("business_value", counted(*GOOD), {"threshold": 10}).subtitle == "Business value"
    assert "own threshold" in draw("confusion", counted(*GOOD)).footnote


def test_the_example_amounts_are_marked_until_they_are_changed():
    assert "example" in draw("business_value", counted(*GOOD)).notes[0]
    assert draw("business_value", counted(*GOOD), {"hit": 9}).notes == ()


@pytest.mark.parametrize(
    ("residual", "english", "korean"),
    [
        (WOBBLE, "The errors do not clearly lean high or low", ["치우치지 않"]),
        (0 * WOBBLE, "The errors do not clearly lean high or low", ["치우치지 않"]),
        (
            np.random.default_rng(0).normal(size=400),
            "The errors do not clearly lean high or low",
            ["치우치지 않"],
        ),
        (WOBBLE + 3, "It predicts too low, by 3 on average", ["3만큼 낮게"]),
        (WOBBLE - 3, "It predicts too high, by 3 on average", ["3만큼 높게"]),
        (
            WOBBLE + 2 * (np.arange(400) < 40),
            "Predictions near 11.95 are too low, by 2 on average",
            ["11.95", "2만큼 낮"],
        ),
        (
            WOBBLE - 2 * (np.arange(400) >= 360),
            "Predictions near 48.05 are too high, by 2 on average",
            ["48.05", "2만큼 높"],
        ),
        (
            WOBBLE * np.repeat([1, 4], 200),
            "The average error is 1 for the lowest predictions and 4 for the highest",
            ["낮은 구간에서 1", "높은 구간에서 4"],
        ),
    ],
)
def test_residuals_are_put_in_words(residual, english, korean):
    check_title("residuals", guess_study(LINE, LINE + residual), english, korean)


@pytest.mark.parametrize(
    ("key", "options", "english", "korean"),
    [
        (
            "predicted_actual",
            {},
            "Half of the predictions are within 2 of the actual value",
            ["절반", "2 이내"],
        ),
        (
            "tolerance",
            {"tolerance": 3},
            "75% of the predictions are within 3 of the actual value; a naive guess gets 0%",
            ["75%가", "3 이내", "0%"],
        ),
        (
            "tolerance",
            {"tolerance": 20, "relative": True},
            "75% of the predictions are within 20% of the actual value; a naive guess gets 25%",
            ["75%가", "20% 이내", "25%"],
        ),
        (
            "worst_errors",
            {},
            "Its worst miss is 10: it predicts 30 where the actual value is 40",
            ["10입니다", "40인", "30으로"],
        ),
    ],
)
def test_errors_are_put_in_words(key, options, english, korean):
    check_title(key, guess_study([11, 18, 33, 30], [10, 20, 30, 40]), english, korean, options)


def test_the_worst_errors_lead_to_their_cases_and_follow_the_filter():
    study = guess_study([11, 18, 33, 30], [10, 20, 30, 40], town=list("ABAB"))
    assert draw("worst_errors", study).body.rows == (3, 2, 1, 0)
    assert draw("worst_errors", study, filter=(Condition("town", "=", "A"),)).body.rows == (2, 0)


@pytest.mark.parametrize(
    ("towns", "english", "korean"),
    [
        (
            np.repeat(["A", "B"], 200),
            "By town, the average error differs: 4 for “B”, 1 for “A”",
            ["“B” 4", "“A” 1"],
        ),
        (np.tile(["A", "B"], 200), "By town, the average error does not clearly differ", ["뚜렷하지 않"]),
        (
            np.repeat(["A", "B"], [398, 2]),
            "By town, the groups are too small to compare the average error",
            ["너무 작아"],
        ),
        (np.full(400, "A"), "These rows all have the same town", ["모두 같"]),
    ],
)
def test_groups_are_told_apart_only_beyond_chance(towns, english, korean):
    study = guess_study(LINE, LINE + WOBBLE * np.repeat([1, 4], 200), town=towns)
    check_title("groups", study, english, korean, {"column": "town"})


@pytest.mark.parametrize(
    ("direct", "column", "english", "korean"),
    [
        (
            0,
            "sex",
            ["does not use sex itself", "“1” gets 20.1 more", "through hours"],
            ["쓰지 않", "hours에서"],
        ),
        (15, "sex", ["sex drives the predictions, with 43%", "through hours and sex"], ["43%를", "좌우"]),
        (15, "noise", ["noise itself makes up 0%", "do not clearly differ"], ["0%입니다", "뚜렷하지 않"]),
    ],
)
def test_a_sensitive_column_is_said_to_drive_only_where_it_does(direct, column, english, korean):
    scene = scene_of(pay_study(direct), sample=None)
    assert "Mark a column" in VIEWS["sensitive"].obstacle(scene)
    scene = replace(scene, workspace=replace(scene.workspace, sensitive=(column,)))
    for language, parts in (("en", english), ("ko", korean)):
        with speaking(language):
            title = VIEWS["sensitive"].draw(scene).title
        assert all(part in title for part in parts), title
    listed = [item.column for item in VIEWS["limits"].draw(scene).body.items]
    assert (column in listed) == (column == "sex")


def test_the_summary_repeats_the_charts_and_admits_a_missing_target():
    study = counted(*GOOD)
    texts = [item.text for item in draw("summary", study).body.items]
    assert {f"{draw(key, study).title}." for key in ("confusion", "shap_importance")} <= set(texts)
    assert draw("limits", study).title == "None of the checks found a warning sign"
    unscored = replace(study, target=None, truth=None)
    assert "was not checked" in draw("limits", unscored).body.items[0].text
    assert any("choose them as the target" in item.text for item in draw("summary", unscored).body.items)
