"""A native scatter chart: the form of every curve, cloud, swarm and box."""

from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from pptx.enum.chart import XL_CHART_TYPE, XL_MARKER_STYLE

from ...language import _
from ...story.charts import Axis
from ...story.ticks import value_text
from ..files import one_line
from .measure import Box, shortened, text_width, widest
from .native import (
    AXIS_TEXT,
    Pairs,
    Ruler,
    add_chart,
    add_label,
    add_legend,
    add_whiskers,
    in_cells,
    legend_place,
    name_column,
    place_title,
    set_axis,
)
from .page import Ink, Page, paint


@dataclass(frozen=True, eq=False)
class Trace:
    name: str
    x: ArrayLike
    y: ArrayLike  # NaN breaks the line
    ink: Ink
    style: Literal["line", "dashed", "dots", "unseen"] = "line"
    size: float = 2.5  # the line's width, or the dots'
    alpha: float = 1.0
    listed: bool = False  # in the legend
    whiskers: tuple[str, ArrayLike, ArrayLike] | None = None  # "x" or "y", the lows and the highs
    labels: tuple[str, ...] = ()
    side: str = "ABOVE"  # of the labels


@dataclass(frozen=True, eq=False)
class Figure:
    x: Ruler
    y: Ruler  # its levels run from the top down
    traces: tuple[Trace, ...]
    lasts: tuple[float | None, float | None] = (None, None)  # where the numbers end, before "missing"


def add_scatter(page: Page, box: Box, figure: Figure) -> None:
    x, y = figure.x, figure.y
    traces = [
        replace(trace, name=shortened(trace.name, AXIS_TEXT, box.width * 0.42))
        for trace in figure.traces
        if np.isfinite(np.add(trace.x, trace.y)).any()
    ]
    listed = [trace.name for trace in traces if trace.listed and trace.name]
    legend = legend_place(listed, box)
    inner = box.inset(top=legend.height + 8, right=34, bottom=48)
    size, width = name_column(y.axis.levels, inner)
    if levels := y.axis.levels:
        names = tuple(shortened(name, size, width) for name in levels)
        traces.append(_captions(np.full(len(levels), x.low), np.arange(len(levels)), names, "LEFT", size))
    else:
        width = widest((value_text(y.axis, end, 4) for end in (y.low, y.high, y.high - y.step)), AXIS_TEXT)
    inner = inner.inset(left=width + (46 if y.axis.label else 20))
    if levels := x.axis.levels:
        traces.append(_captions(np.arange(len(levels)), np.full(len(levels), y.low), levels, "BELOW", 13))
    if x.axis.missing_at is not None:
        traces.append(_captions([x.axis.missing_at], [y.low], (_("missing"),), "BELOW", AXIS_TEXT))
    if y.axis.missing_at is not None:
        traces.append(_captions([x.low], [y.axis.missing_at], (_("missing"),), "LEFT", AXIS_TEXT))

    def upright(values: ArrayLike) -> ArrayLike:
        return y.high + y.low - np.asarray(values) if y.axis.levels else values

    if not traces:
        return
    data = Pairs()
    for trace in traces:
        series = data.add_series(one_line(trace.name or y.axis.label))
        for pair in zip(in_cells(x.axis, trace.x), in_cells(y.axis, upright(trace.y)), strict=True):
            series.add_data_point(*((None, None) if None in pair else pair))
    # LibreOffice loses every series that comes before a longer one, so blanks make the first the longest.
    for _blank in range(max(map(len, data)) - len(data[0])):
        data[0].add_data_point(None, None)
    chart = add_chart(page, box, XL_CHART_TYPE.XY_SCATTER_LINES, data, inner)
    chart.plots[0].vary_by_categories = False
    set_axis(page, chart.category_axis, x, grid=bool(y.axis.levels), last=figure.lasts[0])
    set_axis(page, chart.value_axis, y, last=figure.lasts[1])
    # Left alone, an axis's title would stand among the names.
    if x.axis.levels and x.axis.label:
        across = inner.left + (inner.width - text_width(x.axis.label, AXIS_TEXT)) / 2
        place_title(chart.category_axis, box, across, box.bottom - 22)
    if y.axis.levels and y.axis.label:
        down = inner.top + (inner.height - text_width(y.axis.label, AXIS_TEXT)) / 2
        place_title(chart.value_axis, box, box.left, down)
    for series, trace in zip(chart.plots[0].series, traces, strict=True):
        _dress(page, series, trace, figure)
    if listed:
        add_legend(chart, box, legend, (at for at, t in enumerate(traces) if not (t.listed and t.name)))


def _captions(x: ArrayLike, y: ArrayLike, names: tuple[str, ...], side: str, size: float) -> Trace:
    """A scatter chart has no named ticks, so unseen points on its edge carry the names."""
    return Trace(_("Labels"), x, y, "ink", "unseen", size, labels=names, side=side)


def _dress(page: Page, series: Any, trace: Trace, figure: Figure) -> None:
    series.marker.style = XL_MARKER_STYLE.CIRCLE if trace.style == "dots" else XL_MARKER_STYLE.NONE
    if trace.style in ("line", "dashed"):
        page.stroke(series.format.line, trace.ink, trace.size, trace.alpha, dashed=trace.style == "dashed")
    else:
        series.format.line.fill.background()
    if trace.style == "dots":
        series.marker.size = min(max(round(page.points(trace.size).pt), 2), 72)
        paint(series.marker.format.fill, trace.ink, trace.alpha)
        series.marker.format.line.fill.background()
    if trace.whiskers:
        direction, low, high = trace.whiskers
        axis: Axis = getattr(figure, direction).axis
        add_whiskers(series, axis, (low, getattr(trace, direction), high), direction)
    for place, text in enumerate(trace.labels):
        add_label(page, series.points[place], text, trace.side, trace.size, bold=trace.style == "dots")
