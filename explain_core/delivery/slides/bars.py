"""Bars and waterfalls as native bar charts."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from pptx.enum.chart import XL_CHART_TYPE, XL_TICK_LABEL_POSITION, XL_TICK_MARK

from ...language import _
from ...story.charts import Bars, Waterfall
from ...story.geometry import running_totals
from ...story.ticks import span
from ..files import one_line
from .measure import Box, shortened, text_width, widest
from .native import (
    Categories,
    Ruler,
    add_chart,
    add_label,
    add_legend,
    add_whiskers,
    in_cells,
    legend_place,
    name_column,
    set_axis,
)
from .page import Ink, Page, element, paint

_AXIS_HEIGHT = 48
_SPACE = "\N{NO-BREAK SPACE}"


def add_bars(page: Page, box: Box, bars: Bars) -> None:
    if not bars.names:
        return
    count = len(bars.series)
    legend = legend_place([series.name for series in bars.series] if count > 1 else [], box)
    room = box.inset(top=legend.height + (20 if bars.guides else 4), right=20, bottom=_AXIS_HEIGHT)
    spare = max(room.height - (60 + 40 * count) * len(bars.names), 0) / 2  # a few bars keep a bar's shape
    box, room = box.inset(top=spare, bottom=spare), room.inset(top=spare, bottom=spare)
    legend = legend._replace(top=box.top)
    data, size, inner = _named_lines(bars.names, room)
    for series in bars.series:
        data.add_series(one_line(series.name or bars.axis.label), in_cells(bars.axis, series.values))
    reaches = [array for series in bars.series for array in (series.values, series.low, series.high)]
    low, high = span(bars.axis, 0.0, *reaches, [guide.value for guide in bars.guides])
    text_size = min(size, max(inner.height / len(bars.names) / count / 1.4, 6))
    share = _label_share([text for series in bars.series for text in series.texts], text_size, inner)
    ruler = Ruler.over(
        bars.axis, low - (high - low) * share * (low < 0), high + (high - low) * share * (high > 0)
    )
    chart = _bar_chart(page, box, XL_CHART_TYPE.BAR_CLUSTERED, data, inner, ruler, size, high)
    for native, series in zip(chart.plots[0].series, bars.series, strict=True):
        _fill(native, "raises" if series.colour == "signed" else series.colour)
        ends = series.values
        if series.low is not None and series.high is not None:
            add_whiskers(native, bars.axis, (series.low, series.values, series.high))
            ends = np.where(series.values < 0, series.low, series.high)
        for line, value in enumerate(series.values):
            if line in series.muted:
                _fill(native.points[line], "muted")
            elif series.colour == "signed" and value < 0:
                _fill(native.points[line], "lowers")
            if series.texts and np.isfinite(value):
                # A label can stand only at the end of its bar, so spaces carry it past the whisker.
                whisker = np.nan_to_num(abs(ruler.share(ends[line]) - ruler.share(value)), posinf=0)
                gap = _SPACE * int(np.ceil(min(whisker, 1) * inner.width / (0.27 * text_size)))
                text = series.texts[line] + gap if value < 0 else gap + series.texts[line]
                add_label(page, native.points[line], text, "OUTSIDE_END", text_size)
    if count > 1:
        add_legend(chart, box, legend)
    for guide in bars.guides:
        x = inner.left + inner.width * ruler.share(guide.value)
        page.line(x, inner.top, x, inner.bottom, dashed=True)
        width = text_width(guide.label, 12) + 8
        frame = page.frame(Box(x - width / 2, inner.top - 18, width, 18), _("Reference line"))
        page.fill_text(frame, guide.label, 12, "soft", "CENTER")


def add_waterfall(page: Page, box: Box, body: Waterfall) -> None:
    """Stacked bars on an unseen base. A step that crosses zero has a piece on each side of it."""
    names = (body.start_name, *body.names, body.end_name)
    texts = (body.start_text, *body.texts, body.end_text)
    data, size, inner = _named_lines(names, box.inset(top=4, right=20, bottom=_AXIS_HEIGHT))
    totals = running_totals(body)
    starts, ends = np.array([0, *totals[:-1], 0]), np.array([totals[0], *totals[1:], totals[-1]])
    left, right = np.minimum(starts, ends), np.maximum(starts, ends)
    above, below = right.clip(0) - left.clip(0), left.clip(max=0) - right.clip(max=0)
    low, high = span(body.axis, totals)
    if high - low > 0.2 * max(abs(low), abs(high)):
        low, high = min(low, 0), max(high, 0)
    room = (high - low) * _label_share(texts, size, inner)
    leftwards = (right <= 0) & (left < 0)
    low, high = low - room * (low > 0 or leftwards.any()), high + room
    ruler = Ruler.over(body.axis, max(low, 0) if totals.min() >= 0 else low, high)

    kinds = np.array(["muted", *np.where(body.steps < 0, "lowers", "raises"), "ink"])
    titles = {"muted": body.start_name, "raises": _("Raises"), "lowers": _("Lowers"), "ink": body.end_name}
    layers: list[tuple[str, Any, Ink | None]] = [(_("Unseen base"), left.clip(0) + right.clip(max=0), None)]
    for kind, title in titles.items():
        for piece in (above, below):
            if (shown := (kinds == kind) & (piece != 0)).any():
                layers.append((title, np.where(shown, piece, np.nan), kind))
    layers.append((_("Room for the label"), np.where(leftwards, -room, room) * 0.9, None))
    for title, values, _ink in layers:
        data.add_series(one_line(title), in_cells(body.axis, values))
    chart = _bar_chart(page, box, XL_CHART_TYPE.BAR_STACKED, data, inner, ruler, size, float(totals.max()))
    natives = list(chart.plots[0].series)
    for native, (_title, _values, ink) in zip(natives, layers, strict=True):
        _fill(native, ink)
    for line, (text, kind) in enumerate(zip(texts, kinds.tolist(), strict=True)):
        ink = "soft" if kind == "muted" else kind
        add_label(page, natives[-1].points[line], text, "INSIDE_BASE", size, ink, bold=kind == "ink")


def _named_lines(names: Sequence[str], room: Box) -> tuple[Categories, float, Box]:
    size, width = name_column(names, room)
    data = Categories()
    data.categories = [one_line(shortened(name, size, width)) or " " for name in names]
    return data, size, room.inset(left=width + 20)


def _label_share(texts: Sequence[str], size: float, inner: Box) -> float:
    """How much longer the axis must be to hold a label past the longest bar."""
    width = min(widest(texts, size) + 12, inner.width * 0.35) if texts else 0
    return width / (inner.width - 2 * width)


def _bar_chart(
    page: Page, box: Box, kind: Any, data: Categories, inner: Box, ruler: Ruler, size: float, most: float
) -> Any:
    chart = add_chart(page, box, kind, data, inner)
    chart.plots[0].gap_width, chart.plots[0].vary_by_categories = 50, False
    names = chart.category_axis
    names.reverse_order, names.major_tick_mark = True, XL_TICK_MARK.NONE
    names.tick_label_position = XL_TICK_LABEL_POSITION.LOW
    page.style(names.tick_labels.font, size)
    page.stroke(names.format.line, "ink", 0.75, 0.35)
    # Room for a label may take the axis past 100%, where no tick belongs.
    whole = 1.001 if ruler.axis.style == "percent" and most <= 1.001 else None
    set_axis(page, chart.value_axis, ruler, grid=False, last=whole)
    page.stroke(chart.value_axis.format.line, "ink", 0.75, 0.2)
    # With the names reversed, the far end is the bottom.
    chart.element.xpath(".//c:valAx/c:crosses")[0].set("val", "max")
    chart.value_axis.tick_label_position = XL_TICK_LABEL_POSITION.NEXT_TO_AXIS
    return chart


def _fill(native: Any, ink: Ink | None) -> None:
    """For a series or one of its points. Left alone, PowerPoint paints bars below zero white."""
    if ink is None:
        native.format.fill.background()
    else:
        paint(native.format.fill, ink)
    for point in native._element.xpath("c:dPt[not(c:invertIfNegative)]"):
        point.insert(1, element('<c:invertIfNegative val="0"/>'))
