"""Drives the real window as a user would."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QTabBar

from explain_core.workspace import Workspace
from ui.panels.what_if import WhatIfPanel

PATIENCE = 90_000  # a first run compiles kernels, on cores that other tests share


class Driver:
    def __init__(self, window, qtbot):
        self.window, self.qtbot, self.session = window, qtbot, window.session

    @property
    def bench(self):
        return self.window.workbench

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        """Wait until nothing is being computed, and nothing more is about to be."""
        quiet = 0
        while quiet < 4:
            quiet = 0 if self.session.pool.busy or self.window.startup.busy else quiet + 1
            self.until(lambda: not self.session.pool.busy)
            self.qtbot.wait(2)
            self.until(self._editors_are_built)

    def _editors_are_built(self):
        return not any(each.is_filling for each in self.window.findChildren(WhatIfPanel) if each.isVisible())

    def open(self, *studies, page=None, **workspace):
        self.window.opener.open_workspace(Workspace(studies, **workspace))
        if page:
            self.go(page)

    def go(self, page):
        tabs = self.bench.tabs
        self.click(tabs, tabs.tabRect(list(self.bench.pages).index(page)).center())

    def panel(self, key):
        self.until(
            lambda: (dock := self.bench.page.docks.get(key)) and dock.content and dock.content.isVisible()
        )
        return self.bench.page.docks[key].content

    def chart(self, key):
        self.until(lambda: self.panel(key).chart)
        return self.panel(key).chart

    def in_front(self):
        self.settle()
        return {key for key, dock in self.bench.page.docks.items() if dock.in_front}

    def click(self, widget, place=None):
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place or widget.rect().center())

    def click_tab(self, name):
        for tabs in self.bench.page.findChildren(QTabBar):
            for place in range(tabs.count()):
                if tabs.isVisible() and tabs.tabText(place) == name:
                    return self.click(tabs, tabs.tabRect(place).center())
        raise AssertionError(f"no tab is named {name}")

    def type(self, entry, text):
        entry.setFocus()
        entry.selectAll()
        self.qtbot.keyClick(entry, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(entry, text)
        self.qtbot.keyClick(entry, Qt.Key.Key_Return)

    def choose(self, chooser, text):
        place = chooser.findText(text)
        assert place >= 0, [chooser.itemText(each) for each in range(chooser.count())]
        while chooser.currentIndex() != place:
            self.qtbot.keyClick(chooser, Qt.Key.Key_Down if chooser.currentIndex() < place else Qt.Key.Key_Up)

    def menu(self, *path):
        holder = self.window.menuBar()
        for text in path:
            action: QAction = next(
                each for each in holder.actions() if each.text().replace("&", "").startswith(text)
            )
            assert action.isEnabled()
            if submenu := QMenu.menuInAction(action):
                submenu.aboutToShow.emit()
                holder = submenu
        action.trigger()

    def dialog(self, kind):
        self.until(lambda: any(each.isVisible() for each in self.window.findChildren(kind)))
        return next(each for each in self.window.findChildren(kind) if each.isVisible())

    def choose_file(self, path):
        asking = self.dialog(QFileDialog)
        asking.hide()  # a dialog in sight takes a name only from the keyboard
        asking.setOption(QFileDialog.Option.DontConfirmOverwrite)
        asking.selectFile(str(path))
        asking.accept()

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.window, QDragEnterEvent(QPointF(9, 99).toPoint(), *rest))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(9, 99), *rest))
