"""A table of values over two columns, as a heat map."""

import numpy as np

from ....arrays import Floats, Ints
from ...charts import Axis, HeatMap

type Cells = tuple[Floats, Ints]  # the edges, and each grid point's cell


def heat_map(
    axes: tuple[Axis, Axis], cells: tuple[Cells, Cells], values: Floats, counts: Floats, scale: Axis
) -> HeatMap:
    """`values` and `counts` are (across, down). The longer list of levels goes down the side, to be read."""
    if len(axes[0].levels) > len(axes[1].levels):
        return heat_map(axes[::-1], cells[::-1], values.T, counts.T, scale)
    (x_edges, across), (y_edges, down) = cells
    laid = np.full((len(y_edges) - 1, len(x_edges) - 1), np.nan)
    empty = np.zeros(laid.shape, dtype=bool)
    laid[np.ix_(down, across)], empty[np.ix_(down, across)] = values.T, counts.T == 0
    return HeatMap(*axes, x_edges, y_edges, laid, scale, empty=empty)
