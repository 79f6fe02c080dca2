"""Which columns a new model learns from, and in what form."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from ..language import N_, Message, _, listed
from ..loading import identifiers
from ..loading.notes import some
from ..models.feed import Feed
from ..models.inputs import Presenter
from ..models.lineage import Demands

_FEW_LEVELS = 50
_OWN_SHARE = 0.7  # distinct values, as a share of the rows


def identifiers_in(table: pd.DataFrame) -> list[str]:
    """With text that seldom repeats, such as ticket numbers. Rows that were pasted twice do not hide one."""
    rows = table[~pd.util.hash_pandas_object(table, index=False).duplicated()]
    exact = set(identifiers(rows))
    return [name for name, values in rows.items() if name in exact or _seldom_repeats(values)]


def _seldom_repeats(values: pd.Series) -> bool:
    return values.dtype.kind == "O" and values.nunique() > max(_FEW_LEVELS, _OWN_SHARE * len(values))


def choose_columns(
    table: pd.DataFrame, apart: Collection[str | None], columns: Collection[str] | None
) -> tuple[list[str], list[Message]]:
    """The columns that are not set `apart`: those named, or else all but the identifiers."""
    candidates = [name for name in table if name not in apart]
    naming = [name for name in identifiers_in(table) if name in candidates and name not in (columns or ())]
    chosen = [name for name in candidates if name not in naming and (columns is None or name in columns)]
    note = N_("Left out as identifiers, which say nothing about new cases: {columns}.")
    return chosen, notes_on(note, naming)


def without_constants(rows: pd.DataFrame) -> tuple[pd.DataFrame, list[Message]]:
    constant = [name for name, values in rows.items() if values.nunique(dropna=False) < 2]
    note = N_("Left out because they never vary in the training rows: {columns}.")
    return rows.drop(columns=constant), notes_on(note, constant)


def presented(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows just as the model will be handed them when it is explained."""
    if rows.columns.empty:
        raise InputError(_("No column is left to learn from. Choose at least one that varies."))
    if endless := [name for name, each in rows.items() if each.dtype.kind == "f" and np.isinf(each).any()]:
        raise InputError(
            _(
                "There are infinite values in {columns}. Blank them, or leave those columns out.",
                columns=listed(endless),
            )
        )
    return Presenter(Feed.direct(rows.columns), tuple(rows.columns), Demands())(rows)


def row_weights(values: pd.Series) -> Floats:
    if values.dtype.kind not in "iuf" or not (np.isfinite(values) & (values >= 0)).all():
        raise InputError(
            _("“{name}” cannot be the weights: every row needs a number of 0 or more.", name=values.name)
        )
    return values.to_numpy(dtype=float)


def notes_on(template: str, columns: Collection[str]) -> list[Message]:
    return [Message(template, {"columns": some(columns)})] if columns else []
