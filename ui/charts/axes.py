"""Scales, tick labels that never collide, and reference lines."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from explain_core.arrays import Floats
from explain_core.story.charts import Axis, Guide
from explain_core.story.ticks import Tick, ticks, value_text

from .canvas import CENTRE, LEFT, RIGHT, Canvas, Spot, between
from .lettering import SMALL, shortened, widest, width_of, wrapped

TICK_LINE = SMALL.height + 4
_WORD = re.compile(r"[^\s_/-]+[_/-]?")
_SLANT = math.sqrt(0.5)


@dataclass(frozen=True)
class Scale:
    """Maps the values from `low` to `high` onto the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, values: Any) -> Any:
        share = (np.asarray(values, dtype=float) - self.low) / (self.high - self.low)
        share = np.where(np.isfinite(share), np.clip(share, -50, 50), np.nan)  # Qt hangs on endless lines
        return self.start + share * (self.end - self.start)

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def with_room(self, at: Sequence[float], rooms: Sequence[float]) -> Scale:
        """Shrunk so that a text fits beside each value: after it for a positive room, before it otherwise."""
        scale, sizes = self, np.asarray(rooms, dtype=float)
        for _round in range(12):
            reach = scale(np.clip(at, self.low, self.high)) + sizes
            before = self.start - np.nanmin(reach, initial=self.start)
            after = np.nanmax(reach, initial=self.end) - self.end
            if before + after < 0.5:
                break
            scale = replace(scale, start=scale.start + before, end=scale.end - after)
        return scale


def fitting_ticks(axis: Axis, scale: Scale, *, level: bool, last: float = math.inf) -> list[Tick]:
    """As many round values as have room, up to `last`, and then the place that stands for missing."""
    missing = [] if axis.missing_at is None else [(axis.missing_at, value_text(axis, axis.missing_at))]

    def clear(one: Tick, other: Tick) -> bool:
        needed = (width_of(one[1], SMALL) + width_of(other[1], SMALL)) / 2 + 14 if level else SMALL.height
        return abs(scale(one[0]) - scale(other[0])) >= needed

    def within(count: int) -> list[Tick]:
        return [tick for tick in ticks(axis, scale.low, scale.high, count) if tick[0] <= last]

    wanted = min(max(round(scale.length / (56 if level else 26)), 4), 10)
    for count in range(wanted + (3 if len(within(wanted)) < 3 else 0), 0, -1):
        found = within(count)
        if all(clear(*pair) for pair in itertools.pairwise(found)):
            break
    return [tick for tick in found if all(clear(tick, other) for other in missing)] + missing


def level_ticks(axis: Axis, scale: Scale, pitch: float) -> list[Tick]:
    """Every level, or every second, third ... where they stand closer than `pitch`."""
    names = level_names(axis)
    every = math.ceil(pitch * (scale.high - scale.low) / scale.length - 1e-9)
    return [(float(place), names[place]) for place in range(0, len(names), every)]


def level_names(axis: Axis) -> tuple[str, ...]:
    past_the_levels = axis.missing_at is not None and axis.missing_at >= len(axis.levels)
    return (*axis.levels, value_text(axis, axis.missing_at or 0)) if past_the_levels else axis.levels


def number_axis_height(axis: Axis) -> float:
    return TICK_LINE + (SMALL.height + 1 if axis.label else 0)


