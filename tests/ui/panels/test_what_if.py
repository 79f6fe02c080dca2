import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from sklearn.linear_model import LinearRegression

from explain_core.errors import InputError
from explain_core.loading import load
from tests.samples import INPUTS, study_of
from ui.controls.values import parse_number, parse_value

pytestmark = pytest.mark.usefixtures("views")


def open_editor(app, study):
    app.open(study, page="what_if")
    panel = app.panel("what_if_editor")
    app.settle()
    return panel


def edits(app):
    app.settle()
    return dict(app.session.selection.edits)


def test_sliders_entries_and_lists_make_edits_that_can_be_undone(app):
    study = study_of("left", "linear")
    panel, case = open_editor(app, study), study.table.iloc[0]
    app.qtbot.keyClick(panel.editors["visits"].value.slider, Qt.Key.Key_Right)
    app.type(panel.editors["income"].value.entry, "1,250,000.5")
    app.type(panel.editors["age"].value.entry, "")
    other = next(level for level in study.column("plan").levels if level != case.plan)
    app.choose(panel.editors["plan"].value.chooser, other)
    assert edits(app) == {"visits": case.visits + 1, "income": 1_250_000.5, "age": None, "plan": other}
    app.qtbot.keyClick(panel.editors["visits"].value.slider, Qt.Key.Key_Left)
    app.click(panel.editors["age"].revert)
    assert set(edits(app)) == {"income", "plan"}
    app.click(panel.reset_button)
    assert edits(app) == {}
    assert float(panel.editors["income"].value.entry.text()) == case.income


def test_text_that_is_no_number_changes_nothing(app):
    panel = open_editor(app, study_of("left", "linear"))
    before = panel.editors["income"].value.entry.text()
    app.type(panel.editors["income"].value.entry, "1,5")
    assert (edits(app), panel.editors["income"].value.entry.text()) == ({}, before)


def test_a_new_case_starts_from_typical_values_and_edits_leave_with_their_case(app):
    study = study_of("left", "linear")
    panel = open_editor(app, study)
    app.click(panel.new_button)
    assert set(edits(app)) == set(INPUTS)
    assert edits(app)["plan"] == study.table.plan.mode()[0]
    assert panel.status.text() == "New case"
    app.menu("Selection", "Next case")
    assert (edits(app), app.session.selection.row) == ({}, 1)


def test_locks_are_kept_in_the_workspace(app):
    panel = open_editor(app, study_of("left", "linear"))
    for column in ("age", "region", "age"):
        app.click(panel.editors[column].lock)
    assert app.session.workspace.locked == ("region",)


def test_a_wide_table_gets_its_editors_as_they_are_needed_and_the_most_important_first(app):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(150, 120))).add_prefix("x")
    panel = open_editor(app, load(LinearRegression().fit(table, 9 * table.x77 + table.x5), table))
    assert list(panel.editors)[:2] == ["x77", "x5"]
    made = len(panel.editors)
    assert made < 60
    app.qtbot.keyClick(panel.area.verticalScrollBar(), Qt.Key.Key_End)
    app.until(lambda: len(panel.editors) > made)
    app.type(panel.search, "X119")
    app.until(lambda: list(panel.editors) == ["x119"])


@pytest.mark.parametrize("text", ["1,5", "0,123", "nan", "inf", "3 kg"])
def test_ambiguous_numbers_are_refused(text):
    with pytest.raises(InputError, match="not a number"):
        parse_number(text)


def test_a_typed_date_is_in_its_columns_time_zone():
    cells = pd.Series(pd.to_datetime(["2020-01-01"])).dt.tz_localize("Asia/Seoul")
    assert parse_value("2024-03-31", cells) == pd.Timestamp("2024-03-31", tz="Asia/Seoul")
    with pytest.raises(InputError, match="not a date"):
        parse_value("01/02/2024", cells)
