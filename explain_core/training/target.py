"""Whether a target holds numbers or classes, and its values as an estimator takes them."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from ..language import _

type Task = Literal["regression", "classification"]

MOST_CLASSES = 100
_MOST_NUMBERED_CLASSES = 10


@dataclass(frozen=True, eq=False)
class Target:
    values: Floats  # (rows,) the number, or the class as a position in `levels`; NaN if blank
    levels: tuple[Any, ...]  # sorted; none for regression


def likely_task(values: pd.Series) -> Task:
    """Numbers are classes where there are two, or where they run 0, 1, 2 ... or 1, 2, 3 ... up to ten."""
    if values.dtype.kind not in "iuf":
        return "classification"
    distinct = np.unique(values.dropna())
    is_numbering = 0 < len(distinct) <= _MOST_NUMBERED_CLASSES and any(
        np.array_equal(distinct, first + np.arange(len(distinct))) for first in (0, 1)
    )
    return "classification" if is_numbering or len(distinct) == 2 else "regression"


def read_target(values: pd.Series, task: Task) -> Target:
    name = values.name
    if values.dtype.kind == "M":
        raise InputError(_("“{name}” holds dates. Choose a target of numbers or classes.", name=name))
    if task == "regression":
        if values.dtype.kind not in "biuf":
            raise InputError(_("“{name}” does not hold numbers. Predict it as a class.", name=name))
        numbers = values.to_numpy(dtype=float)
        return Target(np.where(np.isfinite(numbers), numbers, np.nan), ())
    count = values.nunique()
    if count > MOST_CLASSES:
        raise InputError(
            _(
                "“{name}” has {count:,} different values, and the most classes are {most}. "
                "Choose another target, or predict it as a number.",
                name=name,
                count=count,
                most=MOST_CLASSES,
            )
        )
    levels = sorted(values.dropna().unique().tolist(), key=lambda level: (isinstance(level, str), level))
    codes = pd.Index(levels, dtype=object).get_indexer(values.astype(object))
    return Target(np.where(codes < 0, np.nan, codes), tuple(levels))


def labels_for(levels: list[Any]) -> np.ndarray:
    """The levels themselves where scikit-learn takes them as classes, and otherwise their positions."""
    labels = [int(level) if isinstance(level, float) and level.is_integer() else level for level in levels]
    is_usable = {type(label) for label in labels} in ({str}, {int}, {bool})
    return np.array(labels) if is_usable else np.arange(len(levels))
