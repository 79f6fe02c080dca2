"""An EBM's own sum for one case, term by term."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..models.card import Label
from ..models.evaluation import bins_of
from ..study import Study
from .terms import additive_of, term_name, terms_by_columns


@dataclass(frozen=True, eq=False)
class TermAccount:
    row: int
    terms: tuple[tuple[str, ...], ...]  # each term's columns, in the model's order
    scores: Floats  # (terms,)
    intercept: float
    raw: float  # the intercept plus every score
    prediction: float
    output: int
    raw_unit: str | None

    def to_frame(self) -> pd.DataFrame:
        names = [*map(term_name, self.terms), "(intercept)"]
        return pd.DataFrame({"term": names, "score": [*self.scores, self.intercept]})


def term_account(study: Study, row: int, label: Label | None = None) -> TermAccount:
    additive, model, output = additive_of(study), study.model, study.output(label)
    assert model.features is not None
    position = study.positions([row])
    features = model.features.encode(study.frame(position))
    groups = terms_by_columns(study)
    parts = np.array(
        [sum(term.scores[bins_of(term, features)][0] for term in terms) for terms in groups.values()]
    )
    parts = parts.reshape(len(groups), len(additive.intercept))
    total = additive.intercept + parts.sum(axis=0)
    return TermAccount(
        row=int(position[0]),
        terms=tuple(groups),
        scores=model.link.select(parts, output, "raw"),
        intercept=float(model.link.select(additive.intercept, output, "raw")),
        raw=float(model.link.select(total, output, "raw")),
        prediction=float(model.link.select(total, output, "response")),
        output=output,
        raw_unit=study.card.raw_unit,
    )
