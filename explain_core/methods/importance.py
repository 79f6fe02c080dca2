"""The importances that a tree model records in training, added up by column."""

from dataclasses import dataclass

import pandas as pd

from ..arrays import Floats
from ..errors import NotApplicable
from ..language import _
from ..study import Study
from .arguments import check_choice


@dataclass(frozen=True, eq=False)
class Importance:
    columns: tuple[str, ...]
    values: Floats  # (columns,)
    kind: str

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"column": self.columns, "importance": self.values})


def importance(study: Study, kind: str | None = None) -> Importance:
    """`gain` and `cover` are a column's totals over its number of splits, however many features it has."""
    kinds, measure = study.card.importance_kinds, study.model.importance
    if measure is None:
        raise NotApplicable(
            _(
                "Only tree models whose preprocessing keeps columns apart have an importance of their own. "
                "Use permutation importance or SHAP."
            )
        )
    kind = kinds[0] if kind is None else kind
    check_choice("kind", kind, kinds)
    return Importance(tuple(study.columns), measure(kind), kind)
