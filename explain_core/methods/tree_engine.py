"""A model's forest, prepared once for the kernels."""

from functools import cached_property, partial

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import side_by_side, spans
from ..kernels import routing, sweeping
from ..kernels.tree_changes import Values, describe_values
from ..kernels.tree_moves import after_moving
from ..kernels.trees import CATEGORY, lay_out
from ..models.capabilities import Forest
from ..models.model import Features, Model
from ..table_rows import TableRows

_ENCODED_CELLS = 4_000_000
_STEPS_PER_TASK = 2_000_000
_BLOCK_ROWS = 2_500


class TreeEngine:
    """Feature matrices here are (features, rows), and hold only the features that some node splits on."""

    def __init__(self, forest: Forest, features: Features) -> None:
        self._features, self._single_precision = features, forest.single_precision
        splits = forest.left >= 0
        feature = np.where(splits, forest.feature, 0)
        in_use = np.bincount(feature[splits], minlength=len(features.sources)) > 0
        self._used = np.flatnonzero(in_use)
        self.sources = features.sources[self._used]
        self.base = np.asarray(forest.base, dtype=float)
        self.trees = lay_out(
            roots=forest.roots,
            first_score=forest.first_score,
            left=forest.left,
            right=forest.right,
            feature=(np.cumsum(in_use) - 1)[feature],
            column=features.sources[feature],
            threshold=forest.threshold,
            missing_left=forest.missing_left,
            zero_is_missing=forest.zero_is_missing,
            is_category=forest.is_category,
            category_offsets=forest.category_offsets,
            categories=forest.categories,
            cover=forest.cover,
            value=forest.value,
        )
        trees = self.trees
        self._holds_codes = np.zeros(len(self._used), dtype=bool)
        self._holds_codes[trees.feature[(trees.flags & CATEGORY > 0) & (trees.right > 0)]] = True
        first_splits = np.flatnonzero((trees.right > 0) & (trees.earlier == 0))
        self._first_splits = first_splits[np.argsort(trees.column[first_splits], kind="stable")].astype(
            np.uint32
        )
        columns = np.arange(int(features.sources.max(initial=0)) + 2)
        self._column_starts = np.searchsorted(trees.column[self._first_splits], columns)

    def encode(self, given: pd.DataFrame | TableRows) -> Floats:
        rows, used = TableRows.of(given), self._used
        out = np.empty((len(used), len(rows)))
        blocks = spans(len(rows), _ENCODED_CELLS // len(self._features.sources))
        for span in blocks:
            out[:, span] = self._rounded(
                self._features.encode(rows if len(blocks) == 1 else rows[span]).T[used]
            )
        return out

    def encode_column(self, rows: TableRows, column: int) -> Floats:
        """The lines `lines_of(column)`."""
        encoded = self._features.encode.of_column(rows, self._used[self.lines_of(column)])
        return np.ascontiguousarray(self._rounded(encoded).T, dtype=float)

    def route(self, features: Floats, *, keep: bool = True) -> routing.Routes:
        trees, count = self.trees, features.shape[1]
        routes = routing.empty_routes(trees, count, len(self.base), keep=keep)
        stretches = spans(len(trees.first_score), _STEPS_PER_TASK // (count * trees.deepest + 1))
        for sums in side_by_side(lambda span: routing.route(trees, span, features, routes), stretches):
            routes.sums[:] += sums
        return routes

    def raw(self, features: Floats) -> Floats:
        """(rows, scores).

        Summed in float64, so that SHAP values add up to it more closely than to a float32 sum.
        """
        blocks = (np.ascontiguousarray(features[:, span]) for span in spans(features.shape[1], _BLOCK_ROWS))
        if ladders := self._ladders_for(features):
            sums = side_by_side(partial(sweeping.sweep, self.trees, ladders, len(self.base)), list(blocks))
        else:
            sums = [self.route(block, keep=False).sums for block in blocks]
        return np.concatenate(sums, axis=1).T + self.base

    def raw_around_move(self, before: Floats, column: int, after: Floats) -> Floats:
        """(2, rows, scores), for two feature matrices that differ only in one column."""
        if self._ladders_for(before):
            return np.stack([self.raw(before), self.raw(after)])
        routes = self.route(before)
        moved = after_moving(self.trees, before, routes, column, after)
        return np.stack([routes.sums.T, moved.T]) + self.base

    def lines_of(self, column: int) -> Ints:
        return np.flatnonzero(self.sources == column)

    def values(self, column: int, donors: TableRows) -> Values:
        lines, encoded = self.lines_of(column), self.encode_column(donors, column)
        line_of = np.zeros(len(self.sources), np.uint32)
        line_of[lines] = np.arange(len(lines))
        bounds = self._column_starts[column : column + 2]
        splits = self._first_splits[slice(*bounds)] if len(lines) else self._first_splits[:0]
        return describe_values(column, splits, line_of, encoded, self._holds_codes[lines])

    def _ladders_for(self, features: Floats) -> sweeping.Ladders | None:
        return self._ladders if features.shape[1] >= sweeping.FEWEST_ROWS else None

    @cached_property
    def _ladders(self) -> sweeping.Ladders | None:
        return sweeping.ladders_if_faster(self.trees)

    def _rounded(self, encoded: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return encoded.astype(np.float32) if self._single_precision else encoded


def tree_engine(model: Model) -> TreeEngine:
    forest, features = model.structure, model.features
    assert isinstance(forest, Forest) and features is not None
    return model.prepared.get("trees", lambda: TreeEngine(forest, features))
