"""Plots, swarms and distributions as the traces of a scatter chart."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...language import _
from ...story.charts import Axis, Bundle, Curve, Distributions, Plot, Points, ShadeKey, Swarm
from ...story.geometry import box_statistics, density_curve, last_number, plotted, swarm_offsets, uncovered
from ...story.palette import LIGHT
from ...story.ticks import finite, span, value_text
from .measure import Box, widest
from .native import Ruler
from .page import Ink
from .scatter import Figure, Trace

_SHADES = 5
_MOST_LABELLED = 15
_MOST_POINTS = 20_000  # on thin curves; PowerPoint is slow to edit many more


def plot_figure(plot: Plot, box: Box) -> Figure:
    xs, ys = plotted(plot)
    x, y = Ruler.over(plot.x, *span(plot.x, xs), 10), Ruler.over(plot.y, *span(plot.y, ys), 7, snug=False)

    traces = [trace for bundle in plot.bundles for trace in _bundle(bundle, plot)]
    for points in plot.points:
        traces += _cloud(points, plot.shade_key, x, y, box)
    marked = [curve for curve in plot.curves if curve.style == "markers" and plot.x.levels]
    for curve in plot.curves:
        shift = (
            (marked.index(curve) - (len(marked) - 1) / 2) * min(0.12, 0.6 / len(marked))
            if curve in marked
            else 0
        )
        line = list(_curve(replace(curve, x=curve.x + shift), plot.x))
        if marked == [curve] and curve.low is None and len(curve.x) <= _MOST_LABELLED:
            line[-1] = replace(line[-1], labels=tuple(value_text(plot.y, at, 3) for at in curve.y), size=13)
        traces += line
    for place, guide in enumerate(plot.guides):
        at = [guide.value] * 2
        ends = (at, [y.low, y.high]) if guide.axis == "x" else ([x.low, x.high], at)
        named_before = sum(bool(earlier.label) for earlier in plot.guides[:place])
        ink: Ink = named_before + 1 if guide.label and named_before else "soft"
        traces.append(Trace(guide.label, *ends, ink, "dashed", 1, listed=True))
    if plot.rug is not None and not plot.x.levels:
        places = (
            np.unique(np.round(finite(x.share(plot.rug)).clip(0, 1) * 250)) / 250 * (x.high - x.low) + x.low
        )
        strokes = np.tile([y.low, y.low + (y.high - y.low) * 0.02, np.nan], len(places))
        traces.append(
            Trace(_("Where the data lies"), np.repeat(places, 3), strokes, "soft", size=0.5, alpha=0.6)
        )
    lasts = _last_tick(x, xs), _last_tick(y, ys)
    # Names that do not fit side by side go down the left, where they can be read.
    if plot.x.levels and (widest(plot.x.levels, 13) + 10) * len(plot.x.levels) > box.width - 130:
        return Figure(y, x, tuple(map(_turned, traces)), lasts[::-1])
    return Figure(x, y, tuple(traces), lasts)


def swarm_figure(swarm: Swarm, box: Box) -> Figure:
    x, y = Ruler.over(swarm.axis, *span(swarm.axis, 0.0, swarm.values)), _lines(swarm.names)
    offsets = [
        place + 0.4 * swarm_offsets(line, x.low, x.high, 160) for place, line in enumerate(swarm.values)
    ]
    dots = Points("", swarm.values.ravel(), np.ravel(offsets), shades=swarm.shades.ravel())
    key = ShadeKey(_("Column’s value"), _("low"), _("high"))
    return Figure(x, y, (_zero(y), *_cloud(dots, key, x, y, box)))


def distribution_figure(body: Distributions) -> Figure:
    y, traces = _lines(body.names), []
    for line, (name, sample) in enumerate(zip(body.names, body.samples, strict=True)):
        across, density = density_curve(sample)
        if body.style == "density" and len(across):
            traces.append(Trace(name, across, line + 0.35 - 0.75 * density / density.max(), "main", size=2))
            continue
        box = box_statistics(sample)
        first, median, third = box.first_quartile, box.median, box.third_quartile
        # One stroke: a whisker, around the box by way of its median, and the other whisker.
        corners = [
            box.low,
            first,
            first,
            median,
            median,
            median,
            third,
            third,
            first,
            first,
            np.nan,
            third,
            box.high,
        ]
        heights = np.array([0, 0, 1, 1, -1, 1, 1, -1, -1, 0, np.nan, 0, 0])
        traces.append(Trace(name, corners, line + 0.26 * heights, "main", size=1.75))
        traces.append(Trace(name, box.outliers, np.full(len(box.outliers), line), "main", "dots", 5))
    x = Ruler.over(body.axis, *span(body.axis, 0.0, *(trace.x for trace in traces)))
    return Figure(x, y, (_zero(y), *traces))


def _lines(names: tuple[str, ...]) -> Ruler:
    return Ruler(Axis(levels=names), -0.5, max(len(names), 1) - 0.5, 1)


def _zero(y: Ruler) -> Trace:
    return Trace("0", [0, 0], [y.low, y.high], "ink", size=0.75, alpha=0.4)


def _last_tick(ruler: Ruler, values: Floats) -> float | None:
    """No number may stand where "missing" is written."""
    missing_at = ruler.axis.missing_at
    if missing_at is None or ruler.axis.levels:
        return None
    last = min(last_number(ruler.axis, values), missing_at - 0.055 * (ruler.high - ruler.low))
    return max(last, ruler.low - ruler.step)


def _turned(trace: Trace) -> Trace:
    return replace(
        trace, x=trace.y, y=trace.x, side="RIGHT", whiskers=trace.whiskers and ("x", *trace.whiskers[1:])
    )


def _curve(curve: Curve, axis: Axis) -> Iterator[Trace]:
    ink = "main" if curve.colour == "signed" else curve.colour
    apart = (curve.x == axis.missing_at) | (curve.style == "markers") | (len(curve.x) == 1)

    def traced(values: Floats) -> tuple[Floats, Floats]:
        x, y = curve.x[~apart], values[~apart]
        return (np.repeat(x, 2)[1:], np.repeat(y, 2)[:-1]) if curve.style == "steps" else (x, y)

    whiskers = None
    if curve.low is not None and curve.high is not None:
        whiskers = ("y", curve.low[apart], curve.high[apart])
        for edge, name in (
            (curve.low, _("{name}, from", name=curve.name)),
            (curve.high, _("{name}, to", name=curve.name)),
        ):
            yield Trace(name, *traced(edge), ink, size=1, alpha=0.4)
    dashed = curve.style == "dashed"
    yield Trace(
        curve.name, *traced(curve.y), ink, "dashed" if dashed else "line", 1.5 if dashed else 3, listed=True
    )
    yield Trace(
        curve.name, curve.x[apart], curve.y[apart], ink, "dots", 10, listed=apart.all(), whiskers=whiskers
    )


def _bundle(bundle: Bundle, plot: Plot) -> Iterator[Trace]:
    total, joined = len(bundle.y), np.flatnonzero(bundle.x != plot.x.missing_at)
    cases = np.sort(np.random.default_rng(0).permutation(total)[: _MOST_POINTS // len(bundle.x)])
    shades = None if bundle.shades is None else bundle.shades[cases]
    name = bundle.name
    if len(cases) < total:
        name = _(
            "{name} ({shown} of {total:,} shown)", name=name or _("Thin lines"), shown=len(cases), total=total
        )
    for chosen, look in _by_colour(Points(name, cases, cases, None, bundle.colour, shades), plot.shade_key):
        y = bundle.y[cases[chosen]]
        broken = np.column_stack([y[:, joined], np.full(len(y), np.nan)])
        x = np.tile(np.append(bundle.x[joined], np.nan), len(y))
        yield replace(look, x=x, y=broken.ravel(), size=0.75, alpha=0.4)
        for place in np.flatnonzero(bundle.x == plot.x.missing_at):
            yield Trace(look.name, np.full(len(y), bundle.x[place]), y[:, place], look.ink, "dots", 3, 0.5)


def _cloud(points: Points, key: ShadeKey | None, x: Ruler, y: Ruler, box: Box) -> Iterator[Trace]:
    """Dots that others would hide are left out."""
    count = len(points.x)
    size, alpha = (
        (11, 1.0) if count <= 3 else (7, 0.85) if count < 100 else (5, 0.7) if count < 3_000 else (4, 0.8)
    )
    shown = np.zeros(count, dtype=bool)
    places = x.share(points.x) * box.width, y.share(points.y) * box.height
    shown[uncovered(*places, size * (0.7 if count > 1_000 else 0.05))] = True
    for chosen, look in _by_colour(points, key):
        kept = chosen & shown
        yield replace(look, x=points.x[kept], y=points.y[kept], style="dots", size=size, alpha=alpha)


def _by_colour(points: Points, key: ShadeKey | None) -> Iterator[tuple[np.ndarray, Trace]]:
    """A series has one colour, so shades are rounded to a few. Each comes with its name and colour."""
    if points.shades is None:
        signed = points.colour == "signed"
        below = (points.y < 0) & signed
        yield ~below, Trace(points.name, (), (), "raises" if signed else points.colour, listed=not signed)
        yield below, Trace(points.name, (), (), "lowers")
        return
    key = key or ShadeKey(_("Value"), _("low"), _("high"))
    steps = np.rint(points.shades.clip(0, 1) * (_SHADES - 1))
    yield np.isnan(steps), Trace(_("Category or missing"), (), (), "muted", listed=True)
    for step in range(_SHADES):
        end = {0: key.low, _SHADES - 1: key.high}.get(step)
        name = f"{key.label}: {end or f'{step + 1}/{_SHADES}'}"
        yield steps == step, Trace(name, (), (), LIGHT.shade(step / (_SHADES - 1)), listed=end is not None)
