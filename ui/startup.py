"""Loads the heavy libraries behind the window, in an order that gets the first chart up soonest."""

from collections.abc import Callable, Iterator
from enum import Flag, auto
from functools import partial
from itertools import batched

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer, Signal

from explain_core.blas import blas_libraries

from .interpreter import favour_imports, put_off_numpy_tools
from .workers.collector import collection_paused
from .workers.job import Priority
from .workers.pool import Pool

_TICK_MS, _IDLE_TICKS = 60, 3
_CLASSES_PER_STEP = 40

# What a stage yields is run on a worker. With None it only lets the window answer.
type _Steps = Iterator[Callable[[], None] | None]


class Need(Flag):
    TABLES = auto()
    MODELS = auto()  # to read a model's file
    PAGES = auto()  # to show the workbench, and the score in it
    CURVES = auto()  # to draw any other chart
    CHARTS = PAGES | CURVES
    ALL = MODELS | CHARTS


class Startup(QObject):
    """Jobs wait for these imports, because two threads that first import one package can get half of it.

    An import holds the GIL, so what nothing is waiting for yet is left until the window has been idle.
    """

    failed = Signal(object)

    def __init__(self, pool: Pool, parent: QObject) -> None:
        super().__init__(parent)
        favour_imports()
        self._pool = pool
        self._asked, self._met = Need.TABLES, Need(0)
        self._waiting: list[tuple[Need, Callable[[], object]]] = []
        self.busy, self._idle_ticks = False, 0
        self._ticks = QTimer(self, interval=_TICK_MS)
        self._ticks.timeout.connect(self._use_idle_time)
        self._ticks.start()
        self._go_on()

    def is_ready(self, needs: Need) -> bool:
        return needs in self._met

    def when_ready(self, then: Callable[[], object], needs: Need = Need.ALL) -> None:
        if self.is_ready(needs):
            then()
            return
        self._waiting.append((needs, then))
        self.ask(needs)

    def ask(self, needs: Need) -> None:
        self._asked |= needs
        self._go_on()

    def _go_on(self) -> None:
        if not self.busy and (need := next(iter(self._asked & ~self._met), None)):
            self.busy = True
            self._step(need, _STAGES[need]())

    def _step(self, need: Need, steps: _Steps, _result: None = None) -> None:
        for work in steps:
            go_on = partial(self._step, need, steps)
            if work:
                self._pool.submit(work, go_on, self.failed.emit)
            else:
                QTimer.singleShot(0, self, go_on)
            return
        self._met |= need
        self.busy = False
        waiting, self._waiting = self._waiting, []
        for needs, then in waiting:
            self.when_ready(then, needs)
        self._go_on()

    def _use_idle_time(self) -> None:
        # One job often starts the next a moment later, so a single idle tick proves nothing.
        self._idle_ticks = 0 if self._pool.busy or self.busy else self._idle_ticks + 1
        if self._idle_ticks < _IDLE_TICKS:
            return
        if not self.is_ready(Need.ALL):
            self.ask(Need.MODELS if self.is_ready(Need.CHARTS) else Need.CHARTS)
        else:
            self._ticks.stop()
            self._pool.submit(_warm_up, priority=Priority.BACKGROUND)


def _tables() -> _Steps:
    def import_study() -> None:
        import explain_core.study  # noqa: F401

    yield import_study


def _models() -> _Steps:
    def import_loading() -> None:
        from explain_core.isolation import expect_children

        expect_children()
        put_off_numpy_tools()
        import sklearn  # noqa: F401

        import explain_core.loading.attempt
        import explain_core.story.trust  # noqa: F401

        blas_libraries()

    yield import_loading


def _pages() -> _Steps:
    """Whyfor's own modules only. So the score may be worked out meanwhile."""

    def import_views() -> None:
        from explain_core.story.views import views_on

        for page in ("good", "matters"):
            views_on(page)

    yield import_views
    from . import charts  # noqa: F401

    yield None
    from . import workbench  # noqa: F401

    yield None


def _curves() -> _Steps:
    def import_the_rest() -> None:
        from explain_core.story.views import VIEWS

        list(VIEWS)
        # It makes colours and paths as it loads, but no QObject, so a worker may do this.
        with collection_paused():
            import pyqtgraph  # noqa: F401

    # PySide builds a class when it is first named, which is left to the GUI thread. pyqtgraph names all.
    for module in (QtCore, QtGui, QtWidgets):
        for names in batched(dir(module), _CLASSES_PER_STEP, strict=False):
            yield None
            for name in names:
                getattr(module, name)
    yield import_the_rest


_STAGES = {Need.TABLES: _tables, Need.MODELS: _models, Need.PAGES: _pages, Need.CURVES: _curves}


def _warm_up() -> None:
    from explain_core.kernels.warm import warm_up

    warm_up()
