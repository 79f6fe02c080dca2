"""Loads the heavy libraries behind the window, in an order that gets the first chart up soonest."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import batched

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer, Signal

from .interpreter import favour_imports
from .theme import load_icons
from .workers.collector import collection_paused
from .workers.job import Priority
from .workers.pool import Pool

_TICK_MS, _IDLE_TICKS = 60, 3
_CLASSES_PER_STEP = 80


class Startup(QObject):
    """Jobs wait for these imports, because two threads that first import one package can get half of it.

    An import holds the GIL, so what nothing is waiting for yet is left until the window has been idle.
    """

    failed = Signal(object)

    def __init__(self, pool: Pool, parent: QObject) -> None:
        super().__init__(parent)
        favour_imports()
        self._pool = pool
        self._waiting: dict[bool, list[Callable[[], object]]] = {False: [], True: []}  # by "needs models"
        self._models_asked, self._idle_ticks = False, 0
        self._ticks = QTimer(self, interval=_TICK_MS)
        self._ticks.timeout.connect(self._use_idle_time)
        pool.submit(_import_views, self._views_imported, self.failed.emit)

    def when_ready(self, then: Callable[[], object], *, for_models: bool = True) -> None:
        """Call `then` once charts can be drawn and, with `for_models`, once a model can be loaded too."""
        if for_models not in self._waiting:
            then()
            return
        self._waiting[for_models].append(then)
        if for_models and False not in self._waiting:
            self._ask_for_models()

    def _views_imported(self, _nothing: None) -> None:
        import_library = partial(
            self._pool.submit, _import_pyqtgraph, self._library_imported, self.failed.emit
        )
        self._take_in_turns(_build_qt_classes(), import_library)

    def _library_imported(self, _nothing: None) -> None:
        self._take_in_turns(_import_workbench(), self._workbench_imported)

    def _take_in_turns(self, steps: Iterator[object], then: Callable[[], object]) -> None:
        """On the GUI thread. The window answers between the steps."""
        for _step in steps:
            QTimer.singleShot(0, self, partial(self._take_in_turns, steps, then))
            return
        then()

    def _workbench_imported(self) -> None:
        self._release(False)
        self._ticks.start()
        if self._waiting[True]:
            self._ask_for_models()

    def _ask_for_models(self) -> None:
        if not self._models_asked:
            self._models_asked = True
            self._pool.submit(_import_models, self._models_imported, self.failed.emit)

    def _models_imported(self, _nothing: None) -> None:
        self._release(True)

    def _use_idle_time(self) -> None:
        # One job often starts the next a moment later, so a single idle tick proves nothing.
        self._idle_ticks = 0 if self._pool.busy else self._idle_ticks + 1
        if self._idle_ticks < _IDLE_TICKS:
            return
        if True in self._waiting:
            self._ask_for_models()
        else:
            self._ticks.stop()
            self._pool.submit(_warm_up, priority=Priority.BACKGROUND)

    def _release(self, for_models: bool) -> None:
        for then in self._waiting.pop(for_models):
            then()


def _import_views() -> None:
    import explain_core.story.views  # noqa: F401


def _build_qt_classes() -> Iterator[object]:
    """PySide builds a class when it is first named, which is left to this thread. pyqtgraph names all."""
    for module in (QtCore, QtGui, QtWidgets):
        for names in batched(dir(module), _CLASSES_PER_STEP, strict=False):
            yield [getattr(module, name) for name in names]


def _import_pyqtgraph() -> None:
    """It makes colours and paths as it loads, but no QObject, so a worker may do this."""
    with collection_paused():
        import pyqtgraph  # noqa: F401


def _import_workbench() -> Iterator[object]:
    import qtawesome

    yield qtawesome
    from . import charts

    yield charts
    from . import workbench

    yield workbench
    load_icons()


def _import_models() -> None:
    import sklearn  # noqa: F401

    import explain_core.loading.attempt  # noqa: F401


def _warm_up() -> None:
    from explain_core.kernels.warm import warm_up

    warm_up()
