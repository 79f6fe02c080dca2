"""Everything that can stand in a dock: the window's own panels and every registered view."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from explain_core.language import N_, _
from explain_core.story.scene import Scene
from explain_core.story.view import View
from explain_core.story.views import VIEWS

from ..panels.cases import CasePanel
from ..panels.what_if import WhatIfPanel
from ..session import Session
from .chart_panel import ChartPanel
from .dock import Header


@dataclass(frozen=True)
class Entry:
    page: str
    template: str  # its name, for the catalogue
    build: Callable[[Session, Header], QWidget]
    obstacle: Callable[[Scene], str | None] = lambda scene: None
    about: frozenset[str] = frozenset()  # which of "row", "column" and "edits" it explains

    @property
    def name(self) -> str:
        return _(self.template)


PANELS = {
    "case_table": Entry("case", N_("Cases"), CasePanel),
    "what_if_editor": Entry("what_if", N_("Change the values"), WhatIfPanel),
}


def entries() -> dict[str, Entry]:
    return PANELS | {key: _entry(view) for key, view in VIEWS.items()}


def _entry(view: View) -> Entry:
    about = view.follows & (
        {"column"} if view.page == "acts" else {"row", "edits"} if view.about_case else set()
    )
    return Entry(view.page, view.name, partial(ChartPanel, view), view.obstacle, about)
