"""Runs a function in a child process, for work that a thread can neither survive nor stop.

A frozen program must call `multiprocessing.freeze_support()` before anything else.
"""

import contextlib
import importlib
import multiprocessing
import os
import pickle
import threading
import time
from collections.abc import Callable
from multiprocessing import connection, resource_tracker, spawn
from typing import Any

from .errors import Cancelled
from .language import current_language, set_language

POLL_SECONDS = 0.1
_CHILD_NAME = "whyfor-isolated"


class Crashed(Exception):
    """The child ended without an answer, or ran out of time."""


class Child:
    """A fresh process, for one call. It starts at once and imports `modules`, while the call is prepared."""

    def __init__(self, *modules: str) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            given = (theirs, current_language(), modules)
            process = context.Process(target=_serve, args=given, name=_CHILD_NAME)
            # Not `start`, which refuses in a pool's worker and makes our exit wait for the child.
            self._process = process._Popen(process)

    def __enter__(self) -> Child:
        return self

    def __exit__(self, *_error: object) -> None:
        self._process.kill()
        self._process.wait()
        self._process.close()
        self._pipe.close()

    def run[T](
        self,
        function: Callable[..., T],
        *args: object,
        on_progress: Callable[..., None] | None = None,
        should_stop: Callable[[], bool] | None = None,
        timeout: float | None = None,
    ) -> T:
        """Return `function(*args)`, computed in the child, which imports only what the call needs.

        The function must be importable, so not defined in the main script. With `on_progress` it is given a
        keyword `progress`, whose arguments arrive at `on_progress` on the calling thread. Its exception is
        raised here. Once `should_stop()` is true, `Cancelled` is raised.
        """
        job = pickle.dumps((function, args, on_progress is not None))
        deadline = None if timeout is None else time.monotonic() + timeout
        with contextlib.suppress(OSError):  # A child that is already dead is noticed below.
            self._pipe.send_bytes(job)
        while True:
            if should_stop is not None and should_stop():
                raise Cancelled
            if deadline is not None and time.monotonic() > deadline:
                raise Crashed(f"no answer in {timeout} seconds")
            if not connection.wait([self._pipe, self._process.sentinel], POLL_SECONDS):
                continue
            kind, value = _receive(self._pipe, self._process)
            if kind == "result":
                return value
            if kind == "error":
                raise value
            if on_progress is not None:
                on_progress(*value)


def expect_children() -> None:
    """The first child comes with a helper process, which would take a core from it or from us."""
    if os.name == "posix":
        resource_tracker.ensure_running()


def run_isolated[T](function: Callable[..., T], *args: object, **watching: Any) -> T:
    """`Child.run`, in a child that is killed afterwards."""
    with Child() as child:
        return child.run(function, *args, **watching)


def _receive(pipe: Any, child: Any) -> tuple[str, Any]:
    with contextlib.suppress(EOFError, OSError):
        if pipe.poll():
            return pipe.recv()
    raise Crashed(f"the process ended with status {child.wait(1)}")


def _serve(pipe: Any, language: str, modules: tuple[str, ...]) -> None:
    # Native libraries print as they work and as they die; the parent's streams carry its own output.
    silence = os.open(os.devnull, os.O_WRONLY)
    os.dup2(silence, 1)
    os.dup2(silence, 2)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    set_language(language)
    sending = threading.Lock()

    def send(kind: str, value: object) -> None:
        with sending:
            pipe.send((kind, value))

    try:
        for module in modules:
            importlib.import_module(module)
        function, args, reports = pickle.loads(pipe.recv_bytes())
        extra = {"progress": lambda *message: send("progress", message)} if reports else {}
        send("result", function(*args, **extra))
    except Exception as error:
        send("error", _portable(error))


def _portable(error: Exception) -> Exception:
    import traceback  # late, since it is a quarter of a child's start

    trace = "".join(traceback.format_exception(error))
    try:
        copy = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(f"{type(error).__name__}: {error}")
    copy.add_note(trace)
    return copy


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _preparation(
    name: str, usual: Callable[[str], dict[str, Any]] = spawn.get_preparation_data
) -> dict[str, Any]:
    """A spawned child runs the parent's main script again. Ours must not: the script may have no guard."""
    data = usual(name)
    if name == _CHILD_NAME:
        for key in ("init_main_from_name", "init_main_from_path", "start_method"):
            data.pop(key, None)
    return data


spawn.get_preparation_data = _preparation
