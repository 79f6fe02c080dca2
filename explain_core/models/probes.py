"""The rows that a model is tried on, and when two answers count as the same."""

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints

_SAMPLED, _MOST_SPECIAL, _SPLICED = 128, 1000, 128
_TOLERANCE = 2e-5  # of the largest answer: boosters add up thousands of trees in float32


def sample_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """A seeded sample, with a row for each level, each column's extremes and each column's missing values."""
    if len(rows) <= 2 * _SAMPLED:
        return rows.reset_index(drop=True)
    random = np.random.default_rng(0)
    # Columns with few special rows come first, so that one with thousands of levels crowds out no other.
    special = np.concatenate(sorted((_special_rows(values) for _name, values in rows.items()), key=len))
    chosen = np.union1d(random.choice(len(rows), _SAMPLED, replace=False), pd.unique(special)[:_MOST_SPECIAL])
    return rows.iloc[random.permutation(chosen)].reset_index(drop=True)


def with_spliced_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """`rows`, then rows that take some columns from one of them and the rest from another."""
    random = np.random.default_rng(0)
    first, second = random.integers(len(rows), size=(2, _SPLICED))
    own = np.arange(len(rows))
    picks = {name: np.append(own, np.where(random.random(_SPLICED) < 0.5, first, second)) for name in rows}
    return pd.DataFrame({name: rows[name].array.take(picked) for name, picked in picks.items()})


def agree(answers: Floats, expected: Floats) -> bool:
    if answers.shape != expected.shape:
        return False
    finite = np.abs(expected[np.isfinite(expected)])
    return bool(
        np.allclose(answers, expected, rtol=0, atol=_TOLERANCE * finite.max(initial=0), equal_nan=True)
    )


def _special_rows(values: pd.Series) -> Ints:
    if isinstance(values.dtype, pd.CategoricalDtype) or values.dtype.kind not in "iuf":
        return np.flatnonzero(~values.duplicated().to_numpy())[:_MOST_SPECIAL]
    numbers = values.to_numpy(dtype=float, na_value=np.nan)
    missing = np.isnan(numbers)
    if not missing.any():
        return np.array([numbers.argmin(), numbers.argmax()])
    return np.array(
        [0] if missing.all() else [missing.argmax(), np.nanargmin(numbers), np.nanargmax(numbers)]
    )
