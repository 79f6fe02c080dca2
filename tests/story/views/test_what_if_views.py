from dataclasses import replace

import pytest

from explain_core.scope import Condition
from explain_core.story.views import VIEWS
from tests.formulas import chance_study, formula_study, guess_study
from tests.samples import study_of
from tests.story.views.drawing import check_title, draw, said, scene_of


def counting():
    return guess_study([row % 100 for row in range(200)], [row % 100 + row % 3 for row in range(200)])


@pytest.mark.parametrize(
    ("edits", "english", "korean"),
    [
        ((), "The predicted y is 3. Change a value to see what happens", ["3입니다"]),
        ((("guess", 10),), "With guess = 10, the predicted y rises from 3 to 10", ["3에서 10으로 높"]),
        ((("guess", 2),), "With guess = 2, the predicted y falls from 3 to 2", ["3에서 2로 낮"]),
        ((("guess", 3),), "With guess = 3, the predicted y stays at 3", ["3 그대로"]),
    ],
)
def test_an_edit_is_put_in_words(edits, english, korean):
    check_title("what_if", counting(), english, korean, edits=edits)


def test_a_flipped_answer_is_said():
    study = chance_study([0.1, 0.9, 0.8, 0.2], [0, 1, 1, 0])
    english = (
        "With odds = 1, the probability of y = 1 rises from 20.0% to 73.1%. The model's answer flips to y = 1"
    )
    check_title("what_if", study, english, ["20.0%에서 73.1%로", "y = 1로 바뀝니다"], edits=(("odds", 1.0),))
    assert "flips" not in draw("what_if", study, edits=(("odds", -0.1),)).title


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_typed_in_case_is_explained_as_the_same_row_of_the_table_is(language):
    study = study_of("left", "linear")
    edits = tuple(study.frame([9]).iloc[0].items())
    typed, own = (said(language, "new_reasons", study, edits=edits), said(language, "reasons", study, row=9))
    assert typed.body == own.body
    assert draw("what_if", study, edits=edits).body.end == pytest.approx(
        draw("waterfall", study, row=9).body.end
    )


def test_a_new_level_is_rare_and_outside_the_data():
    study = formula_study(lambda rows: 5.0 * (rows.town == "Z") + rows.x)
    chart = draw("new_reasons", study, edits=(("town", "Z"),))
    assert chart.body.items[1].text == "town is Z, which is rare. The model adds 5."
    assert any("No row of the table" in note for note in chart.notes)


def test_an_edited_case_can_be_compared_with_chosen_rows():
    chart = draw(
        "what_if", counting(), {"background": (Condition("guess", ">=", 90),)}, edits=(("guess", 7),)
    )
    assert (chart.body.start, chart.body.end) == pytest.approx((94.5, 7))


@pytest.mark.parametrize(
    ("goal", "english", "korean"),
    [
        (
            50,
            "Changing one column can take the predicted y from 3 to 50 or beyond",
            ["열 1개", "3에서 50까지"],
        ),
        (3, "The predicted y is already 3", ["이미 3"]),
        (
            500,
            "No plausible change of up to 4 columns was found that takes the predicted y from 3 to 500",
            ["찾지 못했"],
        ),
    ],
)
def test_proposals_are_put_in_words(goal, english, korean):
    check_title("proposals", counting(), english, korean, {"goal": goal})


def test_a_proposal_gives_what_it_promises_when_clicked_and_leaves_locked_columns():
    scene = scene_of(study_of())
    scene = replace(scene, workspace=replace(scene.workspace, locked=("income",)))
    proposals = [item for item in VIEWS["proposals"].draw(scene).body.items if item.edits]
    assert proposals
    for item in proposals:
        chart = draw("what_if", study_of(), edits=item.edits)
        assert "income" not in dict(item.edits) and "flips" in chart.title
        assert item.text.endswith(f"it becomes {chart.body.end_text}.")
