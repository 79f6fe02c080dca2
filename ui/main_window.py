"""The main window: it shows one screen at a time, and leaves the work to its parts."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from explain_core.language import _

from .appearance import Appearance
from .controls.buttons import push_button
from .controls.properties import configured
from .delivery.filing import Filing
from .interpreter import favour_the_window
from .menus import Menus
from .opener import Opener
from .panels.start import StartScreen
from .preferences import Preferences
from .session import Session
from .startup import Startup
from .training.actions import Training

if TYPE_CHECKING:
    from .delivery.client import ClientScreen
    from .workbench import Workbench

_FIRST_PAGE = "matters"
_USUAL_SIZE = QSize(1500, 900)


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences, appearance: Appearance) -> None:
        super().__init__()
        configured(self, windowTitle="Whyfor", acceptDrops=True)
        self.preferences, self.appearance = preferences, appearance
        self.session = Session(self)
        self.startup = Startup(self.session.pool, self)
        self.workbench: Workbench | None = None
        self.client: ClientScreen | None = None  # stands in the workbench's place in client mode
        self.plain = False
        self.filing = Filing(self)
        self._screens = QStackedWidget()
        self.setCentralWidget(self._screens)
        self.opener = Opener(self)
        self.training = Training(self)
        self.menus = Menus(self)
        self._redressing = QTimer(self, singleShot=True, interval=0)
        self._redressing.timeout.connect(self._rebuild)
        appearance.changed.connect(self._redressing.start)
        self.session.opened.connect(self._show_workspace)
        self.filing.changed.connect(self._show_title)
        self.startup.failed.connect(self.opener.show_problem)
        if not self.restoreGeometry(preferences.state("geometry")):
            self._take_first_size()

    @cached_property
    def start(self) -> StartScreen:
        """Files given at launch go past it."""
        return StartScreen(self.opener, self.preferences)

    @property
    def screen_shown(self) -> QWidget | None:
        return self._screens.currentWidget()

    def show_screen(self, screen: QWidget) -> None:
        self._screens.addWidget(screen)
        self._screens.setCurrentWidget(screen)
        self.menus.update()

    def show_home(self) -> None:
        """The open workspace, or else the start screen."""
        self.show_screen(self.client or self.workbench or self.start)

    def turn_to(self, page: str) -> None:
        if self.workbench and page in self.workbench.pages:
            self.workbench.show_page(page)

    def set_plain(self, plain: bool) -> None:
        """Switch between client mode and the full workbench."""
        self.plain = plain
        if plain:  # client mode has no controls for these
            self.session.select(filter=(), unit="response")
        self._redressing.start()

    def discard(self, screen: QWidget) -> None:
        screen.hide()
        self._screens.removeWidget(screen)
        screen.deleteLater()

    def showEvent(self, event: QShowEvent) -> None:
        if self.screen_shown is None:
            self.show_home()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.opener.open_files(_files_in(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.filing.has_unsaved_work:
            event.ignore()
            self.filing.when_safe(self._quit)
            return
        self.preferences.put("geometry", self.saveGeometry())
        self._retire_workbench()
        self.hide()  # a worker may take a moment to reach a place where it can stop
        self.session.pool.close()

    def _take_first_size(self) -> None:
        """A size leaves out the title bar, so on a laptop only maximising keeps the bottom on screen."""
        room = self.screen().availableSize() * 0.9
        self.resize(_USUAL_SIZE.boundedTo(room))
        if self.size() != _USUAL_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _quit(self) -> None:
        self.filing.accept_as_kept()
        self.close()

    def _retire_workbench(self) -> None:
        if self.client:
            self.discard(self.client)
            self.client = None
        if self.workbench:
            self.workbench.retire()
            self.discard(self.workbench)
            self.workbench = None

    def _build_workbench(self, page: str) -> None:
        self._retire_workbench()
        if self.session.is_open and self.plain:
            from .delivery.client import ClientScreen

            self.client = ClientScreen(self)
        elif self.session.is_open:
            from .workbench import Workbench

            self.workbench = Workbench(self.session, self.preferences, _FIRST_PAGE)
            self.turn_to(page)
            if self.filing.delivered:
                switch = push_button(_("Show the simple view"), "flat")
                switch.clicked.connect(lambda: self.set_plain(True))
                self.workbench.top.addWidget(switch)

    def _show_workspace(self) -> None:
        favour_the_window()
        self._build_workbench(_FIRST_PAGE)
        if self.menus.are_plain != self.plain:
            self.menus.build()
        self._show_title()
        self.show_home()

    def _show_title(self) -> None:
        mark = "*" if self.filing.has_unsaved_work else ""
        self.setWindowTitle(f"{self.filing.name}{mark} – Whyfor" if self.session.is_open else "Whyfor")

    def _rebuild(self) -> None:
        """Words and icons are set when a widget is made, so a new language or theme makes them anew."""
        page = self.client.key if self.client else self.workbench.page.key if self.workbench else _FIRST_PAGE
        new_rows = self.client and self.client.new_rows
        self._build_workbench(page)
        if self.client:
            self.client.show_rows(new_rows or None)
            self.client.show_page(page)
        self.discard(self.start)
        del self.start
        self.menus.build()
        self.show_home()
        self.opener.rebuild()


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
