"""The real window in this process, with a timer that notices when the GUI thread stalls."""

import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from explain_core.workspace import Workspace
from ui.appearance import Appearance
from ui.main_window import MainWindow
from ui.preferences import Preferences
from ui.startup import Need


class Stage:
    def __init__(self):
        self._app = QApplication.instance() or QApplication([])
        self._folder = tempfile.TemporaryDirectory()
        preferences = Preferences(Path(self._folder.name) / "settings.ini")
        self.window = MainWindow(preferences, Appearance(preferences, "en"))
        self.window.showNormal()
        self.window.resize(1366, 768)
        self.session = self.window.session
        self.longest_stall, self._last_tick = 0.0, time.perf_counter()
        self._ticks = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._ticks.timeout.connect(self._tick)
        self._ticks.start()
        self.until(lambda: self.window.startup.is_ready(Need.CHARTS))
        self.settle()

    @property
    def page(self):
        return self.window.workbench.page

    def open(self, study, page):
        self.window.opener.open_workspace(Workspace((study,)))
        self.window.workbench.show_page(page)

    def until(self, condition):
        """Seconds until the condition holds."""
        started = time.perf_counter()
        while not condition():
            self._app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            # The program's own event loop does this; `processEvents` leaves it undone.
            self._app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        return time.perf_counter() - started

    def wait(self, seconds):
        end = time.perf_counter() + seconds
        self.until(lambda: time.perf_counter() > end)

    def settle(self):
        """Until several turns of the event loop have started no work."""
        quiet = 0
        while quiet < 4:
            self.wait(0.008)
            quiet = 0 if self.session.pool.busy or self.session.lead else quiet + 1
            self.until(lambda: not self.session.pool.busy)

    def redraw_time(self, view, change):
        """From a change until the view has painted its new chart."""
        panel = self.page.docks[view].content
        earlier, started = panel.chart, time.perf_counter()
        change()
        self.until(lambda: panel.chart not in (earlier, None))
        panel.widget.viewport().repaint()
        return time.perf_counter() - started

    def watch_stalls(self):
        self.longest_stall, self._last_tick = 0.0, time.perf_counter()

    def _tick(self):
        now = time.perf_counter()
        self.longest_stall, self._last_tick = max(self.longest_stall, now - self._last_tick), now
