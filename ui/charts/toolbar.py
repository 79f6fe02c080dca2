"""What can be done with any chart: copy it, save it, see its numbers, add it to the report."""

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QToolTip

from explain_core.language import _

from ..controls.buttons import icon_action
from .widget import ChartWidget


class ChartActions(QObject):
    add_to_report = Signal(object)  # the Chart

    def __init__(self, widget: ChartWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self.copy = icon_action(self, "copy", _("Copy as a picture"))
        self.save = icon_action(self, "save", _("Save chart as…"))
        self.table = icon_action(self, "table", _("Show as table"))
        self.report = icon_action(self, "add", _("Add to report"))
        self.all = (self.copy, self.save, self.table, self.report)
        self.copy.setShortcut(QKeySequence.StandardKey.Copy)
        self.copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.copy.triggered.connect(self._copy)
        self.save.triggered.connect(self._save)
        self.table.triggered.connect(self._show_table)
        self.report.triggered.connect(self._add_to_report)
        widget.addActions(self.all)
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        widget.chart_changed.connect(self._follow_chart)
        self._follow_chart()

    def _follow_chart(self) -> None:
        for action in self.all:
            action.setEnabled(self._widget.chart is not None)

    def _copy(self) -> None:
        from .pictures import picture_image

        if chart := self._widget.chart:
            QGuiApplication.clipboard().setImage(picture_image(chart))
            corner = self._widget.mapToGlobal(QPoint(self._widget.width() - 90, 0))
            QToolTip.showText(corner, _("Copied"), self._widget, msecShowTime=1200)

    def _save(self) -> None:
        from .save_dialog import SaveDialog

        if chart := self._widget.chart:
            SaveDialog(chart, self._widget.window()).open()

    def _show_table(self) -> None:
        from .numbers_dialog import NumbersDialog

        if chart := self._widget.chart:
            NumbersDialog(chart, self._widget.window()).show()

    def _add_to_report(self) -> None:
        self.add_to_report.emit(self._widget.chart)
