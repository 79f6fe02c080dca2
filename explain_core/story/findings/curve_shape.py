"""What a curve over a number does where the rows are."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...arrays import Floats

SPARSE = 0.02  # a tail or a level with no more than this share of the rows makes no finding
_FLAT = 0.05  # of the predictions' standard deviation
# Shares of the curve's range:
_STEADY, _UNEVEN = 0.12, 0.35  # the largest move against the trend
_STEEP, _JUMP = 0.6, 0.8
_NARROW = 0.25  # of the width, for "steep"

type Kind = Literal["flat", "jump", "steep", "steady", "uneven", "turn", "wavy"]


@dataclass(frozen=True)
class CurveShape:
    kind: Kind
    start: int  # the points that the finding is about; of a turn, both are the turning point
    end: int
    change: float  # from `start` to `end`; of a turn, positive for a peak; of "flat" and "wavy", the range

    @property
    def trend(self) -> int:
        """1 where the curve rises overall, -1 where it falls, else 0."""
        return 0 if self.kind in ("flat", "turn", "wavy") else int(np.sign(self.change))


def flat_limit(spread: float, y: Floats) -> float:
    """The largest change that counts as none, for predictions with this standard deviation."""
    return max(_FLAT * spread, 1e-6 * float(np.nanmax(np.abs(y), initial=0)))


def dense_span(counts: Floats) -> slice:
    """The points left when the sparse tails are cut off."""
    below, least = np.cumsum(counts), SPARSE * counts.sum()
    inside = np.flatnonzero((below > least) & (counts.sum() - below + counts > least))
    return slice(inside[0], inside[-1] + 1) if len(inside) else slice(0, len(counts))


def read_curve(x: Floats, y: Floats, counts: Floats, flat: float) -> CurveShape:
    """`x` ascends, and `counts` has the rows at each point."""
    span = dense_span(counts)
    first, last = span.start, span.stop - 1
    x, y = x[span], y[span]
    size = float(np.ptp(y))
    if size <= flat:
        return CurveShape("flat", first, last, size)
    sign = 1 if y[-1] >= y[0] else -1
    setback = _setback(sign * y) / size
    if setback <= _UNEVEN:
        start, end = _steepest(x, sign * y, _STEEP * size)
        if x[end] - x[start] <= _NARROW * (x[-1] - x[0]):
            change = float(y[end] - y[start])
            jump = end == start + 1 and abs(change) >= _JUMP * size
            return CurveShape("jump" if jump else "steep", first + start, first + end, change)
        return CurveShape("steady" if setback <= _STEADY else "uneven", first, last, float(y[-1] - y[0]))
    for sign in (1, -1):
        top = _middle_of_top(sign * y)
        sides = (sign * y)[: top + 1], (sign * y)[top:][::-1]
        if all(
            side[-1] - side[0] >= 0.3 * size and _setback(side) <= _UNEVEN * np.ptp(side) for side in sides
        ):
            return CurveShape("turn", first + top, first + top, sign * size)
    return CurveShape("wavy", first, last, size)


def _setback(y: Floats) -> float:
    return float((np.maximum.accumulate(y) - y).max())


def _middle_of_top(y: Floats) -> int:
    tied = np.flatnonzero(y == y.max())
    return int(tied[len(tied) // 2])


def _steepest(x: Floats, y: Floats, least: float) -> tuple[int, int]:
    """The narrowest stretch that rises by `least`. A curve with small setbacks always has one."""
    rise, width = y[None, :] - y[:, None], x[None, :] - x[:, None]
    width = np.where((rise >= least) & (width > 0), width, np.inf)
    narrowest = width <= width.min() * (1 + 1e-9)
    start, end = np.unravel_index(np.argmax(np.where(narrowest, rise, -np.inf)), rise.shape)
    return int(start), int(end)
