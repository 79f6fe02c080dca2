"""Whether a probability of 30% comes true 30 times in 100."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import NotApplicable
from ..language import _
from ..models.card import Label
from ..scope import Rows
from ..study import Study
from .intervals import Estimates, means, shares
from .outcomes import scored_outcomes

_MOST_BINS = 10
_ROWS_PER_BIN = 20


@dataclass(frozen=True, eq=False)
class Calibration:
    predicted: Floats  # (bins,) the mean probability
    observed: Estimates  # the share that has the label
    sizes: Ints
    weight_shares: Floats

    @property
    def mean_gap(self) -> float:
        return float(self.weight_shares @ np.abs(self.observed.value - self.predicted))

    def to_frame(self) -> pd.DataFrame:
        seen = self.observed
        columns = {"observed": seen.value, "low": seen.low, "high": seen.high, "rows": self.sizes}
        return pd.DataFrame({"predicted": self.predicted, **columns})


def calibration(study: Study, rows: Rows = None, label: Label | None = None) -> Calibration:
    """Up to ten bins with about as many rows in each."""
    if study.card.response != "probability":
        raise NotApplicable(_("This is for models that give probabilities."))
    seen, output = scored_outcomes(study, rows), study.output(label)
    probability = seen.response[:, output]
    count = int(np.clip(len(probability) // _ROWS_PER_BIN, 2, _MOST_BINS))
    edges = np.percentile(probability, np.linspace(0, 1, count + 1) * 100)[1:-1]
    bins, sizes = np.unique(np.searchsorted(edges, probability), return_inverse=True, return_counts=True)[1:]
    return Calibration(
        means(probability, seen.weights, bins, len(sizes)).value,
        shares(seen.truth == output, seen.weights, bins, len(sizes)),
        sizes,
        np.bincount(bins, seen.weights) / seen.weights.sum(),
    )
