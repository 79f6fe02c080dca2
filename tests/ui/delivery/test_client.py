import re

import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QMessageBox

from explain_core.delivery.why import deliver
from explain_core.loading import load
from explain_core.workspace import ReportItem, Selection, Workspace
from tests.samples import INPUTS, customers, study_of
from ui.report.dialogs import SheetsDialog, TableDialog

JARGON = re.compile(r"SHAP|LIME|\bICE\b|PDP|[Pp]artial dependence|log-odds|[Pp]ermutation|background|AUC")
TABLE = customers(60).assign(name=[f"person {row}" for row in range(60)])


def predicted(rows):
    return study_of("spend", "linear").recipe.estimator.predict(rows[INPUTS])


@pytest.fixture
def receive(launch, tmp_path):
    def receive(language="en", **choices):
        study = load(study_of("spend", "linear").recipe.estimator, TABLE, "spend")
        report = (
            ReportItem("shap_importance", title="<b>Age</b> leads", comment="=1+1"),
            ReportItem("waterfall", Selection(row=4)),
        )
        deliver(Workspace((study,), report=report), tmp_path / "sent.why", case_column="name", **choices)
        app = launch(language)
        app.drop(tmp_path / "sent.why")
        app.until(lambda: app.window.client)
        return app

    return receive


def turn(app, key):
    client = app.window.client
    app.click(client.tabs, client.tabs.tabRect(client.keys.index(key)).center())
    app.settle()
    return client.pages[key]


def press(app, text):
    app.click(
        next(
            each
            for each in app.window.findChildren(QAbstractButton)
            if each.isVisible() and each.text() == text
        )
    )
    app.settle()


def content(app, key):
    return app.window.client.pages[app.window.client.key].boxes[key].content


def chart(app, key):
    app.settle()
    app.until(lambda: content(app, key).chart)
    return content(app, key).chart


@pytest.mark.parametrize("language", ["en", "ko"])
def test_a_delivered_file_opens_on_a_summary_and_names_no_method(receive, language):
    app = receive(language)
    assert app.window.client.key == "summary" and app.bench is None
    for key in ("summary", "good", "matters", "acts", "case", "what_if"):
        boxes = turn(app, key).boxes
        shown = [name for name, box in boxes.items() if box.isVisible() and hasattr(box.content, "chart")]
        assert shown
        for each in (chart(app, name) for name in shown):
            assert not JARGON.search(" ".join([each.title, each.subtitle, each.footnote, *each.notes]))
            assert bool(re.search("[가-힣]", each.title)) == (language == "ko")
    page = turn(app, "report")
    app.until(lambda: page.widget.chart)
    assert (page.widget.chart.title, page.comment.text()) == ("<b>Age</b> leads", "=1+1")
    assert "person 4" in page.list.item(1).text()


def test_the_client_finds_a_case_changes_it_and_saves_its_sheet(receive, tmp_path):
    app = receive()
    turn(app, "case")
    cases = content(app, "case_table")
    app.qtbot.keyClicks(cases.search, "person 41")
    app.until(lambda: cases.cases.rowCount() == 1)
    app.click(cases.table.viewport(), cases.table.visualRect(cases.cases.index(0, 1)).center())
    assert "person 41" in chart(app, "reasons").title
    press(app, "Try a what-if")
    app.type(content(app, "what_if_editor").editors["income"].value.entry, "90000")
    assert chart(app, "what_if").body.end == pytest.approx(predicted(TABLE.assign(income=90000))[41])
    press(app, "Print a reason sheet…")
    app.click(app.dialog(SheetsDialog).save_button)
    app.choose_file(tmp_path / "sheet.pdf")
    app.until((tmp_path / "sheet.pdf").exists)
    assert (tmp_path / "sheet.pdf").read_bytes().count(b"/Type /Page\n") == 1
    assert not app.window.filing.has_unsaved_work


def test_the_client_loads_new_rows_and_is_told_where_they_differ(receive, tmp_path):
    app, rows = receive(), TABLE[[*INPUTS, "name"]][:4].assign(visits=99, name=list("abcd"))
    rows.to_excel(tmp_path / "mine.xlsx", index=False)
    turn(app, "new_rows")
    press(app, "Open a table…")
    app.choose_file(tmp_path / "mine.xlsx")
    app.until(lambda: app.window.client.new_rows)
    said = turn(app, "new_rows").widget.chart
    assert any("visits is outside" in item.text for item in said.body.items)
    press(app, "Save the predictions…")
    app.click(app.dialog(TableDialog).save_button)
    app.choose_file(tmp_path / "answers.xlsx")
    app.until((tmp_path / "answers.xlsx").exists)
    cells = pd.read_excel(tmp_path / "answers.xlsx", header=None, engine="openpyxl").set_index(0)
    assert cells.loc[list("abcd"), 1].tolist() == pytest.approx(predicted(rows))


def test_a_table_that_does_not_fit_is_refused_in_words(receive, tmp_path):
    app = receive()
    TABLE.drop(columns="income").to_csv(tmp_path / "mine.csv", index=False)
    app.drop(tmp_path / "mine.csv")
    assert "income" in app.dialog(QMessageBox).text() and app.window.client.new_rows is None


def test_a_file_with_no_rows_asks_for_some(receive, tmp_path):
    app = receive(rows=0)
    assert app.window.client.keys == ["new_rows"]
    TABLE[INPUTS].to_csv(tmp_path / "mine.csv", index=False)
    app.drop(tmp_path / "mine.csv")
    app.until(lambda: "case" in app.window.client.keys)
    turn(app, "what_if")
    assert chart(app, "what_if").body.end == pytest.approx(predicted(TABLE)[0])


def test_without_the_model_reasons_show_and_what_if_says_why_it_is_off(receive):
    app = receive(with_model=False)
    turn(app, "case")
    cases = content(app, "case_table")
    app.qtbot.keyClick(cases.table, Qt.Key.Key_Down)
    assert "person 1" in chart(app, "reasons").title
    turn(app, "what_if")
    app.type(content(app, "what_if_editor").editors["income"].value.entry, "90000")
    app.until(lambda: "without the model" in content(app, "what_if").message.text())


def test_one_switch_shows_the_workbench_and_one_goes_back(receive):
    app = receive()
    press(app, "Show the full workbench")
    app.until(lambda: app.bench)
    app.go("matters")
    assert "SHAP" in app.chart("shap_importance").subtitle
    press(app, "Show the simple view")
    app.until(lambda: app.window.client)
    assert app.bench is None
