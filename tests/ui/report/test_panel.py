import threading

import pandas as pd
import pytest
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QDialog

from explain_core.blocks import check_cancelled
from explain_core.scope import Condition
from explain_core.workspace import ReportItem, Selection
from tests.sample_reports import slides_of
from tests.samples import study_of
from ui.report import export
from ui.report.dialogs import ExportDialog, SheetsDialog, TableDialog

THREE = tuple(map(ReportItem, ("score", "confusion", "shap_importance")))


def open_panel(app, report=THREE):
    app.open(study_of(), report=report)
    app.click(app.bench.report.button)
    app.settle()
    return app.bench.report.panel


def views_in(app):
    return [item.view for item in app.session.workspace.report]


def save(app, dialog, path):
    app.click(dialog.save_button)
    app.choose_file(path)


def pages_in(path):
    return path.read_bytes().count(b"/Type /Page\n")


def test_add_to_report_collects_a_chart_once(app):
    app.open(study_of())
    title = app.chart("shap_importance").title
    app.settle()
    add = next(
        each for each in app.panel("shap_importance").widget.actions() if each.text() == "Add to report"
    )
    add.trigger()
    add.trigger()
    assert views_in(app) == ["shap_importance"] and app.bench.report.button.text() == "Report (1)"
    app.menu("Report", "Show the report")
    app.until(lambda: app.bench.report.panel.preview.chart)
    assert title in app.bench.report.panel.list.item(0).text()


def test_charts_can_be_reordered_removed_and_put_back(app):
    panel = open_panel(app)
    panel.down.trigger()
    assert views_in(app) == ["confusion", "score", "shap_importance"] and panel.list.currentRow() == 1
    panel.list.model().moveRow(QModelIndex(), 0, QModelIndex(), 3)
    assert views_in(app) == ["score", "shap_importance", "confusion"]
    for _each in THREE:
        panel.remove.trigger()
    assert views_in(app) == [] and "Add to report" in panel.message.text()
    for _each in THREE:
        panel.undo.trigger()
    assert views_in(app) == ["score", "shap_importance", "confusion"]


def test_a_title_and_a_comment_stay_with_their_chart(app, qtbot):
    panel = open_panel(app)
    app.click(panel.list.viewport(), panel.list.visualItemRect(panel.list.item(1)).center())
    qtbot.keyClicks(panel.title, "Our <b>own</b> title")
    qtbot.keyClicks(panel.comment, "Ask sales first")
    assert panel.preview.chart.title == "Our <b>own</b> title"
    qtbot.keyClick(panel.list, Qt.Key.Key_Up)
    assert (panel.title.text(), panel.comment.toPlainText()) == ("", "")
    words = [(item.title, item.comment) for item in app.session.workspace.report]
    assert words == [(None, ""), ("Our <b>own</b> title", "Ask sales first"), (None, "")]


def test_one_click_adds_the_standard_report_and_keeps_what_was_collected(app):
    panel = open_panel(app, (ReportItem("score", title="Mine"),))
    app.click(panel.standard_button)
    app.settle()
    assert views_in(app)[:3] == ["summary", "score", "confusion"] and views_in(app)[-1] == "limits"
    assert panel.list.count() == len(views_in(app)) and "Mine" in panel.list.item(1).text()


def test_a_chart_that_cannot_be_drawn_says_why_in_the_panel_and_on_export(app, tmp_path):
    panel = open_panel(app, (ReportItem("pdp", Selection(column="gone")),))
    assert "cannot be drawn" in panel.list.item(0).text() and "gone" in panel.message.text()
    app.click(panel.export_button)
    save(app, dialog := app.dialog(ExportDialog), tmp_path / "a.pptx")
    app.until(lambda: "Chart 1" in dialog.problem.text())
    assert dialog.save_button.isEnabled() and not dialog.open_button.isVisible()


def test_export_writes_the_collected_report_and_remembers_the_form(app, tmp_path):
    app.open(study_of(), report=THREE)
    app.menu("Report", "Export")
    save(app, dialog := app.dialog(ExportDialog), tmp_path / "deck")
    app.until(dialog.open_button.isVisible)
    assert len(slides_of(tmp_path / "deck.pptx")) == 3
    app.choose(dialog.kind, "Folder of PNG and SVG pictures")
    save(app, dialog, tmp_path / "pictures")
    app.until(lambda: "pictures" in dialog.outcome.text())
    assert len(list((tmp_path / "pictures").iterdir())) == 6
    dialog.reject()
    app.menu("Report", "Export")
    assert app.dialog(ExportDialog).kind.value == ""


def test_export_runs_off_the_gui_thread_and_can_be_cancelled(app, tmp_path, monkeypatch):
    threads = []

    def endless(workspace, selection):
        threads.append(threading.current_thread())
        while not threading.Event().wait(0.01):
            check_cancelled()

    monkeypatch.setattr(export, "draw_report", endless)
    app.open(study_of())
    app.menu("Report", "Export")
    save(app, dialog := app.dialog(ExportDialog), tmp_path / "a.pptx")
    app.until(lambda: threads)
    app.click(dialog.progress.cancel_button)
    app.settle()
    assert threads != [threading.main_thread()] and not (tmp_path / "a.pptx").exists()
    assert dialog.save_button.isEnabled()


def test_sheets_are_saved_for_each_filtered_case_and_printed_for_one(app, tmp_path):
    app.open(study_of())
    app.session.select(filter=(Condition("visits", ">", 7),))
    app.menu("Report", "Reason sheets")
    dialog = app.dialog(SheetsDialog)
    app.click(dialog.print_button)
    asking = app.dialog(QPrintDialog)
    dialog.printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    QDialog.done(asking, QDialog.DialogCode.Accepted)
    app.until(lambda: "printer" in dialog.outcome.text())
    assert pages_in(tmp_path / "printed.pdf") == 1
    app.choose(dialog.cases, "Every case where visits > 7")
    save(app, dialog, tmp_path / "sheets.pdf")
    app.until(dialog.open_button.isVisible)
    assert pages_in(tmp_path / "sheets.pdf") == (study_of().table.visits > 7).sum() > 1


@pytest.mark.parametrize(
    ("language", "menu", "reason"),
    [("en", ("Report", "Table"), "Reason 1"), ("ko", ("보고서", "예측 이유"), "이유 1")],
)
def test_the_table_of_reasons_has_a_line_for_each_row(launch, tmp_path, language, menu, reason):
    app = launch(language)
    app.open(study_of())
    app.menu(*menu)
    dialog = app.dialog(TableDialog)
    app.choose(dialog.identifier, "income")
    save(app, dialog, tmp_path / "reasons.csv")
    app.until(dialog.open_button.isVisible)
    table = pd.read_csv(tmp_path / "reasons.csv")
    assert table.income.tolist() == study_of().table.income.tolist() and reason in table
