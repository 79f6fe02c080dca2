"""What moved one case's prediction away from the average."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...language import _, listed
from ...methods.typical import TypicalValues
from ..numbers import fixed, number, percent
from ..words import Words
from .ranking import tiers
from .rounding import without_rounding

_RARE = 0.005
_TYPICAL_DIGITS = 3
_MAIN = 0.2  # of the hardest push


def case_finding(
    words: Words, case: str, base: float, cells: Sequence[str], effects: Floats, errors: Floats | None = None
) -> str:
    """The prediction, and what pushes it hardest to its side of `base`."""
    effects = without_rounding(effects, base)
    shift = float(effects.sum())
    facts = {"case": case, "outcome": words.outcome, "amount": words.amount(base + shift)}
    if not effects.any():
        return _("{case}: the {outcome} is {amount}, and no column moves it", **facts)
    if abs(shift) < 0.01 * np.abs(effects).max():
        return _(
            "{case}: the {outcome} is {amount}, as what raises it and what lowers it cancel out", **facts
        )
    leaders = listed((cells[place] for place in tiers(np.sign(shift) * effects, errors)[0]), most=2)
    if shift > 0:
        return _("{case}: the {outcome} is {amount}, raised most by {values}", values=leaders, **facts)
    return _("{case}: the {outcome} is {amount}, lowered most by {values}", values=leaders, **facts)


def share_finding(words: Words, case: str, cell: str, effect: float) -> str:
    facts = {"case": case, "value": cell, "outcome": words.outcome, "size": spoken_size(words, effect)}
    if effect == 0:
        return _("{case}: {value} leaves the {outcome} unchanged", **facts)
    if effect > 0:
        return _("{case}: {value} raises the {outcome} by {size}", **facts)
    return _("{case}: {value} lowers the {outcome} by {size}", **facts)


def against_average(words: Words, case: str, base: float, prediction: float) -> str:
    amount, average = words.amount(prediction), words.amount(base)
    facts = {"case": case, "outcome": words.outcome, "amount": amount, "average": average}
    if amount == average:
        return _("{case}: the {outcome} is {amount}, the same as the average", **facts)
    if prediction > base:
        return _("{case}: the {outcome} is {amount}, above the average of {average}", **facts)
    return _("{case}: the {outcome} is {amount}, below the average of {average}", **facts)


def answer_sentence(words: Words, decided: int, cells: Sequence[str], effects: Floats) -> str:
    """The class that the model picks, with the values that count most for it, or else against it."""
    answer = words.class_name(decided)
    # Among many classes, what counts against one says nothing of which other gains.
    if not effects.any() or (decided != words.output and len(words.study.card.outputs) > 2):
        return _("The model's answer is {answer}.", answer=answer)
    pushes = effects * (1 if effects.sum() >= 0 else -1)
    order = np.argsort(-pushes, kind="stable")[:3]
    values = listed(cells[place] for place in order if pushes[place] >= _MAIN * pushes.max())
    if (effects.sum() >= 0) == (decided == words.output):
        return _("The model's answer is {answer}, mainly because of {values}.", answer=answer, values=values)
    return _("The model's answer is {answer}, despite {values}.", answer=answer, values=values)


def value_sentence(words: Words, typical: TypicalValues, place: int, value: Any) -> str:
    """A case's value in the model's column at `place`, against what is usual there."""
    column, usual = words.study.inputs[place], typical.values[place]
    facts = {"column": words.name(column.name), "value": words.value(column.name, value)}
    if pd.isna(value):
        if column.name not in words.study.card.filled:
            return _("{column} is missing.", **facts)
        filling = words.value(column.name, words.study.card.filled[column.name], 4)
        return _("{column} is missing, so the model uses {filling}.", filling=filling, **facts)
    if column.is_category:
        share = typical.shares[place][column.levels.index(value)] if value in column.levels else 0
        if share < _RARE:
            return _("{column} is {value}, which is rare.", **facts)
        return _("{column} is {value}, as in {share} of cases.", share=percent(share), **facts)
    if usual is None:
        return _("{column} is {value}, which is rare.", **facts)
    if words.value(column.name, usual) == facts["value"]:
        return _("{column} is {value}, which is typical.", **facts)
    short = words.value(column.name, usual, _TYPICAL_DIGITS)
    close = short == words.value(column.name, value, _TYPICAL_DIGITS)
    facts["typical"] = words.value(column.name, usual) if close else short
    if column.kind == "date" and value > usual:
        return _("{column} is {value}, later than the typical {typical}.", **facts)
    if column.kind == "date":
        return _("{column} is {value}, earlier than the typical {typical}.", **facts)
    if value > usual:
        return _("{column} is {value}, above the typical {typical}.", **facts)
    return _("{column} is {value}, below the typical {typical}.", **facts)


def effect_sentence(words: Words, effect: float) -> str:
    facts = {"outcome": words.outcome, "size": spoken_size(words, effect)}
    if effect > 0:
        return _("For this, the model raises the {outcome} by {size}.", **facts)
    if effect < 0:
        return _("For this, the model lowers the {outcome} by {size}.", **facts)
    return _("This leaves the {outcome} unchanged.", **facts)


def short_effect_sentence(words: Words, effect: float) -> str:
    """For use under a heading that names the outcome."""
    if effect > 0:
        return _("The model adds {size}.", size=spoken_size(words, effect))
    return _("The model takes off {size}.", size=spoken_size(words, effect))


def spoken_size(words: Words, effect: float) -> str:
    """The size of an effect with no sign and no abbreviation."""
    if not words.in_probability:
        return words.change(abs(effect), signed=False)
    points = abs(effect) * 100
    return _("{size} percentage points", size=fixed(points, 1) if points >= 0.1 else number(points, 1))
