"""The screen for an open workspace: the questions, the selection bar and the pages."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QTabBar, QVBoxLayout

from explain_core.language import _
from explain_core.story.pages import PAGES
from explain_core.story.scene import Scene

from .controls.properties import configured
from .follower import Follower
from .models import Models
from .panels.cases import CasePanel
from .panels.names import NamesDialog
from .panels.selection_bar import SelectionBar
from .panels.summary import Summary
from .preferences import Preferences
from .report.desk import ReportDesk
from .session import Session
from .views.chart_panel import ChartPanel
from .views.page import Page
from .workers.job import Priority
from .workers.latest import Latest

_PAGE_ABOUT = {"row": "case", "column": "acts", "edits": "what_if"}


class Workbench(Follower):
    def __init__(self, session: Session, preferences: Preferences, page: str) -> None:
        super().__init__(session)
        self.pages = {key: Page(key, session, preferences) for key in PAGES}
        self.tabs = configured(
            QTabBar(), objectName="questions", accessibleName=_("Questions"), expanding=False
        )
        self.summary = Summary(session)
        self.selection_bar = SelectionBar(session)
        self.models = Models(session, preferences, self)
        self.report = ReportDesk(session, preferences, self)
        self._stepping = Latest(session.pool)
        self._stack = QStackedWidget()
        for key, question in PAGES.items():
            self.tabs.addTab(_(question))
            self._stack.addWidget(self.pages[key])
        self.tabs.setUsesScrollButtons(False)
        top = self.top = QHBoxLayout()
        top.addWidget(self.tabs)
        top.addSpacing(20)
        top.addWidget(self.summary, 1)
        top.addWidget(self.report.button)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 0, 6, 6)
        column.setSpacing(5)
        column.addLayout(top)
        column.addWidget(self.selection_bar)
        column.addWidget(self._stack, 1)
        self.tabs.currentChanged.connect(self._stack.setCurrentIndex)
        self.models.added.connect(self._compare)
        session.picked.connect(self._show_picked)
        self.refresh()
        self.show_page(page)

    @property
    def page(self) -> Page:
        return list(self.pages.values())[self.tabs.currentIndex()]

    def offers(self, page: str) -> bool:
        return page != "compare" or len(self.session.workspace.studies) > 1

    def show_page(self, page: str) -> None:
        self.refresh()
        if self.offers(page):
            self.tabs.setCurrentIndex(list(self.pages).index(page))

    def refresh(self) -> None:
        for place, page in enumerate(self.pages):
            self.tabs.setTabVisible(place, self.offers(page))
        # Widened now, or choosing a tab that has just appeared would scroll the first one out of sight.
        self.tabs.setFixedWidth(self.tabs.sizeHint().width())

    def edit_names(self) -> None:
        NamesDialog(self.session, self).open()

    def find_case(self) -> None:
        if "case_table" not in self.page.docks:
            self.show_page("case")
        cases = self.page.open_view("case_table").built()
        assert isinstance(cases, CasePanel)
        cases.search.setFocus()
        cases.search.selectAll()

    def step_case(self, step: int) -> None:
        """Select the next or the previous row that passes the filter."""
        scene = self.session.scene
        self._stepping.submit(
            partial(_neighbour, scene, step), self.session.show_case, priority=Priority.INSTANT
        )

    def toggle_help(self) -> None:
        panels = [dock.content for dock in self.page.docks.values() if dock.in_front]
        actions = [panel.help_action for panel in panels if isinstance(panel, ChartPanel)]
        show = not all(action.isChecked() for action in actions)
        for action in actions:
            action.setChecked(show)

    def rest(self) -> None:
        self._stepping.cancel()
        self.models.stop()

    def reset_layouts(self) -> None:
        for page in self.pages.values():
            page.reset()

    def retire(self) -> None:
        """Keep the layouts and stop all work."""
        for page in self.pages.values():
            page.save()
            page.retire()
        self.report.retire()
        self.hide()

    def _compare(self) -> None:
        self.show_page("compare")

    def _show_picked(self, part: str) -> None:
        if self.isVisible() and not self.page.shows(part):
            self.show_page(_PAGE_ABOUT[part])


def _neighbour(scene: Scene, step: int) -> int:
    rows = scene.study.positions(scene.everyone)
    beyond = np.searchsorted(rows, scene.selection.row, "right" if step > 0 else "left")
    return int(rows[(beyond - (step < 0)) % len(rows)])
