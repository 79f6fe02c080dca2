"""How far a regression's predictions are from the actual values."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from ..language import _
from ..scope import Rows
from ..study import Study
from .intervals import Estimates, means, shares
from .outcomes import need_regression, scored_outcomes

_BANDS = 10
_ROWS_PER_BAND = 20
_CURVE_POINTS = 121


@dataclass(frozen=True, eq=False)
class Residuals:
    """A residual is the actual value less the prediction."""

    rows: Ints
    actual: Floats
    predicted: Floats
    median_error: float  # half of the predictions are at most this far off
    bias: Estimates  # the mean residual
    band_predicted: Floats  # (bands,) the mean prediction in each tenth of the predictions
    band_bias: Estimates
    band_error: Estimates  # the mean size of the residual

    def to_frame(self) -> pd.DataFrame:
        columns = {
            "actual": self.actual,
            "predicted": self.predicted,
            "residual": self.actual - self.predicted,
        }
        return pd.DataFrame(columns, index=pd.Index(self.rows, name="row"))


@dataclass(frozen=True, eq=False)
class Tolerance:
    tolerance: float
    relative: bool  # the tolerance is a share of the actual value
    within: Estimates  # the share of the predictions within it
    naive_within: float  # the same for always guessing the mean
    grid: Floats  # other tolerances, and the two shares at each
    curve: Floats
    naive_curve: Floats
    size: int

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"tolerance": self.grid, "within": self.curve, "naive": self.naive_curve})


def residuals(study: Study, rows: Rows = None) -> Residuals:
    need_regression(study)
    seen = scored_outcomes(study, rows)
    residual, weights = seen.truth - seen.answers, seen.weights
    count = int(np.clip(len(residual) // _ROWS_PER_BAND, 1, _BANDS))
    edges = np.quantile(seen.answers, np.linspace(0, 1, count + 1)[1:-1])
    used, bands = np.unique(np.searchsorted(edges, seen.answers), return_inverse=True)
    return Residuals(
        seen.rows,
        seen.truth,
        seen.answers,
        _quantile(np.abs(residual), weights, 0.5),
        means(residual, weights),
        means(seen.answers, weights, bands, len(used)).value,
        means(residual, weights, bands, len(used)),
        means(np.abs(residual), weights, bands, len(used)),
    )


def within_tolerance(
    study: Study, tolerance: float | None = None, relative: bool = False, rows: Rows = None
) -> Tolerance:
    """The default tolerance is a round number near the mean error or, if `relative`, 10%."""
    need_regression(study)
    if tolerance is not None and not 0 <= tolerance < np.inf:
        raise InputError(_("The tolerance must be a number from 0 up."))
    seen = scored_outcomes(study, rows)
    guesses = (seen.answers, np.full(len(seen.rows), np.average(seen.truth, weights=seen.weights)))
    errors, naive_errors = (_errors(seen.truth, guess, relative) for guess in guesses)
    if tolerance is None:
        tolerance = 0.1 if relative else float(f"{np.average(errors, weights=seen.weights):.0e}")
    most = _quantile(errors, seen.weights, 0.95)
    widest = max(2 * tolerance, min(most, 1.0) if relative else most) or 1.0
    grid = np.union1d(np.linspace(0, widest, _CURVE_POINTS), [tolerance])
    curve, naive_curve = (
        np.bincount(np.searchsorted(grid, sizes), seen.weights, len(grid) + 1).cumsum()[:-1]
        / seen.weights.sum()
        for sizes in (errors, naive_errors)
    )
    within, naive_within = shares(errors <= tolerance, seen.weights), float(naive_curve[grid == tolerance][0])
    return Tolerance(tolerance, relative, within, naive_within, grid, curve, naive_curve, len(errors))


def _errors(truth: Floats, guess: Floats, relative: bool) -> Floats:
    errors = np.abs(truth - guess)
    if not relative:
        return errors
    return np.divide(errors, np.abs(truth), out=np.where(errors > 0, np.inf, 0.0), where=truth != 0)


def _quantile(values: Floats, weights: Floats, share: float) -> float:
    return float(np.quantile(values, share, weights=weights, method="inverted_cdf"))
