"""The case table's cells. Only those on screen are ever made, so its size costs nothing."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    QTimer,
    Signal,
)

from explain_core.arrays import Floats, Ints
from explain_core.language import N_, _
from explain_core.methods.predictions import predictions
from explain_core.scope import Scope
from explain_core.story.scene import Scene
from explain_core.story.words import Words

from ..controls.labels import tip
from ..controls.values import entry_text
from ..workers.failures import message_for
from ..workers.job import Priority
from ..workers.latest import Latest
from ..workers.pool import Pool
from .case_search import Field, Listing, responses

type _Index = QModelIndex | QPersistentModelIndex

_PREDICTED_AT_ONCE = 20_000  # a longer table is predicted as it scrolls by
_NEARBY_LINES = 100
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def fields_of(scene: Scene) -> list[Field]:
    study, named_by = scene.study, scene.workspace.case_column
    fields = [Field("row"), *([Field("cell", named_by)] if named_by else [])]
    fields += [Field("decision")] if study.card.is_classifier else []
    fields += [Field("response"), *([Field("actual")] if study.truth is not None else [])]
    columns = dict.fromkeys([*study.columns, *study.table.columns])
    return fields + [Field("cell", name) for name in columns if name not in (named_by, study.target)]


class CaseModel(QAbstractTableModel):
    failed = Signal(str)

    def __init__(self, scene: Scene, pool: Pool, parent: QObject) -> None:
        super().__init__(parent)
        self.scene = scene
        self.fields = fields_of(scene)
        self.listing = Listing(np.empty(0, dtype=np.int64), np.full(len(scene.study.table), -1))
        self._words = Words(scene.study, scene.workspace.naming, scene.output)
        self._inputs = set(scene.study.columns)
        self._arrays: dict[str, Any] = {}
        self._responses = np.zeros(len(scene.study.table))
        self._decided = np.full(len(scene.study.table), -1)  # -1 until the row is predicted
        self._predicting = Latest(pool)
        self._asking = False
        self._wanted_line = 0
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._predict_nearby)

    def show_listing(self, listing: Listing) -> None:
        self.beginResetModel()
        self.listing = listing
        self.endResetModel()

    def rest(self) -> None:
        self._soon.stop()
        self._predicting.cancel()
        self._asking = False

    def rowCount(self, parent: _Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.listing.rows)

    def columnCount(self, parent: _Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.fields)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        field = self.fields[section]
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self._alignment(field)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self._heading(field))
        return self._heading(field) if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: _Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self._text(self.fields[index.column()], index.row())
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self._alignment(self.fields[index.column()])
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self._text(self.fields[index.column()], index.row()))
        return None

    def _heading(self, field: Field) -> str:
        card = self.scene.study.card
        if field.kind == "response" and card.is_classifier:
            if len(card.outputs) > 2 and self.scene.selection.label is None:
                return _("Probability") if self._words.in_probability else _("Decision score")
            template = N_("Probability of {label}") if self._words.in_probability else N_("Score for {label}")
            return _(template, label=self._words.class_name())
        if field.kind == "cell":
            return self._words.name(field.column)
        return {"row": _("Row"), "actual": _("Actual")}.get(field.kind, _("Prediction"))

    def _alignment(self, field: Field) -> Qt.AlignmentFlag:
        if field.kind == "cell":
            return _RIGHT if self._array(field.column).dtype.kind in "iuf" else _LEFT
        return (
            _LEFT if field.kind in ("decision", "actual") and self.scene.study.card.is_classifier else _RIGHT
        )

    def _text(self, field: Field, line: int) -> str:
        row, words, study = int(self.listing.rows[line]), self._words, self.scene.study
        if field.kind == "row":
            return str(row)
        if field.kind == "cell":
            return self._cell(field.column, self._array(field.column)[row])
        if field.kind == "actual" and study.truth is not None:
            if np.isnan(actual := study.truth[row]):
                return ""
            return words.class_name(int(actual)) if study.card.is_classifier else words.amount(actual)
        if self._decided[row] < 0:
            self._wanted_line = line
            if not self._asking:
                self._soon.start()
            return "…"
        return (
            words.class_name(self._decided[row])
            if field.kind == "decision"
            else words.amount(self._responses[row])
        )

    def _cell(self, column: str, value: Any) -> str:
        if pd.isna(value):
            return ""
        if column in self._inputs:
            return self._words.value(column, value)
        # Describing a column reads all of it, which is too slow for a repaint. These are shown as they are.
        text = entry_text(value) if isinstance(value, np.floating | pd.Timestamp) else str(value)
        return self._words.naming.levels.get(column, {}).get(str(value), text)

    def _array(self, column: str) -> Any:
        if column not in self._arrays:
            self._arrays[column] = self.scene.study.table[column].array
        return self._arrays[column]

    def _predict_nearby(self) -> None:
        self._asking = True
        nearby = self.listing.rows[
            max(self._wanted_line - _NEARBY_LINES, 0) : self._wanted_line + _NEARBY_LINES
        ]
        work = partial(_predict, self.scene, nearby)
        self._predicting.submit(work, self._take, self._fail, priority=Priority.INSTANT)

    def _take(self, result: tuple[Ints, Floats, Ints]) -> None:
        rows, self._responses[rows], self._decided[rows] = result
        self._asking = False
        # Lines that scrolled into view meanwhile ask again as they are repainted.
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def _fail(self, error: BaseException) -> None:
        self.failed.emit(message_for(error))


def _predict(scene: Scene, nearby: Ints) -> tuple[Ints, Floats, Ints]:
    study = scene.study
    whole = len(study.table) <= _PREDICTED_AT_ONCE
    predicted = study.recall(predictions, rows=Scope()) if whole else predictions(study, nearby)
    decided = predicted.decided if study.card.is_classifier else np.zeros(len(predicted.rows), dtype=np.int64)
    return predicted.rows, responses(scene, predicted), decided
