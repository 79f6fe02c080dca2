"""What acting on the model is worth, threshold by threshold."""

import numpy as np

from ....language import N_, _
from ....methods.business_value import FOLDS, BusinessValue, business_value
from ...charts import Axis, Chart, Curve, Guide, Plot
from ...findings.business_value import threshold_finding, value_finding
from ...numbers import number, percent
from ...scene import Scene
from ...scoring import scored, target_words
from ...view import Option, View
from ..obstacles import needs_classes
from .shared import FOLLOWS, AutomaticSlider, rows_note, thinned

_AMOUNTS = (
    Option("hit", N_("Act, rightly"), "number", 90.0),
    Option("false_alarm", N_("Act, needlessly"), "number", -10.0),
    Option("miss", N_("Miss"), "number", 0.0),
    Option("rightly_left", N_("Leave, rightly"), "number", 0.0),
)


def _in_probability(scene: Scene) -> bool:
    return scene.study.card.response == "probability"


def _compute(scene: Scene) -> BusinessValue:
    amounts = {option.key: float(scene.options[option.key]) for option in _AMOUNTS}
    return scene.study.recall(business_value, rows=scored(scene), label=scene.label, **amounts)


def _chosen_threshold(scene: Scene) -> float | None:
    if not _in_probability(scene):
        return scene.options["score_threshold"]
    return None if scene.options["threshold"] is None else scene.options["threshold"] / 100


def _subtitle(result: BusinessValue, chosen: float | None) -> str:
    """A chosen threshold has its share in the title."""
    if chosen is not None or not np.isfinite(result.best_threshold):
        return _("Business value")
    share = percent(result.at(result.best_threshold)[1])
    return _("Business value. The best threshold acts on {share} of cases", share=share)


def _describe(scene: Scene, result: BusinessValue) -> Chart:
    words, chosen = target_words(scene), _chosen_threshold(scene)
    x, y = result.thresholds[:0:-1], result.values[:0:-1]
    if _in_probability(scene):
        x, y = np.concatenate([[0], x, x[-1:], [1]]), np.concatenate([y[:1], y, [result.no_one] * 2])
    kept, ends = thinned(x, y), x[[0, -1]]
    curves = [
        Curve(_("With the model"), x[kept], y[kept]),
        Curve(_("Act on everyone"), ends, np.full(2, result.everyone), 1, "dashed"),
        Curve(_("Act on no one"), ends, np.full(2, result.no_one), "muted", "dashed"),
    ]
    if np.isfinite(result.best_threshold):
        peak = np.array([result.at(result.best_threshold)[0]])
        curves.append(Curve(_("Best threshold"), np.array([result.best_threshold]), peak, "ink", "markers"))
    body = Plot(
        Axis(_("Act when the {outcome} is at least", outcome=words.outcome), words.outcome_axis().style),
        Axis(_("Value per case")),
        tuple(curves),
        guides=() if chosen is None else (Guide("x", chosen, words.amount(chosen)),),
    )
    amounts = {option.key: number(scene.options[option.key], 6, signed=True) for option in _AMOUNTS}
    worth = _(
        "acting rightly {hit}, acting needlessly {false_alarm}, a miss {miss}, leaving rightly "
        "{rightly_left}",
        **amounts,
    )
    gain = _(
        "gain cross-fitted in {folds} folds: {gain} (95% interval {low} to {high})",
        folds=FOLDS,
        gain=number(result.gain),
        low=number(result.gain_low),
        high=number(result.gain_high),
    )
    title = value_finding(words, result) if chosen is None else threshold_finding(words, result, chosen)
    examples = all(scene.options[option.key] == option.default for option in _AMOUNTS)
    notes = (
        (_("The amounts are an example: an action that costs 10 and saves 100. Enter your own."),)
        if examples
        else ()
    )
    return Chart(title, _subtitle(result, chosen), body, rows_note(scene, result.size, worth, gain), notes)


BUSINESS_VALUE = View(
    key="business_value",
    page="good",
    name=N_("Business value"),
    help=N_(
        "Enter what each decision is worth, with costs below zero. An offer that costs 50 and keeps a "
        "customer worth 400 is 350 when you act rightly and −50 when you act needlessly. The curve shows "
        "the value per case at each threshold. Its peak flatters the model, so the gain is measured on rows "
        "that did not help choose the threshold. If your action works only some of the time, lower the "
        "first amount to match."
    ),
    compute=_compute,
    describe=_describe,
    follows=FOLLOWS,
    obstacle=needs_classes,
    options=(
        *_AMOUNTS,
        AutomaticSlider(
            "threshold",
            N_("Threshold (%)"),
            "slider",
            limits=(0, 100),
            step=0.5,
            shown=_in_probability,
            automatic=lambda scene: 100 * _compute(scene).best_threshold,
        ),
        Option("score_threshold", N_("Threshold"), "number", shown=lambda scene: not _in_probability(scene)),
    ),
    plain=True,
)
