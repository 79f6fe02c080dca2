"""Curves, bands, bundles of thin curves and clouds of points, on two axes."""

from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from explain_core.arrays import Bools, Floats, Ints
from explain_core.story.charts import Axis, Bundle, Curve, Plot, Points
from explain_core.story.geometry import last_number, plotted
from explain_core.story.palette import Palette
from explain_core.story.ticks import finite, span

from ..axes import Scale, draw_guides, frame_plot, guide_room
from ..canvas import Canvas, pen, polygon
from ..keys import Swatch, draw_keys, shade_colours
from .plot_hover import PlotHover


def paint_plot(canvas: Canvas, rect: QRectF, plot: Plot) -> float:
    palette = canvas.palette
    ramp = (plot.shade_key, palette.shades) if plot.shade_key else None
    rect = draw_keys(canvas, rect, plot.y.label, _swatches(palette, plot), ramp)
    rect = rect.adjusted(0, max(guide_room(plot.guides) - 4, 0), 0, 0)
    xs, ys = plotted(plot)
    spans = span(plot.x, xs, margin=0.025), span(plot.y, ys, margin=0.06)
    lasts = last_number(plot.x, xs), last_number(plot.y, ys)
    area, across, up, bottom = frame_plot(canvas, rect, (plot.x, plot.y), spans, lasts=lasts)
    if plot.x.missing_at is not None and np.isfinite(lasts[0]):
        x = float(across((lasts[0] + plot.x.missing_at) / 2))
        canvas.rule(x, area.top(), x, area.bottom(), palette.rule, dashed=True)

    with canvas.clipped(area.adjusted(-4, -4, 4, 4)):
        for bundle in plot.bundles:
            _draw_bundle(canvas, bundle, plot.x, across, up)
        for curve in plot.curves:
            _draw_band(canvas, curve, plot.x, across, up)
        for points in plot.points:
            _draw_points(canvas, points, across, up, alone=len(plot.points) == 1 and not plot.curves)
        for place, curve in enumerate(plot.curves):
            # Markers of several curves at one level would hide each other.
            shift = _dodge(plot, place, across)
            shifted = Scale(across.low, across.high, across.start + shift, across.end + shift)
            _draw_curve(canvas, curve, plot.x, shifted, up, haloed=bool(plot.bundles or plot.points))
        if plot.rug is not None:
            places = np.unique(np.round(finite(across(plot.rug)))) + 0.5
            strokes = [QLineF(x, area.bottom() - 6, x, area.bottom()) for x in places.tolist()]
            canvas.segments(strokes, pen(palette.soft, alpha=0.55))
    draw_guides(canvas, area, [guide for guide in plot.guides if guide.axis == "x"], plot.x, across)
    draw_guides(canvas, area, [guide for guide in plot.guides if guide.axis == "y"], plot.y, up)
    canvas.finders.append(PlotHover(plot, area, across, up))
    return bottom


def _swatches(palette: Palette, plot: Plot) -> list[Swatch]:
    swatches = [
        Swatch(
            curve.name,
            palette.colour(curve.colour),
            "dot" if curve.style == "markers" else "dashed" if curve.style == "dashed" else "line",
        )
        for curve in plot.curves
    ]
    swatches += [
        Swatch(each.name, palette.colour(each.colour), "line") for each in plot.bundles if each.shades is None
    ]
    swatches += [
        Swatch(each.name, palette.colour(each.colour), "dot") for each in plot.points if each.shades is None
    ]
    return list({swatch.name: swatch for swatch in reversed(swatches)}.values())[::-1]


def _dodge(plot: Plot, place: int, across: Scale) -> float:
    marked = [each for each, curve in enumerate(plot.curves) if curve.style == "markers"]
    if not plot.x.levels or place not in marked:
        return 0.0
    step = min(9.0, across.length / len(plot.x.levels) * 0.6 / len(marked))
    return (marked.index(place) - (len(marked) - 1) / 2) * step


def _joined(x: Floats, axis: Axis) -> Bools:
    return np.asarray(x) != axis.missing_at


def _traced(curve: Curve, values: Floats, axis: Axis, across: Scale, up: Scale) -> tuple[Floats, Floats]:
    """The corners of the line through these values, in pixels."""
    joined = _joined(curve.x, axis)
    x, y = across(curve.x)[joined], up(values)[joined]
    return (np.repeat(x, 2)[1:], np.repeat(y, 2)[:-1]) if curve.style == "steps" else (x, y)


