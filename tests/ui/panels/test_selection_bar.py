import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox

from explain_core.scope import Condition
from explain_core.workspace import Naming
from tests.samples import study_of
from ui.panels.conditions import ConditionsDialog
from ui.panels.names import NamesDialog

pytestmark = pytest.mark.usefixtures("views")


def press_ok(app, dialog):
    app.click(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok))
    app.settle()


def test_the_bar_sets_the_selection(app):
    app.open(study_of("left", "linear"), study_of("left", "boosted"))
    bar = app.bench.selection_bar
    assert bar.label.currentText() == "left = yes"
    app.qtbot.keyClick(bar.model, Qt.Key.Key_Down)
    app.choose(bar.column, "visits")
    app.choose(bar.label, "left = no")
    app.choose(bar.unit, "Log-odds")
    selection = app.session.selection
    assert (selection.model, selection.column, selection.label, selection.unit) == (1, "visits", "no", "raw")


def test_the_bar_offers_only_what_the_model_has(app):
    app.open(study_of("tier", "forest"))
    bar = app.bench.selection_bar
    assert bar.label.currentText() == "Automatic"
    assert not any(chooser.isVisible() for chooser in (bar.model, bar.unit, bar.sample))
    assert not app.bench.tabs.isTabVisible(list(app.bench.pages).index("compare"))


def test_a_filter_is_built_edited_and_cleared(app):
    study = study_of()
    app.open(study)
    app.menu("Selection", "Filter")
    dialog = app.dialog(ConditionsDialog)
    app.qtbot.keyClicks(dialog.rows[0].text, "40")
    app.click(dialog.add_button)
    row = dialog.rows[1]
    app.choose(row.column, "region")
    app.choose(row.test, "is one of")
    app.settle()
    for place in (0, 2):
        app.click(row.several.viewport(), row.several.visualRect(row.several.model().index(place)).center())
    count = ((study.table.age >= 40) & study.table.region.isin(["east", "south"])).sum()
    app.until(lambda: dialog.status.text() == f"{count} of 300 rows match.")
    press_ok(app, dialog)
    conditions = (Condition("age", ">=", 40), Condition("region", "in", ("east", "south")))
    assert app.session.selection.filter == conditions

    app.click(app.bench.selection_bar.filter.button)
    dialog = app.dialog(ConditionsDialog)
    assert tuple(row.condition() for row in dialog.rows) == conditions
    app.qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    app.click(app.bench.selection_bar.filter.clear_button)
    assert app.session.selection.filter == ()


@pytest.mark.parametrize(
    ("text", "said"), [("old", "not a number"), ("", "Give a value"), ("999", "No rows")]
)
def test_a_filter_that_cannot_work_is_not_accepted(app, text, said):
    app.open(study_of())
    app.menu("Selection", "Filter")
    dialog = app.dialog(ConditionsDialog)
    app.qtbot.keyClicks(dialog.rows[0].text, text)
    press_ok(app, dialog)
    assert said in dialog.status.text()
    assert app.session.selection.filter == ()


def test_names_given_once_reach_the_workspace_and_the_bar(app):
    app.open(study_of())
    app.menu("File", "Names and units")
    dialog = app.dialog(NamesDialog)

    def fill(table, key, place, text):
        app.click(table.viewport(), table.visualItemRect(table.cells(place)[key]).center())
        app.qtbot.keyClicks(table.focusWidget(), text)

    assert dialog.columns.columnWidth(1) > dialog.fontMetrics().horizontalAdvance("Time as a customer") + 20
    fill(dialog.columns, "age", 1, "<b>Age</b>")
    fill(dialog.columns, "age", 2, "years")
    fill(dialog.columns, "plan", 1, "Plan")
    fill(dialog.levels, "pro", 1, "Professional")
    dialog.columns.setCurrentItem(dialog.columns.cells(3)["region"])
    app.qtbot.keyClick(dialog.columns, Qt.Key.Key_Space)
    app.choose(dialog.case_column, "region")
    fill(dialog.classes, "yes", 1, "Leaves")
    press_ok(app, dialog)
    workspace = app.session.workspace
    assert workspace.naming == Naming(
        {"age": "<b>Age</b>", "plan": "Plan"},
        {"age": "years"},
        {"plan": {"pro": "Professional"}},
        {"yes": "Leaves"},
    )
    assert (workspace.sensitive, workspace.case_column) == (("region",), "region")
    assert workspace.locked == ("region",)
    assert app.bench.selection_bar.label.currentText() == "Leaves"


def test_a_sensitive_column_that_was_unlocked_stays_unlocked(app):
    app.open(study_of(), sensitive=("region",))
    app.menu("File", "Names and units")
    press_ok(app, app.dialog(NamesDialog))
    assert (app.session.workspace.sensitive, app.session.workspace.locked) == (("region",), ())
