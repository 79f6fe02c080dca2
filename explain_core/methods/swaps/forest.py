"""Swaps for trees."""

from ...arrays import Floats, Ints
from ...kernels.routing import Routes
from ...kernels.tree_changes import Values, for_chosen_values, for_each_value
from ...models.model import Model
from ...table_rows import TableRows
from ..tree_engine import tree_engine

_MOST_BLOCK_ROWS = 2_500
_CELLS_PER_BLOCK = 4_000_000


class ForestSwaps:
    def __init__(self, model: Model) -> None:
        self._engine = tree_engine(model)

    def block_rows(self, values_per_row: int) -> int:
        engine = self._engine
        cells = max(values_per_row * len(engine.base), len(engine.trees.first_score), len(engine.sources))
        return max(min(_MOST_BLOCK_ROWS, _CELLS_PER_BLOCK // cells), 1)

    def rows(self, given: TableRows) -> tuple[Floats, Routes]:
        features = self._engine.encode(given)
        return features, self._engine.route(features)

    def values(self, place: int, donors: TableRows) -> Values:
        return self._engine.values(place, donors)

    def raw(
        self, rows: tuple[Floats, Routes], values: Values, scores: list[int], chosen: Ints | None = None
    ) -> Floats:
        trees = self._engine.trees
        if chosen is None:
            sums = for_each_value(trees, *rows, values, scores)
        else:
            sums = for_chosen_values(trees, *rows, values, scores, chosen)
        sums += self._engine.base[scores, None, None]
        return sums
