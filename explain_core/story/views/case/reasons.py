"""The reasons for and against one case's prediction, in sentences."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ....arrays import Floats, Ints
from ....language import N_, _
from ....methods.predictions import predictions
from ....methods.shap import ShapValues
from ....methods.typical import TypicalValues
from ...charts import Chart, Sentence, Sentences
from ...findings.case import (
    against_average,
    answer_sentence,
    short_effect_sentence,
    spoken_size,
    value_sentence,
)
from ...findings.rounding import without_rounding
from ...reasons import case_values, typical_among
from ...scene import Scene
from ...view import Option, View
from ...words import Words
from ..shap_footnote import shap_basis
from .steps import COMPARED_WITH, case_cells, case_shap, compared_with

_COUNT = Option("count", N_("Reasons shown"), "number", 5, limits=(1, 40))
_WORTH_SAYING = 0.01  # of the largest effect


@dataclass(frozen=True, eq=False)
class Facts:
    name: str
    case: pd.DataFrame  # one row of the model's columns
    shap: ShapValues
    typical: TypicalValues
    decided: int | None  # the class that the model picks


def compute(scene: Scene) -> Facts:
    study, row = scene.study, scene.selection.row
    decided = int(study.recall(predictions, rows=(row,)).decided[0]) if study.card.is_classifier else None
    typical = typical_among(study, compared_with(scene))
    return Facts(scene.case_name(), study.frame([row]), case_shap(scene), typical, decided)


def describe(scene: Scene, facts: Facts) -> Chart:
    words, shap, typical, values = scene.words, facts.shap, facts.typical, case_values(facts.case)
    effects = without_rounding(shap.values[0], shap.base)
    order = np.argsort(-np.abs(effects), kind="stable")[: np.count_nonzero(effects)]
    worth_saying = int((np.abs(effects) >= _WORTH_SAYING * np.abs(effects).max()).sum())
    shown, others = np.split(order, [min(int(scene.options[_COUNT.key] or _COUNT.default), worth_saying)])

    def side(sign: int, heading: str) -> list[Sentence]:
        sentences = [
            Sentence(
                f"{value_sentence(words, typical, place, values[place])} "
                f"{short_effect_sentence(words, effects[place])}",
                "raises" if sign > 0 else "lowers",
                shap.columns[place],
            )
            for place in shown
            if np.sign(effects[place]) == sign
        ]
        return [Sentence(heading, "heading"), *sentences] if sentences else []

    raising = side(1, _("What raises the {outcome}", outcome=words.outcome))
    lowering = side(-1, _("What lowers the {outcome}", outcome=words.outcome))
    # The reasons for the prediction come before the reasons against it.
    items = raising + lowering if effects.sum() >= 0 else lowering + raising
    if len(others):
        items.append(Sentence(_remainder(words, effects, others)))
    if not items:
        items.append(Sentence(_("None of this case's values moves the prediction from the average.")))
    if facts.decided is not None:
        cells = case_cells(words, facts.case)
        items.insert(0, Sentence(answer_sentence(words, facts.decided, cells, effects)))
    return Chart(
        against_average(words, facts.name, shap.base, float(shap.prediction[0])),
        _("How the model weighs this case's values (SHAP)"),
        Sentences(tuple(items)),
        shap_basis(scene, shap, compared_with(scene)),
    )


def _remainder(words: Words, effects: Floats, others: Ints) -> str:
    total = float(effects[others].sum())
    if total > 0:
        return _("For everything else together, the model adds {size}.", size=spoken_size(words, total))
    if total < 0:
        return _("For everything else together, the model takes off {size}.", size=spoken_size(words, total))
    return _("Everything else cancels out.")


VIEW = View(
    "reasons",
    "case",
    N_("Reasons"),
    N_(
        "The model's prediction for this case differs from its average prediction, and these sentences "
        "share out that difference among the case's values. “Typical” is the middle value among the rows "
        "that the case is compared with. Even a typical value can count for or against, since the average "
        "includes every other value too. The sentences say how the model reasons, not what causes the "
        "outcome in real life."
    ),
    compute,
    describe,
    frozenset({"row", "label", "unit"}),
    options=(COMPARED_WITH, _COUNT),
    plain=True,
    about_case=True,
)
