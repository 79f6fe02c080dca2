"""What is open and what is selected.

Every part of the window reads it here and hears of changes from here.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from explain_core.workspace import Selection, Workspace

from .workers.pool import Pool

if TYPE_CHECKING:
    from explain_core.story.scene import Scene
    from explain_core.study import Study


class Session(QObject):
    opened = Signal()  # another workspace took the place of the last one, or it was closed
    workspace_changed = Signal()  # its names, options, report or models
    changed = Signal()  # anything, the selection too; always comes last
    picked = Signal(str)  # a click in a chart set this part of the selection, which should now be shown
    lead_ended = Signal()
    report_requested = Signal(object)  # a ReportItem, from a chart's "Add to report"

    def __init__(self, parent: QObject | None = None, pool: Pool | None = None) -> None:
        super().__init__(parent)
        self.pool = pool or Pool(self)
        self.selection = Selection()
        self.lead: str | None = None  # while a view is named here, the others wait
        self._workspace: Workspace | None = None

    @property
    def is_open(self) -> bool:
        return self._workspace is not None

    @property
    def workspace(self) -> Workspace:
        assert self._workspace is not None
        return self._workspace

    @property
    def study(self) -> Study:
        return self.workspace.studies[self.selection.model]

    @property
    def scene(self) -> Scene:
        from explain_core.story.scene import Scene

        return Scene(self.workspace, self.selection)

    def open(self, workspace: Workspace | None, selection: Selection | None = None) -> None:
        if self.is_open:
            self.pool.collector.note_garbage()
        self._workspace, self.selection = workspace, selection or Selection()
        self.opened.emit()
        self.changed.emit()

    def update(self, **changes: Any) -> None:
        """Change fields of the workspace."""
        self._workspace = replace(self.workspace, **changes)
        if self.selection.model >= len(self.workspace.studies):
            self.selection = self._fitted(replace(self.selection, model=0))
        self.workspace_changed.emit()
        self.changed.emit()

    def select(self, **changes: Any) -> None:
        """Change fields of the selection. What-if edits belong to their case, and go when it does."""
        if changes.get("row", self.selection.row) != self.selection.row:
            changes.setdefault("edits", ())
        selection = self._fitted(replace(self.selection, **changes))
        if selection != self.selection:
            self.selection = selection
            self.changed.emit()

    def set_option(self, view: str, key: str, value: Any) -> None:
        options = self.workspace.options
        self.update(options={**options, view: {**options.get(view, {}), key: value}})

    def end_lead(self) -> None:
        self.lead = None
        self.lead_ended.emit()

    def show_case(self, row: int) -> None:
        self.select(row=int(row))
        self.picked.emit("row")

    def show_column(self, column: str) -> None:
        if column in self.study.columns:
            self.select(column=column)
            self.picked.emit("column")

    def show_edits(self, edits: tuple[tuple[str, Any], ...]) -> None:
        self.select(edits=tuple(map(tuple, edits)))
        self.picked.emit("edits")

    def _fitted(self, selection: Selection) -> Selection:
        """Models on one table may differ in their labels."""
        if selection.label not in self.workspace.studies[selection.model].card.outputs:
            return replace(selection, label=None)
        return selection
