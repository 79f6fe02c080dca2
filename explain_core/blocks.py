"""Long work is a sequence of blocks.

Threads, progress, partial results and cancelling are written here, once.
"""

import contextvars
import functools
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace

from .blas import serial_blas
from .errors import Cancelled


@dataclass(frozen=True)
class Monitor:
    """How a caller watches and stops the work that it starts.

    `on_progress(done, total, preview)` is called on the caller's thread after each block. Where the blocks
    done so far already make a useful result, `preview()` builds it. `give_way()` is called on any
    thread wherever the work could stop, and may hold it there a moment.
    """

    on_progress: Callable[[int, int, Callable[[], object] | None], None] | None = None
    stop: threading.Event = field(default_factory=threading.Event)
    threads: int | None = None
    give_way: Callable[[], None] | None = None


_monitor: contextvars.ContextVar[Monitor | None] = contextvars.ContextVar("monitor", default=None)


@contextmanager
def monitored(monitor: Monitor) -> Iterator[None]:
    """Apply `monitor` to all the work started inside the block."""
    token = _monitor.set(monitor)
    try:
        yield
    finally:
        _monitor.reset(token)


def current_monitor() -> Monitor:
    return _monitor.get() or Monitor()


def check_cancelled() -> None:
    if (monitor := _monitor.get()) is None:
        return
    if monitor.stop.is_set():
        raise Cancelled
    if monitor.give_way:
        monitor.give_way()


def stoppable[Item](items: Iterable[Item]) -> Iterator[Item]:
    """For a loop in Python over what may be thousands of columns."""
    for item in items:
        check_cancelled()
        yield item


def spans(count: int, size: int) -> list[slice]:
    """Cut `count` items into even slices of at most `size`.

    The cuts never depend on the number of threads.
    """
    pieces = -(-count // max(size, 1))
    pieces += pieces % 2 * (1 < pieces < count)  # an odd one out would leave a core idle
    return [slice(count * piece // pieces, count * (piece + 1) // pieces) for piece in range(pieces)]


def run_blocks[Block, Part, Result](
    work: Callable[[Block], Part],
    blocks: Sequence[Block],
    merge: Callable[[list[Part]], Result],
    *,
    previews: bool = False,
) -> Result:
    """Run `work` on every block and merge the parts. With `previews`, `merge` accepts any leading parts."""
    parts: list[Part] = []
    with serial_blas() if len(blocks) > 1 else nullcontext():
        for part in stream_blocks(work, blocks, (lambda: merge(list(parts))) if previews else None):
            parts.append(part)
    return merge(parts)


def side_by_side[Block, Part](work: Callable[[Block], Part], blocks: Sequence[Block]) -> list[Part]:
    """For a short step on the way to the long work: it has the threads, and reports no progress."""
    if len(blocks) == 1:
        return [work(blocks[0])]
    with serial_blas():
        return list(_parts(work, blocks))


def stream_blocks[Block, Part](
    work: Callable[[Block], Part], blocks: Sequence[Block], preview: Callable[[], object] | None = None
) -> Iterator[Part]:
    """Yield each block's part, in order, computing a few ahead on other threads."""
    if len(blocks) == 1:
        # A lone block keeps the threads and the progress for the blocks that it starts itself.
        check_cancelled()
        yield work(blocks[0])
        return
    on_progress = current_monitor().on_progress
    for done, part in enumerate(_parts(work, blocks), 1):
        yield part
        if on_progress:
            on_progress(done, len(blocks), preview if done < len(blocks) else None)


def _parts[Block, Part](work: Callable[[Block], Part], blocks: Sequence[Block]) -> Iterator[Part]:
    monitor = current_monitor()
    threads = monitor.threads or _cores()
    # Work that a block starts stays on that block's thread, so the pool cannot wait on itself.
    inner = replace(monitor, on_progress=None, threads=1)

    def run(block: Block) -> Part:
        with monitored(inner):
            check_cancelled()
            return work(block)

    if threads == 1:
        yield from map(run, blocks)
        return
    running: deque[Future[Part]] = deque()
    try:
        for block in blocks:
            running.append(_pool().submit(contextvars.copy_context().run, run, block))
            if len(running) > threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        wait([future for future in running if not future.cancel()])


@functools.cache
def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@functools.cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_cores(), thread_name_prefix="whyfor-block")


if hasattr(os, "register_at_fork"):
    # A forked child inherits the pool but none of its threads.
    os.register_at_fork(after_in_child=_pool.cache_clear)
