"""A dock with one slim header. What it holds is built when first seen, and rests while it is behind a tab."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QDockWidget,
    QHBoxLayout,
    QMainWindow,
    QMenu,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from explain_core.language import _

from ..controls.buttons import icon_action, tool_button
from ..controls.labels import ElidedLabel, embolden
from ..session import Session

_LINE = 27


class Header(QWidget):
    """The dock's handle: its name, unless a tab shows that, then its controls and its buttons."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = ElidedLabel(name)
        self.name.setFixedHeight(_LINE)
        embolden(self.name)
        # QDockWidget never asks for a height for its width, and the controls wrap. It asks for a size
        # thousands of times in one layout, so the answer is a fixed height and not a method in Python.
        self._body = QWidget()
        self._body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._body.setFixedHeight(_LINE + 6)
        self._body.installEventFilter(self)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(self._body)
        self._row = QHBoxLayout(self._body)
        self._row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        self._row.setContentsMargins(14, 4, 4, 2)
        self._row.setSpacing(12)
        self._buttons = QHBoxLayout()
        self._buttons.setSpacing(0)
        self._middle = QVBoxLayout()
        self._row.addWidget(self.name, alignment=Qt.AlignmentFlag.AlignTop)
        self._row.addLayout(self._middle, 1000)
        self._row.addStretch(1)  # for when there are no controls
        self._row.addLayout(self._buttons)

    def set_controls(self, controls: QWidget) -> None:
        self._middle.addWidget(controls)

    def add_button(self, action: QAction) -> QToolButton:
        """Buttons stand in the order added, before the first one, which is the dock's own menu."""
        button = tool_button(action)
        self._buttons.insertWidget(max(self._buttons.count() - 1, 0), button, 0, Qt.AlignmentFlag.AlignTop)
        return button

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._body.setFixedHeight(max(self._row.heightForWidth(self._body.width()), _LINE + 6))
        return False


class Dock(QDockWidget):
    def __init__(
        self,
        key: str,
        name: str,
        build: Callable[[Session, Header], QWidget],
        session: Session,
        page: QMainWindow,
    ) -> None:
        super().__init__(name, page)
        self.setObjectName(key)
        self.setAccessibleName(name)
        self.content: QWidget | None = None
        self.header = Header(name)
        self._build, self._session, self._page = build, session, page
        self._in_front = False
        self._holder = QVBoxLayout()
        self._holder.setContentsMargins(0, 0, 0, 0)
        body = QWidget(minimumSize=QSize(260, 110))
        body.setLayout(self._holder)
        self.setWidget(body)
        self.setTitleBarWidget(self.header)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(self.palette().ColorRole.Base)
        self._add_menu()
        # While a page is being arranged, every dock is in front for a moment.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._settle)
        self._just_built = QTimer(self, singleShot=True, interval=1)
        self.visibilityChanged.connect(self._note_visibility)
        session.lead_ended.connect(self._settle)

    @property
    def key(self) -> str:
        return self.objectName()

    @property
    def in_front(self) -> bool:
        return self._in_front and self.isVisible()

    def built(self) -> QWidget:
        if self.content is None:
            self.content = self._build(self._session, self.header)
            self._holder.addWidget(self.content)
        return self.content

    def show_name_unless_tabbed(self) -> None:
        self.header.name.setVisible(
            not any(dock.isVisible() for dock in self._page.tabifiedDockWidgets(self))
        )

    def _add_menu(self) -> None:
        menu = QMenu(self)
        self._float = menu.addAction(_("Show in its own window"))
        self._float.setCheckable(True)
        self._float.toggled.connect(self.setFloating)
        self.topLevelChanged.connect(self._float.setChecked)
        menu.addAction(_("Close this view")).triggered.connect(self.close)
        button = self.header.add_button(icon_action(self, "more", _("Move or close this view")))
        button.setMenu(menu)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def _note_visibility(self, visible: bool) -> None:
        if not self.window().windowState() & Qt.WindowState.WindowMinimized:
            self._in_front = visible
            self._soon.start()

    def _settle(self) -> None:
        if self.content:
            self.content.setVisible(self.in_front)
        elif not self.in_front or self._session.lead not in (None, self.key):
            return
        elif any(dock._just_built.isActive() for dock in self._page.findChildren(Dock)):
            self._soon.start()  # one at a time, so that the window answers between them
        else:
            self.built().show()
            self._just_built.start()
