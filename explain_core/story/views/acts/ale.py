"""Accumulated local effects of a column."""

from ....language import N_, _
from ....methods.ale import LocalEffects, ale
from ...charts import Chart, Curve, Guide, Plot
from ...findings.curves import curve_finding
from ...grid_axis import lay_out, levels_shown
from ...scene import Scene, footnote
from ...view import View
from . import curves

_BINS = 30


def _compute(scene: Scene) -> tuple[LocalEffects, float]:
    bins = curves.most_levels(scene) if scene.study.column(scene.column).is_category else _BINS
    result = scene.study.recall(
        ale, column=scene.column, bins=bins, rows=scene.sample, unit=scene.unit, label=scene.label
    )
    return result, curves.spread(scene)


def _describe(scene: Scene, results: tuple[LocalEffects, float]) -> Chart:
    (result, spread), words = results, scene.words
    grid, sampled = lay_out(words, result.column, result.values), len(scene.study.positions(scene.sample))
    missing = 0 if grid.column.is_category else sampled - len(result.rows)
    plot = Plot(
        grid.axis,
        words.change_axis(),
        (Curve("", grid.x, result.effect, style=curves.curve_style(grid)),),
        guides=(Guide("y", 0),),
        rug=grid.rug(curves.cells(scene, result.column, result.rows)),
    )
    return Chart(
        curve_finding(
            curves.effect_of(scene, result.column, result.values, result.effect, result.rows, spread)
        ),
        _("Accumulated local effects (ALE) of {column}", column=words.name(result.column)),
        plot,
        footnote(
            words.outcome_axis().label,
            _("zero is the average"),
            scene.rows_used(sampled, scene.sample),
            _("leaving out {count:,} where it is missing", count=missing) if missing else None,
            levels_shown(grid.column, grid.values),
        ),
    )


ALE = View(
    "ale",
    "acts",
    N_("Local effects (ALE)"),
    N_(
        "Each case is moved only a little from its own value, and the changes in its prediction are added "
        "up along the column. So the model is never asked about unlikely cases, and this curve is safer "
        "than partial dependence when the column is closely tied to others. Zero is the average. Read the "
        "slope at each point: distant points rest on different cases. Categories are compared with those "
        "whose rows are most alike."
    ),
    _compute,
    _describe,
    curves.FOLLOWS_COLUMN,
    options=(curves.LEVELS,),
    concerns=curves.UNCORRELATED_CONCERNS,
)
