"""The what-if editor: change the selected case's values, and the charts follow."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import pandas as pd
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from explain_core.language import _, ngettext
from explain_core.methods.shap import shap_values
from explain_core.methods.typical import typical_values
from explain_core.scope import Scope
from explain_core.story.scene import Scene
from explain_core.story.words import Words
from explain_core.study import Study
from explain_core.workspace import Workspace

from ..controls.buttons import icon_action, push_button, tool_button
from ..controls.labels import ElidedLabel, embolden, tip
from ..controls.values import ValueEditor
from ..follower import Follower
from ..icons import icon
from ..session import Session
from ..views.dock import Header
from ..workers.failures import message_for
from ..workers.latest import Latest

_BATCH = 25  # editors are made this many at a time, as the list is scrolled


class ColumnEditor(QWidget):
    edited = Signal(str, object)
    reverted = Signal(str)
    locked = Signal(str, bool)

    def __init__(self, words: Words, column: str) -> None:
        super().__init__()
        self._words, self._column = words, column
        self._shown: tuple[Any, ...] = ()
        self.name = ElidedLabel(words.name_with_unit(column))
        self.name.setFixedWidth(130)
        self.value = ValueEditor(words, column)
        self.revert = tool_button(icon_action(self, "undo", _("Undo this change")))
        lock = icon_action(self, "unlocked", _("Lock: proposed changes leave it alone"), checkable=True)
        self.lock = tool_button(lock)
        policy = self.revert.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.revert.setSizePolicy(policy)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 3, 4, 3)
        row.setSpacing(4)
        for widget in (self.name, self.value, self.revert, self.lock):
            row.addWidget(widget, int(widget is self.value))
        self.value.edited.connect(self._edit)
        self.revert.clicked.connect(self._revert)
        lock.triggered.connect(self._lock)

    def show_state(self, original: Any, edits: dict[str, Any], locked: bool) -> None:
        value, changed = edits.get(self._column, original), self._column in edits
        if self._shown == (original, value, changed, locked):
            return
        self._shown = (original, value, changed, locked)
        self.value.show_value(value)
        embolden(self.name, changed)
        self.revert.setVisible(changed)
        self.revert.setToolTip(tip(_("Back to {value}", value=self._words.value(self._column, original))))
        self.lock.defaultAction().setChecked(locked)
        self.lock.defaultAction().setIcon(icon("locked" if locked else "unlocked"))

    def _edit(self, value: Any) -> None:
        self.edited.emit(self._column, value)

    def _revert(self) -> None:
        self.reverted.emit(self._column)

    def _lock(self, locked: bool) -> None:
        self.locked.emit(self._column, locked)


class WhatIfPanel(Follower):
    def __init__(self, session: Session, header: Header) -> None:
        super().__init__(session)
        self.editors: dict[str, ColumnEditor] = {}
        self._ranked: tuple[Study, list[str]] | None = None
        self._ranking_for: Study | None = None
        self._built_for: tuple[Any, ...] = ()
        self._listed: list[str] = []
        self._wanted = 0
        self._adding = QTimer(self, singleShot=True, interval=4)
        self._adding.timeout.connect(self._add_editor)
        self._ranking, self._starting_anew = Latest(session.pool), Latest(session.pool)
        self.status = ElidedLabel(role="soft")
        self.search = QLineEdit(placeholderText=_("Find a column"), clearButtonEnabled=True)
        self.search.setAccessibleName(_("Find a column"))
        self.new_button = push_button(_("New case"))
        self.new_button.setToolTip(_("Start from typical values, then type in your own."))
        self.reset_button = push_button(_("Undo all"))
        self.area = QScrollArea(widgetResizable=True)
        self.area.setFrameShape(QScrollArea.Shape.NoFrame)
        self.area.setBackgroundRole(self.palette().ColorRole.Base)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        header.set_controls(self.status)
        tools = QHBoxLayout()
        tools.setContentsMargins(14, 2, 10, 0)
        for widget in (self.search, self.new_button, self.reset_button):
            tools.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(tools)
        column.addWidget(self.area)
        self.search.textChanged.connect(self.refresh_soon)
        self.new_button.clicked.connect(self._start_anew)
        self.reset_button.clicked.connect(self._undo_all)
        self.area.verticalScrollBar().valueChanged.connect(self._grow_near_end)
        self.area.verticalScrollBar().rangeChanged.connect(self._grow_near_end)

    def refresh(self) -> None:
        scene = self.session.scene
        study, edits = scene.study, scene.selection.edits
        ranked = self._ranked[1] if self._ranked and self._ranked[0] is study else None
        if ranked is None and self._ranking_for is not study:
            self._ranking_for = study
            self._ranking.submit(partial(_by_importance, study), partial(self._take_ranking, study))
        wanted = (study, scene.workspace.naming, self.search.text(), ranked)
        # The editors never change places under the user's hand.
        if wanted[:3] != self._built_for[:3] or (wanted != self._built_for and not edits):
            self._built_for = wanted
            self._list_columns(scene.words, ranked or study.columns)
        self._show_states(self.editors)
        self._add_more()
        self.status.setText(self._status(scene))
        self.reset_button.setEnabled(bool(edits))

    def rest(self) -> None:
        self._adding.stop()
        self._ranking.cancel()
        self._starting_anew.cancel()
        self._ranking_for = None

    def _status(self, scene: Scene) -> str:
        count = len(scene.selection.edits)
        if self._is_new_case:
            return _("New case")
        if count:
            return ngettext(
                "{case}, with {count} change", "{case}, with {count} changes", count, case=scene.case_name()
            )
        return scene.case_name()

    @property
    def _is_new_case(self) -> bool:
        return len(self.session.selection.edits) >= len(self.session.study.inputs) > 1

    def _take_ranking(self, study: Study, columns: list[str]) -> None:
        self._ranked = (study, columns)
        self.refresh_soon()

    def _list_columns(self, words: Words, columns: list[str]) -> None:
        search = self.search.text().strip().casefold()
        self._listed = [
            name for name in columns if search in name.casefold() or search in words.name(name).casefold()
        ]
        self.editors = {}
        holder = QWidget()
        self._rows = QVBoxLayout(holder)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(0)
        self._rows.addStretch()
        self._grow()
        self.area.setWidget(holder)
        holder.setAutoFillBackground(False)

    def _grow_near_end(self) -> None:
        bar = self.area.verticalScrollBar()
        if self.isVisible() and 0 < bar.maximum() <= bar.value() + bar.singleStep() * 2:
            self._grow()

    def _grow(self) -> None:
        self._wanted = min(len(self.editors) + _BATCH, len(self._listed))
        self._add_more()

    @property
    def is_filling(self) -> bool:
        return len(self.editors) < self._wanted

    def _add_more(self) -> None:
        if self.is_filling and not self._adding.isActive():
            self._adding.start()

    def _add_editor(self) -> None:
        """One in each turn of the event loop, so that the window never stalls."""
        if self.is_filling:
            column = self._listed[len(self.editors)]
            editor = self.editors[column] = ColumnEditor(self.session.scene.words, column)
            editor.edited.connect(self._edit)
            editor.reverted.connect(self._revert)
            editor.locked.connect(self._lock)
            self._rows.insertWidget(self._rows.count() - 1, editor)
            editor.show()
            self._show_states([column])
        self._add_more()

    def _show_states(self, columns: Iterable[str]) -> None:
        edits, locked = dict(self.session.selection.edits), self.session.workspace.locked
        for column in columns:
            self.editors[column].show_state(self._original(column), edits, column in locked)

    def _original(self, column: str) -> Any:
        value = self.session.study.table[column].array[self.session.selection.row]
        return None if pd.isna(value) else value

    def _edit(self, column: str, value: Any) -> None:
        if value == self._original(column) and not self._is_new_case:
            self._revert(column)
        else:
            self.session.select(edits=tuple({**dict(self.session.selection.edits), column: value}.items()))

    def _revert(self, column: str) -> None:
        self.session.select(edits=tuple(edit for edit in self.session.selection.edits if edit[0] != column))

    def _undo_all(self) -> None:
        self.session.select(edits=())

    def _lock(self, column: str, locked: bool) -> None:
        others = tuple(name for name in self.session.workspace.locked if name != column)
        self.session.update(locked=(*others, column) if locked else others)

    def _start_anew(self) -> None:
        self._starting_anew.submit(
            partial(_typical_edits, self.session.scene), self.session.show_edits, self._fail
        )

    def _fail(self, error: BaseException) -> None:
        self.status.setText(message_for(error))


def _typical_edits(scene: Scene) -> tuple[tuple[str, Any], ...]:
    typical = scene.study.recall(typical_values, rows=scene.sample)
    return tuple(zip(typical.columns, typical.values, strict=True))


def _by_importance(study: Study) -> list[str]:
    """In the order of the importance chart, or for a slow model by a rough guess at it."""
    if study.card.offers:
        shap = Scene(Workspace((study,))).shap()
    else:
        shap = study.recall(shap_values, rows=Scope(limit=50), background=20)
    return [shap.columns[place] for place in shap.ranking]
