"""What the loader understood, or what stops it, over the table's first rows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QVBoxLayout, QWidget

from explain_core.language import _, listed
from explain_core.loading.attempt import Attempt
from explain_core.study import Study

from ..controls.labels import plain_label
from .loader_choices import scrolled
from .loader_preview import RowsPreview, roles_of


class Understood(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.heading = plain_label("", "heading", wrap=True)
        self.problem, self.facts, self.notes = _prose("caution"), _prose(""), _prose("soft")
        self.preview = RowsPreview()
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
        rows = study.table if study else table.frame if table else result.found.head
        if rows is not None:
            self.preview.show_rows(rows, study)
        self.preview.setVisible(rows is not None)


def _prose(role: str) -> QLabel:
    label = plain_label("", role, wrap=True)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def _about(study: Study) -> tuple[str, list[str]]:
    card, roles = study.card, roles_of(study)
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
