"""What lies under the pointer in a plot: a point first, then a curve, then one of a bundle."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from explain_core.story.charts import Curve, Plot

from ..axes import Scale, interval, reading
from ..canvas import Spot, nearest, polygon


class PlotHover:
    def __init__(self, plot: Plot, area: QRectF, across: Scale, up: Scale) -> None:
        self._plot, self._area, self._across, self._up = plot, area.adjusted(-4, -4, 4, 4), across, up

    def __call__(self, point: QPointF) -> Spot | None:
        if not self._area.contains(point):
            return None
        return self._dot(point) or self._curve(point, 6) or self._thread(point) or self._curve(point, np.inf)

    def _tip(self, name: str, x: float, y: float, extra: str = "") -> tuple[str, ...]:
        lines = (name, reading(self._plot.x, x), reading(self._plot.y, y) + extra)
        return tuple(line for line in lines if line)

    def _dot(self, point: QPointF) -> Spot | None:
        for points in reversed(self._plot.points):
            x, y = self._across(points.x), self._up(points.y)
            if (found := nearest(x, y, point)) is not None:
                row = None if points.rows is None else int(points.rows[found])
                return Spot(
                    self._tip(points.name, points.x[found], points.y[found]), QPointF(x[found], y[found]), row
                )
        return None

    def _curve(self, point: QPointF, reach: float) -> Spot | None:
        found = [(*self._on_curve(curve, point), curve) for curve in self._plot.curves if len(curve.x)]
        if not found:
            return None
        distance, place, mark, curve = min(found, key=lambda each: each[0])
        if not distance < reach:
            return None
        band = interval(self._plot.y, curve.low, curve.high, place)
        return Spot(self._tip(curve.name, curve.x[place], curve.y[place], band), mark)

    def _on_curve(self, curve: Curve, point: QPointF) -> tuple[float, int, QPointF]:
        x, y = self._across(curve.x), self._up(curve.y)
        nearest_x = x
        if curve.style == "steps":
            ends = np.append(x[1:], x[-1])
            nearest_x = np.clip(
                point.x(), x, np.where(np.roll(curve.x, -1) == self._plot.x.missing_at, x, ends)
            )
        # Distance across counts for more, so that the reading follows the pointer along the axis.
        distances = np.nan_to_num(np.hypot(nearest_x - point.x(), (y - point.y()) / 2), nan=np.inf)
        place = int(distances.argmin())
        return float(distances[place]), place, QPointF(nearest_x[place], y[place])

    def _thread(self, point: QPointF) -> Spot | None:
        for bundle in self._plot.bundles:
            if not bundle.y.size:
                continue
            x = self._across(bundle.x)
            column = int(np.abs(x - point.x()).argmin())
            joined = np.flatnonzero(np.asarray(bundle.x) != self._plot.x.missing_at)
            heights = bundle.y[:, column]
            if column in joined:
                place = np.interp(point.x(), x[joined], joined)
                before, after = bundle.y[:, int(place)], bundle.y[:, int(np.ceil(place))]
                heights = before + (after - before) * (place % 1)
            case = nearest(np.full(len(heights), point.x()), self._up(heights), point, 4)
            if case is not None:
                y = self._up(bundle.y[case])
                known = joined[np.isfinite(y[joined])]
                tip = self._tip(bundle.name, bundle.x[column], bundle.y[case, column])
                return Spot(tip, polygon(x[known], y[known]), int(bundle.rows[case]))
        return None