class BottomAxis:
    """Measured before the area above it is known, and drawn after."""

    def __init__(self, axis: Axis, width: float, most_height: float = 0.0) -> None:
        self.axis, self.angle, self.lines, self.room = axis, 0.0, 1, 0.0
        self.height = number_axis_height(axis)
        if not axis.levels:
            return
        names = level_names(axis)
        slot = width / len(names)
        self.room = slot - 6
        if self._wraps(names):
            self.lines = min(max(len(wrapped(name, SMALL, self.room)) for name in names), 2)
            self.height += (self.lines - 1) * SMALL.height
            return
        self.angle, rise = (-45.0, _SLANT) if slot >= 18 else (-90.0, 1.0)
        self.room = min(widest(names[:200], SMALL), max(most_height, 44) / rise)
        self.height += max(self.room * rise - 6, 0)

    def overhang(self, scale: Scale) -> int:
        """How far the first level's slanted name would reach past the left edge."""
        if self.angle != -45:
            return 0
        length = min(width_of(self.axis.levels[0], SMALL), self.room)
        return max(math.ceil(length * _SLANT + 8 - scale(0.0)), 0)

    def _wraps(self, names: tuple[str, ...]) -> bool:
        if self.room >= 130 or self.room < 5:
            return self.room >= 130
        whole_words = widest([word for name in names for word in _WORD.findall(name)], SMALL) <= self.room
        return whole_words and all(len(wrapped(name, SMALL, self.room)) <= 2 for name in names)

    def draw(
        self, canvas: Canvas, area: QRectF, scale: Scale, *, grid: bool = True, last: float = math.inf
    ) -> None:
        palette, top = canvas.palette, area.bottom() + 4
        if self.axis.levels:
            self._draw_levels(canvas, top, scale)
        else:
            for value, text in fitting_ticks(self.axis, scale, level=True, last=last):
                x, width = scale(value), width_of(text, SMALL)
                if grid:
                    canvas.rule(x, area.top(), x, area.bottom(), palette.grid)
                canvas.rule(x, area.bottom(), x, area.bottom() + 3, palette.rule)
                left = min(max(x - width / 2, 3), canvas.width - 11 - width)
                if canvas.is_free(QRectF(left, top + 3, width, SMALL.size)):
                    canvas.text(
                        text, left + width / 2, top + SMALL.height / 2 + 1, SMALL, palette.soft, CENTRE
                    )
        canvas.rule(area.left(), area.bottom(), area.right(), area.bottom(), palette.rule)
        room, y = canvas.width - 28, area.bottom() + self.height - SMALL.height / 2 + 1
        half = min(width_of(self.axis.label, SMALL), room) / 2
        x = min(max(area.center().x(), 14 + half), canvas.width - 14 - half)
        canvas.text(self.axis.label, x, y, SMALL, palette.soft, CENTRE, room=room)

    def _draw_levels(self, canvas: Canvas, top: float, scale: Scale) -> None:
        for value, name in level_ticks(self.axis, scale, 12.5 if self.angle else 1):
            x = scale(value)
            if self.angle:
                room = min(self.room, (x - 8) / _SLANT) if self.angle == -45 else self.room
                canvas.text(name, x, top + 2, SMALL, anchor=RIGHT, room=room, angle=self.angle)
            else:
                box = QRectF(x - self.room / 2, top, self.room, 0)
                canvas.paragraph(name, box, SMALL, anchor=CENTRE, most=self.lines)


def left_ticks(axis: Axis, scale: Scale, last: float = math.inf) -> list[Tick]:
    if axis.levels:
        return level_ticks(axis, scale, SMALL.size + 1.5)
    return fitting_ticks(axis, scale, level=False, last=last)


def frame_plot(
    canvas: Canvas,
    rect: QRectF,
    axes: tuple[Axis, Axis],
    spans: tuple[tuple[float, float], tuple[float, float]],
    *,
    grid: bool = True,
    lasts: tuple[float, float] = (math.inf, math.inf),
) -> tuple[QRectF, Scale, Scale, float]:
    """Draw both axes. Returns the area between them, the scales across and up, and where the drawing ends."""
    x_axis, y_axis = axes
    # A picture cannot be hovered over, so it grows until each level is named.
    least = 76 if canvas.on_screen else max(150, 13 * min(len(y_axis.levels), 60))

    def measure(names_width: float) -> tuple[BottomAxis, QRectF, Scale]:
        width = rect.width() - names_width - (0 if x_axis.levels else 10)  # room for half of the last tick
        below = BottomAxis(x_axis, width, rect.height() * 0.3 if canvas.on_screen else 130)
        height = max(rect.height() - below.height - 5, least)
        area = QRectF(rect.left() + names_width, rect.top() + 5, width, height)
        ends = (area.top(), area.bottom()) if y_axis.levels else (area.bottom(), area.top())
        return below, area, Scale(*spans[1], *ends)

    # The labels on the left settle the width, which settles the height, which settles those labels.
    names_width = 0.0
    while True:
        below, area, up = measure(names_width)
        found = left_ticks(y_axis, up, lasts[1])
        needed = min(widest([text for value, text in found], SMALL), rect.width() * 0.3) + 8
        if short := below.overhang(Scale(*spans[0], area.left(), area.right())):
            needed = max(needed, min(names_width + short, rect.width() * 0.3))
        if needed <= names_width:
            break
        names_width = needed
    colour = canvas.palette.ink if y_axis.levels else canvas.palette.soft
    for value, text in found:
        y = up(value)
        if grid:
            canvas.rule(area.left(), y, area.right(), y, canvas.palette.grid)
        canvas.text(text, area.left() - 8, y, SMALL, colour, RIGHT, room=names_width - 8)
    across = Scale(*spans[0], area.left(), area.right())
    below.draw(canvas, area, across, grid=False, last=lasts[0])
    return area, across, up, area.bottom() + below.height


