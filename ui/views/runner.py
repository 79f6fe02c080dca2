"""Keeps one view's chart in step with the session, and never hands on a chart for an old selection."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from explain_core.story.charts import Chart
from explain_core.story.scene import Scene
from explain_core.story.view import View

from ..workers.failures import message_for
from ..workers.job import Job, Priority
from ..workers.pool import Pool

_PAUSE_MS = 300  # a drag that rests this long no longer waits for the chart of a value that it has passed


@dataclass(frozen=True)
class _Question:
    """All that a chart depends on."""

    settled: tuple[Any, ...]
    dragged: tuple[Any, ...]  # what-if edits and sliders, which change many times a second


def _question(view: View, scene: Scene) -> _Question:
    selection, settings = scene.selection, view.settings(scene)
    sliders = {option.key for option in view.options if option.kind == "slider"}
    followed = {part: getattr(selection, part) for part in view.follows}
    edits = followed.pop("edits", ())
    return _Question(
        settled=(
            replace(scene.workspace, report=(), options={}),
            (selection.model, selection.sample, followed),
            {key: value for key, value in settings.items() if key not in sliders},
        ),
        dragged=(edits, {key: settings[key] for key in sliders}),
    )


class ChartRunner(QObject):
    started = Signal(bool)  # whether the last chart may stay up meanwhile
    progressed = Signal(int, int)
    previewed = Signal(object)
    drawn = Signal(object, object)  # the chart, and the scene that it shows
    failed = Signal(str)
    blocked = Signal(str)  # the view does not apply, and why

    def __init__(self, view: View, pool: Pool, parent: QObject) -> None:
        super().__init__(parent)
        self._view, self._pool = view, pool
        self._asked: _Question | None = None
        self._job: Job | None = None
        self._waiting: Scene | None = None  # the latest step of a drag, while an earlier one is computed
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._catch_up)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def follow(self, scene: Scene) -> None:
        question, earlier = _question(self._view, scene), self._asked
        if question == earlier:
            return
        self._asked = question
        dragging = earlier is not None and question.settled == earlier.settled
        if dragging and self.busy:
            self._waiting = scene
            self._pause.start()
        else:
            self._start(scene, dragging)

    def drop_if_outdated(self, scene: Scene) -> None:
        if self._job and self._asked and _question(self._view, scene).settled != self._asked.settled:
            self.forget()

    def cancel(self) -> None:
        """Stop, and stay stopped until the question changes or is forgotten."""
        if self._job:
            self._job.cancel()
        self._job = self._waiting = None
        self._pause.stop()

    def forget(self) -> None:
        self.cancel()
        self._asked = None

    def _start(self, scene: Scene, dragging: bool) -> None:
        self.cancel()
        view = self._view
        if reason := view.obstacle(scene):
            self.blocked.emit(reason)
            return
        self._job = self._pool.submit(
            partial(view.draw, scene),
            on_done=partial(self._done, scene),
            on_error=self._fail,
            on_progress=self.progressed.emit,
            on_preview=self.previewed.emit if view.previews and not dragging else None,
            prepare_preview=partial(_describe_preview, view, scene),
            priority=Priority.INSTANT if view.about_case else Priority.VISIBLE,
        )
        self.started.emit(dragging)

    def _done(self, scene: Scene, chart: Chart) -> None:
        self._job = None
        self.drawn.emit(chart, scene)
        self._catch_up()

    def _fail(self, error: BaseException) -> None:
        self._job = None
        if self._waiting:
            self._catch_up()
        else:
            self.failed.emit(message_for(error))

    def _catch_up(self) -> None:
        if self._waiting:
            self._start(self._waiting, dragging=True)


def _describe_preview(view: View, scene: Scene, result: object) -> Chart | None:
    # On the way to its own result, a view may compute others.
    return (
        view.describe(view.staged(scene), result)
        if view.previews and isinstance(result, view.previews)
        else None
    )
