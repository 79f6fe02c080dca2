"""Exact SHAP for a sum of look-up tables, as in an EBM. Each term is a small game among its own columns."""

import numpy as np

from ...arrays import Floats, Ints
from ...models.capabilities import Additive, Term
from .encoded import EncodedPath
from .general import shapley_weights


class AdditivePath(EncodedPath[Additive]):
    name = "additive"

    def values(self, encoded: Floats, weights: Floats) -> Floats:
        out = np.zeros((len(self.question.model.columns), len(encoded)))
        totals = weights.sum(axis=2)
        binned: dict[tuple[int, bytes], Ints] = {}
        both = np.concatenate([encoded, self.background]).T.copy()
        for term in self.structure.terms:
            columns, player_of = np.unique(self.features.sources[list(term.features)], return_inverse=True)
            bins = [_bins(term, axis, both, binned) for axis in range(len(term.features))]
            members, credit = shapley_weights(len(columns))
            for score, of_score, total in zip(self.question.scores, weights, totals, strict=True):
                worths = [
                    _worth(term, score, bins, held[player_of], of_score, total, len(encoded))
                    for held in members
                ]
                out[columns] += credit.T @ np.array(worths)
        return out.T


def _bins(term: Term, axis: int, features: Floats, known: dict[tuple[int, bytes], Ints]) -> Ints:
    key = (term.features[axis], term.cuts[axis].tobytes())
    if key not in known:
        known[key] = term.bins(axis, features[term.features[axis]])
    return known[key]


def _worth(
    term: Term, score: int, bins: list[Ints], from_row: Floats, weights: Floats, total: Floats, count: int
) -> Floats:
    """The term's weighted sum over the background, with the axes `from_row` taken from each row: (rows,)."""
    own, other = np.flatnonzero(from_row), np.flatnonzero(~from_row.astype(bool))
    table = term.scores[..., score].transpose(*own, *other)
    own_shape, other_shape = table.shape[: len(own)], table.shape[len(own) :]
    table = table.reshape(int(np.prod(own_shape)), -1)
    if len(own):
        lines = np.ravel_multi_index([bins[axis][:count] for axis in own], own_shape)
    if not len(other):
        return table[lines, 0] * total
    table = table[:, np.ravel_multi_index([bins[axis][count:] for axis in other], other_shape)]
    if not len(own):
        return np.broadcast_to(weights @ table[0], count)
    return (table @ weights[0])[lines] if len(weights) == 1 else np.einsum("rb,rb->r", table[lines], weights)
