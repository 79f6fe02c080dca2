"""What shuffling each column does to the model's score."""

from collections.abc import Sequence

import numpy as np

from ...arrays import Floats, Ints
from ...language import _, listed
from .ranking import ranking_finding

_NOTABLE = 0.1  # of the largest drop


def shuffling_finding(names: Sequence[str], drops: Floats) -> str:
    """`drops` is (columns, repeats). A drop that the repeats cannot tell from zero counts as none."""
    means, repeats = drops.mean(axis=1), drops.shape[1]
    errors = drops.std(axis=1, ddof=1) / np.sqrt(repeats) if repeats > 1 else np.zeros(len(means))
    clear = means > 2 * errors + 1e-12
    if not clear.any():
        return _("No column clearly lowers the score when shuffled")
    if not clear[means.argmax()]:
        return _("The shuffles vary too much to say which column matters most")
    if clear.sum() == 1 and len(names) > 1:
        return _("Only {column} clearly matters to the score", column=names[int(clear.argmax())])
    return ranking_finding(names, means, errors)


def negative_note(names: Sequence[str], drops: Floats, shown: Ints) -> tuple[str, ...]:
    """For the lines that the chart shows below zero, and for any other that is far below it."""
    means = drops.mean(axis=1)
    notable = np.isin(np.arange(len(means)), shown) | (-means >= _NOTABLE * means.max())
    order = np.argsort(means, kind="stable")
    order = order[(notable & (means < -1e-12))[order]]
    if not len(order):
        return ()
    note = _(
        "Below zero, the model scored better with {columns} shuffled: by luck, or because it learned noise "
        "there.",
        columns=listed((names[place] for place in order), most=3),
    )
    return (note,)
