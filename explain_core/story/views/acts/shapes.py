"""An EBM's own terms: one column's as a curve, and a pair's as a heat map."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ....arrays import Floats, Ints
from ....language import N_, _, listed
from ....methods.shapes import Axis as Bins
from ....methods.shapes import Shape, Shapes, shapes
from ...charts import Chart, Curve, Guide, Plot, Sentence, Sentences
from ...findings.curves import Effect, curve_finding
from ...findings.pairs import surface_finding
from ...grid_axis import GridAxis, lay_out, levels_shown, on_level_axis
from ...scene import Scene, footnote
from ...view import Option, View
from ..obstacles import needs_terms
from . import curves
from .surfaces import Cells, heat_map

_BAND = 2  # standard deviations over the model's bags
_STRETCHES = 8  # along a number, when asking where the table has no rows


@dataclass(frozen=True, eq=False)
class _Laid:
    grid: GridAxis  # a value from each bin that is shown
    bins: Ints  # (grid,) which bins those are
    edges: Floats | None  # of the numbers' bins, unless they stand as levels

    @property
    def cells(self) -> Cells:
        return self.grid.cells() if self.edges is None else self.grid.with_missing_cell(self.edges)

    def nearby(self, counts: Floats) -> Floats:
        """(grid, ...) the rows in each bin's stretch. Bins are so fine that most pairs of them are empty."""
        if self.edges is None:
            return counts
        stretches = (self.grid.x - self.edges[0]) * _STRETCHES // np.ptp(self.edges)
        return (stretches[:, None] == stretches) @ counts


def _lay_out(scene: Scene, axis: Bins, counts: Floats) -> _Laid:
    words, column, edges = scene.words, scene.study.column(axis.column), None
    if axis.edges is None:
        bins = np.sort(np.argsort(-counts[: len(axis.levels)], kind="stable")[: curves.most_levels(scene)])
        values = pd.Series([axis.levels[place] for place in bins], dtype=object)
    elif on_level_axis(column):
        values = pd.Series(np.arange(column.low, column.high + 1))
        bins = np.searchsorted(axis.edges[1:-1], values, side="right")
    else:
        edges = axis.edges
        values, bins = pd.Series((edges[:-1] + edges[1:]) / 2), np.arange(len(edges) - 1)
    if axis.has_missing:
        values, bins = values.reindex(range(len(values) + 1)), np.append(bins, len(counts) - 1)
    return _Laid(lay_out(words, column.name, values, None if edges is None else edges[-1]), bins, edges)


def _compute(scene: Scene) -> tuple[Shapes, float]:
    return scene.study.recall(shapes, label=scene.label), curves.spread(scene.in_unit("raw"))


def _describe_shape(scene: Scene, results: tuple[Shapes, float]) -> Chart:
    (result, spread), words = results, scene.in_unit("raw").words
    subtitle = _("The EBM's own term for {column}", column=words.name(scene.column))
    term = next((term for term in result.terms if term.columns == (scene.column,)), None)
    if term is None:
        title = _("The EBM has no term for {column} alone", column=words.name(scene.column))
        return Chart(title, subtitle, Sentences((Sentence(_("Choose another column.")),)))
    laid = _lay_out(scene, term.axes[0], term.counts)
    grid, x, drawn = laid.grid, laid.grid.x, laid.bins
    if laid.edges is not None:
        # Steps start at each bin's lower edge, and one more point closes the last.
        count = len(laid.edges) - 1
        x, drawn = np.append(laid.edges, x[count:]), np.insert(drawn, count, count - 1)
    y = term.scores[drawn]
    band = () if term.spread is None else (y - _BAND * term.spread[drawn], y + _BAND * term.spread[drawn])
    rows = scene.study.positions(replace(scene.sample, conditions=()))
    plot = Plot(
        grid.axis,
        words.change_axis(),
        (Curve("", x, y, "main", "markers" if laid.edges is None else "steps", *band),),
        guides=(Guide("y", 0),),
        rug=grid.rug(curves.cells(scene, scene.column, rows)),
    )
    effect = Effect(words, scene.column, grid.values, term.scores[laid.bins], term.counts[laid.bins], spread)
    in_pairs = any(scene.column in other.columns for other in _pairs(result))
    return Chart(
        curve_finding(effect),
        subtitle,
        plot,
        footnote(
            words.outcome_axis().label,
            _("exact"),
            _("band: two standard deviations over the model's bags") if band else None,
            _("its pair terms are not included") if in_pairs else None,
            levels_shown(grid.column, grid.values),
        ),
    )


