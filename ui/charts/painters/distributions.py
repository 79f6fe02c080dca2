"""A box or a density curve on each line."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from explain_core.language import _
from explain_core.story.charts import Axis, Distributions
from explain_core.story.geometry import Box, box_statistics, density_curve
from explain_core.story.palette import along
from explain_core.story.ticks import span, value_text

from ..axes import Scale, reading
from ..canvas import Canvas, between, pen, polygon
from .lines import Lines, entry


def paint_distributions(canvas: Canvas, rect: QRectF, body: Distributions) -> float:
    dense = body.style == "density"
    lines = Lines(canvas, rect, body.names, body.axis, most=56 if dense else 38)
    curves = [density_curve(sample) for sample in body.samples] if dense else []
    scale = lines.scale(*span(body.axis, 0.0, *body.samples, *(x for x, height in curves), margin=0.03))
    lines.draw_axis(scale)
    colour = canvas.palette.main
    with canvas.clipped(lines.area):
        for line, (sample, y) in enumerate(zip(body.samples, lines.middles, strict=True)):
            box = box_statistics(sample)
            lines.spot(line, [body.names[line], *_readings(body.axis, box)], entry(body.columns, line))
            if np.isnan(box.median):
                continue
            if not dense:
                _draw_box(canvas, box, scale, y, min(lines.pitch * 0.32, 10))
                continue
            x, density = curves[line]
            floor, height = y + lines.pitch * 0.42, lines.pitch * 0.86
            canvas.rule(lines.area.left(), floor, lines.area.right(), floor, canvas.palette.grid)
            if len(x):
                outline = polygon(scale(x), floor - density / density.max() * height)
                canvas.area(outline, colour, 0.28)
                canvas.polyline(outline, pen(colour, 1.4))
                height *= np.interp(box.median, x, density) / density.max()
            canvas.segments(
                [QLineF(scale(box.median), floor, scale(box.median), floor - height)], pen(colour, 1.4)
            )
    return lines.bottom


def _draw_box(canvas: Canvas, box: Box, scale: Scale, y: float, half: float) -> None:
    palette = canvas.palette
    low, first, median, third, high = scale(
        [box.low, box.first_quartile, box.median, box.third_quartile, box.high]
    )
    caps = [QLineF(x, y - half / 2, x, y + half / 2) for x in (low, high)]
    canvas.segments([QLineF(low, y, high, y), *caps], pen(palette.main, 1.2))
    fill = along((palette.paper, palette.main), 0.3)
    canvas.box(between(first, y - half, third, y + half), fill, 1.5, edge=palette.main)
    canvas.segments([QLineF(median, y - half, median, y + half)], pen(palette.main, 2.2))
    canvas.dots(scale(box.outliers), np.full(len(box.outliers), y), [palette.main], size=4, alpha=0.7)


def _readings(axis: Axis, box: Box) -> list[str]:
    ends = np.append(box.outliers, [box.low, box.high])
    first, third, low, high = (
        value_text(axis, float(value), 4)
        for value in (box.first_quartile, box.third_quartile, ends.min(), ends.max())
    )
    return [
        reading(axis, box.median, _("Median")),
        _("Middle half: {low} to {high}", low=first, high=third),
        _("All values: {low} to {high}", low=low, high=high),
    ]
