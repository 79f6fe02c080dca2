"""The model checked against the data, along one column."""

from dataclasses import replace

import pandas as pd

from ....language import N_, _
from ....methods.actual_curve import ActualCurve, actual_curve
from ....methods.partial_dependence import PartialDependence
from ...charts import Axis, Chart, Curve, Plot
from ...findings.actual_gap import gap_finding
from ...grid_axis import lay_out, levels_shown
from ...scene import Scene, footnote
from ...scoring import scored
from ...view import View
from ..obstacles import needs_target
from . import curves

_BINS = 12
_NUDGE = 0.18  # between the markers of one level


def _compute(scene: Scene) -> tuple[ActualCurve, PartialDependence | None]:
    bins = curves.most_levels(scene) if scene.study.column(scene.column).is_category else _BINS
    result = scene.study.recall(
        actual_curve, column=scene.column, bins=bins, rows=scored(scene), label=scene.label
    )
    # A decision score cannot share an axis with a share of rows.
    return result, None if scene.study.card.response == "score" else curves.dependence(
        scene.in_unit("response")
    )


def _describe(scene: Scene, results: tuple[ActualCurve, PartialDependence | None]) -> Chart:
    (result, dependence), words = results, scene.in_unit("response").words
    column, card = scene.study.column(result.column), scene.study.card
    values = result.values
    if dependence is not None and not column.is_category:
        values = pd.concat([values, pd.Series(dependence.values)]).drop_duplicates().sort_values()
    grid = lay_out(words, column.name, values)
    x, nudge, style = grid.place(result.values), _NUDGE * grid.by_level, curves.curve_style(grid)
    lines = [
        Curve(_("Actual"), x - nudge, result.actual, "ink", "markers", result.low, result.high),
        Curve(_("Mean prediction"), x, result.predicted, "main", style),
    ]
    if dependence is not None:
        places = grid.place(pd.Series(dependence.values))
        shown = ~pd.isna(places)
        alone = Curve(_("This column alone"), places[shown] + nudge, dependence.average[shown], 1, style)
        lines.append(replace(alone, style="dashed") if style == "line" else alone)
    if card.is_classifier:
        axis = Axis(_("Share with {label}", label=words.class_name()), "percent")
    else:
        axis = replace(words.outcome_axis(), label=words.name_with_unit(str(scene.study.target)))
    return Chart(
        gap_finding(words, result),
        _("Actual outcomes and predictions along {column}", column=words.name(column.name)),
        Plot(grid.axis, axis, tuple(lines)),
        footnote(
            axis.label,
            scene.rows_used(len(result.rows), scored(scene)),
            _("whiskers: 95% intervals"),
            levels_shown(column, result.values),
        ),
    )


def _obstacle(scene: Scene) -> str | None:
    study = scene.study
    if study.truth is not None and not study.card.is_classifier and scene.output != study.target_output:
        return _("The table has no actual values for this output. Choose the target's own label.")
    return needs_target(scene)


ACTUAL = View(
    "actual",
    "acts",
    N_("Against the data"),
    N_(
        "The rows are gathered by their value of the column. “Actual” is what really happened in each "
        "group, with a 95% interval, and “Mean prediction” is what the model said for the same rows: the "
        "two should agree. “This column alone” is the model's average when only this column changes. It can "
        "differ from both, because rows with different values also differ in other columns. On the rows "
        "that a model was trained on, agreement proves little."
    ),
    _compute,
    _describe,
    frozenset({"column", "label", "filter"}),
    _obstacle,
    (curves.LEVELS,),
    concerns=frozenset({"leak", "training"}),
    plain=True,
)
