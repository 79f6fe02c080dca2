"""A case's prediction before and after some of its values are changed."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..arrays import Floats
from ..columns import stack, with_values
from ..models.card import Label, Unit
from ..study import Study


@dataclass(frozen=True, eq=False)
class EditedPrediction:
    """Each array holds before, then after."""

    values: Floats
    decided: tuple[int, ...]  # positions of classes; empty for a regression

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"case": ["before", "after"], "prediction": self.values})


def edited_prediction(
    study: Study,
    row: int,
    edits: tuple[tuple[str, Any], ...],
    unit: Unit = "response",
    label: Label | None = None,
) -> EditedPrediction:
    case, model = study.frame(study.positions([row])), study.model
    both = stack(case, with_values(case, {name: value for name, value in edits if name in study.columns}))
    decided = tuple(model.decide(both).tolist()) if study.card.is_classifier else ()
    return EditedPrediction(model.output(both, study.output(label), unit), decided)
