"""Horizontal bars, grouped, with intervals and a text at each end."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from explain_core.arrays import Floats
from explain_core.story.charts import Axis, Bars, BarSeries
from explain_core.story.ticks import span

from ..axes import Scale, draw_guides, guide_room, interval, reading
from ..canvas import LEFT, RIGHT, Canvas, pen
from ..keys import Swatch, draw_keys
from ..lettering import SMALL, width_of
from .lines import Lines, entry


def paint_bars(canvas: Canvas, rect: QRectF, bars: Bars) -> float:
    count = max(len(bars.series), 1)
    if count > 1:
        swatches = [Swatch(series.name, canvas.palette.colour(series.colour)) for series in bars.series]
        rect = draw_keys(canvas, rect, swatches=swatches)
    rect = rect.adjusted(0, guide_room(bars.guides), 0, 0)
    thinnest = SMALL.size + 1.5 if any(series.texts for series in bars.series) else 5
    least = 13 if count == 1 else count * thinnest + 6
    lines = Lines(canvas, rect, bars.names, bars.axis, least=least, most=20 + 18 * count)
    thickness = lines.pitch * 0.64 if count == 1 else min((lines.pitch - 6) / count, 18)

    reaches = [array for series in bars.series for array in (series.values, series.low, series.high)]
    low, high = span(bars.axis, 0.0, *reaches, [guide.value for guide in bars.guides])
    room = lines.area.width() * 0.36
    ends, rooms = [], []
    for series in bars.series:
        for text, value, end in zip(series.texts, series.values, _ends(series), strict=False):
            ends.append(end)
            rooms.append((min(width_of(text, SMALL), room) + 7) * (-1 if value < 0 else 1))
    scale = lines.scale(low, high).with_room(ends, rooms)
    lines.draw_axis(scale)

    middles = [lines.middles + (place - (count - 1) / 2) * thickness for place in range(len(bars.series))]
    for series, y in zip(bars.series, middles, strict=True):
        _draw_series(canvas, series, scale, y, thickness - (count > 1))
    texts = [
        canvas.text(
            text, x + (-5 if value < 0 else 5), y, SMALL, anchor=RIGHT if value < 0 else LEFT, room=room
        )
        for series, down in zip(bars.series, middles, strict=True)
        for text, value, x, y in zip(
            series.texts, series.values, scale(np.clip(_ends(series), low, high)), down, strict=False
        )
    ]
    draw_guides(canvas, lines.area, bars.guides, bars.axis, scale)
    for label in texts if bars.guides else ():
        canvas.box(label.box.adjusted(-2, -3, 2, 3), canvas.palette.paper)
    for line, name in enumerate(bars.names):
        readings = [_reading(bars.axis, series, line, named=count > 1) for series in bars.series]
        lines.spot(line, [name, *readings], entry(bars.columns, line))
    return lines.bottom


def _ends(series: BarSeries) -> Floats:
    """Where each bar ends, with its interval."""
    values = np.nan_to_num(np.asarray(series.values, dtype=float))
    if series.low is None or series.high is None:
        return values
    return np.where(values < 0, np.fmin(values, series.low), np.fmax(values, series.high))


def _draw_series(canvas: Canvas, series: BarSeries, scale: Scale, y: Floats, thickness: float) -> None:
    def placed(values: Floats | float) -> Floats:
        return scale(np.clip(values, scale.low, scale.high))

    values = np.asarray(series.values, dtype=float)
    tops = np.round(y - thickness / 2)
    muted = np.isin(np.arange(len(values)), series.muted)
    for colour, chosen in (
        (canvas.palette.colour(series.colour, 1), (values > 0) & ~muted),
        (canvas.palette.colour(series.colour, -1), (values < 0) & ~muted),
        (canvas.palette.muted, (np.abs(values) > 0) & muted),
    ):
        x, top = placed(values[chosen]), tops[chosen]
        canvas.bars(np.full(len(x), placed(0.0)), x, top, top + round(thickness), colour)
    if series.low is None or series.high is None:
        return
    cap, strokes = min(thickness / 4, 3.5), []
    for left, right, middle in zip(
        placed(series.low), placed(series.high), tops + round(thickness) / 2, strict=True
    ):
        if right > left:
            strokes.append(QLineF(left, middle, right, middle))
            strokes += [QLineF(x, middle - cap, x, middle + cap) for x in (left, right)]
    canvas.segments(strokes, pen(canvas.palette.ink, 1.1))


def _reading(axis: Axis, series: BarSeries, line: int, *, named: bool) -> str:
    text = reading(axis, series.values[line], series.name if named else "", signed=series.colour == "signed")
    return text + interval(axis, series.low, series.high, line)
