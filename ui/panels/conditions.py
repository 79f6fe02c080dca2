"""Choosing rows by conditions on any column."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from explain_core.errors import InputError
from explain_core.language import _
from explain_core.scope import Condition, Scope
from explain_core.study import Study

from ..controls.buttons import icon_action, tool_button
from ..controls.labels import literal, plain_label, tip
from ..controls.properties import configured
from ..icons import icon
from ..session import Session
from ..workers.failures import message_for
from ..workers.latest import Latest
from .condition_row import ConditionRow


class ConditionsButton(QWidget):
    """Says which rows are chosen, and opens the dialog."""

    chosen = Signal(object)  # a tuple of Condition

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session, self._name = session, name
        self._conditions: tuple[Condition, ...] = ()
        self.button = configured(QPushButton(), accessibleName=name, objectName="conditions")
        self.button.setIcon(icon("filter"))
        self.button.clicked.connect(self.ask)
        self.clear_button = tool_button(icon_action(self, "close", _("Clear the conditions")))
        self.clear_button.clicked.connect(self._clear)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.button)
        row.addWidget(self.clear_button)

    def show_conditions(self, conditions: tuple[Condition, ...] | None) -> None:
        self._conditions = conditions or ()
        words = self._session.scene.words
        text = ", ".join(words.condition(condition) for condition in self._conditions)
        short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 170)
        self.button.setText(literal(short) or _("All rows"))
        self.button.setToolTip(tip(text))
        self.clear_button.setVisible(bool(text))

    def ask(self) -> None:
        dialog = ConditionsDialog(self._session, self._name, self._conditions, self)
        dialog.chosen.connect(self.chosen)
        dialog.open()

    def _clear(self) -> None:
        self.chosen.emit(())


class ConditionsDialog(QDialog):
    chosen = Signal(object)

    def __init__(
        self, session: Session, title: str, conditions: tuple[Condition, ...], parent: QWidget
    ) -> None:
        super().__init__(parent)
        configured(self, windowTitle=title, minimumWidth=600)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._words = session.scene.words
        self._counting = Latest(session.pool)
        self.rows: list[ConditionRow] = []
        self.status = plain_label(wrap=True, role="soft")
        self.add_button = QPushButton(_("Add a condition"), autoDefault=False)
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self._typing = QTimer(self, singleShot=True, interval=150)
        self._list = QVBoxLayout()
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(_("Keep the rows that meet every condition.")))
        layout.addLayout(self._list)
        layout.addWidget(self.add_button, alignment=Qt.AlignmentFlag.AlignLeft)
        layout.addStretch()
        layout.addWidget(self.status)
        layout.addWidget(self.buttons)
        self._typing.timeout.connect(self._count)
        self.add_button.clicked.connect(self._add_blank)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        for condition in conditions or (None,):
            self._add(condition)

    def accept(self) -> None:
        """Only conditions that can be read, and that leave some rows, are accepted."""
        self._count(then_accept=True)

    def done(self, result: int) -> None:
        self._typing.stop()
        self._counting.cancel()
        super().done(result)

    def _add_blank(self) -> None:
        self._add(None)

    def _add(self, condition: Condition | None) -> None:
        row = ConditionRow(self._words, condition)
        row.changed.connect(self._typing.start)
        row.removed.connect(self._remove)
        self.rows.append(row)
        self._list.addWidget(row)
        row.column.setFocus()
        self._typing.start()

    def _remove(self, row: ConditionRow) -> None:
        self.rows.remove(row)
        row.hide()
        row.deleteLater()
        self._typing.start()

    def _count(self, then_accept: bool = False) -> None:
        self._typing.stop()
        self._counting.cancel()
        try:
            conditions = tuple(row.condition() for row in self.rows)
        except InputError as error:
            self.status.setText(str(error))
            return
        self._counting.submit(
            partial(_count_rows, self._words.study, conditions),
            partial(self._show_count, conditions, then_accept),
            self._show_problem,
        )

    def _show_count(self, conditions: tuple[Condition, ...], accept: bool, count: int) -> None:
        total = len(self._words.study.table)
        self.status.setText(_("{count:,} of {total:,} rows match.", count=count, total=total))
        if accept:
            self.chosen.emit(conditions)
            super().accept()

    def _show_problem(self, error: BaseException) -> None:
        self.status.setText(message_for(error))


def _count_rows(study: Study, conditions: tuple[Condition, ...]) -> int:
    return len(study.positions(Scope(conditions)))
