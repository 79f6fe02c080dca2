"""The shapes that a description leaves to be worked out. The window and slides draw the same ones."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .charts import Axis, Bundle, Curve, HeatMap, Plot, Points, Waterfall
from .ticks import finite, span


@dataclass(frozen=True, eq=False)
class Box:
    """Tukey's box: whiskers reach the furthest values within 1.5 box lengths of the box."""

    low: float
    first_quartile: float
    median: float
    third_quartile: float
    high: float
    outliers: Floats


def box_statistics(sample: Floats) -> Box:
    values = finite(sample)
    if not len(values):
        return Box(np.nan, np.nan, np.nan, np.nan, np.nan, values)
    first, median, third = np.percentile(values, (25, 50, 75))
    reach = 1.5 * (third - first)
    near = (values >= first - reach) & (values <= third + reach)
    low, high = min(values[near].min(), first), max(values[near].max(), third)
    return Box(low, first, median, third, high, values[~near])


def density_curve(sample: Floats, count: int = 81) -> tuple[Floats, Floats]:
    """A Gaussian kernel density with Scott's width, as x and density. Both are empty if nothing varies."""
    values = finite(sample)
    if len(values) < 2 or np.ptp(values) <= 1e-12 * np.abs(values).max():
        return np.empty(0), np.empty(0)
    width = values.std(ddof=1) * len(values) ** -0.2
    weights: np.ndarray = np.ones(len(values))
    x = np.linspace(values.min() - 3 * width, values.max() + 3 * width, count)
    if len(values) > 2_000:
        weights, edges = np.histogram(values, 2_000)
        values = (edges[1:] + edges[:-1]) / 2
    bumps = np.exp(-0.5 * ((x[:, None] - values) / width) ** 2)
    return x, bumps @ weights / (weights.sum() * width * np.sqrt(2 * np.pi))


def swarm_offsets(values: Floats, low: float, high: float, bins: int = 100) -> Floats:
    """How far each dot of a line, (cases,), stands from it, from -1 to 1: furthest where they crowd."""
    place = np.clip(np.nan_to_num((values - low) / (high - low) * bins, nan=-1), -1, bins).astype(int) + 1
    # Shuffled, so that a table sorted by some column does not draw stripes.
    shuffled = np.random.default_rng(0).permutation(len(values))
    order = shuffled[np.argsort(place[shuffled], kind="stable")]
    counts = np.bincount(place, minlength=bins + 2)
    rank = np.empty(len(values), dtype=int)
    rank[order] = np.arange(len(values)) - (np.cumsum(counts) - counts)[place[order]]
    layer = (rank + 1) // 2 * np.where(rank % 2, 1, -1)
    crowd = counts[place]
    # The root keeps the thin parts of a line from collapsing beside one tall pile.
    reach = np.sqrt((crowd - 1) / max(counts[1:].max() - 1, 8))
    return np.clip(layer / np.maximum(crowd // 2, 1) * reach, -1, 1)


def plotted(plot: Plot) -> tuple[Floats, Floats]:
    """Every x and every y that the axes must hold."""
    layers: tuple[Curve | Bundle | Points, ...] = (*plot.curves, *plot.bundles, *plot.points)
    guides = {axis: [guide.value for guide in plot.guides if guide.axis == axis] for axis in "xy"}
    xs = finite(*(layer.x for layer in layers), guides["x"])
    bands = (edge for curve in plot.curves for edge in (curve.low, curve.high))
    ys = finite(*(layer.y for layer in layers), *bands, guides["y"])
    return xs, ys


def last_number(axis: Axis, values: Floats) -> float:
    """Where the numbers end, on an axis with a place for "missing"."""
    if axis.missing_at is None or axis.levels:
        return np.inf
    # Points for missing values may be jittered about their place.
    near = 0.03 * (axis.missing_at - values.min(initial=axis.missing_at))
    return float(values[values < axis.missing_at - near].max(initial=-np.inf))


def running_totals(waterfall: Waterfall) -> Floats:
    """(steps + 1,) from the start to the end."""
    return waterfall.start + np.concatenate([[0.0], np.cumsum(waterfall.steps)])


def force_tips(waterfall: Waterfall) -> Floats:
    """(steps,) where each step's push ends. The largest of each sign touch the end; the rest queue behind."""
    steps = np.asarray(waterfall.steps, dtype=float)
    tips = np.full(len(steps), waterfall.end)
    by_size = np.argsort(-np.abs(steps), kind="stable")
    for side in (by_size[steps[by_size] > 0], by_size[steps[by_size] < 0]):
        tips[side] -= np.cumsum(steps[side]) - steps[side]
    return tips


def colour_span(heat_map: HeatMap) -> tuple[float, float]:
    """The values at the two ends of the colour scale. A diverging scale has zero in its middle."""
    if not heat_map.diverging:
        return span(heat_map.scale, heat_map.values)
    reach = max(map(abs, span(heat_map.scale, heat_map.values, 0.0)))
    return -reach, reach


def uncovered(x: Floats, y: Floats, cell: float) -> Ints:
    """One dot for each occupied cell, picked and stacked at random so that no colour is favoured."""
    shown = np.random.default_rng(0).permutation(np.flatnonzero(np.isfinite(x) & np.isfinite(y)))
    cells = (x[shown] // cell).astype(np.int64) * 2**30 + (y[shown] // cell).astype(np.int64)
    return shown[np.sort(np.unique(cells, return_index=True)[1])]
