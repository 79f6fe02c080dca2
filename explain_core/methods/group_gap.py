"""Through which columns the gap in predictions between two groups runs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import NotApplicable
from ..language import _
from ..models.card import Label, Unit
from ..scope import Rows
from ..study import Study
from .grouping import Group, split_rows
from .intervals import means
from .reuse import reuse, row_weights
from .shap import shap_values

DRIVING_SHARE = 0.05  # of all the columns' mean |SHAP|
NOTABLE_ROUTE = 0.15  # of the gap
_FEWEST_ROWS = 10


@dataclass(frozen=True, eq=False)
class GroupGap:
    column: str
    higher: Group  # the groups with the highest and the lowest mean prediction
    lower: Group
    predictions: tuple[float, float]  # of the higher, then the lower
    sizes: tuple[int, int]
    clear: bool  # their intervals do not overlap
    columns: tuple[str, ...]
    through: Floats  # (columns,) the difference in mean SHAP value; adds up to the gap
    own_share: float  # the column's share of all mean |SHAP|; 0 where the model does not use it
    size: int
    exact: bool
    rescaled: bool

    @property
    def gap(self) -> float:
        return self.predictions[0] - self.predictions[1]

    @property
    def drives(self) -> bool:
        return self.own_share >= min(DRIVING_SHARE, 1 / len(self.columns))

    @property
    def drives_gap(self) -> bool:
        """A small group adds little to the share of all effects, however strongly it is affected."""
        own = dict(zip(self.columns, self.through, strict=True)).get(self.column, 0.0)
        return self.clear and own >= NOTABLE_ROUTE * self.gap

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"column": self.columns, "difference": self.through})


def group_gap(
    study: Study, column: str, rows: Rows = None, label: Label | None = None, unit: Unit = "response"
) -> GroupGap:
    """Groups of under ten rows are passed over where there are two larger ones."""
    shap = reuse(study, shap_values, rows, unit=unit, label=label)
    weights = row_weights(study, shap.rows)
    groups, members = split_rows(study, column, shap.rows)
    sizes, average = np.bincount(members), means(shap.prediction, weights, members, len(groups))
    usable = np.flatnonzero(np.isfinite(average.value))
    if len(usable) < 2:
        raise NotApplicable(
            _("These rows all have the same {column}, so there are no groups to compare.", column=column)
        )
    if np.count_nonzero(sizes[usable] >= _FEWEST_ROWS) >= 2:
        usable = usable[sizes[usable] >= _FEWEST_ROWS]
    low, high = usable[np.argsort(average.value[usable], kind="stable")[[0, -1]]]
    inside = [weights * (members == group) for group in (high, low)]
    through = (inside[0] / inside[0].sum() - inside[1] / inside[1].sum()) @ shap.values
    influence = dict(zip(shap.columns, weights @ np.abs(shap.values), strict=True))
    return GroupGap(
        column,
        groups[high],
        groups[low],
        (float(average.value[high]), float(average.value[low])),
        (int(sizes[high]), int(sizes[low])),
        bool(average.low[high] > average.high[low]),
        tuple(shap.columns),
        through,
        float(influence.get(column, 0.0) / (sum(influence.values()) or 1.0)),
        len(members),
        shap.exact,
        shap.rescaled,
    )
