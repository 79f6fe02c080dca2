"""SHAP for any model, from its predictions alone.

A column on which a row and a background row agree cannot matter to that pair, so each pair plays only with
the columns on which it differs. Small games are enumerated; large ones are sampled by permutations and their
reverses.
"""

import functools
import math

import numpy as np

from ...arrays import Bools, Floats, Ints
from ...blocks import spans
from ...models.mixing import Mixer
from ...models.pace import rows_per_call
from ...table_rows import TableRows
from .question import Question

MOST_EXACT_COLUMNS = 12
_SAMPLED_COALITIONS_PER_PAIR = 256
_PICKS_PER_BATCH = 1_000_000
_MOST_PREDICTIONS_PER_CALL = 25_000
_CALLS_PER_BLOCK = 4  # a slow model gets short blocks, so that its first rough answer comes soon


class GeneralPath:
    def __init__(self, question: Question) -> None:
        self._question = question
        self._background_raw = question.model.raw(question.background)
        columns = len(question.model.columns)
        self.exact = columns <= MOST_EXACT_COLUMNS
        self.name = "coalitions" if self.exact else "sampling"
        self.base = float(question.select(self._background_raw).mean())
        per_pair = 2**columns if self.exact else 2 * _rounds(columns) * columns
        call = rows_per_call(question.model, _MOST_PREDICTIONS_PER_CALL, lambda: question.background)
        self.block_rows = _CALLS_PER_BLOCK * call // (per_pair * len(question.background))

    def explain(self, rows: TableRows, out: Floats, predictions: Floats) -> Floats | None:
        question, count = self._question, len(rows)
        mixer, columns = Mixer(question.model, rows, question.background), len(question.model.columns)
        raw = mixer.raw(np.repeat(np.arange(count)[:, None], columns, axis=1))
        weights = question.pair_weights(raw, self._background_raw)
        weights = np.broadcast_to(weights, (len(weights), count, len(question.background)))
        differs = mixer.differences(slice(count), slice(count, None))
        sizes = differs.sum(axis=2)
        values, variance = np.zeros((2, count, columns))
        for size in np.unique(sizes[sizes > 0]).tolist():
            pairs = np.argwhere(sizes == size)
            enumerated = self.exact or 2**size <= _SAMPLED_COALITIONS_PER_PAIR
            games = 2**size if enumerated else 2 * _rounds(size) * size
            for span in spans(len(pairs), _PICKS_PER_BATCH // (games * columns)):
                row, other = pairs[span].T
                players = np.nonzero(differs[row, other])[1].reshape(-1, size)
                of_pairs = weights[:, row, other].T
                game = _Games(mixer, question.scores, row, other + count, players, of_pairs, columns)
                ends = game.weigh(np.stack([self._background_raw[other], raw[row]], axis=1))
                if enumerated:
                    shares = game.enumerate(ends)
                else:
                    draws = game.sample(ends, _orders(question.seed, size, other))
                    shares = draws.mean(axis=1)
                    np.add.at(variance, (row[:, None], players), draws.var(axis=1, ddof=1) / draws.shape[1])
                np.add.at(values, (row[:, None], players), shares)
        out[:], predictions[:] = values, question.select(raw)
        return None if self.exact else np.sqrt(variance)


class _Games:
    """Pairs of pool rows with the same number of players.

    `players` is (pairs, size), `weights` (pairs, scores).
    """

    def __init__(
        self,
        mixer: Mixer,
        scores: list[int],
        row: Ints,
        other: Ints,
        players: Ints,
        weights: Floats,
        columns: int,
    ) -> None:
        self._mixer, self._scores, self._row, self._other = mixer, scores, row, other
        self._players, self._weights, self._columns = players, weights, columns

    def weigh(self, raw: Floats) -> Floats:
        return np.einsum("pck,pk->pc", raw[..., self._scores], self._weights)

    def enumerate(self, ends: Floats) -> Floats:
        members, credit = shapley_weights(self._players.shape[1])
        return ends @ credit[[0, -1]] + self._worth(members[None, 1:-1]) @ credit[1:-1]

    def sample(self, ends: Floats, ranks: Ints) -> Floats:
        """Each player's gain as it joins, over each order and its reverse. Shaped as `ranks`."""
        pairs, rounds, size = ranks.shape
        ranks = np.stack([ranks, size - 1 - ranks], axis=2)
        members = ranks[..., None, :] < np.arange(1, size)[:, None]
        chain = np.empty((pairs, rounds, 2, size + 1))
        chain[..., 0], chain[..., -1] = ends[:, 0, None, None], ends[:, 1, None, None]
        chain[..., 1:-1] = self._worth(members.reshape(pairs, -1, size)).reshape(pairs, rounds, 2, -1)
        return np.take_along_axis(np.diff(chain), ranks, axis=-1).mean(axis=2)

    def _worth(self, members: Bools) -> Floats:
        """members (pairs or 1, coalitions, size) -> (pairs, coalitions)."""
        pairs, coalitions = len(self._row), members.shape[1]
        if coalitions == 0:
            return np.empty((pairs, 0))
        from_row = np.zeros((self._columns, pairs, coalitions), dtype=bool)
        from_row[self._players, np.arange(pairs)[:, None]] = members.transpose(0, 2, 1)
        raw = self._mixer.raw_between(self._row, self._other, from_row)
        return self.weigh(raw.reshape(pairs, coalitions, -1))


@functools.cache
def shapley_weights(players: int) -> tuple[Bools, Floats]:
    """Each coalition's members, and what its worth adds to each player: both (2 ** players, players)."""
    members = (np.arange(2**players)[:, None] >> np.arange(players) & 1).astype(bool)
    sizes = members.sum(axis=1, keepdims=True)
    by_others = np.array(
        [1 / (players * math.comb(players - 1, others)) for others in range(players)] + [0.0]
    )
    return members, np.where(members, by_others[sizes - 1], -by_others[sizes])


def _rounds(size: int) -> int:
    return max(2, _SAMPLED_COALITIONS_PER_PAIR // (2 * size))


def _orders(seed: int, size: int, background_rows: Ints) -> Ints:
    """The orders belong to the background row, so a row's values do not depend on the other rows."""
    return np.array([_order(seed, size, row) for row in background_rows.tolist()])


@functools.lru_cache(2_000)
def _order(seed: int, size: int, background_row: int) -> Ints:
    unshuffled = np.tile(np.arange(size), (_rounds(size), 1))
    return np.random.default_rng([seed, background_row]).permuted(unshuffled, axis=1)
