"""What the views of one column's curve have in common."""

from typing import Any, Literal

import numpy as np
import pandas as pd

from ....arrays import Floats, Ints
from ....language import N_, _
from ....methods.binning import rows_at_points
from ....methods.ice_clusters import IceClusters, ice_clusters
from ....methods.partial_dependence import PartialDependence, partial_dependence
from ....methods.spread import prediction_spread
from ...findings.curves import Effect
from ...grid_axis import GridAxis, levels_shown
from ...scene import Scene
from ...trust import Concern
from ...view import Follows, Option
from ...words import Words

FOLLOWS_COLUMN: frozenset[Follows] = frozenset({"column", "label", "unit", "filter"})
# For views that a note about two correlated columns would not fit.
UNCORRELATED_CONCERNS: frozenset[Concern] = frozenset({"naive", "leak", "identifier"})
MOST_LEVELS = 12
LEVELS = Option(
    "levels",
    N_("Levels shown"),
    "number",
    MOST_LEVELS,
    limits=(2, 60),
    shown=lambda scene: any(
        len(column.levels) > MOST_LEVELS
        for column in scene.study.inputs
        if scene.selection.column in (None, column.name)
    ),
)
_POINTS = 60


def most_levels(scene: Scene) -> int:
    return int(scene.options.get(LEVELS.key) or MOST_LEVELS)


def grid_size(scene: Scene, column: str) -> int:
    return most_levels(scene) if scene.study.column(column).is_category else _POINTS


def dependence(scene: Scene) -> PartialDependence:
    """The selected column's curves on the sample, computed once for all the views that show them."""
    return scene.study.recall(partial_dependence, **_arguments(scene))


def with_clusters(scene: Scene) -> tuple[PartialDependence, IceClusters]:
    return dependence(scene), scene.study.recall(ice_clusters, **_arguments(scene))


def spread(scene: Scene) -> float:
    """The standard deviation of the sample's predictions, in the scene's unit."""
    return scene.study.recall(prediction_spread, rows=scene.sample, unit=scene.unit, label=scene.label)


def cells(scene: Scene, column: str, rows: Ints) -> pd.Series:
    return scene.study.table[column].iloc[rows]


def effect_of(scene: Scene, column: str, values: Any, y: Floats, rows: Ints, spread: float) -> Effect:
    values = pd.Series(values)
    counts = rows_at_points(scene.study.column(column), values, cells(scene, column, rows))
    return Effect(scene.words, column, values, y, counts, spread)


def average_effect(scene: Scene, curves: PartialDependence) -> Effect:
    return effect_of(
        scene, curves.column, curves.values, curves.average, curves.rows, float(curves.ice.std())
    )


def drawn_lines(count: int, most: int) -> Ints:
    """Which of `count` curves to draw: more would be a solid block."""
    return np.sort(np.random.default_rng(0).permutation(count)[:most])


def curve_style(grid: GridAxis) -> Literal["markers", "line"]:
    return "markers" if grid.by_level or len(grid.x) < 3 else "line"


def surface_notes(words: Words, grids: tuple[GridAxis, GridAxis], counts: Floats | Ints) -> list[str]:
    """For a heat map's footnote."""
    left_out = [(words.name(grid.column.name), levels_shown(grid.column, grid.values)) for grid in grids]
    hatched = [_("hatched cells hold no data")] if (counts == 0).any() else []
    return [*hatched, *(f"{name}: {shown}" for name, shown in left_out if shown)]


def column_choices(scene: Scene) -> list[tuple[str | None, str]]:
    words = scene.words
    return [(column, words.name(column)) for column in scene.study.columns]


def partner_choices(scene: Scene) -> list[tuple[str | None, str]]:
    return [(None, _("Strongest partner")), *column_choices(scene)]


def _arguments(scene: Scene) -> dict[str, Any]:
    grid = grid_size(scene, scene.column)
    return {
        "column": scene.column,
        "grid": grid,
        "rows": scene.sample,
        "unit": scene.unit,
        "label": scene.label,
    }
