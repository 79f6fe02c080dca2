"""Exact SHAP for trees.

Shallow leaves go through tables and deep ones through a walk, whichever is cheaper.
"""

import math
from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from ...arrays import Floats, Ints
from ...blocks import check_cancelled, spans, stream_blocks
from ...kernels import shap_case, shap_pairs, shap_quadrature
from ...kernels.shap_tables import MOST_BITS, add_table_shap
from ...kernels.tree_means import cover_means
from ...kernels.vectors import LANES, aligned
from ...table_rows import TableRows
from ..tree_engine import tree_engine
from .low_rank import factorise
from .question import Question

_FEW_ROWS = 16
_MOST_BLOCK_ROWS = 12_000
_CELLS_PER_BLOCK = 4_000_000
_NODE_ROWS_PER_BLOCK = 2_000_000_000  # keeps a block of rows to about a second, so previews come often
_TABLE_NODE_ROWS_PER_TASK = 60_000_000
_WALK_NODE_ROWS_PER_TASK = 12_000_000
_TABLE_COST_IN_ROWS = 2_000  # filling a table costs as much as looking up this many rows
_WALK_COST_PER_PAIR = 0.08  # in look-ups of a row

type _Lanes = list[tuple[Floats, Floats]]
type _Task = Callable[[], tuple[slice, Floats]]


