"""A page: one question, answered by an arrangement of docks."""

from itertools import pairwise

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMainWindow, QTabBar, QTabWidget

from ..preferences import Preferences
from ..session import Session
from .arrangements import Arrangement, arrangement, belonging
from .catalogue import entry_of, is_known
from .dock import Dock

_AREA = Qt.DockWidgetArea.LeftDockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Page(QMainWindow):
    def __init__(self, key: str, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self.key = key
        self.docks: dict[str, Dock] = {}
        self._session, self._preferences = session, preferences
        self._arranged = False
        self._left_off: set[str] = set()  # in the layout, but hidden because they do not apply to this model
        self._ready_state = QByteArray()  # the layout before the user touched it
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setDockOptions(QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._tidy)
        session.changed.connect(self._soon.start)
        self._applying: set[str] = set()

    def showEvent(self, event: QShowEvent) -> None:
        self._soon.start()

    def arrange(self) -> None:
        """Done when the page is first shown, at its real size."""
        if not self._arranged:
            self._arranged = True
            self._applying = self._applicable()
            if not self._restore():
                self._lay_out(arrangement(self.key, self._applying))

    def open_view(self, key: str) -> Dock:
        self.arrange()
        self._left_off.discard(key)
        dock = self._reveal(key)
        dock.raise_()
        return dock

    def shows(self, part: str) -> bool:
        """Whether a dock in front is about this part of the selection."""
        return any(dock.in_front and part in entry_of(key).about for key, dock in self.docks.items())

    def reset(self) -> None:
        self._preferences.forget(self._setting(""))
        self.retire()
        for dock in self.docks.values():
            self.removeDockWidget(dock)
            dock.deleteLater()
        self.docks, self._left_off, self._arranged = {}, set(), False
        if self.isVisible():
            self.arrange()

    def save(self) -> None:
        """Only a layout that the user changed is kept, so that the ready one goes on fitting each model."""
        if self._arranged and self.saveState() != self._ready_state:
            wanted = [key for key, dock in self.docks.items() if not dock.isHidden() or key in self._left_off]
            self._preferences.put(self._setting("state"), self.saveState())
            self._preferences.put(self._setting("docks"), " ".join(self.docks))
            self._preferences.put(self._setting("wanted"), " ".join(wanted))

    def retire(self) -> None:
        """Floating docks are windows of their own, and do not go when the page does."""
        for dock in self.docks.values():
            dock.hide()

    def _setting(self, name: str) -> str:
        return f"layouts/{self.key}/{name}".rstrip("/")

    def _applicable(self) -> set[str]:
        scene = self._session.scene
        return {key for key in self._keys() if not entry_of(key).obstacle(scene)}

    def _keys(self) -> list[str]:
        return list(dict.fromkeys([*belonging(self.key), *self.docks]))

    def _dock(self, key: str) -> Dock:
        entry = entry_of(key)
        dock = self.docks[key] = Dock(key, entry.name, entry.build, self._session, self)
        dock.visibilityChanged.connect(self._tidy_soon)
        dock.topLevelChanged.connect(self._tidy_soon)
        return dock

    def _lay_out(self, plan: Arrangement) -> None:
        columns = [[[self._dock(key) for key in tabs] for tabs in column] for column in plan.columns]
        heads = [column[0][0] for column in columns]
        for head in heads:
            self.addDockWidget(_AREA, head, _ACROSS)
        for column in columns:
            for upper, lower in pairwise(column):
                self.splitDockWidget(upper[0], lower[0], _DOWN)
            for front, *others in column:
                for dock in others:
                    self.tabifyDockWidget(front, dock)
        self._show_docks()
        for column, heights in zip(columns, plan.heights, strict=True):
            fronts = [tabs[0] for tabs in column]
            for front in fronts:
                front.raise_()
            self.resizeDocks(fronts, [round(share * self.height()) for share in heights], _DOWN)
        if heads:
            self.resizeDocks(heads, [round(share * self.width()) for share in plan.widths], _ACROSS)
        self._mark_ready()

    def _show_docks(self) -> None:
        """Qt would lay the whole page out again for each."""
        if layout := self.layout():
            layout.setEnabled(False)
            for dock in self.docks.values():
                dock.show()
            layout.setEnabled(True)
            layout.activate()

    def _mark_ready(self) -> None:
        if layout := self.layout():
            layout.activate()
        self._ready_state = self.saveState()

    def _restore(self) -> bool:
        known = [key for key in self._preferences.text(self._setting("docks")).split() if is_known(key)]
        if not known:
            return False
        for key in known:
            self.addDockWidget(_AREA, self._dock(key))
        self.restoreState(self._preferences.state(self._setting("state")))
        wanted = self._preferences.text(self._setting("wanted")).split()
        self._applying = self._applicable()
        self._left_off = {key for key in known if key in wanted and key not in self._applying}
        for key in known:
            self.docks[key].setVisible(key in wanted and key in self._applying)
        for key in self._keys():
            if key in self._applying and key not in known:
                self._reveal(key)
        self._mark_ready()
        return True

    def _reveal(self, key: str) -> Dock:
        """Show a view where it was, or else as a tab behind the largest chart."""
        if key not in self.docks:
            shown = [dock for dock in self.docks.values() if not dock.isHidden() and not dock.isFloating()]
            front = [dock for dock in shown if dock.geometry().right() >= 0] or shown
            host = max(front, key=lambda dock: dock.width() * dock.height(), default=None)
            self.addDockWidget(_AREA, self._dock(key))
            if host:
                self.tabifyDockWidget(host, self.docks[key])
                self.docks[key].show()
                host.raise_()
        self.docks[key].show()
        return self.docks[key]

    def _tidy_soon(self) -> None:
        self._soon.start()

    def _tidy(self) -> None:
        if not self.isVisible() or not self._session.is_open:
            return
        self.arrange()
        self._follow_model()
        for dock in self.docks.values():
            dock.show_name_unless_tabbed()
        for tabs in self.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            tabs.setElideMode(Qt.TextElideMode.ElideNone)
            tabs.setUsesScrollButtons(True)

    def _follow_model(self) -> None:
        """Another model, or a change in the workspace, can make a view apply or stop applying."""
        before, self._applying = self._applying, self._applicable()
        for key in self._keys():
            dock = self.docks.get(key)
            if key in self._applying - before and (dock is None or key in self._left_off):
                self._left_off.discard(key)
                self._reveal(key)
            elif key in before - self._applying and dock and not dock.isHidden() and not dock.in_front:
                self._left_off.add(key)
                dock.hide()