def guide_room(guides: Sequence[Guide]) -> float:
    """The height to keep above an area for the names of its upright guides."""
    return SMALL.height if any(guide.label and guide.axis == "x" for guide in guides) else 0


def draw_guides(canvas: Canvas, area: QRectF, guides: Sequence[Guide], axis: Axis, scale: Scale) -> None:
    """Guides along one axis. The name of one with a close neighbour stands on its far side."""
    for guide in guides:
        gaps = [
            scale(other.value) - scale(guide.value) for other in guides if other.label and other is not guide
        ]
        gap = min(gaps, key=abs, default=math.inf)
        _draw_guide(
            canvas, area, guide, axis, scale, CENTRE if abs(gap) > 130 else RIGHT if gap > 0 else LEFT
        )


def _draw_guide(canvas: Canvas, area: QRectF, guide: Guide, axis: Axis, scale: Scale, anchor: float) -> None:
    if not scale.holds(guide.value):
        return
    palette, at = canvas.palette, float(scale(guide.value))
    text = shortened(guide.label, SMALL, area.width() * 0.6)
    width, height = width_of(text, SMALL), SMALL.height
    if guide.axis == "x":
        line = (at, area.top(), at, area.bottom())
        starts = (at + 3 - each * (width + 6) for each in (anchor, LEFT, RIGHT))
        lefts = [min(max(x, area.left()), area.right() - width) for x in starts]
        tops = np.arange(area.top() - height, area.bottom() - height, height)
        places = [(left, top) for top in tops for left in lefts[1 if top >= area.top() else 0 :]]
    else:
        line = (area.left(), at, area.right(), at)
        lefts = [area.right() - width - 2, area.left() + 4, area.center().x() - width / 2]
        tops = np.array([at - height - 1, at + 2])
        places = [(x, y) for x in lefts for y in tops if area.top() - 4 <= y <= area.bottom() - height]
    canvas.rule(*line, palette.soft if guide.label else palette.muted, dashed=bool(guide.label))
    box = next(filter(canvas.is_free, (QRectF(*place, width, height) for place in places)), None)
    if text and box is not None:
        canvas.box(box.adjusted(-2, 0, 2, 0), palette.paper, 3, alpha=0.8)
        canvas.text(guide.label, box.left(), box.center().y(), SMALL, palette.soft, room=area.width() * 0.6)
    if guide.label:
        tip = Spot((guide.label, value_text(axis, guide.value)))
        canvas.spot(between(*line).adjusted(-3, -3, 3, 3), tip)


def reading(axis: Axis, value: float, name: str = "", *, signed: bool = False) -> str:
    """A line of a tooltip."""
    text, name = value_text(axis, float(value), signed=signed), name or axis.label
    return f"{name}: {text}" if name else text


def interval(axis: Axis, low: Floats | None, high: Floats | None, place: int) -> str:
    """What follows a reading that has an interval."""
    if low is None or high is None or np.isnan(low[place]):
        return ""
    return f"  ({value_text(axis, low[place], 4)} – {value_text(axis, high[place], 4)})"
