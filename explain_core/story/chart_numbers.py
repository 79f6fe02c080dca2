"""The numbers that a chart plots, in the units of its axes. Row numbers and hover texts stay out."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..language import _
from .charts import (
    Axis,
    Bars,
    Chart,
    Distributions,
    HeatMap,
    Plot,
    Sentences,
    Swarm,
    Table,
    TreeNode,
    Waterfall,
)
from .geometry import box_statistics, density_curve, running_totals
from .ticks import value_text

type Columns = list[tuple[str, Any]]


def chart_frame(chart: Chart) -> pd.DataFrame:
    match body := chart.body:
        case Bars():
            columns = _bars(body)
        case Distributions():
            columns = _boxes(body) if body.style == "box" else _densities(body)
        case Swarm():
            columns = _swarm(body)
        case Plot():
            columns = _plot(body)
        case Waterfall():
            columns = _waterfall(body)
        case HeatMap():
            columns = _heat_map(body)
        case TreeNode():
            leaves = pd.DataFrame(_leaves(body, ()))
            columns = [(_("Rule"), leaves[0]), (_("Answer"), leaves[1]), (_("Detail"), leaves[2])]
        case Table():
            columns = _table(body)
        case Sentences():
            columns = [(_("Sentence"), [sentence.text for sentence in body.items])]
    frame: dict[str, Any] = {}
    for name, values in columns:
        copies = (f"{name} ({count})" for count in range(2, len(columns) + 2))
        frame[next(copy for copy in copies if copy not in frame) if name in frame else name] = values
    return pd.DataFrame(frame)


def _column(axis: Axis, values: ArrayLike, name: str = "") -> tuple[str, Any]:
    """Positions on an axis as a reader would give them: levels by name, dates as dates, 0.25 as 25 (%)."""
    places = np.asarray(values, dtype=float)
    name = name or axis.label or _("Value")
    shown: Any = places
    if axis.levels:
        distinct, which = np.unique(np.rint(places), return_inverse=True)
        return name, np.array([value_text(axis, place) for place in distinct], dtype=object)[which]
    if axis.style == "date":
        shown = pd.to_datetime(np.rint(places), unit="s", errors="coerce")
    elif axis.style in ("percent", "points"):
        shown, name = places * 100, f"{name} (%)" if axis.style == "percent" and "%" not in name else name
    if (missing := places == axis.missing_at).any():
        shown = np.where(missing, _("missing"), shown.astype(object))
    return name, shown


def _interval(axis: Axis, low: ArrayLike, high: ArrayLike, name: str) -> Columns:
    return [_column(axis, low, _("{name}, from", name=name)), _column(axis, high, _("{name}, to", name=name))]


def _bars(bars: Bars) -> Columns:
    columns: Columns = [(_("Name"), list(bars.names))]
    for series in bars.series:
        parts = (series.name, bars.axis.label) if len(bars.series) > 1 else (bars.axis.label or series.name,)
        name = ": ".join(filter(None, parts)) or _("Value")
        columns.append(_column(bars.axis, series.values, name))
        if series.low is not None and series.high is not None:
            columns += _interval(bars.axis, series.low, series.high, name)
    return columns


def _boxes(body: Distributions) -> Columns:
    boxes = [box_statistics(sample) for sample in body.samples]
    statistics: dict[str, ArrayLike] = {
        _("Lowest"): [box.outliers.min(initial=box.low) for box in boxes],
        _("First quartile"): [box.first_quartile for box in boxes],
        _("Median"): [box.median for box in boxes],
        _("Third quartile"): [box.third_quartile for box in boxes],
        _("Highest"): [box.outliers.max(initial=box.high) for box in boxes],
    }
    return [(_("Name"), list(body.names)), *(_column(body.axis, v, name) for name, v in statistics.items())]


def _densities(body: Distributions) -> Columns:
    curves = [density_curve(sample) for sample in body.samples]
    # A sample with no spread is drawn as one mark.
    curves = [
        curve if len(curve[0]) else (np.array([box_statistics(sample).median]), np.array([np.nan]))
        for curve, sample in zip(curves, body.samples, strict=True)
    ]
    per_unit = 0.01 if body.axis.style in ("percent", "points") else 1.0
    return [
        (_("Name"), np.repeat(body.names, [len(x) for x, density in curves])),
        _column(body.axis, _joined([x for x, density in curves])),
        (_("Density"), _joined([density for x, density in curves]) * per_unit),
    ]


def _swarm(swarm: Swarm) -> Columns:
    return [
        (_("Name"), np.repeat(swarm.names, len(swarm.rows))),
        _column(swarm.axis, swarm.values.ravel()),
        (_("Colour (0 low, 1 high)"), swarm.shades.ravel().round(2)),
    ]


def _plot(plot: Plot) -> Columns:
    # Each piece is a name, x, y, and then low, high and shade where it has them.
    pieces: list[tuple[Any, ...]] = [(c.name, c.x, c.y, c.low, c.high, None) for c in plot.curves]
    pieces += [(p.name, p.x, p.y, None, None, p.shades) for p in plot.points]
    for bundle in plot.bundles:
        for case, y in enumerate(bundle.y):
            shade = None if bundle.shades is None else bundle.shades[case]
            pieces.append((f"{bundle.name or _('Curve')} {case + 1}", bundle.x, y, None, None, shade))
    sizes = [len(piece[1]) for piece in pieces]

    def gathered(field: int) -> Floats:
        fields = (np.nan if piece[field] is None else piece[field] for piece in pieces)
        return _joined([np.broadcast_to(each, size) for each, size in zip(fields, sizes, strict=True)])

    columns = [_column(plot.x, gathered(1)), _column(plot.y, gathered(2))]
    if len(pieces) > 1:
        columns.insert(0, (_("Series"), np.repeat([piece[0] for piece in pieces], sizes)))
    if not np.isnan(low := gathered(3)).all():
        columns += _interval(plot.y, low, gathered(4), plot.y.label or _("Value"))
    if not np.isnan(shades := gathered(5)).all():
        columns.append((_("Colour (0 low, 1 high)"), shades.round(2)))
    return columns


def _waterfall(body: Waterfall) -> Columns:
    change = _("Change (percentage points)") if body.axis.style == "percent" else _("Change")
    return [
        (_("Name"), [body.start_name, *body.names, body.end_name]),
        (change, _column(body.axis, [np.nan, *body.steps, np.nan])[1]),
        _column(body.axis, [*running_totals(body), body.end]),
    ]


def _heat_map(body: HeatMap) -> Columns:
    columns: Columns = []
    down, across = np.indices(body.values.shape).reshape(2, -1)
    for axis, edges, places in ((body.y, body.y_edges, down), (body.x, body.x_edges, across)):
        low, high = edges[places], edges[places + 1]
        if axis.levels:
            columns.append(_column(axis, (low + high) / 2, axis.label or _("Name")))
            continue
        if axis.missing_at is not None:
            low, high = np.where(
                (low <= axis.missing_at) & (axis.missing_at <= high), axis.missing_at, (low, high)
            )
        columns += _interval(axis, low, high, axis.label or _("Value"))
    columns.append(_column(body.scale, body.values.ravel()))
    if body.texts:
        columns.append((_("Text"), [" ".join(text.splitlines()) for line in body.texts for text in line]))
    if body.empty is not None:
        columns.append((_("No data here"), body.empty.ravel()))
    return columns


def _leaves(node: TreeNode, path: tuple[str, ...]) -> Iterator[tuple[str, str, str]]:
    if not node.children:
        yield " → ".join(path), node.text, node.detail
    for child in node.children:
        yield from _leaves(child, (*path, f"{node.text} {child.branch}".strip()))


def _table(table: Table) -> Columns:
    columns: Columns = []
    for place, header in enumerate(table.headers):
        texts = pd.Series([cells[place] if place < len(cells) else "" for cells in table.cells], dtype=object)
        if place < len(table.numeric) and table.numeric[place]:
            # Plain numbers become numbers, so that a spreadsheet can add them up. "82%" keeps its unit.
            plain = texts.str.fullmatch(r"[+−-]?(0|[1-9]\d{0,2}(,?\d{3}){0,4})(\.\d+)?").astype(bool)
            if (plain | texts.isin(("", "–"))).all():
                texts = pd.to_numeric(texts.str.replace(",", "").str.replace("−", "-"), errors="coerce")
        columns.append((header, texts))
    return columns


def _joined(arrays: Sequence[Floats]) -> Floats:
    return np.concatenate([[], *arrays])
