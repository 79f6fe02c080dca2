"""Lines or dots coloured by the values of a column."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ....arrays import Bools, Floats
from ....language import _
from ....methods.binning import bin_rows
from ...charts import Colour, ShadeKey
from ...words import Words

_MOST_COLOURS = 5


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    members: Bools  # (rows,)
    colour: Colour
    shades: Floats | None = None  # (members,)


def coloured_by(words: Words, column: str, values: pd.Series) -> tuple[list[Part], ShadeKey | None]:
    """A colour for each common level, or shades for a number."""
    described = words.study.column(column)
    if described.is_category or values.nunique() <= 3:
        bins = bin_rows(described, values, _MOST_COLOURS)
        parts = [
            Part(f"{words.name(column)} = {words.value(column, value)}", bins.members == place, place)
            for place, value in enumerate(bins.middle)
        ]
        rest = [Part(_("Other values"), bins.members < 0, "muted")] if (bins.members < 0).any() else []
        return parts + rest, None
    ordered = values.dropna().sort_values()
    tail = len(ordered) // 20
    ends = ordered.iloc[[tail, -1 - tail] if ordered.iloc[tail] < ordered.iloc[-1 - tail] else [0, -1]]
    low, high = described.positions(ends)
    shades = ((described.positions(values) - low) / (high - low)).clip(0, 1)
    key = ShadeKey(words.name(column), *(words.value(column, end, 3) for end in ends))
    return [Part("", np.ones(len(values), dtype=bool), "main", shades)], key
