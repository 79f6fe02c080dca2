"""How widely the predictions vary: the yardstick by which an effect is large or small."""

from ..models.card import Label, Unit
from ..scope import Rows
from ..study import Study


def prediction_spread(
    study: Study, rows: Rows = None, unit: Unit = "response", label: Label | None = None
) -> float:
    return float(study.model.output(study.frame(study.positions(rows)), study.output(label), unit).std())
