"""The report's place in the workbench: it collects charts, counts them on a button, and opens the rest."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QCursor, QKeySequence
from PySide6.QtWidgets import QToolTip, QWidget

from explain_core.language import _
from explain_core.workspace import ReportItem

from ..controls.buttons import push_button
from ..icons import icon
from ..preferences import Preferences
from ..session import Session

if TYPE_CHECKING:
    from .panel import ReportPanel


class ReportDesk(QObject):
    def __init__(self, session: Session, preferences: Preferences, owner: QWidget) -> None:
        super().__init__(owner)
        self._session, self._preferences, self._owner = session, preferences, owner
        self.button = push_button("", "flat")
        self.button.setIcon(icon("report"))
        self._panel: ReportPanel | None = None
        self.button.clicked.connect(self.show_panel)
        session.report_requested.connect(self._collect)
        session.workspace_changed.connect(self._count)
        self._count()

    @property
    def panel(self) -> ReportPanel:
        """A window of its own: it stays in sight while charts are collected, and takes no room from them."""
        from .panel import ReportPanel  # late, as are the others: the first chart need not wait for them

        if self._panel is None:
            panel = self._panel = ReportPanel(self._session)
            panel.setParent(self._owner, Qt.WindowType.Window)
            panel.setWindowTitle(_("Report"))
            panel.resize(1040, 620)
            panel.addAction(_("Close"), QKeySequence("Esc")).triggered.connect(panel.close)
            panel.export_requested.connect(self.export)
        return self._panel

    def show_panel(self) -> None:
        self.panel.show()
        self.panel.raise_()
        self.panel.activateWindow()

    def export(self) -> None:
        from .dialogs import ExportDialog

        over = self._panel if self._panel and self._panel.isVisible() else self._owner
        ExportDialog(self._session, self._preferences, over).open()

    def reason_sheets(self) -> None:
        from .dialogs import SheetsDialog

        SheetsDialog(self._session, self._owner).open()

    def reason_table(self) -> None:
        from .dialogs import TableDialog

        TableDialog(self._session, self._owner).open()

    def retire(self) -> None:
        if self._panel:
            self._panel.hide()
        self._session.report_requested.disconnect(self._collect)
        self._session.workspace_changed.disconnect(self._count)

    def _collect(self, item: ReportItem) -> None:
        from .preview import bare

        report = self._session.workspace.report
        known = bare(item) in map(bare, report)
        if not known:
            self._session.update(report=(*report, item))
        told = _("Already in the report") if known else _("Added to the report")
        QToolTip.showText(QCursor.pos() + QPoint(0, 8), told, self._owner, msecShowTime=1500)

    def _count(self) -> None:
        count = len(self._session.workspace.report)
        self.button.setText(_("Report ({count})", count=count) if count else _("Report"))
