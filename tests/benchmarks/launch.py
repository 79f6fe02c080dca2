"""Runs the real program, and prints a line at its first paint and at its first chart. Then it ends."""

import os
import sys

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

from ui.cli import main


class Watcher(QObject):
    """A filter on every event would slow what it times, so it goes after the first paint."""

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            print("window", flush=True)
            self.parent().removeEventFilter(self)
            self._watch_charts()
        return False

    def _watch_charts(self):
        if not (kind := getattr(sys.modules.get("ui.charts.widget"), "ChartWidget", None)):
            return QTimer.singleShot(20, self._watch_charts)

        def painted(widget, event, paint=kind.paintEvent):
            paint(widget, event)
            if widget.chart:
                print("chart", flush=True)
                os._exit(0)

        kind.paintEvent = painted
        return None


def watched_exec(app, run=QApplication.exec):
    app.installEventFilter(Watcher(app))
    return run()


if __name__ == "__main__":
    QApplication.exec = watched_exec
    main(sys.argv[1:])
