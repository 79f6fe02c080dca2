"""What the loader understood, or what stops it, over the table's first rows."""

from typing import Any

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QLabel, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from explain_core.language import _, listed
from explain_core.loading.attempt import Attempt
from explain_core.loading.table import PREVIEW_ROWS
from explain_core.study import Study

from ..controls.labels import plain_label, tip
from ..theme import current_theme
from .loader_choices import scrolled

_PREVIEW_COLUMNS = 100
_WIDEST = 200


class Understood(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.heading = plain_label("", "heading", wrap=True)
        self.problem, self.facts, self.notes = _prose("caution"), _prose(""), _prose("soft")
        self.preview = QTableWidget()
        self.preview.setAccessibleName(_("The first rows of the table"))
        self.preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        self.preview.setWordWrap(False)
        self.preview.verticalHeader().setDefaultSectionSize(24)
        self.preview.horizontalHeader().setMaximumSectionSize(_WIDEST)
        words = QWidget()
        lines = QVBoxLayout(words)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.setSpacing(8)
        for label in (self.problem, self.facts, self.notes):
            lines.addWidget(label)
        lines.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 10, 14, 14)
        column.addWidget(self.heading)
        column.addWidget(scrolled(words), 2)
        column.addWidget(self.preview, 3)

    def show_attempt(self, result: Attempt, has_model: bool) -> None:
        study, table = result.study, result.table
        facts: list[str] = []
        if study:
            heading, facts = _about(study)
        elif table:
            heading = _(
                "Rows: {rows:,} · Columns: {columns:,}", rows=len(table.frame), columns=table.frame.shape[1]
            )
            facts = [_("Add the model that was trained on this table, or train one here.")]
        elif result.problem:
            heading = _("This needs your attention")
        else:
            heading = _("Now add the table") if has_model else _("Add a model and its table")
            facts = [
                _("Drop files anywhere in this window, in any order. They are told apart by their content.")
            ]
        self.heading.setText(heading)
        notes = study.notes if study else table.notes if table else ()
        texts = (str(result.problem or ""), "\n".join(facts), "\n".join(f"•  {note}" for note in notes))
        for label, text in zip((self.problem, self.facts, self.notes), texts, strict=True):
            label.setText(text)
            label.setVisible(bool(text))
        self._show_rows(study.table if study else table.frame if table else result.found.head, study)

    def _show_rows(self, rows: pd.DataFrame | None, study: Study | None) -> None:
        self.preview.setVisible(rows is not None)
        if rows is None:
            return
        rows, theme = rows.iloc[:PREVIEW_ROWS, :_PREVIEW_COLUMNS], current_theme()
        roles = _roles(study) if study else {}
        self.preview.clear()
        self.preview.setRowCount(len(rows))
        self.preview.setColumnCount(rows.shape[1])
        self.preview.setVerticalHeaderLabels([str(row) for row in range(len(rows))])
        for place, (name, values) in enumerate(rows.items()):
            is_ignored = study is not None and name not in roles
            header = QTableWidgetItem(f"{name}\n{roles.get(str(name), _('ignored'))}" if study else str(name))
            header.setToolTip(tip(str(name)))
            self.preview.setHorizontalHeaderItem(place, header)
            side = Qt.AlignmentFlag.AlignRight if values.dtype.kind in "iuf" else Qt.AlignmentFlag.AlignLeft
            header.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
            colour = (
                theme.muted if is_ignored else theme.main if study and name == study.target else theme.ink
            )
            for row, value in enumerate(values):
                cell = QTableWidgetItem(_cell_text(value))
                cell.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
                cell.setForeground(QColor(colour))
                self.preview.setItem(row, place, cell)
        self.preview.resizeColumnsToContents()


def _prose(role: str) -> QLabel:
    label = plain_label("", role, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def _roles(study: Study) -> dict[str, str]:
    checked = study.recipe.choices.predictions if study.recipe else None
    others = {study.weight_column: _("weights"), checked: _("saved predictions"), study.target: _("target")}
    return {name: role for name, role in others.items() if name} | dict.fromkeys(study.columns, _("input"))


def _about(study: Study) -> tuple[str, list[str]]:
    card, roles = study.card, _roles(study)
    task = _("Classes: {count:,}", count=len(card.outputs)) if card.is_classifier else _("Predicts a number")
    facts = [
        _(
            "Matched columns ({count:,}): {columns}",
            count=len(study.inputs),
            columns=listed(study.columns, 12),
        )
    ]
    if ignored := [name for name in study.table.columns if name not in roles]:
        facts.append(_("Ignored columns ({count:,}): {columns}", count=len(ignored), columns=listed(ignored)))
    if study.target is None:
        facts.append(_("With no target, the model is explained but not scored."))
    return " · ".join((_(card.family), task, _("Rows: {rows:,}", rows=len(study.table)))), facts


def _cell_text(value: Any) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return f"{value:.8g}" if isinstance(value, float) else " ".join(str(value)[:200].splitlines())
