from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from explain_core.language import speaking
from explain_core.loading import load
from explain_core.methods.suspect_columns import suspect_columns
from explain_core.story.trust import CHECKS, trust_notes
from tests.formulas import chance_study, formula_study, guess_study, plain_table
from tests.story.views.drawing import draw, scene_of

NOISE = np.random.default_rng(1).normal(size=(3, 400))
SUM = NOISE[0] + NOISE[1]


def sound(formula=lambda rows: rows.x + rows.z, **columns):
    table = plain_table().assign(**columns)
    return formula_study(formula, table, table.x + table.z + 0.4 * NOISE[0])


def tree(trained_on):
    table = plain_table()[["x", "z"]].assign(y=lambda rows: rows.x + rows.z + 0.4 * NOISE[0])
    learnt = table.iloc[:trained_on]
    return load(DecisionTreeRegressor(max_depth=4).fit(learnt[["x", "z"]], learnt.y), table, target="y")


def classes(cut, sign=1):
    return chance_study(1 / (1 + np.exp(sign * (cut - NOISE[0]))), cut < SUM)


def twins():
    return sound(twin=lambda rows: rows.x + 0.1 * NOISE[1])


def leaky():
    return sound(answer=lambda rows: rows.x + rows.z + 0.4 * NOISE[0] + 0.001 * NOISE[1])


# The concern, a study, the edits, and the note's telling words in English and Korean.
APPEARS = [
    ("naive", lambda: guess_study(NOISE[0], NOISE[1]), (), "mean little", "의미가 없습니다"),
    ("naive", lambda: guess_study(5 + SUM / 3, np.exp(5 + SUM / 3)), (), "log of the target", "로그값"),
    ("naive", lambda: classes(0, sign=-1), (), "swapped", "뒤바뀐"),
    ("leak", leaky, (), "leak: answer alone", "answer만으로"),
    ("identifier", lambda: sound(row_id=np.arange(400)), (), "identifier, row_id", "식별자로 보이는 row_id"),
    ("training", lambda: tree(400), (), "rows that the model learnt from", "학습에 쓴 행"),
    ("training", lambda: tree(320), (), "from 80% of these rows", "80%를"),
    ("training", lambda: formula_study(lambda rows: rows.x + rows.z), (), "almost perfect", "거의 완벽"),
    ("outside", sound, (("x", 3.0),), "x = 3 is outside the data (−0.9", "x = 3은"),
    ("outside", sound, (("town", "Z"),), "No row of the table has town = Z", "town = Z인 행이 없어"),
    ("outside", sound, (("x", None),), "has x = missing", "x = 결측"),
    ("unbalanced", lambda: classes(2), (), f"y = 0 is right {(SUM <= 2).mean():.0%}", "y = 0으로"),
    ("correlated", twins, (), "x and twin move together", "twin은 함께"),
    ("unrealistic", twins, (("x", 0.5),), "x moves together with twin", "x는 twin과"),
]


def notes(concern, study, edits=()):
    return trust_notes(scene_of(study, edits=edits), {concern}, [name for name, _new in edits] or None)


@pytest.mark.parametrize(("concern", "make", "edits", "english", "korean"), APPEARS)
def test_a_note_appears_where_it_applies(concern, make, edits, english, korean):
    study = make()
    assert english in notes(concern, study, edits)[0]
    with speaking("ko"):
        assert korean in notes(concern, study, edits)[0]


def test_every_concern_has_a_case_above():
    assert {case[0] for case in APPEARS} == set(CHECKS)


@pytest.mark.parametrize("make", [sound, lambda: classes(0), lambda: tree(123)])
def test_a_sound_model_has_no_note(make):
    study = make()
    edits = ((study.columns[0], 0.5),)
    assert [note for concern in CHECKS for note in notes(concern, study) + notes(concern, study, edits)] == []


def test_held_out_rows_are_not_called_training_rows():
    assert notes("training", replace(tree(320), held_out=np.arange(400) >= 320)) == ()


def test_changing_twins_together_is_realistic():
    assert notes("unrealistic", twins(), (("x", 0.5), ("twin", 0.5))) == ()


def test_checks_that_need_a_target_are_passed_over_without_one():
    study = replace(sound(row_id=np.arange(400)), target=None, truth=None)
    assert len(trust_notes(scene_of(study), CHECKS)) == 1


def test_a_table_sorted_by_its_target_has_no_leak_and_an_amount_is_no_identifier():
    table = plain_table()[["x"]].assign(same=1, income=np.random.default_rng(0).choice(10**6, 400, False))
    table["y"] = np.sort(NOISE[0])
    study = load(LinearRegression().fit(table.drop(columns="y"), table.y), table, target="y")
    assert suspect_columns(study).to_frame().empty


def test_a_note_about_a_column_is_only_on_charts_that_show_it():
    study = sound(
        lambda rows: rows.x + rows.z, row_id=np.arange(400), twin=lambda rows: rows.w + 0.1 * NOISE[1]
    )
    assert draw("shap_importance", study, {"lines": 2}).notes == ()
    assert len(draw("shap_importance", study).notes) == 2
    assert draw("pdp", study, column="x").notes == ()
    assert "unrealistic" in draw("pdp", study, column="w").notes[0]
    assert "identifier" in draw("summary", study).notes[0]


def test_a_leak_is_on_the_charts_of_other_columns_too():
    assert "leak" in draw("pdp", leaky(), column="town").notes[0]


def test_twins_shuffled_together_need_no_note():
    for together in (False, True):
        found = draw("permutation", twins(), {"together": together}).notes
        assert any("move together" in note for note in found) != together
