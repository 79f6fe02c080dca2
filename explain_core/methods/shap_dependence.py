"""One column's SHAP values against its own values, beside the column that it interacts with most."""

from dataclasses import dataclass

import pandas as pd

from ..arrays import Floats, Ints
from ..models.card import Label, Unit
from ..scope import Rows
from ..study import Study
from .interactions import interactions
from .reuse import reuse
from .shap import shap_values


@dataclass(frozen=True, eq=False)
class ShapDependence:
    column: str
    rows: Ints
    values: pd.Series  # (rows,)
    shap: Floats  # (rows,)
    partner: str | None  # None where no column interacts with this one
    partner_values: pd.Series | None
    spread: float  # the standard deviation of the predictions
    exact: bool
    rescaled: bool

    def to_frame(self) -> pd.DataFrame:
        frame = pd.DataFrame({"value": self.values.array, "shap": self.shap}, pd.Index(self.rows, name="row"))
        if self.partner_values is None:
            return frame
        return frame.assign(partner=self.partner, partner_value=self.partner_values.array)


def shap_dependence(
    study: Study, column: str, rows: Rows = None, unit: Unit = "response", label: Label | None = None
) -> ShapDependence:
    place = study.place(column)
    pairs = reuse(study, interactions, rows, column=column, label=label)
    partner = pairs.pairs[0][1] if pairs.notable else None
    shap = reuse(study, shap_values, rows, unit=unit, label=label)
    return ShapDependence(
        column,
        shap.rows,
        study.table[column].iloc[shap.rows].reset_index(drop=True),
        shap.values[:, place].copy(),
        partner,
        None if partner is None else study.table[partner].iloc[shap.rows].reset_index(drop=True),
        float(shap.prediction.std()),
        shap.exact,
        shap.rescaled,
    )
