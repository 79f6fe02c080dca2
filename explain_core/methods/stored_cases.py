"""A saved file holds each case's prediction and default SHAP values, so that they need no model."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from ..arrays import Ints
from ..study import Study

CASE_PREDICTIONS = ("case_predictions", ())

_PER_ROW = ("rows", "response", "decided", "values", "prediction", "error", "weights")


def case_shap_key(output: int) -> Hashable:
    return ("case_shap", (("output", output),))


def per_row(result: Any) -> dict[str, Any]:
    """The arrays of a Predictions or a ShapValues that have a line for each row."""
    return {name: array for name in _PER_ROW if (array := getattr(result, name, None)) is not None}


def stored_cases(study: Study, key: Hashable, positions: Ints) -> Any:
    """The stored result for these rows, or None unless it covers them all.

    Its own rows are in table order.
    """
    whole = study.stored.get(key)
    if whole is None:
        return None
    places = np.searchsorted(whole.rows, positions).clip(max=len(whole.rows) - 1)
    if not np.array_equal(whole.rows[places], positions):
        return None
    return replace(whole, **{name: array[places] for name, array in per_row(whole).items()})
