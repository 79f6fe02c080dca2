"""A waterfall on one line: what raises pushes from the left, what lowers from the right, and they meet."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from explain_core.arrays import Floats
from explain_core.language import _
from explain_core.story.charts import Axis, Waterfall
from explain_core.story.geometry import force_tips
from explain_core.story.ticks import span

from ..axes import BottomAxis, Scale, reading
from ..canvas import CENTRE, LEFT, RIGHT, Canvas, Spot, between, pen, polygon
from ..lettering import BODY, SMALL, STRONG, width_of, wrapped
from .lines import entry


def step_tip(waterfall: Waterfall, step: int) -> tuple[str, ...]:
    percent = waterfall.axis.style == "percent"
    axis = (
        Axis(_("Change (percentage points)"), "points")
        if percent
        else replace(waterfall.axis, label=_("Change"))
    )
    return waterfall.names[step], reading(axis, waterfall.steps[step], signed=True)


def paint_force(canvas: Canvas, rect: QRectF, waterfall: Waterfall) -> float:
    steps, tips = np.asarray(waterfall.steps, dtype=float), force_tips(waterfall)
    spare = max(rect.height() - 150, 0)
    stretch, name_lines = min(spare / 6, 24), 3 if spare > 40 else 2
    names_end = rect.top() + min(spare / 4, 60) + (name_lines + 1) * SMALL.height + 2
    band = QRectF(rect.left(), names_end + 12 + stretch, rect.width(), 20 + stretch)
    area = band.adjusted(0, 0, 0, 2 * BODY.height + 6)
    # The pushes overshoot the axis's own limits, which hold only the running total.
    ends = span(
        replace(waterfall.axis, limits=None), tips - steps, waterfall.start, waterfall.end, margin=0.03
    )
    scale, below = Scale(*ends, rect.left(), rect.right()), BottomAxis(waterfall.axis, rect.width())
    below.draw(canvas, area, scale, grid=False)

    heads, tails = scale(tips), scale(tips - steps)
    for step in np.flatnonzero(steps).tolist():
        colour = canvas.palette.colour("signed", steps[step])
        _draw_push(canvas, band, tails[step], heads[step], colour, blunt=tips[step] == waterfall.end)
        slab = between(tails[step], band.top(), heads[step], band.bottom())
        canvas.spot(slab, Spot(step_tip(waterfall, step), slab, column=entry(waterfall.columns, step)))
    gap = between(rect.left(), names_end, rect.right(), band.top())
    _name_pushes(canvas, waterfall, (heads + tails) / 2, gap, name_lines)
    _mark_ends(canvas, waterfall, scale, band, area.bottom())
    return area.bottom() + below.height


def _draw_push(canvas: Canvas, band: QRectF, tail: float, head: float, colour: str, *, blunt: bool) -> None:
    point = np.sign(head - tail) * min(band.height() / 5, 6)
    nose = head if blunt else head + point
    notch = tail + np.clip(point, -abs(nose - tail), abs(nose - tail))
    top, middle, bottom = band.top(), band.center().y(), band.bottom()
    canvas.area(
        polygon([tail, head, nose, head, tail, notch], [top, top, middle, bottom, bottom, middle]), colour
    )
    if abs(head - tail) > 3:
        canvas.polyline(polygon([tail, notch, tail], [top, middle, bottom]), pen(canvas.palette.paper, 1.5))


def _mark_ends(canvas: Canvas, waterfall: Waterfall, scale: Scale, band: QRectF, floor: float) -> None:
    """The end is named on the first line under the band and the start on the second, facing apart."""
    palette, y = canvas.palette, band.bottom() + 3 + BODY.height / 2
    start, end = scale([waterfall.start, waterfall.end])
    canvas.segments([QLineF(end, band.top() - 4, end, y + 6)], pen(palette.ink, 2))
    canvas.segments([QLineF(start, y + BODY.height - 6, start, floor)], pen(palette.soft, 2))
    for x, height, text, face, colour, leftwards in (
        (end, y, f"{waterfall.end_name}  {waterfall.end_text}", STRONG, palette.ink, end < start),
        (
            start,
            y + BODY.height,
            f"{waterfall.start_name}  {waterfall.start_text}",
            BODY,
            palette.soft,
            start <= end,
        ),
    ):
        before, after = x - 6 - band.left(), band.right() - x - 6
        if width_of(text, face) > (before if leftwards else after):
            leftwards = before > after
        shift, anchor, room = (-6, RIGHT, before) if leftwards else (6, LEFT, after)
        canvas.text(text, x + shift, height, face, colour, anchor, room=room)


def _name_pushes(canvas: Canvas, waterfall: Waterfall, middles: Floats, gap: QRectF, name_lines: int) -> None:
    """The largest pushes share the width evenly, in their own order, so no two names or leaders can meet."""
    sizes = np.abs(waterfall.steps)
    largest = np.argsort(-sizes, kind="stable")[: min(int(gap.width() // 96), np.count_nonzero(sizes))]
    for place, step in enumerate(largest[np.argsort(middles[largest])]):
        width, colour = gap.width() / len(largest), canvas.palette.colour("signed", waterfall.steps[step])
        x, name = gap.left() + (place + 0.5) * width, waterfall.names[step]
        height = (min(len(wrapped(name, SMALL, width - 10)), name_lines) + 1) * SMALL.height + 2
        box = QRectF(x - width / 2 + 5, gap.top() - height, width - 10, height)
        y = canvas.paragraph(name, box, SMALL, anchor=CENTRE, most=name_lines) + SMALL.height / 2
        canvas.text(waterfall.texts[step], x, y, SMALL._replace(bold=True), colour, CENTRE, room=width - 10)
        down = [gap.top(), gap.top() + 3, gap.bottom() - 3, gap.bottom()]
        canvas.polyline(polygon([x, x, middles[step], middles[step]], down), pen(colour, alpha=0.5))
        canvas.spot(box, Spot(step_tip(waterfall, step), box, column=entry(waterfall.columns, step)))
