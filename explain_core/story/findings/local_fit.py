"""What LIME found, and when not to believe it."""

from collections.abc import Sequence

import numpy as np

from ...language import _, listed
from ...methods.lime import Lime
from ..numbers import percent
from ..words import Words
from .ranking import tiers

POOR_FIT = 0.5
_FEWEST_NEIGHBOURS = 100
_NOTICEABLE = 0.1  # of the largest weight: the sign of a smaller one is of no interest


def lime_finding(words: Words, case: str, conditions: Sequence[str], result: Lime) -> str:
    facts = {"case": case, "outcome": words.outcome}
    groups = tiers(np.abs(result.weights), result.by_seed.std(axis=0), most=1)
    if not groups:
        return _("{case}: LIME finds no condition that moves the {outcome}", **facts)
    leaders = listed((conditions[place] for place in groups[0]), most=2)
    if len(groups[0]) > 1:
        return _("{case}: {conditions} weigh most nearby, about equally", conditions=leaders, **facts)
    if result.weights[groups[0][0]] > 0:
        return _(
            "{case}: {condition} weighs most nearby, and raises the {outcome}", condition=leaders, **facts
        )
    return _("{case}: {condition} weighs most nearby, and lowers the {outcome}", condition=leaders, **facts)


def lime_notes(conditions: Sequence[str], result: Lime) -> tuple[str, ...]:
    notes = []
    if result.fit < POOR_FIT:
        notes.append(
            _(
                "LIME fits poorly here: it captures only {share} of how predictions vary around this case. "
                "Rely on the waterfall instead.",
                share=percent(max(result.fit, 0)),
            )
        )
    if result.effective_neighbours < _FEWEST_NEIGHBOURS:
        notes.append(_("The kernel is so narrow that few neighbours count. Raise the kernel width."))
    flips = (result.by_seed.min(axis=0) < 0) & (result.by_seed.max(axis=0) > 0)
    flips &= np.abs(result.weights) >= _NOTICEABLE * np.abs(result.weights).max(initial=0)
    if flips.any():
        unstable = listed((conditions[place] for place in np.flatnonzero(flips).tolist()), most=3)
        notes.append(_("Another seed gives the opposite direction for {conditions}.", conditions=unstable))
    return tuple(notes)
