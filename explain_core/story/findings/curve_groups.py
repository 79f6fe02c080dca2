"""What groups of ICE curves say that their average does not."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from ...language import _
from ...methods.ice_clusters import IceClusters
from ..numbers import percent
from ..words import sentence_case
from .curves import Effect
from .rules import path_text

_OPPOSED = -0.5  # the correlation of two curves
_MINOR = 0.25  # a curve with less than this share of another's range does not oppose it
_VARIED = 0.25


def hidden_groups_finding(average: Effect, clusters: IceClusters) -> str | None:
    """A finding where the average misleads: groups move in opposite ways, or it is flat and they are not."""
    groups = _groups(average, clusters)
    pair, flat = (
        _opposed(groups, clusters),
        average.size <= max(average.flat, 0.2 * max(g.size for g in groups)),
    )
    if pair is None:
        moving = len(groups) > 1 and flat and max(group.size for group in groups) > average.flat
        return _unequal(groups, clusters) if moving else None
    fields = {"outcome": average.words.outcome, "column": average.words.name(average.column)}
    numeric = not average.by_level
    first, second = sorted(pair, key=lambda group: -groups[group].shape.trend) if numeric else pair
    fields |= {"first": _where(average, clusters, first), "second": _where(average, clusters, second)}
    if numeric and groups[first].shape.trend * groups[second].shape.trend < 0:
        finding = _("{outcome} rises with {column} {first}, but falls {second}", **fields)
    else:
        finding = _("{outcome} moves with {column} one way {first}, and the opposite way {second}", **fields)
    return (
        _("A flat average hides opposite groups: {finding}", finding=finding)
        if flat
        else sentence_case(finding)
    )


def groups_finding(average: Effect, clusters: IceClusters) -> str:
    groups, column = _groups(average, clusters), average.words.name(average.column)
    if len(groups) > 1:
        return hidden_groups_finding(average, clusters) or _unequal(groups, clusters)
    if clusters.variety > _VARIED:
        return _(
            "The curves for {column} differ from row to row, but fall into no clear groups", column=column
        )
    return _("The curves for {column} have much the same shape, with no distinct groups", column=column)


def _groups(average: Effect, clusters: IceClusters) -> list[Effect]:
    return [replace(average, y=curve) for curve in clusters.averages]


def _opposed(groups: list[Effect], clusters: IceClusters) -> tuple[int, int] | None:
    """The two largest groups whose curves mirror each other."""
    for first, second in sorted(
        combinations(range(len(groups)), 2), key=lambda pair: -clusters.shares[[*pair]].prod()
    ):
        one, other = groups[first], groups[second]
        if min(one.size, other.size) > max(one.flat, _MINOR * max(one.size, other.size)):
            moments = np.cov(one.y, other.y, aweights=one.counts * one.common + 1e-9, ddof=0)
            if moments[0, 1] < _OPPOSED * np.sqrt(moments[0, 0] * moments[1, 1]):
                return first, second
    return None


def _unequal(groups: list[Effect], clusters: IceClusters) -> str:
    sizes, words = [group.size for group in groups], groups[0].words
    least, *_between, most = np.argsort(sizes)
    fields = {
        "outcome": sentence_case(words.outcome),
        "column": words.name(clusters.column),
        "first": _where(groups[0], clusters, most),
        "second": _where(groups[0], clusters, least),
    }
    if sizes[most] < 1.3 * sizes[least]:
        return _("{outcome} follows {column} along one curve {first}, and along another {second}", **fields)
    large, small = (words.change(sizes[group], signed=False) for group in (most, least))
    return _(
        "{outcome} varies with {column} by {large} {first}, but by {small} {second}",
        **fields,
        large=large,
        small=small,
    )


def _where(effect: Effect, clusters: IceClusters, group: int) -> str:
    if clusters.rules[group]:
        return _("where {rule}", rule=path_text(effect.words, clusters.rules[group]))
    return _("in {share} of rows", share=percent(clusters.shares[group]))
