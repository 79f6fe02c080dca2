import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from explain_core.loading import load
from explain_core.methods.predictions import predictions
from explain_core.scope import Condition
from explain_core.story.numbers import percent
from explain_core.workspace import Naming
from tests.samples import customers, study_of
from ui.panels import case_model

pytestmark = pytest.mark.usefixtures("views")


def open_cases(app, study, **workspace):
    app.open(study, page="case", **workspace)
    panel = app.panel("case_table")
    app.settle()
    return panel


def place_of(panel, heading):
    headings = [
        panel.cases.headerData(each, Qt.Orientation.Horizontal) for each in range(panel.cases.columnCount())
    ]
    return headings.index(heading)


def cell(panel, line, heading):
    return panel.cases.index(line, place_of(panel, heading)).data()


def sort_by(app, panel, heading):
    header = panel.table.horizontalHeader()
    app.click(header.viewport(), QPoint(header.sectionViewportPosition(place_of(panel, heading)) + 15, 8))
    app.settle()


def test_a_long_number_far_down_the_table_keeps_all_its_digits(app):
    table = customers()
    table.loc[len(table) - 1, "visits"] = 123_456_789_012
    panel = open_cases(app, load(study_of().recipe.estimator, table, "left"))
    place, needed = place_of(panel, "visits"), panel.fontMetrics().horizontalAdvance("123,456,789,012")
    assert panel.table.columnWidth(place) < needed
    panel.table.setCurrentIndex(panel.cases.index(0, place))
    app.qtbot.keyClick(panel.table, Qt.Key.Key_Space)
    app.qtbot.keyClick(panel.table, Qt.Key.Key_Space)
    app.until(lambda: cell(panel, 0, "visits") == "123,456,789,012")
    panel.table.scrollTo(panel.cases.index(0, place))
    app.until(lambda: panel.table.columnWidth(place) > needed)


def test_a_table_out_of_sight_reads_no_cell(app, monkeypatch):
    panel, read = open_cases(app, study_of()), []
    app.go("good")
    monkeypatch.setattr(panel.cases, "_text", lambda *cell: read.append(cell) or "")
    panel.table.widen_soon()
    app.qtbot.wait(200)
    assert not read


def test_clicks_and_arrow_keys_pick_the_case(app):
    panel = open_cases(app, study_of())
    app.click(panel.table.viewport(), panel.table.visualRect(panel.cases.index(3, 1)).center())
    assert app.session.selection.row == 3
    app.qtbot.keyClick(panel.table, Qt.Key.Key_Down)
    assert app.session.selection.row == 4
    app.type(app.bench.selection_bar.case, "250")
    app.settle()
    assert panel.table.currentIndex().row() == 250


def test_sorting_keeps_the_case_and_puts_missing_values_last(app):
    study = study_of()
    panel = open_cases(app, study)
    app.session.select(row=9)
    for ascending in (True, False):
        sort_by(app, panel, "age")
        expected = study.table.age.sort_values(ascending=ascending, kind="stable")
        assert panel.cases.listing.rows.tolist() == expected.index.tolist()
    sort_by(app, panel, "Probability of left = yes")
    assert (np.diff(predictions(study).response[panel.cases.listing.rows, 1]) >= 0).all()
    assert panel.cases.listing.rows[panel.table.currentIndex().row()] == app.session.selection.row == 9


def test_the_search_finds_levels_their_names_and_numbers_within_the_filter(app):
    study = study_of()
    table = study.table
    panel = open_cases(app, study, naming=Naming(levels={"region": {"west": "Coast"}}))
    app.session.select(filter=(Condition("age", ">", 40),))
    for text, found in (
        ("PRO", table.plan == "pro"),
        ("coast", table.region == "west"),
        ("55", (table.age == 55) | (table.index == 55)),
        ("(", table.index < 0),
    ):
        app.type(panel.search, text)
        expected = table.index[found & (table.age > 40)].tolist()
        app.until(lambda expected=expected: panel.cases.listing.rows.tolist() == expected)
    assert panel.status.text() == "0 of 300 rows"


@pytest.mark.parametrize("at_once", [1000, 10])
def test_each_line_shows_its_own_prediction_however_it_was_fetched(app, monkeypatch, at_once):
    monkeypatch.setattr(case_model, "_PREDICTED_AT_ONCE", at_once)
    study = study_of("tier")
    panel, predicted = open_cases(app, study), predictions(study)
    app.qtbot.keyClick(panel.table, Qt.Key.Key_End, Qt.KeyboardModifier.ControlModifier)
    app.until(lambda: cell(panel, 299, "Prediction") != "…")
    assert cell(panel, 299, "Prediction") == study.card.outputs[predicted.decided[299]]
    assert cell(panel, 299, "Probability") == percent(predicted.response[299].max(), 1)
    assert cell(panel, 299, "Actual") == study.table.tier[299]
