"""What the views of this page have in common."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ....arrays import Floats, Ints
from ....language import _
from ...scene import Scene, footnote
from ...scoring import scored, target_words
from ...view import Follows, Option

FOLLOWS: frozenset[Follows] = frozenset({"label", "filter"})
_CURVE_POINTS = 400


@dataclass(frozen=True, kw_only=True)
class AutomaticSlider(Option):
    """Until it is set, it stands at the value that the view chose."""

    automatic: Callable[[Scene], float]  # runs on a worker


def rows_note(scene: Scene, size: int, *more: str | None) -> str:
    return footnote(scene.rows_used(size, scored(scene)), *more)


def label_note(scene: Scene) -> str:
    return _("{label} against the rest", label=target_words(scene).class_name())


def thinned(*coordinates: Floats) -> Ints:
    """Points about evenly spaced along a curve, so that a bend is kept however many rows made it."""
    scaled = [np.nan_to_num(values) / (np.ptp(np.nan_to_num(values)) or 1) for values in coordinates]
    along = np.append(0, np.abs(np.diff(scaled)).sum(axis=0).cumsum())
    if len(along) <= _CURVE_POINTS:
        return np.arange(len(along))
    kept = np.searchsorted(along, np.linspace(0, along[-1], _CURVE_POINTS // 2))
    return np.unique(np.concatenate([kept - 1, kept, [len(along) - 1]]).clip(0, len(along) - 1))
