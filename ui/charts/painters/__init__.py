"""One painter for each kind of chart.

A painter fills the rectangle that it is given and returns where its drawing ends. That is further down when
the chart needs more room: the screen then scrolls, and a picture grows or shrinks its type.
"""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF

from explain_core.story import charts

from ..canvas import Canvas
from .bars import paint_bars
from .distributions import paint_distributions
from .heat_map import paint_heat_map
from .plot import paint_plot
from .sentences import paint_sentences
from .swarm import paint_swarm
from .table import paint_table
from .tree import paint_tree
from .waterfall import paint_waterfall

PAINTERS: dict[type, Callable[[Canvas, QRectF, Any], float]] = {
    charts.Bars: paint_bars,
    charts.Distributions: paint_distributions,
    charts.Swarm: paint_swarm,
    charts.Plot: paint_plot,
    charts.Waterfall: paint_waterfall,
    charts.HeatMap: paint_heat_map,
    charts.TreeNode: paint_tree,
    charts.Table: paint_table,
    charts.Sentences: paint_sentences,
}
