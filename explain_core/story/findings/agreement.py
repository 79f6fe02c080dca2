"""Whether the measures of importance agree, and the likely reason where they do not."""

import numpy as np

from ...language import N_, _, listed
from ...methods.agreement import Agreement, Disagreement
from ..words import Words

MEASURES = {
    "shap": N_("SHAP"),
    "permutation": N_("Permutation"),
    "coefficients": N_("Coefficients"),
    "terms": N_("EBM terms"),
    "mdi": N_("Impurity"),
    "weight": N_("Splits"),
    "gain": N_("Gain"),
    "cover": N_("Cover"),
    "total_gain": N_("Total gain"),
    "total_cover": N_("Total cover"),
}
_ASKS = {
    "shap": N_("how far it moves the predictions"),
    "permutation": N_("how much the score needs it"),
    "coefficients": N_("the effect of a typical step in it"),
    "terms": N_("the size of its terms in training"),
}
_BUILT_IN_ASKS = N_("how the trees used it in training")


def measure_name(measure: str) -> str:
    return _(MEASURES[measure]) if measure in MEASURES else measure


def agreement_finding(words: Words, result: Agreement) -> str:
    firsts = ((result.ranks == 1) & (result.sizes > 0)).sum(axis=0)
    if not firsts.any():
        return _("No column matters by any measure")
    count = len(result.measures)
    leaders = listed(
        (words.name(result.columns[place]) for place in np.flatnonzero(firsts == firsts.max())), most=3
    )
    if firsts.max() == count and result.disagreements:
        disputed = listed((words.name(found.column) for found in result.disagreements), most=3)
        return _(
            "Every measure puts {columns} first, but they differ on {others}",
            columns=leaders,
            others=disputed,
        )
    if firsts.max() == count:
        return _("Every measure puts {columns} first", columns=leaders)
    if firsts.max() > count / 2:
        return _(
            "{most} of {count} measures put {columns} first", most=firsts.max(), count=count, columns=leaders
        )
    order = np.argsort(-firsts, kind="stable")[: np.count_nonzero(firsts)]
    rivals = listed((words.name(result.columns[place]) for place in order), most=3)
    return _("The measures disagree: {columns} each come first by some measure", columns=rivals)


def disagreement_sentence(words: Words, found: Disagreement) -> str:
    facts = {
        "column": words.name(found.column),
        "high": measure_name(found.high),
        "low": measure_name(found.low),
    }
    match found.reason:
        case "twins":
            return _(
                "{column} ranks higher by “{high}” than by “{low}”, likely because it moves with "
                "{partners}, and the measures split their credit differently.",
                partners=listed((words.name(partner) for partner in found.partners), most=3),
                **facts,
            )
        case "many_values":
            return _(
                "{column} ranks higher by “{high}” than by “{low}”, likely because it has many different "
                "values, which gives trees more chances to split on it.",
                **facts,
            )
        case "not_in_score":
            return _(
                "{column} ranks higher by “{high}” than by “{low}”: the model uses it, but its score "
                "depends more on other columns.",
                **facts,
            )
    return _(
        "{column} ranks higher by “{high}” ({first}) than by “{low}” ({second}): they ask different "
        "questions.",
        first=_(_ASKS.get(found.high, _BUILT_IN_ASKS)),
        second=_(_ASKS.get(found.low, _BUILT_IN_ASKS)),
        **facts,
    )
