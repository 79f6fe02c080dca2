"""Every coalition's worth for one case, so that a Shapley value can be followed by hand."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...arrays import Bools, Floats
from ...blocks import run_blocks, spans
from ...errors import NotApplicable
from ...language import _
from ...models.card import Label, Unit
from ...models.mixing import Mixer
from ...study import Study
from ..arguments import check_unit
from .background import Background, choose_background
from .general import MOST_EXACT_COLUMNS, shapley_weights
from .paths import MOST_EXACT_NETWORK_COLUMNS
from .question import Question

_PREDICTIONS_PER_BLOCK = 50_000


@dataclass(frozen=True, eq=False)
class Coalitions:
    row: int
    columns: tuple[str, ...]
    values: Floats  # (2 ** columns,): coalition i holds column j where bit j of i is set
    label: Label
    unit: Unit
    rescaled: bool
    background_size: int

    @property
    def members(self) -> Bools:
        """(coalitions, columns)"""
        return shapley_weights(len(self.columns))[0]

    @property
    def weights(self) -> Floats:
        """(coalitions, columns): the weight of a member's contribution; negative for a non-member."""
        return shapley_weights(len(self.columns))[1]

    @property
    def shapley_values(self) -> Floats:
        return self.values @ self.weights

    def to_frame(self) -> pd.DataFrame:
        order = np.argsort(self.members.sum(axis=1), kind="stable")
        names = np.array(self.columns, dtype=object)
        return pd.DataFrame(
            {"members": ["+".join(names[held]) for held in self.members[order]], "value": self.values[order]}
        )


def most_coalition_columns(study: Study) -> int:
    """The table is offered only where `shap_values` is exact, so that the two agree."""
    return MOST_EXACT_NETWORK_COLUMNS if "layers" in study.card.offers else MOST_EXACT_COLUMNS


def coalitions(
    study: Study, row: int, background: Background = 100, unit: Unit = "response", label: Label | None = None
) -> Coalitions:
    """The mean output when each subset of columns has the case's values, and the rest the background's."""
    check_unit(unit)
    model, case = study.model, study.frame(study.positions([row]))
    if len(model.columns) > most_coalition_columns(study):
        raise NotApplicable(
            _(
                "The coalition table is for models with at most {most} columns, and this one has {count}. "
                "Use the SHAP values.",
                most=most_coalition_columns(study),
                count=len(model.columns),
            )
        )
    question = Question(model, choose_background(study, background), study.output(label), unit)
    size, background_raw = len(question.background), model.raw(question.background)
    weights = question.pair_weights(model.raw(case), background_raw)[:, 0]
    mixer, members = Mixer(model, case, question.background), shapley_weights(len(model.columns))[0]

    def gains(span: slice) -> Floats:
        picks = np.where(members[span, None], 0, np.arange(1, size + 1)[:, None])
        raw = mixer.raw(picks.reshape(-1, len(model.columns))).reshape(len(picks), size, -1)
        return np.einsum("cbk,kb->c", (raw - background_raw)[..., question.scores], weights)

    values = run_blocks(gains, spans(len(members), _PREDICTIONS_PER_BLOCK // size), np.concatenate)
    values += question.select(background_raw).mean()
    return Coalitions(
        row, model.columns, values, model.card.outputs[question.output], unit, question.rescaled, size
    )
