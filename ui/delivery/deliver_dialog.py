"""Deliver: the choices, and exactly what goes out with them."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QPlainTextEdit,
    QSpinBox,
    QVBoxLayout,
)

from explain_core.delivery.why.account import Account
from explain_core.delivery.why.parcel import Parcel, pack
from explain_core.language import _

from ..controls.chooser import Chooser
from ..controls.dialogs import tell
from ..controls.labels import plain_label
from ..controls.properties import configured
from ..workers.failures import message_for
from ..workers.latest import Latest
from .layouts import layout_of
from .prompts import Task, ask_where

if TYPE_CHECKING:
    from ..main_window import MainWindow

_USUAL_SAMPLE = 1_000


class DeliverDialog(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.setWindowTitle(_("Deliver to a client"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.parcel: Parcel | None = None
        self._window, self._scene = window, window.session.scene
        self._packing = Latest(window.session.pool)
        study, total = self._scene.study, len(self._scene.study.table)
        self.rows = Chooser(_("Rows"), widest=24)
        everything = _("All {count:,} rows", count=total)
        self.rows.set_choices([("all", everything), ("sample", _("A sample")), ("none", _("No rows"))])
        self.count = configured(QSpinBox(), accessibleName=_("Rows in the sample"), minimum=1, maximum=total)
        self.count.setValue(min(_USUAL_SAMPLE, max(total // 2, 1)))
        self.case_column = Chooser(_("Name the cases by"), widest=24)
        columns = [(name, self._scene.words.name(name)) for name in study.table.columns]
        # Even where the analyst names cases by a column, the names go out only when they are picked here.
        self.case_column.set_choices([(None, _("Row number")), *columns])
        self.with_model = configured(
            QCheckBox(_("Include the model, for what-if and new rows")), checked=True
        )
        self.goes, self.stays = _list(_("Goes to the client")), _list(_("Stays with you"))
        self.warning = plain_label(role="caution", wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.deliver_button = self.buttons.addButton(_("&Deliver…"), QDialogButtonBox.ButtonRole.AcceptRole)
        self.deliver_button.setDefault(True)
        self._arrange()
        for changed in (
            self.rows.chosen,
            self.count.valueChanged,
            self.case_column.chosen,
            self.with_model.toggled,
        ):
            changed.connect(self._repack)
        self.buttons.accepted.connect(self._ask_where)
        self.buttons.rejected.connect(self.reject)
        self.finished.connect(self._stop)
        self._repack()

    def _arrange(self) -> None:
        rows = QHBoxLayout()
        rows.addWidget(self.rows)
        rows.addWidget(self.count)
        rows.addStretch()
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
        form.addRow(_("Rows"), rows)
        form.addRow(_("Name the cases by"), self.case_column)
        form.addRow("", self.with_model)
        lists = QHBoxLayout()
        for box, share in ((self.goes, 3), (self.stays, 2)):
            side = QVBoxLayout()
            side.addWidget(plain_label(box.accessibleName(), "heading"))
            side.addWidget(box)
            lists.addLayout(side, share)
        column = QVBoxLayout(self)
        column.setSpacing(10)
        column.addWidget(plain_label(_("One file that your client opens in Whyfor, offline."), "soft"))
        column.addLayout(form)
        column.addLayout(lists, 1)
        column.addWidget(self.warning)
        column.addWidget(self.buttons)
        self.warning.hide()
        self.resize(800, 540)

    def _repack(self) -> None:
        self.parcel = None
        self.deliver_button.setEnabled(False)
        self.count.setVisible(self.rows.value == "sample")
        count = {"all": None, "sample": self.count.value(), "none": 0}[self.rows.value]
        choices = (count, self.case_column.value, self.with_model.isChecked())
        work = partial(pack, self._scene.workspace, self._scene.selection, *choices)
        self._packing.submit(work, self._take, self._refuse)

    def _take(self, parcel: Parcel) -> None:
        self.parcel = parcel
        self._say(parcel.account.goes(), parcel.account.stays(), parcel.account.warnings())
        self.deliver_button.setEnabled(True)

    def _refuse(self, error: BaseException) -> None:
        self._say([], [], [message_for(error)])

    def _say(self, goes: list[str], stays: list[str], warnings: list[str]) -> None:
        self.goes.setPlainText("\n\n".join(goes))
        self.stays.setPlainText("\n\n".join(stays))
        self.warning.setText(" ".join(warnings))
        self.warning.setVisible(bool(warnings))

    def _stop(self) -> None:
        self._packing.cancel()

    def _ask_where(self) -> None:
        name = _("{name} for the client", name=self._scene.study.name)
        ask_where(self, self._window.preferences, self.windowTitle(), name, self._send)

    def _send(self, path: Path) -> None:
        window, parcel = self._window, self.parcel
        assert parcel
        if (
            window.filing.path
            and not window.filing.delivered
            and path.resolve() == window.filing.path.resolve()
        ):
            text = _("That is the file with your own work, and a delivery holds less. Choose another name.")
            tell(self, _("Could not save it"), text, problem=True)
            return
        document = replace(parcel.document, layout=layout_of(window.workbench, window.preferences))
        task = Task(self, window.session.pool, _("Computing the results and saving…"), _("Could not save it"))
        task.run(partial(replace(parcel, document=document).send, path), partial(self._sent, path))

    def _sent(self, path: Path, account: Account) -> None:
        window = self._window
        self.accept()
        text = _("{file} is ready to send. Open it to see what your client will see.", file=path.name)
        tell(window, _("Deliver to a client"), "\n\n".join([text, *account.warnings()]))


def _list(name: str) -> QPlainTextEdit:
    return configured(QPlainTextEdit(), readOnly=True, accessibleName=name, tabChangesFocus=True)
