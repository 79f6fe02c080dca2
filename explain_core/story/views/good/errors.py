"""Predicted against actual, residuals, the share within a tolerance, and the worst errors."""

import numpy as np

from ....arrays import Floats
from ....language import N_, _
from ....methods.residuals import Residuals, Tolerance, residuals, within_tolerance
from ....methods.worst_errors import WorstErrors, worst_errors
from ....sampling import SAMPLE_ROWS
from ...charts import Axis, Chart, Curve, Guide, Plot, Points, Sentence, Sentences, Table
from ...findings.errors import fit_finding, residual_finding, tolerance_finding, tolerance_text, worst_finding
from ...numbers import percent
from ...scene import Scene
from ...scoring import scored, target_words
from ...view import Option, View
from ..obstacles import needs_numbers, needs_target
from .shared import rows_note


def _residuals(scene: Scene) -> Residuals:
    return scene.study.recall(residuals, rows=scored(scene))


def _dots(result: Residuals, y: Floats) -> tuple[Points, str | None]:
    """A random few of many rows, and the footnote that says so."""
    count = len(result.rows)
    kept = np.sort(np.random.default_rng(0).choice(count, min(count, SAMPLE_ROWS), replace=False))
    note = _("{count:,} of them drawn", count=len(kept)) if len(kept) < count else None
    return Points("", result.predicted[kept], y[kept], result.rows[kept]), note


def _target_name(scene: Scene) -> str:
    return target_words(scene).name_with_unit(scene.study.target or "")


def _describe_fit(scene: Scene, result: Residuals) -> Chart:
    words, (dots, drawn) = target_words(scene), _dots(result, result.actual)
    ends = np.array([dots.x.min(), dots.x.max()])
    perfect = Curve(_("Perfect"), ends, ends, "ink", "dashed")
    body = Plot(
        words.outcome_axis(),
        Axis(_("Actual {target}", target=_target_name(scene))),
        (perfect,),
        points=(dots,),
    )
    return Chart(
        fit_finding(words, result),
        _("Predicted against actual"),
        body,
        rows_note(scene, len(result.rows), drawn),
    )


def _describe_residuals(scene: Scene, result: Residuals) -> Chart:
    words, (dots, drawn) = target_words(scene), _dots(result, result.actual - result.predicted)
    lean = Curve(_("Average"), result.band_predicted, result.band_bias.value, "ink")
    body = Plot(
        words.outcome_axis(),
        Axis(_("Actual minus predicted")),
        (lean,),
        points=(dots,),
        guides=(Guide("y", 0),),
    )
    return Chart(
        residual_finding(words, result), _("Residuals"), body, rows_note(scene, len(result.rows), drawn)
    )


def _tolerance(scene: Scene) -> Tolerance:
    tolerance, relative = scene.options["tolerance"], bool(scene.options["relative"])
    if relative and tolerance is not None:
        tolerance /= 100
    return scene.study.recall(within_tolerance, tolerance=tolerance, relative=relative, rows=scored(scene))


def _describe_tolerance(scene: Scene, result: Tolerance) -> Chart:
    words = target_words(scene)
    if result.relative:
        across = Axis(_("Tolerance, as a share of the actual value"), "percent")
    else:
        across = Axis(_("Tolerance in {target}", target=_target_name(scene)))
    body = Plot(
        across,
        Axis(_("Predictions within it"), "percent", limits=(0, 1)),
        (
            Curve(_("This model"), result.grid, result.curve),
            Curve(_("Naive guess"), result.grid, result.naive_curve, "muted", "dashed"),
        ),
        guides=(Guide("x", result.tolerance, tolerance_text(words, result)),),
    )
    within = result.within
    interval = _(
        "95% interval {low} to {high}", low=percent(within.low[0], 1), high=percent(within.high[0], 1)
    )
    note = rows_note(scene, result.size, interval)
    return Chart(tolerance_finding(words, result), _("Share within a tolerance"), body, note)


def _describe_worst(scene: Scene, result: WorstErrors) -> Chart:
    words, classifies = target_words(scene), scene.study.card.is_classifier
    cells = []
    for row, actual, predicted, response in zip(
        result.rows, result.actual, result.predicted, result.response, strict=True
    ):
        if classifies:
            facts = (words.class_name(actual), words.class_name(predicted), words.amount(response))
        else:
            facts = (words.amount(actual), words.amount(predicted), words.change(predicted - actual))
        cells.append((scene.case_name(int(row)), *facts))
    if not classifies:
        last = _("Predicted minus actual")
    else:
        last = (
            _("Probability of the actual class") if words.in_probability else _("Score for the actual class")
        )
    table = Table(
        (_("Case"), _("Actual"), _("The model says"), last),
        tuple(cells),
        (False, not classifies, not classifies, True),
        rows=tuple(result.rows.tolist()),
    )
    body = table if cells else Sentences((Sentence(_("There are no errors to list.")),))
    return Chart(worst_finding(words, result), _("Worst errors"), body, rows_note(scene, result.size))


PREDICTED_ACTUAL = View(
    key="predicted_actual",
    page="good",
    name=N_("Predicted and actual"),
    help=N_(
        "Each dot is a case. On the dashed line the prediction is exactly right; above it the model "
        "predicts too low. Click a dot to select its case. A wide range of values makes any model look "
        "close to the line, so read the size of the errors too."
    ),
    compute=_residuals,
    describe=_describe_fit,
    follows=frozenset({"filter"}),
    obstacle=needs_numbers,
    plain=True,
)

RESIDUALS = View(
    key="residuals",
    page="good",
    name=N_("Residuals"),
    help=N_(
        "Each dot is a case's actual value minus its prediction, and the line is their average. A sound "
        "model gives an even band around zero. A bend means that it leans high or low in that range, and a "
        "funnel that one average error does not describe every case. Where dots are few, a pattern may be "
        "chance."
    ),
    compute=_residuals,
    describe=_describe_residuals,
    follows=frozenset({"filter"}),
    obstacle=needs_numbers,
)

TOLERANCE = View(
    key="tolerance",
    page="good",
    name=N_("Close enough?"),
    help=N_(
        "Enter how far off a prediction may be and still be useful, in the target's unit or as a percentage "
        "of the actual value. The curves show how many predictions are that close, for the model and for "
        "always guessing the mean. They do not show how bad the rest are, and percentages mislead where "
        "values are near zero."
    ),
    compute=_tolerance,
    describe=_describe_tolerance,
    follows=frozenset({"filter"}),
    obstacle=needs_numbers,
    options=(
        Option("tolerance", N_("Tolerance"), "number", limits=(0, 1e12)),
        Option("relative", N_("In percent of the actual value"), "toggle", False),
    ),
    plain=True,
)

WORST_ERRORS = View(
    key="worst_errors",
    page="good",
    name=N_("Worst errors"),
    help=N_(
        "The cases that the model gets most wrong. Click one to select it and see why it got its "
        "prediction. They often reveal a typing error in the table or a column that the model lacks. They "
        "are the extremes, and say little about a usual case."
    ),
    compute=lambda scene: scene.study.recall(
        worst_errors, count=int(scene.options["count"]), rows=scored(scene)
    ),
    describe=_describe_worst,
    follows=frozenset({"filter"}),
    obstacle=needs_target,
    options=(Option("count", N_("Cases shown"), "number", 10, limits=(1, 200)),),
    concerns=frozenset({"training"}),
)
