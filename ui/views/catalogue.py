"""Everything that can stand in a dock: the window's own panels and every registered view."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from explain_core.language import N_, _
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS, views_on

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
    return {key: entry_of(key) for key in (*PANELS, *VIEWS)}


def keys_on(page: str) -> list[str]:
    """Unlike `entries`, this and the two below load no later page than they need."""
    return [*(key for key, panel in PANELS.items() if panel.page == page), *views_on(page)]


def is_known(key: str) -> bool:
    return key in PANELS or key in VIEWS


def entry_of(key: str) -> Entry:
    if key in PANELS:
        return PANELS[key]
    view = VIEWS[key]
    about = view.follows & (
        {"column"} if view.page == "acts" else {"row", "edits"} if view.about_case else set()
    )
    return Entry(view.page, view.name, partial(ChartPanel, view), view.obstacle, about)
