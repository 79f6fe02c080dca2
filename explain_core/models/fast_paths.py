"""A model's link, features and structure. Each is offered only if it gives the outer model's own answers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..errors import InputError
from .bound import Bound, naming_failures
from .capabilities import Forest, Structure
from .encoding import Encoder, QuickEncoder
from .evaluation import evaluate
from .links import Link
from .model import Features
from .probes import agree, with_spliced_rows

_MOST_FEATURES = 30_000  # past this, dense features cost more than the pipeline's sparse ones save
_MOST_WALKS = 200_000  # rows × trees in the check of a forest


@dataclass(frozen=True)
class FastPaths:
    link: Link | None = None  # None where the model has no raw score
    features: Features | None = None
    structure: Structure | None = None


def sources_of(bound: Bound) -> Ints | None:
    """The column that each feature comes from."""
    if not bound.strands:
        return None
    places = {name: place for place, name in enumerate(bound.feed.columns)}
    return np.array(
        [places.get(bound.feed.inputs[strand.source].column or "", 0) for strand in bound.strands]
    )


def find_fast_paths(bound: Bound, table: pd.DataFrame, sample: pd.DataFrame) -> FastPaths:
    probe = with_spliced_rows(sample)
    given = _attempt(lambda: bound.given(probe))
    expected = _attempt(lambda: bound.final.predict(given))
    if expected is None:
        return FastPaths()
    final, sources = bound.final, sources_of(bound)
    scores = _attempt(lambda: final.scores(given)) if final.links else None
    link = (
        None
        if scores is None
        else next((each for each in final.links if agree(each.response(scores), expected)), None)
    )
    if link is not None and bound.chain.thresholder is not None and not link.is_linear:
        link = None
    if sources is None or len(sources) > _MOST_FEATURES:
        return FastPaths(link)
    encoded = _attempt(lambda: final.features(given))
    if encoded is None or encoded.shape != (len(probe), len(sources)):
        return FastPaths(link)
    raw = naming_failures(final.respond if link is None else final.raw)
    answers = _attempt(lambda: raw(_respliced(encoded, sources, probe)))
    if answers is None or not agree((link or Link()).response(answers), expected):
        return FastPaths(link)
    encode = _quickest(bound, table, sample, sources, hasattr(given, "tocoo"), probe, encoded)
    structure = None if link is None else _checked(final.structure(), encoded, answers)
    return FastPaths(link, Features(encode, sources, raw), structure)


def _attempt[Answer](call: Callable[[], Answer]) -> Answer | None:
    try:
        return naming_failures(call)()
    except InputError:
        return None


def _respliced(encoded: Floats, sources: Ints, probe: pd.DataFrame) -> Floats:
    """The probe's features, each taken from the first row that has the same value in its column.

    This differs from `encoded` just where a feature depends on more than its own column.
    """
    donors = np.empty(probe.shape, dtype=np.int64)
    for place, (_name, values) in enumerate(probe.items()):
        codes = values.array.factorize(use_na_sentinel=False)[0]
        donors[:, place] = np.unique(codes, return_index=True)[1][codes]
    return np.take_along_axis(encoded, donors[:, sources], axis=0)


def _quickest(
    bound: Bound,
    table: pd.DataFrame,
    sample: pd.DataFrame,
    sources: Ints,
    is_sparse: bool,
    probe: pd.DataFrame,
    encoded: Floats,
) -> Encoder:
    final, arithmetic = bound.final, {}
    for feature, strand in enumerate(bound.strands or ()):
        fed = bound.feed.inputs[strand.source]
        is_plain = fed.column is not None and not fed.is_dummy and not fed.spelling
        if is_plain and strand.operations is not None and feature not in final.categories:
            arithmetic[feature] = strand.operations

    def finish(features: Floats) -> Floats:
        drops_zeros = is_sparse and final.absent_is_missing
        return final.unmarked(np.where(features == 0, np.nan, features) if drops_zeros else features)

    def matching(known: dict) -> Encoder | None:
        quick = QuickEncoder(bound.encode, table, sample, sources, known, finish)
        # Trees cut between neighbouring floats, so only the very same bits will do.
        return quick if np.array_equal(quick(probe), encoded, equal_nan=True) else None

    plain = {feature: operations for feature, operations in arithmetic.items() if not operations}
    return _attempt(lambda: matching(arithmetic) or matching(plain)) or Encoder(bound.encode, sources)


def _checked(structure: Structure | None, encoded: Floats, answers: Floats) -> Structure | None:
    if structure is None:
        return None
    most = max(_MOST_WALKS // len(structure.roots), 48) if isinstance(structure, Forest) else len(encoded)
    rows = np.unique(np.linspace(0, len(encoded) - 1, most).astype(int))
    scores = _attempt(lambda: evaluate(structure, encoded[rows]))
    return structure if scores is not None and agree(scores, answers[rows]) else None
