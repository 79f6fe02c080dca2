"""Which way a column pushes, where the cases agree on it."""

import pandas as pd

from ...language import _
from ...methods.shap import ShapValues
from ..words import Words
from .ranking import ranking_finding, tiers
from .rounding import mean_sizes

_STEADY = 0.8  # the rank correlation of value and effect above which a direction is stated
_FEWEST_CASES = 5
_ONE_SIDED = 0.9


def swarm_finding(words: Words, shap: ShapValues) -> str:
    leaders = tiers(mean_sizes(shap), most=1)
    if leaders and len(leaders[0]) == 1 and (way := direction(words, shap, leaders[0][0])):
        return _("{column} matters most: {way}", column=words.name(shap.columns[leaders[0][0]]), way=way)
    return ranking_finding([words.name(column) for column in shap.columns], mean_sizes(shap))


def direction(words: Words, shap: ShapValues, place: int) -> str | None:
    """A clause such as "higher values tend to raise the price"."""
    name = shap.columns[place]
    values = words.study.table[name].iloc[shap.rows].reset_index(drop=True)
    describe = _level_direction if words.study.column(name).is_category else _number_direction
    return describe(words, name, values, pd.Series(shap.values[:, place]))


def _number_direction(words: Words, name: str, values: pd.Series, effects: pd.Series) -> str | None:
    effects, values = effects[values.notna()], values.dropna()
    if len(values) < _FEWEST_CASES or values.nunique() < 2 or effects.nunique() < 2:
        return None
    agreement = values.rank().corr(effects.rank())
    if abs(agreement) < _STEADY:
        return None
    facts = {"outcome": words.outcome}
    if words.study.column(name).kind == "date":
        if agreement > 0:
            return _("later dates tend to raise the {outcome}", **facts)
        return _("later dates tend to lower the {outcome}", **facts)
    if agreement > 0:
        return _("higher values tend to raise the {outcome}", **facts)
    return _("higher values tend to lower the {outcome}", **facts)


def _level_direction(words: Words, name: str, values: pd.Series, effects: pd.Series) -> str | None:
    cases = pd.DataFrame({"mean": effects, "up": effects > 0, "down": effects < 0}).groupby(
        values, observed=True
    )
    levels = cases.mean()[cases.size() >= _FEWEST_CASES]
    raising, lowering = (levels["mean"][levels[side] >= _ONE_SIDED] for side in ("up", "down"))
    if raising.empty or lowering.empty:
        return None
    return _(
        "{high} tends to raise the {outcome}, and {low} to lower it",
        outcome=words.outcome,
        high=words.value(name, raising.idxmax()),
        low=words.value(name, lowering.idxmin()),
    )
