"""Whether the model remembers having learnt from a table of this size."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..models.capabilities import Additive, Forest
from ..study import Study

_USUAL_SHARES = (1.0, 0.9, 0.85, 0.8, 0.75, 0.7, 0.67, 2 / 3, 0.6)


@dataclass(frozen=True)
class TrainingSize:
    rows: int | None = None  # set only where they are all of this table, or a usual training share of it
    share: float | None = None

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame([vars(self)])


def training_size(study: Study) -> TrainingSize:
    """Trees and additive models keep the count of their training rows. Other models give no evidence."""
    if not study.card.offers & {"forest", "additive"}:
        return TrainingSize()
    sizes = {len(study.table)} | (
        set() if study.truth is None else {np.count_nonzero(~np.isnan(study.truth))}
    )
    for count in _counts(study):
        for share in _USUAL_SHARES:
            # A split by a coin's toss for each row misses its share by this much.
            if any(
                abs(count - share * size) <= 0.5 + 2 * (size * share * (1 - share)) ** 0.5 for size in sizes
            ):
                return TrainingSize(round(count), share if share == 1 else count / max(sizes))
    return TrainingSize()


def _counts(study: Study) -> list[float]:
    structure, link = study.model.structure, study.model.link
    if isinstance(structure, Additive) and structure.terms:
        return [float(structure.terms[0].counts.sum())]
    if not isinstance(structure, Forest) or not len(structure.roots):
        return []
    cover = float(structure.cover[structure.roots[0]])
    # XGBoost's cover is the loss's curvature, which in the first tree is the same for every row.
    if link.name == "logit":
        start = link.response(structure.base)
        return [cover, cover / max(float(start.prod()), 1e-12)]
    return [cover]
