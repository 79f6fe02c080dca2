"""Partial dependence on two columns."""

from dataclasses import replace

import numpy as np

from ....arrays import Ints
from ....language import N_, _
from ....methods.binning import nearest_points
from ....methods.interactions import interactions
from ....methods.partial_dependence import PairDependence, partial_dependence
from ....scope import Scope
from ...charts import Chart
from ...findings.pairs import surface_finding
from ...grid_axis import GridAxis, lay_out
from ...scene import Scene, footnote
from ...view import Option, View
from ..obstacles import needs_two_columns
from . import curves
from .surfaces import heat_map

_POINTS = 16
_MOST_WRITTEN_CELLS = 36


def _rows(scene: Scene) -> Scope:
    """A quarter of the usual sample, since every row is predicted in every cell."""
    limit = scene.sample.limit
    return replace(scene.sample, limit=limit and max(limit // 4, 100))


def _compute(scene: Scene) -> tuple[PairDependence, float]:
    study, second = scene.study, scene.options["second"]
    if second == scene.column or second not in study.columns:
        second = study.recall(interactions, column=scene.column, rows=scene.sample, label=scene.label).pairs[
            0
        ][1]
    pair = (scene.column, second)
    grid = tuple(min(curves.grid_size(scene, column), _POINTS) for column in pair)
    result = study.recall(
        partial_dependence, column=pair, grid=grid, rows=_rows(scene), unit=scene.unit, label=scene.label
    )
    assert isinstance(result, PairDependence)
    return result, curves.spread(scene)


def _describe(scene: Scene, results: tuple[PairDependence, float]) -> Chart:
    (result, spread), words = results, scene.words
    first, second = (
        lay_out(words, result.columns[0], result.values_1),
        lay_out(words, result.columns[1], result.values_2),
    )
    counts = _rows_in_cells(scene, first, second)
    body = heat_map(
        (first.axis, second.axis),
        (first.cells(), second.cells()),
        result.average,
        counts,
        words.outcome_axis(),
    )
    body = replace(body, contours=not (first.by_level or second.by_level))
    if first.by_level and second.by_level and body.values.size <= _MOST_WRITTEN_CELLS:
        body = replace(body, texts=tuple(tuple(map(words.amount, line)) for line in body.values))
    names = [words.name(column) for column in result.columns]
    return Chart(
        surface_finding(words, result.columns, (first.values, second.values), result.average, counts, spread),
        _("Partial dependence on {first} and {second}", first=names[0], second=names[1]),
        body,
        footnote(
            words.outcome_axis().label,
            scene.rows_used(len(result.rows), _rows(scene)),
            *curves.surface_notes(words, (first, second), counts),
        ),
    )


def _rows_in_cells(scene: Scene, first: GridAxis, second: GridAxis) -> Ints:
    rows = scene.study.positions(scene.large_sample)
    across, down = (
        nearest_points(grid.column, grid.values, curves.cells(scene, grid.column.name, rows))
        for grid in (first, second)
    )
    shape, inside = (len(first.x), len(second.x)), (across >= 0) & (down >= 0)
    return np.bincount(across[inside] * shape[1] + down[inside], minlength=shape[0] * shape[1]).reshape(shape)


PAIR_PDP = View(
    "pair_pdp",
    "acts",
    N_("Two columns together"),
    N_(
        "The colour of each cell is the average prediction when every case is given that pair of values. If "
        "the pattern along one column changes as you move along the other, the two interact. Hatched cells "
        "hold no rows of the table: the model is guessing there, so do not rely on them."
    ),
    _compute,
    _describe,
    curves.FOLLOWS_COLUMN,
    needs_two_columns,
    (Option("second", N_("Second column"), "choice", None, curves.partner_choices),),
    plain=True,
    concerns=curves.UNCORRELATED_CONCERNS,  # its hatching shows them
)
