"""Takes the real window through an example: every view, every export, and client mode."""

import logging
import sys
import time
import traceback
from logging.handlers import BufferingHandler
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from explain_core.delivery.case_reasons import write_reason_table
from explain_core.delivery.why import deliver
from explain_core.story.views import VIEWS
from explain_core.training import train_beside

from ..appearance import Appearance
from ..main_window import MainWindow
from ..preferences import Preferences
from ..report.export import export_report
from ..report.paper import write_reason_sheets
from ..views.catalogue import entries
from ..views.chart_panel import ChartPanel

_PATIENCE_SECONDS = 600


class Tour:
    def __init__(self, folder: Path) -> None:
        self._app = QApplication.instance() or QApplication(["whyfor"])
        self._folder, self._drawn = folder, set[str]()
        # The window outlives its faults, so they are heard here: a worker's in the log, a slot's in the hook.
        self._log = logging.getLogger("whyfor")
        self._log.addHandler(faults := BufferingHandler(sys.maxsize))
        self._faults, self._hook = faults, sys.excepthook
        sys.excepthook = lambda *fault: self._log.error("".join(traceback.format_exception(*fault)))
        preferences = Preferences(folder / "settings.ini")  # the user's own are left alone
        self._window = MainWindow(preferences, Appearance(preferences, "en"))
        self._session = self._window.session
        self._window.show()

    def close(self) -> None:
        self._window.filing.accept_as_kept()
        self._window.close()
        self._log.removeHandler(self._faults)
        sys.excepthook = self._hook

    def open_example(self, name: str, language: str) -> None:
        self._window.filing.show(None)
        self._window.appearance.choose_language(language)
        self._settle()
        self._window.opener.open_example(name)
        self._settle()
        assert self._session.is_open, "it did not open"

    def open_views(self) -> str:
        """A second model makes the comparisons apply, and brings the views of a linear model."""
        first = self._session.study
        self._session.update(studies=(first, train_beside(first, "linear")), sensitive=first.columns[:1])
        drawn = {key for key in entries() if self._open_view(key)}
        self._session.select(model=1)
        drawn |= {key for key in entries() if key not in drawn and self._open_view(key)}
        self._session.update(studies=(first,))
        self._settle()
        self._drawn |= drawn
        return f"{len(drawn)} drawn"

    def check_every_view_drawn(self) -> str:
        assert not (missing := VIEWS.keys() - self._drawn), f"no example drew {sorted(missing)}"
        return f"{len(VIEWS)} views"

    def export(self, name: str) -> None:
        _check_written(export_report(self._session.workspace, self._folder / name))

    def export_reasons(self, name: str) -> None:
        scene, table = self._session.scene, self._folder / f"{name} reasons.xlsx"
        write_reason_table(scene, table)
        _check_written([table, *write_reason_sheets(scene, [0], table.with_suffix(".pdf"))])

    def deliver(self, name: str) -> None:
        deliver(self._session.workspace, self._folder / name, rows=100)
        self._window.filing.accept_as_kept()
        self._window.opener.open_why(self._folder / name)
        self._settle()
        client = self._window.client
        assert client, "it did not open in client mode"
        for key in client.keys:
            client.show_page(key)
            self._settle()

    def _open_view(self, key: str) -> bool:
        entry, workbench = entries()[key], self._window.workbench
        if workbench is None or entry.obstacle(self._session.scene):
            return False
        workbench.show_page(entry.page)
        dock = workbench.page.open_view(key)
        self._settle()
        panel = dock.built()
        panel.grab()  # paints it, even where the window is covered
        return not isinstance(panel, ChartPanel) or panel.chart is not None

    def _settle(self) -> None:
        """Wait until nothing is being computed and nothing more is about to be."""
        deadline, quiet = time.monotonic() + _PATIENCE_SECONDS, 0
        while quiet < 5:
            assert time.monotonic() < deadline, "the window never came to rest"
            loop = QEventLoop()
            QTimer.singleShot(10, loop.quit)
            loop.exec()
            quiet = 0 if self._session.pool.busy or self._window.startup.busy else quiet + 1
        faults = [record.getMessage() for record in self._faults.buffer]
        self._faults.flush()
        assert not faults, "\n".join(faults)


def _check_written(paths: list[Path]) -> None:
    assert paths and all(path.stat().st_size for path in paths), "a file is empty"
