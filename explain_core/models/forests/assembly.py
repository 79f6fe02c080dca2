"""The nodes of all trees, joined into a Forest whose indexes the kernels can trust."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...errors import InputError
from ...language import _
from ..capabilities import Forest


def assemble(
    *,
    sizes: Ints,
    left: Ints,
    right: Ints,
    feature: Ints,
    threshold: Floats,
    missing_left: Bools,
    value: Floats,
    cover: Floats,
    base: Floats,
    features: int,
    single_precision: bool,
    first_score: Ints | None = None,
    zero_is_missing: Bools | None = None,
    is_category: Bools | None = None,
    members: tuple[Ints, Ints] | None = None,
) -> Forest:
    """Trees lie end to end, each root first. `left` and `right` count from the root; a leaf's `left` is < 0.

    `members` pairs a node with each category that goes left there.
    """
    sizes = np.asarray(sizes, dtype=np.int64)
    roots, count = np.cumsum(sizes) - sizes, int(sizes.sum())
    first_score = np.zeros(len(sizes), np.int64) if first_score is None else np.asarray(first_score, np.int64)
    value = np.ascontiguousarray(value, dtype=float).reshape(count, -1)
    # Not `np.repeat`, which holds the GIL, and so the window, over millions of nodes.
    tree = np.searchsorted(roots, np.arange(count), side="right") - 1
    splits, start, size = left >= 0, roots.take(tree), sizes.take(tree)
    in_range = (
        (left > 0) & (left < size) & (right > 0) & (right < size) & (feature >= 0) & (feature < features)
    )
    scores_fit = first_score.min() >= 0 and first_score.max() + value.shape[1] <= len(base)
    left, right = np.where(splits, left + start, -1), np.where(splits, right + start, -1)
    # With one parent at most for each node, and none for a root, no walk from a root can loop.
    if not (
        scores_fit and sizes.min() > 0 and in_range[splits].all() and _distinct(left[splits], right[splits])
    ):
        raise InputError(_("The model's trees are damaged. Save the model again from its source."))
    nowhere = np.zeros(count, dtype=bool)
    nodes, categories = members or (np.zeros(0, np.int64), np.zeros(0, np.int64))
    return Forest(
        roots=roots,
        first_score=first_score,
        left=left,
        right=right,
        feature=np.where(splits, feature, 0).astype(np.int64, copy=False),
        threshold=np.where(splits, _rounded_down(threshold) if single_precision else threshold, 0.0),
        missing_left=missing_left.astype(bool),
        zero_is_missing=nowhere if zero_is_missing is None else zero_is_missing & splits,
        is_category=nowhere if is_category is None else is_category & splits,
        category_offsets=np.concatenate([[0], np.cumsum(np.bincount(nodes, minlength=count))]),
        categories=categories[np.lexsort((categories, nodes))].astype(np.int64),
        value=value,
        cover=np.ascontiguousarray(cover, dtype=float),
        base=np.asarray(base, dtype=float),
        single_precision=single_precision,
    )


def joined(parts: Iterable[Any], dtype: Any = None) -> Any:
    return np.concatenate(list(parts), dtype=dtype, casting="unsafe")


def set_bits(words: Ints) -> tuple[Ints, Ints]:
    """The row and the number of each bit that is set in rows of 32-bit words."""
    as_bytes = np.ascontiguousarray(words, dtype="<u4").view(np.uint8)
    rows, bits = np.nonzero(np.unpackbits(as_bytes, axis=1, bitorder="little"))
    return rows, bits


def _distinct(left: Ints, right: Ints) -> bool:
    return bool(np.bincount(np.concatenate([left, right])).max(initial=0) <= 1)


def _rounded_down(threshold: Floats) -> Floats:
    """The largest float32 at or below each threshold, which splits float32 values in the same place."""
    with np.errstate(over="ignore"):
        nearest = threshold.astype(np.float32)
        return np.where(nearest > threshold, np.nextafter(nearest, np.float32(-np.inf)), nearest).astype(
            float
        )
