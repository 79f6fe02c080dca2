"""Checks on a bound model: its missing marker, the row weights, and predictions that the user saved."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..language import N_, Message, _, listed
from ..models.model import Model
from ..reading.tables.question import Question
from .names import Finder
from .target import Mapped, word_for
from .trial import Trial

_MARKERS = (-99, -999, -9_999, -99_999, -999_999, -9_999_999)
_TOLERANCE = 1e-5


def ask_for_marker(columns: dict[str, pd.Series]) -> None:
    """For a file that forgets its marker: stop where a column's lowest value looks like one."""
    for name, values in columns.items():
        if values.dtype.kind in "if" and (lowest := values.min()) in _MARKERS:
            rest = values[values > lowest]
            if not rest.min() < lowest / 2:
                template = N_(
                    "{column} holds {marker}, which may stand for a missing value, and an XGBoost file "
                    "does not "
                    "record that. Choose the missing marker used in training, or none."
                )
                raise Question(_(template, column=name, marker=int(lowest)), "missing")


def check_weights(values: pd.Series) -> None:
    weights = values.to_numpy(dtype=float, na_value=np.nan)
    wrong = ~(np.isfinite(weights) & (weights >= 0))
    if wrong.any() or not weights.any():
        template = N_(
            "Weights must be numbers from 0 up, and not all 0, but row {row} of {column} has “{cell}”. "
            "Correct it, or choose another column."
        )
        row = int(wrong.argmax())
        raise Question(_(template, row=row, column=values.name, cell=values.iloc[row]), "weights")


def refuse_unverified(kinds: tuple[str, ...]) -> Question:
    template = N_(
        "This model was saved by a library version for which {kinds} has not been checked, so its "
        "predictions "
        "could differ from the original ones. To confirm it, add a column of its saved predictions to the "
        "table "
        "and choose that column as the saved predictions."
    )
    return Question(_(template, kinds=listed(kinds)), "predictions")


def check_predictions(name: str, table: pd.DataFrame, model: Model, mapping: Mapped | None) -> Message:
    """The column may hold predicted values, one class's probability or score, or predicted classes."""
    trial = Trial(model, table, table[name])
    saved = table[name].iloc[trial.rows]
    if saved.nunique() < min(2, len(table)):
        template = N_("{column} has too few different predictions to check the model. Choose another column.")
        raise Question(_(template, column=name), "predictions")
    options = []
    if model.card.is_classifier:
        find, classes = Finder(model.card.outputs), np.array(model.card.outputs, dtype=object)
        labels = [(mapping or {}).get(word_for(cell), find(cell)) for cell in saved.tolist()]
        decided = classes[trial.decisions]
        options.append((decided != np.array(labels, dtype=object), decided))
    if saved.dtype.kind in "iuf":
        numbers = saved.to_numpy(dtype=float)
        allowed = _TOLERANCE * np.maximum(np.abs(numbers), np.abs(numbers).mean()) + _rounding(numbers)
        options += [(~(np.abs(each - numbers) <= allowed), each) for each in trial.answers.T[::-1]]
    wrong, answers = min(
        options, key=lambda each: each[0].sum(), default=(np.ones(len(saved), bool), trial.answers[:, 0])
    )
    if wrong.any():
        template = N_(
            "The model does not reproduce {column} in {count:,} of {total:,} rows checked: row {row} has "
            "{saved}, "
            "and the model gives {answer}. Check the column, the preprocessor and the order of the columns."
        )
        at = int(wrong.argmax())
        fields = {"row": trial.rows[at], "saved": saved.iloc[at], "answer": answers[at]}
        raise Question(_(template, column=name, count=wrong.sum(), total=len(wrong), **fields), "predictions")
    template = N_("The model reproduces the saved predictions in {column}. Rows checked: {count:,}.")
    return Message(template, {"column": name, "count": len(saved)})


def _rounding(numbers: Floats) -> float:
    """Half the last digit that was saved, unless the digits are too few to tell one model from another."""
    digits = next((n for n in range(8) if np.allclose(numbers.round(n), numbers, rtol=1e-12, atol=0)), 16)
    half = 0.5 * 10.0**-digits
    return half if half <= 0.1 * numbers.std() else 0.0
