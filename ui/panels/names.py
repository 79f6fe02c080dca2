"""The analyst's own names for columns, levels and classes, given once for every view."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from explain_core.language import _
from explain_core.workspace import Naming

from ..controls.chooser import Chooser
from ..controls.labels import ElidedLabel, captioned, plain_label
from ..session import Session

_MOST_LEVELS = 500
_NAME, _UNIT, _SENSITIVE = 1, 2, 3


class NameTable(QTableWidget):
    """Fixed keys in the first column, and what the user types in the others."""

    def __init__(self, headings: list[str]) -> None:
        super().__init__(0, len(headings))
        self._keys: list[str] = []
        self.setAccessibleName(headings[0])
        self.setHorizontalHeaderLabels(headings)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.verticalHeader().hide()
        self.setEditTriggers(
            QTableWidget.EditTrigger.AllEditTriggers ^ QTableWidget.EditTrigger.CurrentChanged
        )
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)  # a line has room for one line of text, so wrapping would hide whole words
        self.clicked.connect(self._edit_if_text)

    def fill(self, keys: dict[str, str], *entries: dict[str, str]) -> None:
        """`keys` maps each key to how it is shown."""
        self._keys = list(keys)
        self.setRowCount(0)
        self.setRowCount(len(keys))
        for line, (key, shown) in enumerate(keys.items()):
            fixed = QTableWidgetItem(shown)
            fixed.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            self.setItem(line, 0, fixed)
            for place, texts in enumerate(entries, 1):
                self.setItem(line, place, QTableWidgetItem(texts.get(key, "")))

    def cells(self, place: int) -> dict[str, QTableWidgetItem]:
        return {key: item for line, key in enumerate(self._keys) if (item := self.item(line, place))}

    def typed(self, place: int) -> dict[str, str]:
        if editor := self.indexWidget(self.currentIndex()):  # an edit that is still under way
            self.commitData(editor)
        return {key: item.text().strip() for key, item in self.cells(place).items() if item.text().strip()}

    def _edit_if_text(self) -> None:
        if (item := self.currentItem()) and item.flags() & Qt.ItemFlag.ItemIsEditable:
            self.editItem(item)


class NamesDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Names and units"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session = session
        study, workspace = session.study, session.workspace
        self._names = list(
            dict.fromkeys([*([study.target] if study.target else []), *study.columns, *study.table])
        )
        self._levels = dict(workspace.naming.levels)
        self._levels_of: str | None = None
        self.columns = NameTable([_("Column"), _("Show as"), _("Unit"), _("Sensitive")])
        self.levels = NameTable([_("Level"), _("Show as")])
        self.classes = NameTable([_("Class") if study.card.is_classifier else _("Output"), _("Show as")])
        self.case_column = Chooser(_("Name each case by"))
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self._levels_caption = ElidedLabel(role="soft")
        self._fill()
        self._arrange()
        self.columns.currentCellChanged.connect(self._show_levels)
        self.columns.setCurrentCell(0, _NAME)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def accept(self) -> None:
        self._keep_levels()
        levels = {column: names for column, names in self._levels.items() if names}
        classes = self.classes.typed(_NAME)
        marks = self.columns.cells(_SENSITIVE)
        sensitive = tuple(name for name, mark in marks.items() if mark.checkState() == Qt.CheckState.Checked)
        before = self._session.workspace
        newly_marked = [name for name in sensitive if name not in (*before.sensitive, *before.locked)]
        self._session.update(
            naming=Naming(self.columns.typed(_NAME), self.columns.typed(_UNIT), levels, classes),
            sensitive=sensitive,
            locked=(*before.locked, *newly_marked),  # nobody should be advised to change their sex
            case_column=self.case_column.value,
        )
        super().accept()

    def _fill(self) -> None:
        study, workspace = self._session.study, self._session.workspace
        naming = workspace.naming
        self.columns.fill({name: name for name in self._names}, dict(naming.columns), dict(naming.units), {})
        for name, mark in self.columns.cells(_SENSITIVE).items():
            mark.setFlags(
                Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable
            )
            mark.setCheckState(
                Qt.CheckState.Checked if name in workspace.sensitive else Qt.CheckState.Unchecked
            )
        labels = [str(label) for label in study.card.outputs]
        self.classes.fill(dict(zip(labels, study.class_names or labels, strict=True)), dict(naming.classes))
        self.case_column.set_choices(
            [(None, _("Row number")), *((name, name) for name in study.table.columns)]
        )
        self.case_column.show_value(workspace.case_column)

    def _arrange(self) -> None:
        advice = _(
            "Every chart and sentence uses these names. Mark a column as sensitive to be told where it "
            "matters."
        )
        grid = QGridLayout(self)
        grid.addWidget(plain_label(advice, wrap=True), 0, 0, 1, 2)
        grid.addWidget(self.columns, 1, 0, 3, 1)
        grid.addWidget(self._levels_caption, 2, 1)
        grid.addWidget(self.levels, 3, 1)
        grid.addWidget(self.classes, 1, 1)
        grid.addWidget(captioned(_("Name each case by"), self.case_column), 4, 0, Qt.AlignmentFlag.AlignLeft)
        grid.addWidget(self.buttons, 4, 1)
        grid.setColumnStretch(0, 5)
        grid.setColumnStretch(1, 3)
        grid.setRowStretch(3, 1)
        for place in (_UNIT, _SENSITIVE):  # leaves the width to the names
            self.columns.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Fixed)
            self.columns.setColumnWidth(place, self.fontMetrics().horizontalAdvance("0" * 10))
        self.classes.setMaximumHeight(130)
        self.classes.setVisible(self.classes.rowCount() > 1)
        self.resize(940, 520)

    def _keep_levels(self) -> None:
        if self._levels_of is not None:
            self._levels[self._levels_of] = self.levels.typed(_NAME)

    def _show_levels(self, line: int) -> None:
        self._keep_levels()
        column = self._names[line]
        levels = self._session.study.column(column).levels
        self._levels_of = column if 0 < len(levels) <= _MOST_LEVELS else None
        listed = {str(level): str(level) for level in levels} if self._levels_of else {}
        self.levels.fill(listed, dict(self._levels.get(column, {})))
        self.levels.setEnabled(bool(listed))
        if listed:
            self._levels_caption.setText(_("Levels of {column}", column=column))
        elif levels:
            self._levels_caption.setText(_("{column} has too many levels to name.", column=column))
        else:
            self._levels_caption.setText(_("Pick a category column to name its levels."))
