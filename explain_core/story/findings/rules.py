"""The rules of a small tree, in the user's words."""

from collections.abc import Sequence

from ...language import _, listed
from ...methods.rules import Rule
from ..words import Words

_MOST_LEVELS = 3


def rule_text(words: Words, rule: Rule) -> str:
    condition = rule.condition
    if condition.test != "in":
        text = words.condition(condition)
        return _("{rule} or missing", rule=text) if rule.or_missing else text
    name = words.name(condition.column)
    levels = [words.value(condition.column, level) for level in condition.value]
    # A negated rule lists what it leaves out.
    if words.study.column(condition.column).has_missing and rule.or_missing != rule.negated:
        levels.append(_("missing"))
    shown = " / ".join(levels) if len(levels) <= _MOST_LEVELS else listed(levels, _MOST_LEVELS - 1)
    return f"{name} {'≠' if rule.negated else '='} {shown}"


def path_text(words: Words, path: Sequence[Rule]) -> str:
    """Rules that all hold. One that a later rule narrows is left out."""
    kept = [
        rule
        for place, rule in enumerate(path)
        if not any(_narrows(later, rule) for later in path[place + 1 :])
    ]
    return listed(rule_text(words, rule) for rule in kept)


def _narrows(later: Rule, rule: Rule) -> bool:
    new, old = later.condition, rule.condition
    if (new.column, new.test) != (old.column, old.test) or later.negated or rule.negated:
        return False
    inside = new.test != "in" or set(new.value) <= set(old.value)
    return inside and (rule.or_missing or not later.or_missing)
