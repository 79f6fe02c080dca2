"""How widely the predictions vary: the yardstick by which an effect is large or small."""

from functools import partial

from ..models.card import Label, Unit
from ..models.pace import in_calls
from ..scope import Rows
from ..study import Study


def prediction_spread(
    study: Study, rows: Rows = None, unit: Unit = "response", label: Label | None = None
) -> float:
    ask = partial(study.model.output, output=study.output(label), unit=unit)
    return float(in_calls(study.model, ask, study.frame(study.positions(rows))).std())
