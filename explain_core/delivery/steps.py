"""One progress bar for a row of jobs that each have blocks of their own."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..blocks import check_cancelled, current_monitor, monitored

_WHOLE = 100


def in_steps[Item, Part](work: Callable[[Item], Part], items: Sequence[Item]) -> list[Part]:
    """One after another, on this thread: the items share results, and each may use every core."""
    outer, parts, reached = current_monitor(), list[Part](), 0

    def advance(done: int, total: int, preview: object = None) -> None:
        nonlocal reached
        now = int(_WHOLE * (len(parts) + done / total) / len(items))
        if outer.on_progress and now > reached:
            reached = now
            outer.on_progress(now, _WHOLE, None)

    with monitored(replace(outer, on_progress=advance)):
        for item in items:
            check_cancelled()
            parts.append(work(item))
            advance(0, 1)
    return parts
