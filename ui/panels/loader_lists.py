"""The loader's two larger controls: the order of a nameless model's columns, and the target's mapping."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from explain_core.language import _
from explain_core.models.card import Label

from ..controls.buttons import icon_action, tool_button
from ..controls.chooser import Chooser
from ..controls.labels import ElidedLabel, plain_label

_UNSET = object()


class OrderEditor(QWidget):
    changed = Signal(object)  # the ticked columns, from the top

    def __init__(self) -> None:
        super().__init__()
        self._caption = plain_label(wrap=True)
        self.columns = QListWidget()
        self.columns.setAccessibleName(_("Order of the model’s columns"))
        self.columns.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.columns.setFixedHeight(170)
        self.columns.itemChanged.connect(self._announce)
        self.columns.model().rowsMoved.connect(self._announce)
        self.up, self.down = (
            tool_button(icon_action(self, icon, text))
            for icon, text in (("up", _("Move up")), ("down", _("Move down")))
        )
        self.up.clicked.connect(partial(self._move, -1))
        self.down.clicked.connect(partial(self._move, 1))
        top = QHBoxLayout()
        top.addWidget(self._caption, 1)
        top.addWidget(self.up)
        top.addWidget(self.down)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 4, 0, 4)
        column.setSpacing(4)
        column.addLayout(top)
        column.addWidget(self.columns)

    def show_columns(self, order: tuple[str, ...], columns: Sequence[str], count: int) -> None:
        self._caption.setText(
            _("Tick {count:,} columns, in training order. Ticked: {given:,}", given=len(order), count=count)
        )
        if order == self._ticked() and {item.text() for item in self._items()} == set(columns):
            return
        self.columns.clear()
        for name in dict.fromkeys([*order, *columns]) if count else ():
            item = QListWidgetItem(name)
            item.setCheckState(Qt.CheckState.Checked if name in order else Qt.CheckState.Unchecked)
            self.columns.addItem(item)

    def _items(self) -> list[QListWidgetItem]:
        return [self.columns.item(place) for place in range(self.columns.count())]

    def _ticked(self) -> tuple[str, ...]:
        return tuple(item.text() for item in self._items() if item.checkState() == Qt.CheckState.Checked)

    def _move(self, step: int, _checked: bool = False) -> None:
        place = self.columns.currentRow()
        if place >= 0 and 0 <= place + step < self.columns.count():
            self.columns.insertItem(place + step, self.columns.takeItem(place))
            self.columns.setCurrentRow(place + step)
            self._announce()

    def _announce(self) -> None:
        self.changed.emit(self._ticked())


class MappingEditor(QWidget):
    changed = Signal(object)  # each value that has been given one -> its class, or None

    def __init__(self) -> None:
        super().__init__()
        self.choosers: dict[str, Chooser] = {}
        self._captions: list[QWidget] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 4, 0, 4)
        self._grid.setVerticalSpacing(4)
        self._grid.addWidget(
            plain_label(_("Which class is each value of the target?"), wrap=True), 0, 0, 1, 2
        )
        for place in (0, 1):
            self._grid.setColumnStretch(place, 1)

    def show_values(
        self, values: Sequence[str], classes: Sequence[Label], mapping: Mapping[str, Label | None]
    ) -> None:
        if list(values) != list(self.choosers):
            self._rebuild(values)
        options = [(_UNSET, _("Choose…")), *((each, str(each)) for each in classes), (None, _("Not scored"))]
        for value, chooser in self.choosers.items():
            chooser.set_choices(options)
            chooser.show_value(mapping.get(value, _UNSET))

    def _rebuild(self, values: Sequence[str]) -> None:
        for widget in (*self._captions, *self.choosers.values()):
            widget.hide()
            widget.deleteLater()
        self.choosers = {value: Chooser(value, 8) for value in values}
        self._captions = [ElidedLabel(value, "soft") for value in values]
        for row, (caption, chooser) in enumerate(zip(self._captions, self.choosers.values(), strict=True), 1):
            self._grid.addWidget(caption, row, 0)
            self._grid.addWidget(chooser, row, 1)
            chooser.chosen.connect(self._announce)

    def _announce(self) -> None:
        self.changed.emit(
            {value: each.value for value, each in self.choosers.items() if each.value is not _UNSET}
        )
