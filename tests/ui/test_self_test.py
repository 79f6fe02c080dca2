"""That the self-test can fail, and how faults are shown. packaging/check.py runs the whole of it."""

import logging
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QMessageBox

from explain_core.story.views import VIEWS, views_on
from ui import cli, startup
from ui.app import report_fault
from ui.commands import self_test
from ui.commands.arguments import parse
from ui.self_test import files
from ui.self_test.tour import Tour
from ui.workers import failures


def fail(*_arguments):
    raise ValueError("salary " + str(70_000 + 1234))


def test_the_flag_chooses_the_self_test():
    assert (parse(["--self-test"]).command, parse([]).command) == ("self_test", "window")


def test_one_failed_check_fails_the_self_test_and_the_rest_still_run(capsys):
    assert self_test.report([("first", fail), ("second", lambda: "3 drawn")]) == 1
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "FAILED first"
    assert lines[-2:] == ["ok second: 3 drawn", "Self-test failed: 1 of its checks."]
    assert self_test.report([("only", lambda: None)]) == 0
    assert capsys.readouterr().out == "ok only\nSelf-test passed.\n"


@pytest.fixture
def tour(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(startup, "_warm_up", lambda: None)
    tour = Tour(tmp_path)
    yield tour
    tour.close()


def test_the_tour_notices_a_broken_view_and_the_views_never_drawn(tour, monkeypatch):
    tour.open_example("wine", "en")
    key = next(iter(VIEWS))
    monkeypatch.setitem(views_on(VIEWS[key].page), key, replace(VIEWS[key], compute=fail))
    with pytest.raises(AssertionError, match="ValueError"):
        tour.open_views()
    with pytest.raises(AssertionError, match=key):
        tour.check_every_view_drawn()


def test_the_tour_notices_a_fault_in_the_window_itself(tour):
    QTimer.singleShot(0, fail)
    with pytest.raises(AssertionError, match="salary"):
        tour.open_example("wine", "en")


def test_a_model_that_reopens_with_other_predictions_is_noticed(tmp_path):
    write = files.MODELS["line.onnx"]
    files.open_model(tmp_path / "line.onnx", write)
    with pytest.raises(AssertionError):
        files.open_model(tmp_path / "line.onnx", lambda *given: write(*given) + 0.01)


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.setattr(failures.platformdirs, "user_log_path", lambda *_name, **_how: tmp_path / "logs")
    monkeypatch.setattr(logging.getLogger("whyfor"), "handlers", handlers := [])
    yield tmp_path / "logs" / "whyfor.log"
    for handler in handlers:
        handler.close()


@pytest.mark.parametrize("over_a_dialog", [False, True])
def test_a_fault_shows_one_box_and_is_logged_without_its_values(app, log, over_a_dialog):
    failures.start_log()
    if over_a_dialog:
        QDialog(app.window).open()
    for _repaint in range(3):
        try:
            fail()
        except ValueError:
            report_fault(app.window, *sys.exc_info())
    (box,) = app.window.findChildren(QMessageBox)
    assert box.isVisible() and "71234" in box.text() and str(log) in box.text()
    written = log.read_text("utf-8")
    assert written.count("in fail") == 3 and "ValueError" in written
    assert "71234" not in written


def test_the_program_runs_with_nowhere_to_log(log):
    log.parent.touch()
    failures.start_log()
    assert logging.getLogger("whyfor").handlers == []


def test_a_windowed_program_has_no_streams_and_still_gives_its_status(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        assert cli.main(["table", "shap", "no such file.why"]) == cli.BAD_INPUT
