"""A chart's numbers as a table that can be read, copied and saved."""

from typing import Any

import pandas as pd
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTableView, QVBoxLayout, QWidget

from explain_core.delivery.spreadsheet import defused
from explain_core.language import _
from explain_core.story.chart_numbers import chart_frame
from explain_core.story.charts import Chart
from explain_core.story.numbers import number

from ..controls.labels import plain_label, tip
from ..controls.properties import configured
from .save_dialog import SaveDialog

type Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class _FrameModel(QAbstractTableModel):
    def __init__(self, frame: pd.DataFrame, parent: QObject) -> None:
        super().__init__(parent)
        self._frame = frame
        self._columns = [frame[name].tolist() for name in frame]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._frame)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            return self._alignment(section)
        return self._frame.columns[section] if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.TextAlignmentRole:
            return self._alignment(index.column())
        value = self._columns[index.column()][index.row()]
        if role not in (_Role.DisplayRole, _Role.ToolTipRole) or pd.isna(value):
            return None
        if role == _Role.ToolTipRole:
            return tip(str(value))
        if isinstance(value, bool):
            return "✓" if value else ""
        return number(value, 6, grouped=abs(value) >= 10_000) if isinstance(value, float) else str(value)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        numeric = isinstance(self._columns[column][0], int | float) if len(self._frame) else False
        return Qt.AlignmentFlag.AlignVCenter | (
            Qt.AlignmentFlag.AlignRight if numeric else Qt.AlignmentFlag.AlignLeft
        )


class NumbersDialog(QDialog):
    def __init__(self, chart: Chart, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("The chart’s numbers"))
        self.resize(640, 460)
        self._chart, self._frame = chart, chart_frame(chart)
        self.table = configured(
            QTableView(), showGrid=False, alternatingRowColors=True, wordWrap=False, tabKeyNavigation=False
        )
        self.table.setAccessibleName(chart.title)
        self.table.setModel(_FrameModel(self._frame, self))
        self.table.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setResizeContentsPrecision(100)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.resizeColumnsToContents()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.copy = buttons.addButton(_("Copy"), QDialogButtonBox.ButtonRole.ActionRole)
        self.save = buttons.addButton(_("Save…"), QDialogButtonBox.ButtonRole.ActionRole)
        self.table.addAction(_("Copy"), QKeySequence.StandardKey.Copy).triggered.connect(self._copy)
        self.copy.clicked.connect(self._copy)
        self.save.clicked.connect(self._save)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addWidget(plain_label(chart.title, "heading", wrap=True))
        for note in chart.notes:
            column.addWidget(plain_label(note, "caution", wrap=True))
        column.addWidget(self.table, 1)
        column.addWidget(plain_label(chart.footnote, "soft", wrap=True))
        column.addWidget(buttons)

    def _copy(self) -> None:
        """The selected block, or with none the whole table, ready to paste into a spreadsheet."""
        frame, selection = self._frame, self.table.selectionModel().selection()
        if not selection.isEmpty():
            block = selection.first()
            frame = frame.iloc[block.top() : block.bottom() + 1, block.left() : block.right() + 1]
        text = defused(frame).to_csv(sep="\t", index=False, header=frame.size > 1, lineterminator="\n")
        QGuiApplication.clipboard().setText(text)

    def _save(self) -> None:
        SaveDialog(self._chart, self, "xlsx").open()
