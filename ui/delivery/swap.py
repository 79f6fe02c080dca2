"""Swapping a retrained model or a new table into the open workspace."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from explain_core.delivery.why.swapping import Swapped, with_model, with_table
from explain_core.language import _
from explain_core.workspace import Selection

from ..controls.dialogs import ask_for_files, tell
from .prompts import Task

if TYPE_CHECKING:
    from ..main_window import MainWindow


def ask_for_model(window: MainWindow) -> None:
    swap = partial(with_model, window.session.workspace, window.session.selection.model)
    _ask(window, _("Swap in a retrained model"), swap)


def ask_for_table(window: MainWindow) -> None:
    _ask(window, _("Swap in a new table"), partial(with_table, window.session.workspace))


def show_swapped(window: MainWindow, swapped: Swapped) -> None:
    """It is still the same piece of work, with the same file."""
    page = window.workbench.page.key if window.workbench else ""
    model = min(window.session.selection.model, len(swapped.workspace.studies) - 1)
    window.session.open(swapped.workspace, Selection(model=model))
    window.turn_to(page)
    if swapped.notes:
        tell(window, "Whyfor", "\n\n".join(swapped.notes))


def _ask(window: MainWindow, title: str, swap: Callable[[Path], Swapped]) -> None:
    def chosen(files: list[Path]) -> None:
        task = Task(window, window.session.pool, _("Opening the files…"), _("Could not open it"))
        task.run(partial(swap, files[0]), partial(show_swapped, window))

    dialog = ask_for_files(window, window.preferences, title, chosen)
    dialog.setFileMode(dialog.FileMode.ExistingFile)
