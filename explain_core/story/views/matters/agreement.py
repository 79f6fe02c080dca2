"""Each column's rank under every measure, side by side."""

import numpy as np

from ....language import N_, _
from ....methods.agreement import Agreement, agreement
from ...charts import Chart, Table
from ...findings.agreement import agreement_finding, disagreement_sentence, measure_name
from ...scene import Scene, footnote
from ...trust import PAGE_CONCERNS
from ...view import View
from ..lines import LINES, top_lines

_MOST_NOTES = 2


def compute(scene: Scene) -> Agreement:
    return scene.study.recall(agreement, rows=scene.sample, label=scene.label, unit=scene.unit)


def describe(scene: Scene, result: Agreement) -> Chart:
    words = scene.words
    disputed = np.isin(result.columns, [found.column for found in result.disagreements])
    top, rest = top_lines(scene, (1 / result.ranks).mean(axis=0))
    shown, hidden = [*top, *rest[disputed[rest]]], int((~disputed[rest]).sum())
    ranks = np.where(result.sizes > 0, result.ranks.astype(str), "–")
    table = Table(
        (_("Column"), *(measure_name(measure) for measure in result.measures)),
        tuple((words.name(result.columns[place]), *ranks[:, place].tolist()) for place in shown),
        (False, *(True for _measure in result.measures)),
        tuple(np.flatnonzero(disputed[shown]).tolist()),
        columns=tuple(result.columns[place] for place in shown),
    )
    return Chart(
        agreement_finding(words, result),
        _("Each column's rank by each measure of importance"),
        table,
        footnote(
            _("1 is the most important, and – is not important at all"),
            _("marked lines are disagreements") if result.disagreements else None,
            _("other columns not shown: {count:,}", count=hidden) if hidden else None,
            _("SHAP of the {outcome}", outcome=words.outcome),
            scene.rows_used(len(result.rows), scene.sample),
        ),
        tuple(disagreement_sentence(words, found) for found in result.disagreements[:_MOST_NOTES]),
    )


def _obstacle(scene: Scene) -> str | None:
    card = scene.study.card
    if scene.study.truth is not None or card.importance_kinds or card.offers & {"linear", "additive"}:
        return None
    return _("Only one measure applies to this model. Choose the target column to add another.")


VIEW = View(
    "agreement",
    "matters",
    N_("Agreement"),
    N_(
        "Each measure of importance asks its own question: SHAP, how far a column moves the predictions; "
        "permutation, how much the score needs it; built-in measures, how it was used in training. A column "
        "that ranks high by all of them is a safe thing to report. Marked columns are ranked far apart, or "
        "first by only some, and the note gives the likely reason. Small differences in rank, above all near "
        "the bottom, mean little."
    ),
    compute,
    describe,
    frozenset({"label", "unit", "filter"}),
    _obstacle,
    (LINES,),
    concerns=PAGE_CONCERNS["matters"] - {"correlated"},  # it has its own note
)
