"""The choices for one training run."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from explain_core.language import _
from explain_core.training import KINDS

from ..controls.buttons import push_button
from ..controls.chooser import Chooser
from ..controls.labels import plain_label, tip
from .survey import Survey

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class TrainingForm(QWidget):
    def __init__(self, survey: Survey) -> None:
        super().__init__()
        self._survey = survey
        table, beside = survey.table, survey.beside
        self._shares_split = beside is not None and beside.held_out is not None
        names = [(name, name) for name in table]
        self._orderable = [each for each in names if table[each[0]].dtype.kind in "Miuf"]
        self._orderable.sort(key=lambda each: table[each[0]].dtype.kind != "M")
        self._form = QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.target = self._chooser(_("Target"), names, survey.target)
        tasks = [(None, _("Work it out")), ("classification", _("A class")), ("regression", _("A number"))]
        self.task = self._chooser(_("Predict"), tasks, beside.card.task if beside else None)
        self.kind = self._chooser(
            _("Model"), [(key, _(kind.name)) for key, kind in KINDS.items()], survey.kind
        )
        self._summary = plain_label(role="soft", wrap=True)
        self._summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._summary.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 6)
        self._form.addRow("", self._summary)
        self.tune = QCheckBox(_("Tune by cross-validation (slower)"))
        self._form.addRow("", self.tune)
        ways = [
            (None, _("At random")),
            ("split_by_time", _("The latest rows")),
            ("split_by_group", _("Whole groups")),
        ]
        shared = [(None, _("The same rows as the other models"))]
        self.split = self._chooser(_("Hold out"), shared if self._shares_split else ways)
        self.split_column = self._chooser(_("By column"), [])
        self.share = QSpinBox(minimum=5, maximum=50, singleStep=5, value=20, suffix="%")
        self._form.addRow(_("Share held out"), self.share)
        numbers = [each for each in names if table[each[0]].dtype.kind in "iuf"]
        weights = beside.weight_column if beside else None
        self.weights = self._chooser(_("Row weights"), [(None, _("None")), *numbers], weights)
        for fixed in (self.target, self.task, self.weights):
            fixed.setEnabled(beside is None)
        self.split.setEnabled(not self._shares_split)
        self._form.setRowVisible(self.share, not self._shares_split)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(20)
        row.addLayout(self._form, 6)
        row.addLayout(self._column_list(), 5)
        self.split.chosen.connect(self._list_split_columns)
        for chooser in (self.target, self.kind, self.split, self.split_column, self.weights):
            chooser.chosen.connect(self._follow)
        self._follow()

    def options(self) -> dict[str, Any]:
        """The keywords of `train`, but for the table and the target."""
        options = {
            "kind": self.kind.value,
            "task": self.task.value,
            "tune": self.tune.isChecked(),
            "weights": self.weights.value,
            "test_share": self.share.value() / 100,
            "columns": [name for name, item in self.items.items() if item.checkState() == _TICKED],
        }
        return options | ({self.split.value: self.split_column.value} if self.split.value else {})

    def _chooser(self, caption: str, choices: list[Any], value: Any = None) -> Chooser:
        chooser = Chooser(caption)
        chooser.set_choices(choices)
        chooser.show_value(value)
        self._form.addRow(caption, chooser)
        return chooser

    def _column_list(self) -> QVBoxLayout:
        self.columns, self.items = QListWidget(), {}
        self.columns.setAccessibleName(_("Columns to learn from"))
        self.columns.setSpacing(2)
        self.columns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        unticked = self._survey.unticked
        # What is proposed to be left out comes first, where it is seen.
        for name in dict.fromkeys([*unticked, *self._survey.table]):
            item = QListWidgetItem(f"{name}  ({unticked[name]})" if name in unticked else name, self.columns)
            item.setCheckState(_UNTICKED if name in unticked else _TICKED)
            item.setToolTip(tip(item.text()))
            self.items[name] = item
        heading = QHBoxLayout()
        heading.addWidget(plain_label(_("Columns to learn from")), 1)
        self.all_button, self.none_button = push_button(_("All"), "flat"), push_button(_("None"), "flat")
        self.all_button.clicked.connect(lambda: self._tick_all(_TICKED))
        self.none_button.clicked.connect(lambda: self._tick_all(_UNTICKED))
        for button in (self.all_button, self.none_button):
            button.setAutoDefault(False)
            heading.addWidget(button)
        column = QVBoxLayout()
        column.addLayout(heading)
        column.addWidget(self.columns)
        return column

    def _tick_all(self, state: Qt.CheckState) -> None:
        for item in self.items.values():
            item.setCheckState(state)

    def _list_split_columns(self) -> None:
        table, by_time = self._survey.table, self.split.value == "split_by_time"
        levels_first = sorted(table, key=lambda name: table[name].dtype != "category")
        choices = self._orderable if by_time else [(name, name) for name in levels_first]
        self.split_column.set_choices(each for each in choices if each[0] != self.target.value)

    def _follow(self) -> None:
        self._summary.setText(_(KINDS[self.kind.value].summary))
        self._form.setRowVisible(self.split_column, self.split.value is not None)
        group = self.split_column.value if self.split.value == "split_by_group" else None
        for name, item in self.items.items():
            item.setHidden(name in (self.target.value, self.weights.value, group))
