"""The rows that a case is compared with."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Ints
from ...columns import as_levels, like
from ...errors import InputError
from ...language import _, listed
from ...models.pace import in_calls
from ...scope import Scope
from ...study import Study
from ...table_rows import TableRows
from ..arguments import check_count, check_seed

type Background = int | pd.DataFrame | Scope

DEFAULT_SIZE = 100
MOST_ROWS = 100_000
_POOL_ROWS = 5_000


def choose_background(study: Study, background: Background = DEFAULT_SIZE, seed: int = 0) -> pd.DataFrame:
    """A count is drawn from the table, a Scope from the rows that it describes; a DataFrame is used whole."""
    if isinstance(background, pd.DataFrame):
        return _given(study, background)
    check_seed(seed)
    if isinstance(background, Scope):
        among, count = replace(background, limit=None), background.limit or DEFAULT_SIZE
    else:
        among, count = Scope(), background
    check_count("background", count, 1, MOST_ROWS)
    key = ("background", among, count, seed)
    return study.frame(study.derived.get(key, lambda: _drawn(study, study.positions(among), count, seed)))


def _drawn(study: Study, positions: Ints, count: int, seed: int) -> Ints:
    """One row from each band of the model's predictions, so that their mean is close to the table's.

    A hundred rows drawn at random would put "the average" of a probability several points off.
    """
    random, weights = np.random.default_rng(seed), study.weights_of(positions)
    if weights is None and count >= len(positions):
        return positions
    size = max(_POOL_ROWS, count)
    if weights is not None:
        positions = random.choice(positions, size, p=weights / weights.sum())
    else:
        positions = random.choice(positions, min(size, len(positions)), replace=False)
    answers = in_calls(study.model, study.model.predict, study.frame(positions))
    order = np.lexsort((answers.max(axis=1), answers.argmax(axis=1)))
    bounds = np.arange(count + 1) * len(positions) // count
    return np.sort(positions[order[random.integers(bounds[:-1], bounds[1:])]])


def _given(study: Study, rows: pd.DataFrame) -> pd.DataFrame:
    check_count("background", len(rows), 1, MOST_ROWS)
    dtypes, given_types = study.input_rows.dtypes, TableRows.of(rows).dtypes
    wanted = [dtypes[name] for name in study.columns]
    is_alike = [*given_types] == study.columns and rows.shape[1] == len(wanted)
    if is_alike and all(map(_is_same_type, given_types.values(), wanted, strict=True)):
        return rows
    named = {str(name): name for name in given_types}
    if absent := [name for name in study.columns if name not in named]:
        raise InputError(_("The background lacks these columns: {columns}.", columns=listed(absent)))
    typed = {}
    for name, dtype in zip(study.columns, wanted, strict=True):
        given = rows[named[name]]
        try:
            if _is_same_type(given.dtype, dtype):
                typed[name] = given.to_numpy()
            elif isinstance(dtype, pd.CategoricalDtype):
                typed[name] = as_levels(dtype, given)
            else:
                typed[name] = like(study.table[name], given).array
        except (TypeError, ValueError) as error:
            raise InputError(
                _("In the background, {column} holds another kind of value than in the table.", column=name)
            ) from error
    return pd.DataFrame(typed, copy=False)


def _is_same_type(first: Any, second: Any) -> bool:
    """Unordered categories count as equal whatever the order of their levels, so they are converted."""
    return isinstance(first, np.dtype) and first == second