def _pairs(result: Shapes) -> list[Shape]:
    return [term for term in result.terms if len(term.columns) == 2]


def _trimmed(axis: Bins) -> Bins:
    """The outer bins are open-ended, and one extreme value would stretch them over the whole map."""
    if axis.edges is None or len(axis.edges) < 5:
        return axis
    low, high = axis.edges[[1, -2]]
    return replace(axis, edges=axis.edges.clip(low - (high - low) / 10, high + (high - low) / 10))


def _describe_pair(scene: Scene, results: tuple[Shapes, float]) -> Chart:
    (result, spread), words = results, scene.in_unit("raw").words
    pairs = _pairs(result)
    if not pairs:
        sentence = Sentence(_("The effects of its columns simply add up."))
        return Chart(_("This EBM has no pair terms"), _("The EBM's pair terms"), Sentences((sentence,)))
    wished = {scene.selection.column, scene.options["second"]} & set(scene.study.columns)
    term = max(pairs, key=lambda term: len(wished & set(term.columns)))
    first, second = (
        _lay_out(scene, _trimmed(axis), term.counts.sum(axis=1 - place))
        for place, axis in enumerate(term.axes)
    )
    shown, values = np.ix_(first.bins, second.bins), (first.grid.values, second.grid.values)
    scores, counts = term.scores[shown], second.nearby(first.nearby(term.counts[shown]).T).T
    body = heat_map(
        (first.grid.axis, second.grid.axis), (first.cells, second.cells), scores, counts, words.change_axis()
    )
    outcome = _("the pair's extra effect on the {outcome}", outcome=words.outcome)
    names = [words.name(column) for column in term.columns]
    absent = listed(words.name(column) for column in scene.study.columns if column in wished)
    return Chart(
        surface_finding(
            words, term.columns, values, scores, counts, spread, outcome, float(term.counts.sum())
        ),
        _("The EBM's own term for {first} × {second}", first=names[0], second=names[1]),
        replace(body, diverging=True),
        footnote(
            None if wished <= set(term.columns) else _("No pair term holds {columns}", columns=absent),
            _("Pair {rank} of {count} by size", rank=pairs.index(term) + 1, count=len(pairs)),
            _("added to the two columns' own terms"),
            _("exact"),
            *curves.surface_notes(words, (first.grid, second.grid), counts),
        ),
    )


SHAPE = View(
    "shape",
    "acts",
    N_("EBM shape"),
    N_(
        "An EBM looks up a score for each column's value and adds the scores up. This is that very table: "
        "above zero the value raises the prediction, and below zero it lowers it. The band shows how much "
        "the score varied while the model was trained. Where it is wide or the ticks are few, wiggles may "
        "be noise. The column's pair terms come on top of this."
    ),
    _compute,
    _describe_shape,
    frozenset({"column", "label"}),
    needs_terms,
    (curves.LEVELS,),
    concerns=curves.UNCORRELATED_CONCERNS,
)

PAIR_SHAPE = View(
    "pair_shape",
    "acts",
    N_("EBM pairs"),
    N_(
        "An EBM has an extra term for a few pairs of columns. The colour is what the pair adds or takes off "
        "beyond the two columns' own terms, so it is a correction and not their whole effect. The largest "
        "pair that holds the selected column is shown. Hatched cells hold no rows of the table."
    ),
    _compute,
    _describe_pair,
    frozenset({"column", "label"}),
    needs_terms,
    (Option("second", N_("Second column"), "choice", None, curves.partner_choices),),
    concerns=curves.UNCORRELATED_CONCERNS,
)
