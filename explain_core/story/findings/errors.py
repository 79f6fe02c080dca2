"""What a model's errors say."""

import numpy as np

from ...language import _, ngettext
from ...methods.residuals import Residuals, Tolerance
from ...methods.worst_errors import WorstErrors
from ..numbers import number, percent
from ..words import Words

_NOTABLE_LEAN = 0.25  # of the mean error
_NOTABLE_GROWTH = 1.5


def fit_finding(words: Words, result: Residuals) -> str:
    if not result.median_error:
        return _("At least half of the predictions are exactly right")
    error = words.change(result.median_error, signed=False)
    return _("Half of the predictions are within {error} of the actual value", error=error)


def residual_finding(words: Words, result: Residuals) -> str:
    """A lean overall, else in one band, else errors that grow: each only where it is clear and large."""
    sizes, leans = result.band_error, result.band_bias
    bias, low, high = result.bias.at(0)
    if max(low, -high) > _NOTABLE_LEAN * sizes.value.mean():
        size = words.change(abs(bias), signed=False)
        if bias > 0:
            return _("It predicts too low, by {size} on average", size=size)
        return _("It predicts too high, by {size} on average", size=size)
    clear = np.nan_to_num(np.maximum(leans.low, -leans.high) - _NOTABLE_LEAN * sizes.value)
    if clear.max() > 0:
        band = int(clear.argmax())
        facts = {
            "prediction": words.amount(result.band_predicted[band]),
            "size": words.change(abs(leans.value[band]), signed=False),
        }
        if leans.value[band] > 0:
            return _("Predictions near {prediction} are too low, by {size} on average", **facts)
        return _("Predictions near {prediction} are too high, by {size} on average", **facts)
    if sizes.low[-1] > _NOTABLE_GROWTH * sizes.high[0] or sizes.low[0] > _NOTABLE_GROWTH * sizes.high[-1]:
        return _(
            "The average error is {first} for the lowest predictions and {last} for the highest",
            first=words.change(sizes.value[0], signed=False),
            last=words.change(sizes.value[-1], signed=False),
        )
    return _("The errors do not clearly lean high or low")


def tolerance_text(words: Words, result: Tolerance) -> str:
    return (
        f"{number(result.tolerance * 100)}%"
        if result.relative
        else words.change(result.tolerance, signed=False)
    )


def tolerance_finding(words: Words, result: Tolerance) -> str:
    return _(
        "{share} of the predictions are within {tolerance} of the actual value; a naive guess gets {naive}",
        share=percent(result.within.value[0]),
        tolerance=tolerance_text(words, result),
        naive=percent(result.naive_within),
    )


def worst_finding(words: Words, result: WorstErrors) -> str:
    if not result.wrong:
        return _("It gets every case right")
    if words.study.card.is_classifier:
        return ngettext(
            "It gets {count} case of {total:,} wrong",
            "It gets {count} cases of {total:,} wrong; it is most mistaken about these",
            result.wrong,
            total=result.size,
        )
    return _(
        "Its worst miss is {error}: it predicts {predicted} where the actual value is {actual}",
        error=words.change(abs(result.predicted[0] - result.actual[0]), signed=False),
        predicted=words.amount(result.predicted[0]),
        actual=words.amount(result.actual[0]),
    )
