"""The split that was asked for, and what to say about it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..columns import describe_column
from ..errors import InputError
from ..language import N_, Message, _
from . import split
from .target import Target


@dataclass(frozen=True, eq=False)
class Holdout:
    held_out: Bools
    units: Ints
    times: Floats | None
    note: Message


def hold_out(
    inputs: pd.DataFrame,
    target: Target,
    share: float,
    seed: int,
    time: pd.Series | None,
    group: pd.Series | None,
    given: Any,
) -> Holdout:
    if not 0 < share < 1:
        raise InputError(_("The share of rows to hold out must be between 0 and 1."))
    if sum(way is not None for way in (time, group, given)) > 1:
        raise InputError(_("Choose one way to split the rows: by time, by group, or as given."))
    units, times, known = split.duplicate_units(inputs), None, ~np.isnan(target.values)
    held_out = np.zeros(len(inputs), dtype=bool)
    if given is not None:
        held_out = np.asarray(given)
        if held_out.dtype != bool or held_out.shape != (len(inputs),):
            raise InputError(_("The given split needs one true or false value for each row."))
        template = N_("Trained on {trained:,} rows. {held:,} are held out, as in the given split.")
    elif time is not None:
        times = _times(time)
        held_out[known] = split.time_split(times[known], units[known], share)
        template = N_("Trained on {trained:,} rows. The latest {held:,} by {column} are held out.")
    elif group is not None:
        units = split.group_units(group, units)
        held_out[known] = split.random_split(units[known], np.zeros(known.sum(), dtype=int), share, seed)
        template = N_("Trained on {trained:,} rows. {held:,} are held out, in whole groups of {column}.")
    else:
        strata = target.values[known].astype(int) if target.levels else np.zeros(known.sum(), dtype=int)
        held_out[known] = split.random_split(units[known], strata, share, seed)
        template = N_("Trained on {trained:,} rows. {held:,} are held out at random, with any duplicates.")
    trained, held = int((known & ~held_out).sum()), int((known & held_out).sum())
    if not held:
        raise InputError(_("This split holds no rows out. Choose another way to split them."))
    column = next((str(way.name) for way in (time, group) if way is not None), "")
    return Holdout(
        held_out, units, times, Message(template, {"trained": trained, "held": held, "column": column})
    )


def _times(values: pd.Series) -> Floats:
    column = describe_column(values)
    if column.is_category:
        raise InputError(
            _("“{name}” cannot order the rows. Choose a column of dates or numbers.", name=column.name)
        )
    return column.positions(values)
