"""The start screen: drop files, open recent ones, or try an example."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from explain_core.examples import EXAMPLES
from explain_core.language import _

from ..controls.buttons import push_button
from ..controls.labels import ElidedLabel, embolden, plain_label
from ..controls.properties import configured
from ..preferences import Preferences
from ..theme import app_icon

if TYPE_CHECKING:
    from ..opener import Opener

_RECENT_SHOWN = 4


class Card(QPushButton):
    """A button with a title and a line of detail."""

    def __init__(self, title: str, detail: QLabel, act: Callable[[], None]) -> None:
        super().__init__()
        configured(self, accessibleName=title, accessibleDescription=detail.text())
        self.setProperty("role", "card")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._act = act
        heading = ElidedLabel(title)
        embolden(heading)
        self._lines = QVBoxLayout(self)
        self._lines.setContentsMargins(14, 9, 14, 9)
        self._lines.setSpacing(2)
        self._lines.addWidget(heading)
        self._lines.addWidget(detail, 1, Qt.AlignmentFlag.AlignTop)
        policy = self.sizePolicy()
        policy.setVerticalPolicy(policy.Policy.Minimum)
        self.setSizePolicy(policy)
        self.clicked.connect(self._call)

    def sizeHint(self) -> QSize:
        return QSize(200, self._lines.minimumSize().height())

    def _call(self) -> None:
        self._act()


class StartScreen(QWidget):
    def __init__(self, opener: Opener, preferences: Preferences) -> None:
        super().__init__()
        self._opener, self._preferences = opener, preferences
        self.open_button = push_button(_("Choose files…"), "primary")
        self.open_button.clicked.connect(opener.ask_for_files)
        self.examples = [
            Card(
                _(each.title),
                plain_label(_(each.description), "soft", wrap=True),
                partial(opener.open_example, each.name),
            )
            for each in EXAMPLES
        ]
        self.recent: list[Card] = []
        self._recent_heading = plain_label(_("Recent"), "heading")
        self._recent_row = QHBoxLayout()
        examples = QHBoxLayout()
        for card in self.examples:
            examples.addWidget(card, 1)
        column = QVBoxLayout()
        column.setSpacing(10)
        column.addStretch(2)
        column.addLayout(_masthead())
        column.addSpacing(10)
        column.addWidget(self._drop_area())
        column.addSpacing(10)
        column.addWidget(plain_label(_("Try an example"), "heading"))
        column.addLayout(examples)
        column.addSpacing(10)
        column.addWidget(self._recent_heading)
        column.addLayout(self._recent_row)
        column.addStretch(3)
        row = QHBoxLayout(self)
        row.addStretch(1)
        row.addLayout(column, 5)
        row.addStretch(1)

    def showEvent(self, event: QShowEvent) -> None:
        for card in self.recent:
            card.hide()
            card.deleteLater()
        self.recent = [
            Card(
                entry.name,
                ElidedLabel(str(Path(entry.files[0]).parent), "soft"),
                partial(self._opener.open_recent, entry),
            )
            for entry in self._preferences.recent[:_RECENT_SHOWN]
        ]
        for card in self.recent:
            self._recent_row.addWidget(card, 1)
        self._recent_heading.setVisible(bool(self.recent))

    def _drop_area(self) -> QFrame:
        area = configured(QFrame(), objectName="drop")
        lines = QVBoxLayout(area)
        lines.setContentsMargins(24, 36, 24, 36)
        lines.setSpacing(8)
        title = plain_label(_("Drop a model and its table here, in either order"), "heading")
        kinds = plain_label(
            _("scikit-learn, XGBoost, LightGBM, CatBoost, EBM or ONNX, with CSV, Excel or Parquet"), "soft"
        )
        saved = plain_label(_("Or drop a .why file that you saved or were sent."), "soft")
        alone = plain_label(_("No model yet? Drop a table alone, and train one here."), "soft")
        privacy = plain_label(_("Nothing leaves this computer."), "soft")
        for widget in (title, kinds, alone, saved, self.open_button, privacy):
            lines.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter)
        return area


def _masthead() -> QHBoxLayout:
    logo = QLabel()
    logo.setPixmap(app_icon().pixmap(56))
    words = QVBoxLayout()
    words.setSpacing(0)
    words.addWidget(plain_label("Whyfor", "title"))
    words.addWidget(
        plain_label(_("See what matters to a model, how it acts, and why a case got its prediction."), "soft")
    )
    row = QHBoxLayout()
    row.addWidget(logo)
    row.addLayout(words, 1)
    return row
