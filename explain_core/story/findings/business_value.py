"""What acting on a model is worth."""

import math

from ...language import _
from ...methods.business_value import BusinessValue
from ..numbers import number, percent
from ..words import Words


def value_finding(words: Words, result: BusinessValue) -> str:
    """Gains are the cross-fitted ones."""
    if not math.isfinite(result.best_threshold) or result.gain <= 0:
        if result.everyone > result.no_one:
            return _("The model adds nothing here: acting on everyone does at least as well")
        return _("The model adds nothing here: acting on no one does at least as well")
    facts = {
        "threshold": words.amount(result.best_threshold),
        "everyone": number(result.fair_value - result.everyone),
        "no_one": number(result.fair_value - result.no_one),
    }
    if not result.gain_low > 0:
        return _(
            "Best to act at {threshold} or more, but the gain of {gain} per case could be chance",
            threshold=facts["threshold"],
            gain=number(result.gain),
        )
    return _(
        "Best to act at {threshold} or more: it gains {everyone} per case over acting on everyone, and "
        "{no_one} over acting on no one",
        **facts,
    )


def threshold_finding(words: Words, result: BusinessValue, threshold: float) -> str:
    value, treated = result.at(threshold)
    return _(
        "At {threshold} or more you act on {share} of cases and get {value} per case; the peak is {peak}",
        threshold=words.amount(threshold),
        share=percent(treated),
        value=number(value),
        peak=number(float(result.values.max())),
    )
