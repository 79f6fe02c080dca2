import joblib
import pytest
from PySide6.QtWidgets import QMessageBox

from explain_core.delivery.why import open_why
from explain_core.loading import load
from explain_core.workspace import ReportItem
from tests.samples import INPUTS, customers, study_of
from ui.delivery.deliver_dialog import DeliverDialog

Button = QMessageBox.StandardButton
REPORT = (ReportItem("score", comment="Mine"),)


@pytest.fixture
def working(app):
    """A window with work that is in no file."""
    table = customers(60).assign(name=[f"person {row}" for row in range(60)])
    app.open(load(study_of(family="linear").recipe.estimator, table, "left"), page="good")
    app.session.update(report=REPORT, case_column="name")
    return app


def answer(app, button):
    app.click(app.dialog(QMessageBox).button(button))


def save(app, path):
    app.menu("File", "Save")
    app.choose_file(path)
    app.until(lambda: app.window.filing.path == path)


def test_saved_work_opens_again_as_it_was_left(working, tmp_path):
    assert "*" in working.window.windowTitle()
    save(working, tmp_path / "mine.why")
    assert working.window.windowTitle() == "mine – Whyfor"
    working.menu("File", "Close")
    assert not working.session.is_open
    working.drop(tmp_path / "mine.why")
    working.until(lambda: working.bench)
    assert (working.session.workspace.report, working.bench.page.key) == (REPORT, "good")
    assert "name" in working.session.study.table and not working.window.client


def test_closing_with_unsaved_work_asks(working, tmp_path):
    working.window.close()
    answer(working, Button.Cancel)
    assert working.window.isVisible() and working.session.workspace.report == REPORT
    working.window.close()
    answer(working, Button.Save)
    working.choose_file(tmp_path / "mine.why")
    working.until(lambda: not working.window.isVisible())
    assert open_why(tmp_path / "mine.why").workspace.report == REPORT


def test_unsaved_work_can_be_given_up(working):
    working.menu("File", "Close")
    answer(working, Button.Discard)
    assert not working.session.is_open


def test_a_save_that_fails_says_why_and_closes_nothing(working, tmp_path, monkeypatch):
    def refuse(*paths):
        raise PermissionError

    monkeypatch.setattr("pathlib.Path.replace", refuse)
    working.window.close()
    answer(working, Button.Save)
    working.choose_file(tmp_path / "mine.why")
    assert "cannot be written to" in working.dialog(QMessageBox).text()
    assert working.window.isVisible() and working.window.filing.has_unsaved_work


def test_a_damaged_file_leaves_what_is_open(app, tmp_path):
    app.open(study_of())
    (tmp_path / "cut.why").write_bytes(b"PK\x03\x04")
    app.drop(tmp_path / "cut.why")
    assert "damaged" in app.dialog(QMessageBox).text() and app.session.study is study_of()


def test_the_deliver_dialog_shows_what_then_goes_out(working, tmp_path):
    working.menu("File", "Deliver")
    dialog = working.dialog(DeliverDialog)
    working.until(lambda: dialog.parcel)
    assert "Mine" in dialog.goes.toPlainText() and "spend, tier and name" in dialog.stays.toPlainText()
    working.choose(dialog.rows, "A sample")
    working.choose(dialog.case_column, "name")
    working.until(lambda: dialog.parcel)
    assert all(part in dialog.goes.toPlainText() for part in ("30 of the 60 rows", "Case names: name"))
    working.click(dialog.deliver_button)
    working.choose_file(tmp_path / "sent.why")
    assert "ready to send" in working.dialog(QMessageBox).text()
    table = open_why(tmp_path / "sent.why").study.table
    assert (len(table), list(table)) == (30, [*INPUTS, "left", "name"])
    assert working.window.filing.has_unsaved_work


def test_a_delivery_never_replaces_the_analysts_own_file(working, tmp_path):
    save(working, tmp_path / "mine.why")
    working.menu("File", "Deliver")
    dialog = working.dialog(DeliverDialog)
    working.until(lambda: dialog.parcel)
    working.click(dialog.deliver_button)
    working.choose_file(tmp_path / "mine.why")
    assert "your own work" in working.dialog(QMessageBox).text()
    assert not open_why(tmp_path / "mine.why").delivered


def test_swapping_in_a_model_and_a_table_keeps_the_report(working, tmp_path):
    joblib.dump(study_of().recipe.estimator, tmp_path / "retrained.joblib")
    customers(45, seed=2).to_csv(tmp_path / "june.csv", index=False)
    for command, name in (("Swap in a retrained", "retrained.joblib"), ("Swap in a new table", "june.csv")):
        working.menu("File", command)
        working.choose_file(tmp_path / name)
        assert "Check that they still hold" in working.dialog(QMessageBox).text()
        answer(working, Button.Ok)
    study = working.session.study
    assert (study.card, len(study.table)) == (study_of().card, 45)
    assert working.session.workspace.report == REPORT
