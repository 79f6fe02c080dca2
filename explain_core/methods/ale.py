"""Accumulated local effects: each row is moved only a little, so no unlikely row is made up."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import run_blocks, spans
from ..columns import Column
from ..errors import NotApplicable
from ..language import _
from ..models.card import Label, Unit
from ..models.mixing import Mixer
from ..models.model import Model
from ..scope import Rows
from ..study import Study
from ..table_rows import TableRows
from .arguments import check_count, check_unit
from .binning import Bins, bin_rows
from .changes import holding
from .reuse import row_weights

_CELLS_PER_BLOCK = 500_000
_MOST_BLOCK_ROWS = 2_500
_ROWS_TO_ORDER_LEVELS = 5_000


@dataclass(frozen=True, eq=False)
class LocalEffects:
    column: str
    values: pd.Series  # the edges of a number's bins, or the levels, in the column's order
    effect: Floats  # centred: its mean over the rows is zero
    counts: Ints  # rows in the bin that ends at each edge, or in each level
    rows: Ints  # those used: not the ones whose number is missing or whose level is too rare

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({"value": self.values, "effect": self.effect, "rows": self.counts})


def ale(
    study: Study,
    column: str,
    bins: int = 40,
    rows: Rows = None,
    unit: Unit = "response",
    label: Label | None = None,
) -> LocalEffects:
    """Numbers are cut at quantiles. The `bins` commonest levels, and missing, are chained by likeness."""
    check_unit(unit)
    check_count("bins", bins, 2, 1_000)
    described, positions = study.inputs[study.place(column)], study.positions(rows)
    if not described.is_category:
        positions = positions[np.isfinite(described.positions(study.table[column].iloc[positions]))]
    binned = bin_rows(described, study.table[column].iloc[positions], bins)
    if len(binned.middle) == 0 or (len(binned.middle) == 1 and binned.low.equals(binned.high)):
        raise NotApplicable(
            _("“{column}” has fewer than two values in these rows. Choose another column.", column=column)
        )
    accumulate = _over_levels if described.is_category else _over_numbers
    return accumulate(study, described, positions, binned, study.output(label), unit)


def _over_numbers(
    study: Study, column: Column, positions: Ints, bins: Bins, output: int, unit: Unit
) -> LocalEffects:
    edges = pd.concat([bins.low.iloc[:1], bins.high]).drop_duplicates().reset_index(drop=True)
    places = column.positions(study.table[column.name].iloc[positions])
    upper = np.maximum(np.searchsorted(column.positions(edges), places), 1)
    effect = _accumulated(study, column, positions, edges, upper, output, unit)
    centre = np.average(
        np.interp(places, column.positions(edges), effect), weights=row_weights(study, positions)
    )
    return LocalEffects(column.name, edges, effect - centre, np.bincount(upper), positions)


def _over_levels(
    study: Study, column: Column, positions: Ints, bins: Bins, output: int, unit: Unit
) -> LocalEffects:
    order = _chain(study, column, positions, bins)
    link_of_level, kept = np.argsort(order), bins.members >= 0
    positions, link = positions[kept], link_of_level[bins.members[kept]]
    # The step between two neighbours is measured on the rows of both.
    down, up = link > 0, link < len(order) - 1
    moved, upper = (
        np.concatenate([positions[down], positions[up]]),
        np.concatenate([link[down], link[up] + 1]),
    )
    effect = _accumulated(study, column, moved, bins.middle.iloc[order], upper, output, unit)
    effect -= np.average(effect[link], weights=row_weights(study, positions))
    return LocalEffects(column.name, bins.middle, effect[link_of_level], bins.total(), positions)


def _accumulated(
    study: Study, column: Column, positions: Ints, values: pd.Series, upper: Ints, output: int, unit: Unit
) -> Floats:
    """The running sum of the mean change as rows move from `values[upper - 1]` to `values[upper]`."""
    model, place = study.model, study.place(column.name)
    donors = holding(study.frame(positions[:1]), column.name, values)
    at_both_ends = _by_trees if "forest" in study.card.offers else _by_splicing

    def changes(span: slice) -> Floats:
        ends = np.stack([upper[span] - 1, upper[span]])
        raw = at_both_ends(model, study.input_rows[positions[span]], place, donors, ends)
        low, high = model.link.select(raw, output, unit)
        return high - low

    size = min(_CELLS_PER_BLOCK // len(study.inputs), _MOST_BLOCK_ROWS)
    steps, weights = (
        run_blocks(changes, spans(len(positions), size), np.concatenate),
        row_weights(study, positions),
    )
    totals = np.bincount(upper, weights, len(values))
    return np.cumsum(np.bincount(upper, steps * weights, len(values)) / np.where(totals > 0, totals, 1))


def _by_trees(model: Model, rows: TableRows, place: int, donors: TableRows, ends: Ints) -> Floats:
    """Raw scores with the column taken from the donors `ends`, (2, rows): (2, rows, scores)."""
    from .tree_engine import tree_engine

    engine = tree_engine(model)
    lines, features = engine.lines_of(place), np.repeat(engine.encode(rows)[None], 2, axis=0)
    features[:, lines] = engine.encode_column(donors, place)[:, ends].transpose(1, 0, 2)
    return engine.raw_around_move(features[0], place, features[1])


def _by_splicing(model: Model, rows: TableRows, place: int, donors: TableRows, ends: Ints) -> Floats:
    picks = np.tile(np.arange(len(rows))[:, None], (2, len(model.columns)))
    picks[:, place] = len(rows) + ends.ravel()
    return Mixer(model, rows, donors).raw(picks).reshape(*ends.shape, -1)


def _chain(study: Study, column: Column, positions: Ints, bins: Bins) -> Ints:
    """The levels in their own order if they have one, else along the main axis on which their rows differ."""
    dtype, count = study.table[column.name].dtype, len(bins.middle)
    if not isinstance(dtype, pd.CategoricalDtype) or dtype.ordered or len(study.inputs) == 1:
        return np.arange(count)
    some = np.random.default_rng(0).permutation(np.flatnonzero(bins.members >= 0))[:_ROWS_TO_ORDER_LEVELS]
    frame, members = study.frame(positions[some]), bins.members[some]
    profiles = []
    for other in study.inputs:
        if other.name != column.name:
            quarters = bin_rows(other, frame[other.name], 4, 12)
            tally = np.zeros((count, len(quarters.middle) + 1))
            np.add.at(tally, (members, quarters.members), 1)
            shares = tally / np.maximum(tally.sum(axis=1, keepdims=True), 1)
            profiles.append(shares if other.is_category else shares.cumsum(axis=1))
    profile = np.hstack(profiles)
    return np.argsort(
        np.linalg.svd(profile - profile.mean(axis=0), full_matrices=False)[0][:, 0], kind="stable"
    )
