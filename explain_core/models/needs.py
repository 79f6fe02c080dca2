"""What a model asks of a table, as far as the model itself records it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from .card import Label
from .chain import Chain, is_model, is_preprocessor, take_apart
from .families import Estimator, estimator_for
from .families.base import count_of, names_of
from .lineage import Demands, Strand, Strands, follow

__all__ = ["Needs", "is_model", "is_preprocessor", "needs_of"]


@dataclass(frozen=True)
class Needs:
    """Inputs are named by their position. One that is in neither `numbers` nor `levels` may be anything."""

    names: tuple[str, ...] | None  # None where the model was fitted on an array
    count: int | None  # None only for a foreign object that records nothing
    numbers: frozenset[int]
    dates: frozenset[int]
    levels: Mapping[int, tuple[Any, ...]]  # as seen in training; empty where the model does not keep them
    lost_levels: Mapping[int, range]  # pandas categories kept only as codes -> how many levels they can have
    unused: frozenset[int]  # dropped unread, so the table need not have them
    refuses_missing: frozenset[int]
    classes: tuple[Label, ...] | None  # None for regression
    lost_missing_marker: bool  # a native XGBoost file, which forgets a marker such as -999
    rewrite: Callable[[str], str]  # a column's name -> the name that the library would have stored


def needs_of(estimator: Any, preprocessor: Any = None) -> Needs:
    chain = take_apart(estimator, preprocessor)
    final = estimator_for(chain.final)
    names, count = inputs_of(chain, final)
    demands = Demands()
    if count is not None:
        trace(chain, final, [Strand(place) for place in range(count)], demands)
    return Needs(
        names=names,
        count=count,
        numbers=frozenset(demands.numbers),
        dates=frozenset(demands.dates),
        levels={place: levels for place, levels in demands.levels.items() if place not in demands.numbers},
        lost_levels={} if chain.steps else final.lost_levels(),
        unused=frozenset(range(count or 0)) - demands.read,
        refuses_missing=frozenset(demands.complete),
        classes=final.classes,
        lost_missing_marker=final.lost_missing_marker,
        rewrite=str if chain.steps else final.rewrite,
    )


def inputs_of(chain: Chain, final: Estimator) -> tuple[tuple[str, ...] | None, int | None]:
    """The names and the number of the inputs."""
    if not chain.steps:
        return final.names, final.count
    return names_of(chain.steps[0]), count_of(chain.steps[0])


def trace(chain: Chain, final: Estimator, inputs: list[Strand], demands: Demands) -> Strands:
    """The final estimator's features. What every step and inner model asks is added to `demands`."""
    features = follow(chain.steps, inputs, demands)
    if features is None:
        return None
    if final.count not in (None, len(features)):
        demands.read.update(strand.source for strand in features)
        return None
    if not final.members:
        final.demand(features, demands)
    for member in final.members:
        inner = take_apart(member)
        trace(inner, estimator_for(inner.final), features, demands)
    return features
