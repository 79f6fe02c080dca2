"""One line on what is open, with the notes from loading a click away."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout

from explain_core.language import _, ngettext
from explain_core.story.scene import footnote

from ..controls.buttons import push_button
from ..controls.dialogs import tell
from ..controls.labels import ElidedLabel, literal, tip
from ..follower import Follower
from ..icons import icon
from ..session import Session


class Summary(Follower):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.label = ElidedLabel(role="soft")
        self.label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.notes_button = push_button("", "flat")
        self.notes_button.setAccessibleName(_("Notes on loading"))
        self.notes_button.setMinimumWidth(60)
        self.notes_button.setIcon(icon("info"))
        self.notes_button.clicked.connect(self._show_notes)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 4, 0)
        row.addWidget(self.label, 1)
        row.addWidget(self.notes_button)
        self.notes_button.hide()

    def refresh(self) -> None:
        study = self.session.study
        rows = ngettext("{count} row", "{count} rows", len(study.table))
        columns = ngettext("{count} column", "{count} columns", len(study.inputs))
        self.label.setText(footnote(_(study.card.family), rows, columns))
        first = str(study.notes[0]) if study.notes else ""
        first = self.fontMetrics().elidedText(" ".join(first.split()), Qt.TextElideMode.ElideRight, 300)
        self.notes_button.setText(
            literal(f"{first}  +{len(study.notes) - 1}" if len(study.notes) > 1 else first)
        )
        self.notes_button.setToolTip(tip(self._notes()))
        self.notes_button.setVisible(bool(study.notes))

    def _notes(self) -> str:
        return "\n\n".join(str(note) for note in self.session.study.notes)

    def _show_notes(self) -> None:
        tell(self, _("Notes on loading"), self._notes())
