"""Fitted library objects -> the Model interface."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from ..language import _
from .bound import Bound
from .capabilities import Additive, Forest, Linear, Network, RadialKernel
from .card import Capability, Card
from .chain import take_apart
from .families.base import several_targets
from .families.catalogue import holds_rows
from .fast_paths import FastPaths, find_fast_paths, sources_of
from .feed import Feed
from .links import Link
from .model import Model
from .probes import sample_rows

_CAPABILITIES: dict[type, Capability] = {
    Forest: "forest",
    Linear: "linear",
    Additive: "additive",
    RadialKernel: "kernel",
    Network: "layers",
}
_RAW_UNITS: dict[str, Any] = {
    "logit": "log-odds",
    "sigmoid": "log-odds",
    "ovr": "log-odds",
    "softmax": "margin",
    "log": "log",
}


def adapt(
    estimator: Any, preprocessor: Any, feed: Feed, rows: pd.DataFrame, missing: float | None = None
) -> Model:
    """`rows` is the study's table. `missing` is the missing marker that a native XGBoost file forgets."""
    # Loading reports unseen levels once. The encoder would repeat it for every block, on any thread.
    warnings.filterwarnings("ignore", "Found unknown categories", UserWarning, "sklearn")
    table = rows[list(feed.columns)]
    sample = sample_rows(table)
    bound = Bound(take_apart(estimator, preprocessor), feed, sample, missing)
    answers = _first_answers(bound, sample)
    paths = find_fast_paths(bound, table, sample)
    sources, final = sources_of(bound), bound.final

    def importance(kind: str) -> Floats:
        assert sources is not None
        return final.importance(kind, sources, len(feed.columns))

    link = paths.link or Link()
    card = Card(
        family=final.family,
        task="regression" if final.classes is None else "classification",
        outputs=final.outputs(answers.shape[1]),
        response=final.response,
        raw_unit=_raw_unit(link),
        offers=frozenset([] if paths.structure is None else [_CAPABILITIES[type(paths.structure)]]),
        importance_kinds=() if sources is None else final.importance_kinds,
        threshold=_threshold(bound, sample, answers),
        filled=_filled(bound),
        holds_rows=holds_rows([*bound.chain.steps, bound.chain.final]),
    )
    return Model(
        card=card,
        columns=feed.columns,
        link=link,
        predict=bound.predict,
        raw=_raw(bound, paths),
        decide=bound.decide,
        features=paths.features,
        structure=paths.structure,
        picks_highest=paths.structure is not None and bound.chain.thresholder is None and not final.own_rule,
        importance=importance if card.importance_kinds else None,
    )


def _first_answers(bound: Bound, sample: pd.DataFrame) -> Floats:
    classes = bound.final.classes
    answers = bound.predict(sample)
    if classes is not None and (answers.shape[1] != len(classes) or len(bound.decide(sample[:1])) != 1):
        raise several_targets()
    if not np.isfinite(answers).all():
        raise InputError(
            _("The model gives no number for some rows. Check the table for missing or out-of-range values.")
        )
    return answers


def _raw(bound: Bound, paths: FastPaths) -> Callable[[pd.DataFrame], Floats]:
    features = paths.features
    if features is not None:
        return lambda rows: features.raw(features.encode(rows))
    return bound.predict if paths.link is None or paths.link == Link() else bound.scores


def _raw_unit(link: Link) -> Any:
    # A scaled score is not the log-odds itself.
    return _RAW_UNITS.get(link.name) if link.scale == 1 else "margin"


def _threshold(bound: Bound, sample: pd.DataFrame, answers: Floats) -> float | None:
    """None where no cut of the response gives the model's decisions, as with an SVC's probabilities."""
    classes, tuned = bound.final.classes, bound.chain.thresholder
    if classes is None or len(classes) != 2:
        return None
    is_probability = bound.final.response == "probability"
    cut = 0.5 if is_probability else 0.0
    if tuned is None and bound.final.own_cut is not None:
        cut = bound.final.own_cut
    stated = getattr(tuned, "best_threshold_", getattr(tuned, "threshold", "auto"))
    if stated != "auto":
        cut = float(stated)
        if is_probability and tuned.response_method == "decision_function":
            cut = float(Link("logit").own_response(np.array(cut)))
        if getattr(tuned, "pos_label", None) == classes[0]:
            cut = 1 - cut if is_probability else -cut
    is_clear = np.abs(answers[:, 1] - cut) > 1e-6
    return (
        cut if np.array_equal((answers[:, 1] > cut)[is_clear], bound.decide(sample)[is_clear] == 1) else None
    )


def _filled(bound: Bound) -> dict[str, Any]:
    filled = {}
    for place, value in bound.demands.filled.items():
        fed = bound.feed.inputs[place]
        if fed.column is not None and not fed.is_dummy:
            filled[fed.column] = next(
                (level for level, spelt in fed.spelling.items() if spelt == value), value
            )
    return filled
