"""A grid of coloured cells, with contours, texts, and hatching where there is no data."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from explain_core.arrays import Floats
from explain_core.language import _
from explain_core.story.charts import Axis, HeatMap, ShadeKey
from explain_core.story.geometry import colour_span
from explain_core.story.palette import along, ink_on
from explain_core.story.ticks import ticks, value_text

from ..axes import frame_plot, reading
from ..bulk import contour
from ..canvas import CENTRE, Canvas, Spot, between, pen
from ..keys import Swatch, draw_keys, hatching
from ..lettering import SMALL, Face, widest

_STEPS = 65  # odd, so that zero has its own colour on a diverging scale


def paint_heat_map(canvas: Canvas, rect: QRectF, body: HeatMap) -> float:
    palette = canvas.palette
    low, high = colour_span(body)
    ramp = palette.diverging if body.diverging else palette.amounts
    key = ShadeKey(
        body.scale.label, *(value_text(body.scale, end, 3, signed=body.diverging) for end in (low, high))
    )
    empty = np.zeros(body.values.shape, dtype=bool) if body.empty is None else body.empty
    swatches = [Swatch(_("No data here"), palette.muted, "hatch")] if empty.any() else []
    rect = draw_keys(canvas, rect, body.y.label, swatches, (key, ramp))
    spans = _span(body.x_edges), _span(body.y_edges)
    lasts = _last_number(body.x, body.x_edges, body.values.T), _last_number(body.y, body.y_edges, body.values)
    area, across, up, bottom = frame_plot(canvas, rect, (body.x, body.y), spans, grid=False, lasts=lasts)
    x, y = across(body.x_edges), up(body.y_edges)

    def cell(down: int, along_x: int) -> QRectF:
        return between(x[along_x], y[down], x[along_x + 1], y[down + 1])

    colours = [along(ramp, share) for share in np.linspace(0, 1, _STEPS)]
    steps = np.rint(np.clip((body.values - low) / (high - low), 0, 1) * (_STEPS - 1))
    for step in np.unique(steps[np.isfinite(steps)]):
        rows, columns = np.nonzero(steps == step)
        canvas.bars(x[columns], x[columns + 1], y[rows], y[rows + 1], colours[int(step)], tiled=True)
    _draw_gaps(canvas, body, x, y, area)
    boxes = [cell(*place) for place in np.argwhere(empty)]
    canvas.boxes(boxes, palette.paper, 0.45)
    canvas.segments(hatching(boxes), pen(palette.soft, 0.7, alpha=0.55))
    if body.contours:
        canvas.segments(contours(body, x, y, low, high), pen(palette.ink, 0.9, alpha=0.45))
    if face := _fitting_face(body.texts, np.abs(np.diff(x)).min(), np.abs(np.diff(y)).min()):
        for down, texts in enumerate(body.texts):
            for place, text in enumerate(texts):
                fill = colours[int(steps[down, place])] if np.isfinite(steps[down, place]) else palette.paper
                canvas.paragraph(text, cell(down, place), face, ink_on(fill), CENTRE, centred=True)

    def cell_at(point: QPointF) -> Spot | None:
        if not area.contains(point):
            return None
        down, place = _holding(y, point.y()), _holding(x, point.x())
        if np.isnan(body.values[down, place]) and not body.texts:
            return None
        tip = [_range(body.x, body.x_edges, place), _range(body.y, body.y_edges, down)]
        tip.append(reading(body.scale, body.values[down, place], signed=body.diverging))
        tip += [body.texts[down][place]] if body.texts else []
        tip += [_("No data here")] if empty[down, place] else []
        return Spot(tuple(tip), cell(down, place))

    canvas.finders.append(cell_at)
    return bottom


def _span(edges: Floats) -> tuple[float, float]:
    return float(edges[0]), float(edges[-1] if edges[-1] > edges[0] else edges[0] + 1)


def _numbered(axis: Axis, edges: Floats, lines: Floats) -> int:
    """How many cells hold numbers: all but the one for missing values, and a blank one before that."""
    count = len(edges) - 1
    if axis.missing_at is None or axis.levels:
        return count
    return count - 1 - (count > 1 and bool(np.isnan(lines[-2]).all()))


def _last_number(axis: Axis, edges: Floats, lines: Floats) -> float:
    return np.inf if axis.missing_at is None else float(edges[_numbered(axis, edges, lines)])


def _holding(edges: Floats, at: float) -> int:
    return int(np.argmin((edges[:-1] - at) * (edges[1:] - at)))


def _range(axis: Axis, edges: Floats, place: int) -> str:
    low, high = edges[place : place + 2]
    if axis.missing_at is not None and low <= axis.missing_at <= high:
        return reading(axis, axis.missing_at)
    if axis.levels:
        return reading(axis, (low + high) / 2)
    return f"{axis.label}: {value_text(axis, low, 4)} – {value_text(axis, high, 4)}".removeprefix(": ")


def _draw_gaps(canvas: Canvas, body: HeatMap, x: Floats, y: Floats, area: QRectF) -> None:
    """Levels are separate things, and so is the cell for missing values."""

    def gaps(axis: Axis, edges: Floats) -> Floats:
        if axis.levels:
            return edges[1:-1] if abs(edges[1] - edges[0]) > 9 else edges[:0]
        return edges[:0] if axis.missing_at is None else edges[-2:-1]

    lines = [QLineF(at, area.top() - 1, at, area.bottom()) for at in gaps(body.x, x)]
    lines += [QLineF(area.left() - 1, at, area.right() + 1, at) for at in gaps(body.y, y)]
    canvas.segments(lines, pen(canvas.palette.paper, 1.6))


def _fitting_face(texts: tuple[tuple[str, ...], ...], width: float, height: float) -> Face | None:
    """The largest type in which every cell's text fits. With none, the texts are left to hovering."""
    if not texts or height < 11:
        return None
    cells = [text.splitlines() for line in texts for text in line]
    lines = list({line for cell in cells for line in cell})
    for face in (Face(15), Face(13), SMALL, Face(9)):
        room = 1.0 if face.size <= SMALL.size else 0.7
        if max(map(len, cells)) * face.height <= height * room and widest(lines, face) <= width * room - 3:
            return face
    return None


def contours(body: HeatMap, x: Floats, y: Floats, low: float, high: float) -> list[QLineF]:
    """Between the centres of known cells, and on to the edge of the numbers."""
    down, across = (
        _numbered(body.y, body.y_edges, body.values),
        _numbered(body.x, body.x_edges, body.values.T),
    )
    if min(down, across) < 2 or not np.isfinite(body.values[:down, :across]).any():
        return []
    values = np.pad(body.values[:down, :across], 1, mode="edge")
    known = np.isfinite(values)
    whole = known[:-1, :-1] & known[1:, :-1] & known[:-1, 1:] & known[1:, 1:]  # squares between four centres
    places = [np.r_[e[0], (e[:n] + e[1 : n + 1]) / 2, e[n]] for e, n in ((y, down), (x, across))]
    lines = []
    for level, _text in ticks(Axis(), low, high, 8):
        if np.nanmin(values) < level < np.nanmax(values):
            ends = contour(np.where(known, values, low), level)
            squares = np.minimum(ends.mean(axis=1).astype(int), np.array(whole.shape) - 1)
            ends = ends[whole[tuple(squares.T)]]
            ys, xs = (np.interp(ends[..., k], np.arange(len(at)), at).tolist() for k, at in enumerate(places))
            lines += [QLineF(a[0], d[0], a[1], d[1]) for a, d in zip(xs, ys, strict=True)]
    return lines
