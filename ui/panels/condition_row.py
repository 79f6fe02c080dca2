"""One line of the conditions dialog: a column, a test and a value."""

from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QStringListModel, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListView, QWidget

from explain_core.errors import InputError
from explain_core.language import N_, _
from explain_core.scope import DECISION, Condition
from explain_core.story.words import Words

from ..controls.buttons import icon_action, tool_button
from ..controls.chooser import Chooser
from ..controls.properties import configured
from ..controls.values import entry_text, parse_value

_TESTS = {
    "=": N_("is equal to"),
    "!=": N_("is not equal to"),
    "<": N_("is less than"),
    "<=": N_("is at most"),
    ">": N_("is more than"),
    ">=": N_("is at least"),
    "in": N_("is one of"),
    "contains": N_("contains"),
    "missing": N_("is missing"),
    "present": N_("is not missing"),
}
_FOR_CLASSES = ("=", "!=", "in")
_FOR_LEVELS = (*_FOR_CLASSES, "contains", "missing", "present")
_FOR_NUMBERS = (">=", ">", "<=", "<", "=", "!=", "missing", "present")
_MOST_LISTED = 20_000  # a column with more levels names its rows, and is searched by its text


class ConditionRow(QWidget):
    changed = Signal()
    removed = Signal(object)

    def __init__(self, words: Words, condition: Condition | None) -> None:
        super().__init__()
        self._words = words
        self._levels: list[tuple[Any, str]] = []
        self.column = Chooser(_("Column"))
        self.test = Chooser(_("Kind of condition"))
        self.level = Chooser(_("Value"))
        self.text = configured(QLineEdit(), accessibleName=_("Value"))
        self.several = configured(
            QListView(), accessibleName=_("Values"), uniformItemSizes=True, maximumHeight=120
        )
        self.several.setSelectionMode(QListView.SelectionMode.MultiSelection)
        self.several.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self._names = QStringListModel(self)
        self.several.setModel(self._names)
        self._nothing = QWidget()
        self.remove_button = tool_button(icon_action(self, "close", _("Remove this condition")))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        values = (self.level, self.text, self.several, self._nothing)
        for widget in (self.column, self.test, *values, self.remove_button):
            row.addWidget(widget, int(widget in values), Qt.AlignmentFlag.AlignTop)

        study = words.study
        columns = [*study.columns, *study.table.columns.difference(study.columns, sort=False)]
        columns += [DECISION] if study.card.is_classifier else []
        self.column.set_choices((column, words.name(column)) for column in columns)
        self.column.show_value(condition.column if condition else None)
        self._offer_tests()
        if condition:
            self._show(condition)
        self.column.chosen.connect(self._offer_tests)
        self.test.chosen.connect(self._offer_values)
        self.level.chosen.connect(self.changed)
        self.text.textChanged.connect(self.changed)
        self.several.selectionModel().selectionChanged.connect(self.changed)
        self.remove_button.clicked.connect(self._leave)

    def condition(self) -> Condition:
        column, test = self.column.value, self.test.value
        if test in ("missing", "present"):
            return Condition(column, test)
        if test == "in":
            places = sorted(index.row() for index in self.several.selectionModel().selectedIndexes())
            value: object = tuple(self._levels[place][0] for place in places) or None
        elif test == "contains":
            value = self.text.text() or None
        elif self._levels:
            value = self.level.value
        else:
            value = parse_value(self.text.text(), self._words.study.table[column])
        if value is None:
            raise InputError(_("Give a value for {column}.", column=self._words.name(column)))
        return Condition(column, test, value)

    def _offer_tests(self) -> None:
        words, column = self._words, self.column.value
        tests: tuple[str, ...]
        self._levels, hint = [], ""
        if column == DECISION:
            tests = _FOR_CLASSES
            self._levels = [(label, words.value(column, label)) for label in words.study.card.outputs]
        elif not (described := words.study.column(column)).is_category:
            tests = _FOR_NUMBERS
            cells = words.study.table[column]
            hint = _("{low} to {high}", low=entry_text(cells.min()), high=entry_text(cells.max()))
        elif 0 < len(described.levels) <= _MOST_LISTED:
            tests, self._levels = _FOR_LEVELS, words.levels(column)
        else:
            tests = ("contains", "missing", "present")
        self.test.set_choices((test, _(_TESTS[test])) for test in tests)
        self.level.set_choices(self._levels)
        self._names.setStringList([text for _level, text in self._levels])
        self.text.clear()
        self.text.setPlaceholderText(hint)
        self._offer_values()

    def _offer_values(self) -> None:
        test = self.test.value
        shown: QWidget = self.level if self._levels and test != "contains" else self.text
        shown = {"in": self.several, "missing": self._nothing, "present": self._nothing}.get(test, shown)
        for widget in (self.level, self.text, self.several, self._nothing):
            widget.setVisible(widget is shown)
        self.changed.emit()

    def _show(self, condition: Condition) -> None:
        self.test.show_value(condition.test)
        self._offer_values()
        if condition.test == "in":
            chosen = QItemSelection()
            for place, (level, _text) in enumerate(self._levels):
                if level in condition.value:
                    chosen.select(self._names.index(place), self._names.index(place))
            self.several.selectionModel().select(chosen, QItemSelectionModel.SelectionFlag.Select)
        elif condition.test == "contains":
            self.text.setText(condition.value)
        elif self._levels:
            self.level.show_value(condition.value)
        else:
            self.text.setText(entry_text(condition.value))

    def _leave(self) -> None:
        self.removed.emit(self)
