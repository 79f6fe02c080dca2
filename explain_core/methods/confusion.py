"""What the model decided against what really happened."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..models.card import Label
from ..scope import Rows
from ..study import Study
from .outcomes import need_classifier, scored_outcomes


@dataclass(frozen=True, eq=False)
class Confusion:
    labels: tuple[Label, ...]
    counts: Floats  # (actual, predicted) rows, or their weight
    size: int

    def to_frame(self) -> pd.DataFrame:
        pairs = pd.MultiIndex.from_product([self.labels] * 2, names=["actual", "predicted"])
        return pairs.to_frame(index=False).assign(count=self.counts.ravel())


def confusion(study: Study, rows: Rows = None) -> Confusion:
    need_classifier(study)
    seen, classes = scored_outcomes(study, rows), len(study.card.outputs)
    counts = np.bincount(seen.truth * classes + seen.answers, seen.weights, classes**2)
    return Confusion(study.card.outputs, counts.reshape(classes, classes), len(seen.rows))