def _draw_band(canvas: Canvas, curve: Curve, axis: Axis, across: Scale, up: Scale) -> None:
    if curve.low is None or curve.high is None or curve.style == "markers":
        return
    x, low = _traced(curve, curve.low, axis, across, up)
    high = _traced(curve, curve.high, axis, across, up)[1]
    known = np.flatnonzero(np.isfinite(x + low + high))
    for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1):
        outline = polygon(np.append(x[run], x[run][::-1]), np.append(low[run], high[run][::-1]))
        canvas.area(outline, canvas.palette.colour(curve.colour), 0.17)


def _draw_curve(canvas: Canvas, curve: Curve, axis: Axis, across: Scale, up: Scale, *, haloed: bool) -> None:
    palette = canvas.palette
    colour, apart = palette.colour(curve.colour), np.ones(len(curve.x), dtype=bool)
    x, y = across(curve.x), up(curve.y)
    if curve.style != "markers":
        dashed = curve.style == "dashed"
        corners = _traced(curve, curve.y, axis, across, up)
        if haloed and not dashed:
            canvas.curve(*corners, pen(palette.paper, 4.6, alpha=0.7))
        canvas.curve(*corners, pen(colour, 1.4 if dashed else 2.2, dashed=dashed))
        on_line = np.pad(_joined(curve.x, axis) & np.isfinite(y), 1)
        apart = ~(on_line[1:-1] & (on_line[:-2] | on_line[2:]))
    if curve.low is not None and curve.high is not None:
        whiskers = np.column_stack([x, up(curve.low), x, up(curve.high)])[apart]
        canvas.segments([QLineF(*ends) for ends in whiskers if np.isfinite(ends).all()], pen(colour, 1.5))
    size = (8.0 if apart.sum() < 25 else 5.5) * (1.4 if haloed else 1)
    dots = partial(canvas.dots, x[apart], y[apart])
    dots([palette.paper], size=size + (4 if haloed else 2.5))
    if curve.colour == "signed":
        dots([palette.raises, palette.lowers], (np.asarray(curve.y)[apart] < 0).astype(int), size=size)
    else:
        dots([colour], size=size)


def _draw_bundle(canvas: Canvas, bundle: Bundle, axis: Axis, across: Scale, up: Scale) -> None:
    colours, which = _colours(canvas.palette, bundle)
    joined = _joined(bundle.x, axis)
    x, y = across(bundle.x), up(bundle.y)
    # Thin lines in their average's own colour must stay faint, or they drown it.
    most = 0.9 if bundle.colour == "muted" or bundle.shades is not None else 0.25
    alpha = float(np.clip(3.2 / np.sqrt(max(len(y), 1)), 0.1, most))
    for place in np.random.default_rng(0).permutation(np.unique(which)):
        canvas.bundle(x[joined], y[which == place][:, joined], colours[place], alpha)
    for column in np.flatnonzero(~joined if joined.sum() > 1 else np.ones_like(joined)):
        canvas.dots(np.full(len(y), x[column]), y[:, column], colours, which, size=3.5, alpha=alpha)


def _draw_points(canvas: Canvas, points: Points, across: Scale, up: Scale, *, alone: bool) -> None:
    x, y, count = across(points.x), up(points.y), len(points.x)
    if count <= 3 and not alone:  # a highlight, such as the selected case
        canvas.dots(x, y, [canvas.palette.paper], size=13)
        canvas.dots(x, y, *_colours(canvas.palette, points), size=9)
        return
    size, alpha = (6.5, 0.85) if count < 100 else (5.0, 0.65) if count < 1_500 else (3.6, 0.55)
    canvas.dots(x, y, *_colours(canvas.palette, points), size=size, alpha=alpha)


def _colours(palette: Palette, layer: Bundle | Points) -> tuple[list[str], Ints]:
    if layer.shades is not None:
        return shade_colours(palette, layer.shades)
    if layer.colour == "signed" and isinstance(layer, Points):
        return [palette.raises, palette.lowers], (np.asarray(layer.y) < 0).astype(int)
    return [palette.colour(layer.colour)], np.zeros(len(layer.y), dtype=int)
