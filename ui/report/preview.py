"""The report's items drawn on workers, one at a time, and kept until what they show changes."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from explain_core.delivery.report import draw_item
from explain_core.story.charts import Chart
from explain_core.workspace import ReportItem, Workspace

from ..session import Session
from ..workers.failures import message_for
from ..workers.latest import Latest


class Previews(QObject):
    arrived = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._job = Latest(session.pool)
        self._basis: Workspace | None = None
        self._drawn: list[tuple[ReportItem, Chart | str]] = []
        self._drawing: ReportItem | None = None

    def of(self, item: ReportItem) -> Chart | str | None:
        """The chart under its own title, or why it cannot be drawn, or None while that is unknown."""
        wanted = bare(item)
        return next((result for drawn, result in self._drawn if drawn == wanted), None)

    def follow(self, workspace: Workspace, first: int) -> None:
        """Draw what is lacking, starting with the item at `first`."""
        if (basis := replace(workspace, report=())) != self._basis:
            self.stop()
            self._basis, self._drawn = basis, []
        items = (*workspace.report[first : first + 1], *workspace.report)
        wanted = next((bare(item) for item in items if self.of(item) is None), None)
        if wanted is not None and wanted != self._drawing:
            self._drawing = wanted
            self._job.submit(partial(_chart, basis, wanted), self._keep, self._fail)

    def stop(self) -> None:
        self._job.cancel()
        self._drawing = None

    def _keep(self, result: Chart | str) -> None:
        assert self._drawing
        self._drawn.append((self._drawing, result))
        self._drawing = None
        self.arrived.emit()

    def _fail(self, error: BaseException) -> None:
        self._keep(message_for(error))


def bare(item: ReportItem) -> ReportItem:
    """What it shows, without the analyst's words."""
    return replace(item, title=None, comment="")


def _chart(workspace: Workspace, item: ReportItem) -> Chart:
    return draw_item(workspace, item).chart
