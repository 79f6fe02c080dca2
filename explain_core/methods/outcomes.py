"""Predictions beside what really happened: the ground for every score."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints
from ..errors import InputError, NotApplicable
from ..language import _
from ..scope import Rows, Scope
from ..study import Study
from .predictions import predictions
from .reuse import reuse, row_weights


@dataclass(frozen=True, eq=False)
class Outcomes:
    rows: Ints
    truth: NDArray[Any]  # (rows,) the target's value, or its class as a position
    response: Floats  # (rows, outputs)
    answers: NDArray[Any]  # (rows,) the model's own decision, or its prediction of the target
    weights: Floats  # (rows,) ones where the table has none


def scored_outcomes(study: Study, rows: Rows = None) -> Outcomes:
    """The rows that can be scored. Rows given by position are used even if they are not held out."""
    if rows is None or isinstance(rows, Scope):
        rows = replace(rows or Scope(), scored=True)
    result = reuse(study, predictions, rows)
    truth, weights = study.needed_truth[result.rows], row_weights(study, result.rows)
    keep = ~np.isnan(truth) & (weights > 0)
    if not keep.any():
        raise InputError(_("None of these rows has an actual outcome to score. Choose other rows."))
    pick = slice(None) if keep.all() else keep
    if study.card.is_classifier:
        truth, answers = truth[pick].astype(np.int64), np.asarray(result.decided)[pick]
    else:
        truth, answers = truth[pick], result.response[pick, study.target_output]
    return Outcomes(result.rows[pick], truth, result.response[pick], answers, weights[pick])


def need_classifier(study: Study) -> None:
    if not study.card.is_classifier:
        raise NotApplicable(_("This is for models that predict a class."))


def need_regression(study: Study) -> None:
    if study.card.is_classifier:
        raise NotApplicable(_("This is for models that predict a number."))
