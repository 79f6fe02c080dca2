"""How groups differ."""

import numpy as np

from ...language import N_, _, listed
from ...methods.group_gap import NOTABLE_ROUTE, GroupGap
from ...methods.grouping import Group
from ...methods.groups import GroupScores
from ..numbers import percent
from ..words import Words

FEWEST_ROWS = 5
MEASURES = {
    "error_rate": N_("Wrong decisions"),
    "selection_rate": N_("Flagged"),
    "actual_rate": N_("Actual share"),
    "precision": N_("Flags that are right"),
    "miss_rate": N_("Real cases missed"),
    "false_alarm_rate": N_("False alarms"),
    "mae": N_("Average error"),
    "bias": N_("Predicted minus actual"),
    "mean_predicted": N_("Average prediction"),
    "mean_actual": N_("Average actual value"),
}
_SUBJECTS = {
    "error_rate": N_("the share of wrong decisions"),
    "selection_rate": N_("the share flagged as {label}"),
    "actual_rate": N_("the actual share of {label}"),
    "precision": N_("the share of right flags"),
    "miss_rate": N_("the share of {label} that is missed"),
    "false_alarm_rate": N_("the false alarm rate"),
    "mae": N_("the average error"),
    "bias": N_("the lean of the predictions"),
    "mean_predicted": N_("the average prediction"),
    "mean_actual": N_("the average actual value"),
}


def group_name(words: Words, column: str, group: Group) -> str:
    if group.kind == "others":
        return _("{count:,} other levels", count=group.level)
    if group.kind != "band":
        return words.value(column, group.level)
    low, high = (words.value(column, edge) for edge in (group.low, group.high))
    if group.low is None:
        return _("under {high}", high=high)
    return (
        _("{low} and up", low=low) if group.high is None else _("{low} to under {high}", low=low, high=high)
    )


def measure_subject(words: Words, measure: str) -> str:
    return _(_SUBJECTS[measure], label=words.class_name() if words.study.card.is_classifier else "")


def measure_text(words: Words, measure: str, value: float) -> str:
    if words.study.card.is_classifier:
        return percent(value, 1)
    return (
        words.amount(value) if measure.startswith("mean") else words.change(value, signed=measure == "bias")
    )


def groups_finding(words: Words, result: GroupScores, measure: str) -> str:
    """Two groups are named only where their intervals do not overlap."""
    estimates, column = result.measures[measure], result.column
    facts = {"measure": measure_subject(words, measure), "column": words.name(column)}
    if len(result.groups) == 1:
        return _("These rows all have the same {column}", column=facts["column"])
    usable = (result.sizes >= FEWEST_ROWS) & ~np.isnan(estimates.low)
    if usable.sum() < 2:
        return _("By {column}, the groups are too small to compare {measure}", **facts)
    lows, highs = np.where(usable, estimates.low, -np.inf), np.where(usable, estimates.high, np.inf)
    above, below = int(lows.argmax()), int(highs.argmin())
    if lows[above] <= highs[below]:
        return _("By {column}, {measure} does not clearly differ", **facts)
    return _(
        "By {column}, {measure} differs: {high} for “{above}”, {low} for “{below}”",
        **facts,
        high=measure_text(words, measure, estimates.value[above]),
        low=measure_text(words, measure, estimates.value[below]),
        above=group_name(words, column, result.groups[above]),
        below=group_name(words, column, result.groups[below]),
    )


def use_sentence(words: Words, gap: GroupGap) -> str:
    name = words.name(gap.column)
    if gap.drives:
        return _(
            "{column} drives the predictions, with {share} of all the effects",
            column=name,
            share=percent(gap.own_share),
        )
    if gap.drives_gap:
        return _("{column} itself drives part of the gap between its groups", column=name)
    if gap.column in gap.columns:
        return _(
            "{column} itself makes up {share} of all the effects",
            column=name,
            share=percent(gap.own_share),
        )
    return _("The model does not use {column} itself", column=name)


def gap_sentence(words: Words, gap: GroupGap) -> str:
    if not gap.clear:
        return _("Its groups do not clearly differ in their predictions")
    facts = {
        "higher": group_name(words, gap.column, gap.higher),
        "lower": group_name(words, gap.column, gap.lower),
        "gap": words.change(gap.gap, signed=False),
    }
    order = np.argsort(-gap.through, kind="stable")[:3]
    routes = [gap.columns[place] for place in order if gap.through[place] >= NOTABLE_ROUTE * gap.gap]
    if not routes:
        return _("“{higher}” gets {gap} more than “{lower}”, through many columns", **facts)
    return _(
        "“{higher}” gets {gap} more than “{lower}”, above all through {columns}",
        **facts,
        columns=listed(map(words.name, routes)),
    )


def gap_finding(words: Words, gap: GroupGap) -> str:
    return f"{use_sentence(words, gap)}. {gap_sentence(words, gap)}"
