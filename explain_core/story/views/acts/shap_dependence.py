"""Each case's SHAP value for a column, against its value of that column."""

import numpy as np
import pandas as pd

from ....language import N_, _
from ....methods.binning import bin_rows
from ....methods.reuse import row_weights
from ....methods.shap import ShapValues
from ....methods.shap_dependence import ShapDependence, shap_dependence
from ...charts import Chart, Guide, Plot, Points
from ...findings.curves import Effect, curve_finding
from ...grid_axis import lay_out, levels_shown
from ...scene import Scene, footnote
from ...view import Option, View
from ..shap_footnote import shap_basis
from . import curves
from .colouring import Part, coloured_by

_BINS = 20
_MOST_DOTS = 5_000


def _compute(scene: Scene) -> tuple[ShapDependence, ShapValues]:
    shap = scene.shap()
    arguments = {"column": scene.column, "rows": scene.sample, "unit": scene.unit, "label": scene.label}
    return scene.study.recall(shap_dependence, **arguments), shap


def _describe(scene: Scene, results: tuple[ShapDependence, ShapValues]) -> Chart:
    (result, shap), words = results, scene.words
    column = scene.study.column(result.column)
    bins = bin_rows(column, result.values, _BINS, curves.most_levels(scene))
    grid = lay_out(
        words,
        column.name,
        bins.middle if column.is_category else pd.concat([bins.low[:1], bins.high]).drop_duplicates(),
    )
    random = np.random.default_rng(0)
    x = grid.place(result.values) + (random.uniform(-0.25, 0.25, len(result.rows)) if grid.by_level else 0)
    dots = np.sort(random.permutation(np.flatnonzero(np.isfinite(x)))[:_MOST_DOTS])
    x, y, rows = x[dots], result.shap[dots], result.rows[dots]
    colour = scene.options["colour"] if scene.options["colour"] in scene.study.columns else result.partner
    parts, key = [Part("", np.ones(len(dots), dtype=bool), "main")], None
    if colour is not None:
        parts, key = coloured_by(words, colour, curves.cells(scene, colour, rows))
    points = (Points(p.name, x[p.members], y[p.members], rows[p.members], p.colour, p.shades) for p in parts)
    means = np.nan_to_num(bins.mean(result.shap, row_weights(scene.study, result.rows)))
    effect = Effect(words, column.name, bins.middle, means, bins.total(), result.spread)
    return Chart(
        curve_finding(effect, _("average contribution to the {outcome}", outcome=words.outcome)),
        _("SHAP value of {column}, with a dot for each case", column=words.name(column.name)),
        Plot(grid.axis, words.change_axis(), points=tuple(points), guides=(Guide("y", 0),), shade_key=key),
        footnote(
            shap_basis(scene, shap),
            scene.rows_used(len(result.rows), scene.sample),
            _("dots: {count:,} of these rows", count=_MOST_DOTS) if len(dots) == _MOST_DOTS else None,
            _("no column interacts noticeably with this one") if colour is None else None,
            levels_shown(column, grid.values),
        ),
    )


SHAP_DEPENDENCE = View(
    "shap_dependence",
    "acts",
    N_("SHAP dependence"),
    N_(
        "Each dot is a case: across, its value of the column; up, how much that value added to or took from "
        "its prediction. Dots that spread up and down at one value show that other columns change the "
        "effect, and the colour is the column that does so most. Click a dot to see that case. Closely "
        "related columns share their credit, so each can look weaker than the two together."
    ),
    _compute,
    _describe,
    curves.FOLLOWS_COLUMN,
    options=(Option("colour", N_("Colour by"), "choice", None, curves.partner_choices), curves.LEVELS),
    concerns=curves.UNCORRELATED_CONCERNS | {"correlated"},
)
