"""The model's own predictions."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import run_blocks
from ..models.card import Label
from ..models.model import Model
from ..models.pace import calls_for
from ..scope import Rows
from ..study import Study
from .stored_cases import CASE_PREDICTIONS, stored_cases

_NEARLY_TIED = 1e-9
_EXAMPLE_ROWS = 256


@dataclass(frozen=True, eq=False)
class Predictions:
    rows: Ints
    outputs: tuple[Label, ...]
    response: Floats  # (rows, outputs)
    decided: Ints  # (rows,) the class that the model picks, as a position in `outputs`; 0 for regression

    def to_frame(self) -> pd.DataFrame:
        names = [str(output) for output in self.outputs]
        return pd.DataFrame(self.response, index=pd.Index(self.rows, name="row"), columns=names)


def predictions(study: Study, rows: Rows = None) -> Predictions:
    """The predicted value, or the probability of each class."""
    positions = study.positions(rows)
    if stored := stored_cases(study, CASE_PREDICTIONS, positions):
        return stored
    model = study.model

    def predict(span: slice) -> tuple[Floats, Ints]:
        frame = study.frame(positions[span])
        response = model.predict(frame)
        return response, _decisions(model, frame, response)

    def merge(parts: list[tuple[Floats, Ints]]) -> Predictions:
        response, decided = map(np.concatenate, zip(*parts, strict=True))
        return Predictions(positions, model.card.outputs, response, decided)

    calls = calls_for(model, len(positions), lambda: study.frame(positions[:_EXAMPLE_ROWS]))
    return run_blocks(predict, calls, merge)


def _decisions(model: Model, frame: pd.DataFrame, response: Floats) -> Ints:
    if not model.card.is_classifier:
        return np.zeros(len(frame), dtype=int)
    if not model.picks_highest:
        return model.decide(frame)
    decided = response.argmax(axis=1)
    # Libraries break ties in different ways, so only those rows are asked again.
    tied = (response >= response.max(axis=1, keepdims=True) - _NEARLY_TIED).sum(axis=1) > 1
    if tied.any():
        decided[tied] = model.decide(frame[tied])
    return decided
