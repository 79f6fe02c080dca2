"""Partial dependence, with a line for each case."""

from dataclasses import replace

import numpy as np

from ....arrays import Floats
from ....language import N_, _
from ....methods.ice_clusters import IceClusters
from ....methods.partial_dependence import PartialDependence
from ...charts import Bundle, Chart, Colour, Curve, Guide, Plot
from ...findings.curve_groups import hidden_groups_finding
from ...findings.curves import curve_finding
from ...grid_axis import lay_out, levels_shown
from ...scene import Scene, footnote
from ...view import Option, View
from ...words import sentence_case
from . import curves
from .colouring import coloured_by

_MOST_LINES = 150
_MOST_LINES_BY_LEVEL = 40  # the average is only a few dots there, and more would hide them


def _describe(scene: Scene, results: tuple[PartialDependence, IceClusters]) -> Chart:
    (result, clusters), words = results, scene.words
    grid, centred, colour = (
        lay_out(words, result.column, result.values),
        scene.options["centred"],
        scene.options["colour"],
    )
    drawn = curves.drawn_lines(len(result.rows), _MOST_LINES_BY_LEVEL if grid.by_level else _MOST_LINES)
    ice, average, rows = result.ice[drawn], result.average, result.rows[drawn]
    if centred:
        ice, average = ice - ice[:, :1], average - average[0]
    bundles, key = [Bundle("", grid.x, ice, rows)], None
    if colour in scene.study.columns:
        parts, key = coloured_by(words, colour, curves.cells(scene, colour, rows))
        bundles = [Bundle(p.name, grid.x, ice[p.members], rows[p.members], p.colour, p.shades) for p in parts]
    average_colour: Colour = "ink" if colour in scene.study.columns else "main"
    limits = _limits(ice, average)
    plot = Plot(
        grid.axis,
        replace(words.change_axis() if centred else words.outcome_axis(), limits=limits),
        (Curve(_("Average"), grid.x, average, average_colour, curves.curve_style(grid)),),
        tuple(bundles),
        guides=(Guide("y", 0),) if centred else (),
        rug=grid.rug(curves.cells(scene, result.column, result.rows)),
        shade_key=key,
    )
    effect = curves.average_effect(scene, result)
    start = words.cell(result.column, grid.values.iloc[0])
    return Chart(
        hidden_groups_finding(effect, clusters) or curve_finding(effect),
        _(
            "Partial dependence on {column}, with a thin line for each case (ICE)",
            column=words.name(result.column),
        ),
        plot,
        footnote(
            sentence_case(words.outcome),
            _("change from {start}", start=start) if centred else None,
            scene.rows_used(len(result.rows), scene.sample),
            _("thin lines: {count} of these rows", count=len(drawn))
            if len(drawn) < len(result.rows)
            else None,
            _("a few run off the chart") if limits else None,
            levels_shown(grid.column, grid.values),
        ),
    )


def _limits(ice: Floats, average: Floats) -> tuple[float, float] | None:
    """The range of nearly all the lines, where a few extreme ones would flatten the rest."""
    low, high = np.quantile(ice, [0.04, 0.96])
    low, high = min(low, average.min()), max(high, average.max())
    margin = 0.08 * (high - low)
    return (float(low - margin), float(high + margin)) if 0 < high - low < 0.55 * np.ptp(ice) else None


PDP = View(
    "pdp",
    "acts",
    N_("Effect of a column"),
    N_(
        "Each thin line is one case: what the model would predict if only this column changed. The thick "
        "line is their average, and the ticks along the bottom show where the data lies. Lines that are not "
        "parallel mean that the effect depends on other columns. Trust the curve least where ticks are few, "
        "or where this column is closely tied to another. It describes the model, and does not show that "
        "the column causes the outcome."
    ),
    curves.with_clusters,
    _describe,
    curves.FOLLOWS_COLUMN,
    options=(
        Option("centred", N_("Start every line at zero"), "toggle", False),
        Option(
            "colour",
            N_("Colour by"),
            "choice",
            None,
            lambda scene: [(None, _("No colour")), *curves.column_choices(scene)],
        ),
        curves.LEVELS,
    ),
    plain=True,
)
