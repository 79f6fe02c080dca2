"""The open workspace's own file: saving to it, and never losing what is not yet in it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox

from explain_core.delivery.why import Document, save_workspace
from explain_core.language import _
from explain_core.workspace import Workspace

from ..preferences import Recent
from .layouts import adopt_layout, layout_of
from .prompts import Task, ask_where

if TYPE_CHECKING:
    from ..main_window import MainWindow

_Button = QMessageBox.StandardButton


class Filing(QObject):
    changed = Signal()  # the file, or whether there is unsaved work

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.path: Path | None = None
        self.delivered = False
        self._window, self._session = window, window.session
        self._kept: Workspace | None = None  # as it is in the file, or as it can be loaded again
        self._asking: QMessageBox | None = None
        self._session.workspace_changed.connect(self.changed)

    @property
    def name(self) -> str:
        return self.path.stem if self.path else self._session.study.name

    @property
    def has_unsaved_work(self) -> bool:
        if not self._session.is_open:
            return False
        now, kept = self._session.workspace, self._kept
        if kept and self.delivered:  # a client who tries out amounts has made nothing to save
            now = replace(now, options=kept.options, locked=kept.locked)
        return now != kept

    def show(self, document: Document | None, path: Path | None = None, *, unsaved: bool = False) -> None:
        """Put this in the place of what is open, without asking."""
        self.path, self.delivered = path, bool(document and document.delivered)
        self._kept = None if unsaved or document is None else document.workspace
        self._window.plain = self.delivered
        if document is None:
            self._session.open(None)
        else:
            self._session.open(document.workspace, document.selection)
            adopt_layout(document.layout, self._window.preferences)
            self._window.turn_to(document.layout.get("page", ""))
        if path:
            self._remember(path)
        self.changed.emit()

    def accept_as_kept(self) -> None:
        """What is open now needs no saving."""
        self._kept = self._session.workspace if self._session.is_open else None
        self.changed.emit()

    def close(self) -> None:
        self.when_safe(partial(self.show, None))

    def save(self, then: Callable[[], object] | None = None) -> None:
        # A delivered file holds what its sender chose, and is never saved over by a keystroke.
        if self.path and not self.delivered:
            self._write(then, self.path)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        name = self._session.study.name if self.delivered else self.name
        ask_where(self._window, self._window.preferences, _("Save as"), name, partial(self._write, then))

    def deliver(self) -> None:
        from .deliver_dialog import DeliverDialog

        DeliverDialog(self._window).open()

    def swap_model(self) -> None:
        from .swap import ask_for_model

        ask_for_model(self._window)

    def swap_table(self) -> None:
        from .swap import ask_for_table

        ask_for_table(self._window)

    def when_safe(self, then: Callable[[], object], otherwise: Callable[[], object] | None = None) -> None:
        """Call `then` once unsaved work has been saved or given up."""
        if not self.has_unsaved_work:
            then()
        elif self._asking is None:
            text = _("Your work has not been saved. Save it first?")
            buttons = _Button.Save | _Button.Discard | _Button.Cancel
            box = self._asking = QMessageBox(QMessageBox.Icon.Question, "Whyfor", text, buttons, self._window)
            box.setDefaultButton(_Button.Save)
            box.button(_Button.Discard).setText(_("&Don’t save"))
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.finished.connect(partial(self._answered, then, otherwise))
            box.open()

    def _answered(
        self, then: Callable[[], object], otherwise: Callable[[], object] | None, answer: int
    ) -> None:
        self._asking = None
        if answer == _Button.Discard:
            then()
            return
        if otherwise:
            otherwise()
        if answer == _Button.Save:
            self.save(then)

    def _write(self, then: Callable[[], object] | None, path: Path) -> None:
        workspace, window = self._session.workspace, self._window
        layout = layout_of(window.workbench, window.preferences)

        def written(_nothing: None) -> None:
            self.path, self.delivered, self._kept = path, False, workspace
            self._remember(path)
            self.changed.emit()
            if then:
                self.when_safe(then)

        work = partial(save_workspace, workspace, path, self._session.selection, layout)
        Task(window, self._session.pool, _("Saving…"), _("Could not save it")).run(work, written)

    def _remember(self, path: Path) -> None:
        self._window.preferences.add_recent(Recent((str(path.resolve()),)))
