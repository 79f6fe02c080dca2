"""The table's first rows, with the part that each column plays."""

from collections import deque
from typing import Any

import pandas as pd
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from explain_core.language import _
from explain_core.loading.table import PREVIEW_ROWS
from explain_core.study import Study

from ..controls.labels import tip
from ..theme import current_theme

_MOST_COLUMNS = 100
_COLUMNS_AT_ONCE = 12
_WIDEST = 200


class RowsPreview(QTableWidget):
    """It fills a few columns at a time, and only once it is seen, so that it never holds up the window."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The first rows of the table"))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().setDefaultSectionSize(24)
        self.horizontalHeader().setMaximumSectionSize(_WIDEST)
        self._unfilled: deque[tuple[pd.Series, str, str]] = deque()  # values, heading, colour
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._fill)

    def show_rows(self, rows: pd.DataFrame, study: Study | None) -> None:
        rows, theme = rows.iloc[:PREVIEW_ROWS, :_MOST_COLUMNS], current_theme()
        roles = roles_of(study) if study else {}
        self._unfilled.clear()
        for name, values in rows.items():
            heading, colour = str(name), theme.ink
            if study:
                heading += f"\n{roles.get(str(name), _('ignored'))}"
                colour = theme.main if name == study.target else theme.ink if name in roles else theme.muted
            self._unfilled.append((values, heading, colour))
        self.setColumnCount(0)
        self.setRowCount(len(rows))
        self.setVerticalHeaderLabels([str(row) for row in range(len(rows))])
        self._fill()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fill()

    def _fill(self) -> None:
        if self.isVisible() and self._unfilled:
            for _column in range(min(_COLUMNS_AT_ONCE, len(self._unfilled))):
                self._add_column(*self._unfilled.popleft())
            self._soon.start()

    def _add_column(self, values: pd.Series, heading: str, colour: str) -> None:
        place = self.columnCount()
        side = Qt.AlignmentFlag.AlignRight if values.dtype.kind in "iuf" else Qt.AlignmentFlag.AlignLeft
        header, ink = QTableWidgetItem(heading), QColor(colour)
        side |= Qt.AlignmentFlag.AlignVCenter
        header.setToolTip(tip(str(values.name)))
        header.setTextAlignment(side)
        self.setColumnCount(place + 1)
        self.setHorizontalHeaderItem(place, header)
        for row, value in enumerate(values):
            cell = QTableWidgetItem(_cell_text(value))
            cell.setTextAlignment(side)
            cell.setForeground(ink)
            self.setItem(row, place, cell)
        self.resizeColumnToContents(place)


def roles_of(study: Study) -> dict[str, str]:
    checked = study.recipe.choices.predictions if study.recipe else None
    others = {study.weight_column: _("weights"), checked: _("saved predictions"), study.target: _("target")}
    return {name: role for name, role in others.items() if name} | dict.fromkeys(study.columns, _("input"))


def _cell_text(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return f"{value:.8g}" if isinstance(value, float) else " ".join(str(value)[:200].splitlines())