class ForestPath:
    exact = True

    def __init__(self, question: Question, *, by_cover: bool) -> None:
        self._question, self._by_cover = question, by_cover
        self._engine = engine = tree_engine(question.model)
        self.name = "tree-path" if by_cover else "tree"
        if by_cover:
            self._background: Floats = np.empty((len(engine.sources), 0))
            self._background_raw = (cover_means(engine.trees, len(engine.base)) + engine.base)[None]
        else:
            self._background = engine.encode(question.background)
            self._background_raw = engine.raw(self._background)
        self.base = float(question.select(self._background_raw).mean())
        self._fits_case_kernel = (
            0 < self._background.shape[1] <= shap_case.MOST_BACKGROUND
            and engine.trees.most_slots <= shap_case.MOST_SLOTS
        )
        weight_cells = len(self._background_raw) * len(question.scores) * question.rescaled
        cells = max(len(engine.sources), len(question.model.columns), weight_cells)
        work = len(engine.trees.right) * len(question.scores) / len(engine.base) * engine.trees.value.shape[1]
        slowdown = 8 if engine.trees.most_slots > MOST_BITS else 1
        by_time = (
            max(int(_NODE_ROWS_PER_BLOCK / (work * slowdown)) // shap_pairs.MOST_ROWS, 1)
            * shap_pairs.MOST_ROWS
        )
        self.block_rows = min(_MOST_BLOCK_ROWS, _CELLS_PER_BLOCK // cells, by_time)

    def explain(self, rows: TableRows, out: Floats, predictions: Floats) -> None:
        question, features = self._question, self._engine.encode(rows)
        raw = self._engine.raw(features)
        weights = question.pair_weights(raw, self._background_raw)
        by_case = len(rows) < _FEW_ROWS and self._fits_case_kernel
        out[:] = (self._case_by_case if by_case else self._all_at_once)(features, weights)
        predictions[:] = question.select(raw)

    @cached_property
    def _sides(self) -> Ints:
        sides = partial(shap_case.background_sides, self._engine.trees, self._background)
        return self._question.model.prepared.get(self._background.tobytes(), sides)

    def _case_by_case(self, features: Floats, weights: Floats) -> Floats:
        trees, model, sides = self._engine.trees, self._question.model, self._sides
        values = np.zeros((features.shape[1], len(model.columns)))
        for row, (own, out) in enumerate(zip(features.T.copy(), values, strict=True)):
            check_cancelled()
            for score, of_score in zip(self._question.scores, weights, strict=True):
                shap_case.add_case_shap(trees, score, own, sides, of_score[row % len(of_score)].copy(), out)
        return values

    def _all_at_once(self, features: Floats, weights: Floats) -> Floats:
        question, count = self._question, features.shape[1]
        # A table of 2 ** bits patterns pays only when enough rows are looked up in it.
        bits = min(MOST_BITS, int(math.log2(count)) + 1) if count >= _FEW_ROWS else 0
        if self._by_cover and (count < _TABLE_COST_IN_ROWS or self._engine.trees.most_slots >= bits):
            bits = 0  # this walk is so quick that tables pay only where they replace it
        tasks: list[_Task] = []
        for score, of_score in zip(question.scores, weights, strict=True):
            lanes = _lanes_for(of_score, count) if bits else []
            if lanes:
                tasks += self._table_tasks(score, bits, features, lanes)
            if not lanes or self._engine.trees.most_slots >= bits:
                tasks += self._walk_tasks(score, bits if lanes else 0, features, of_score)
        values = np.zeros((len(question.model.columns), count))
        for span, part in stream_blocks(lambda task: task(), tasks):
            values[:, span] += part
        return values.T

    def _table_tasks(self, score: int, bits: int, features: Floats, lanes: _Lanes) -> list[_Task]:
        count = features.shape[1]
        both = np.concatenate([features, self._background], axis=1)

        def task(trees: slice) -> tuple[slice, Floats]:
            out = np.zeros((len(self._question.model.columns), count))
            for row_lanes, background_lanes in lanes:
                add_table_shap(self._engine.trees, trees, score, bits, both, row_lanes, background_lanes, out)
            return slice(None), out

        cost = max(count, _TABLE_COST_IN_ROWS) * lanes[0][0].ndim * len(lanes)
        return [partial(task, trees) for trees in self._tree_spans(score, _TABLE_NODE_ROWS_PER_TASK // cost)]

    def _walk_tasks(self, score: int, bits: int, features: Floats, weights: Floats) -> list[_Task]:
        all_trees = self._engine.trees

        def task(rows: slice, trees: slice) -> tuple[slice, Floats]:
            out = np.zeros((len(self._question.model.columns), rows.stop - rows.start))
            if self._by_cover:
                shap_quadrature.add_quadrature_shap(
                    all_trees, trees, score, features[:, rows], weights[0, 0], out
                )
            else:
                of_rows = weights if len(weights) == 1 else weights[rows]
                shap_pairs.add_pair_shap(
                    all_trees, trees, score, bits, features[:, rows], self._background, of_rows, out
                )
            return rows, out

        size = shap_quadrature.MOST_ROWS if self._by_cover else shap_pairs.MOST_ROWS
        cost = max(min(features.shape[1], size), 32) * max(self._background.shape[1], 100) // 100
        tree_spans = self._tree_spans(score, _WALK_NODE_ROWS_PER_TASK // cost)
        return [partial(task, rows, trees) for rows in spans(features.shape[1], size) for trees in tree_spans]

    def _tree_spans(self, score: int, nodes: int) -> list[slice]:
        """Stretches of trees, each with about this many nodes that add to the score."""
        trees = self._engine.trees
        offsets = score - trees.first_score.astype(int)
        counted = np.diff(trees.starts)[(offsets >= 0) & (offsets < trees.value.shape[1])].sum()
        pieces = math.ceil(counted / max(nodes, 1))
        return spans(len(offsets), math.ceil(len(offsets) / max(pieces, 1)))


def _lanes_for(weights: Floats, count: int) -> _Lanes:
    """The pairs' weights as products, one pass over the tables for each; none where walking is cheaper.

    Among many classes a weight depends on every score, and no short sum of products gives it.
    """
    if len(weights) == 1:
        return [(np.ones(count), weights[0].copy())]
    passes = _WALK_COST_PER_PAIR * weights.size / (count + _TABLE_COST_IN_ROWS)
    if not (factors := factorise(weights, LANES, LANES * max(int(passes), 1))):
        return []
    left, right = factors
    return [(_as_lanes(left, at), _as_lanes(right, at)) for at in range(0, left.shape[1], LANES)]


def _as_lanes(factor: Floats, first: int) -> Floats:
    lanes, taken = aligned(len(factor), LANES), factor[:, first : first + LANES]
    lanes[:, : taken.shape[1]] = taken
    return lanes
