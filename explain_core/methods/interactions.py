"""Friedman's H: how far the joint effect of two columns is from the sum of their separate effects."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import run_blocks, spans
from ..models.card import Label, Unit
from ..models.mixing import Mixer
from ..sampling import stratified_sample
from ..scope import Rows
from ..study import Study
from .arguments import check_count, check_unit
from .binning import Bins, bin_rows
from .changes import if_changed
from .reuse import row_weights

_SCREENED_ROWS = 20_000  # predictions spent on choosing the top columns, unless the table is very wide
_NOTABLE = 0.01  # of the predictions' standard deviation


@dataclass(frozen=True, eq=False)
class Interactions:
    """Pairs run from the strongest down."""

    pairs: tuple[tuple[str, str], ...]
    h: Floats  # the root of Friedman's H²: the interaction as a share of the pair's joint effect
    strength: (
        Floats  # the interaction's root mean square, in `unit`; unlike H, small for columns of no weight
    )
    spread: float  # the standard deviation of the predictions, in `unit`
    columns: tuple[str, ...]  # those that were paired
    rows: Ints  # the sample
    unit: Unit

    @property
    def notable(self) -> int:
        """How many pairs interact enough to speak of."""
        return int((self.strength > _NOTABLE * self.spread).sum())

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(list(self.pairs), columns=["column_1", "column_2"]).assign(
            h=self.h, strength=self.strength
        )


def interactions(
    study: Study,
    column: str | None = None,
    top: int = 8,
    sample: int = 200,
    points: int = 12,
    rows: Rows = None,
    unit: Unit = "raw",
    label: Label | None = None,
) -> Interactions:
    """Every pair among the `top` columns, or `column` with each of them, on a seeded sample of the rows.

    A number column with more than `points` values is read at that many quantiles; `points=sample` is exact.
    The default unit is the raw score, because a link makes any two columns seem to interact.
    """
    check_unit(unit)
    for name, count, most in (("top", top, 100), ("sample", sample, 5_000), ("points", points, 5_000)):
        check_count(name, count, 2, most)
    unit = unit if study.card.raw_unit else "response"
    positions = study.positions(rows)
    if len(positions) > sample:
        positions = stratified_sample(positions, np.zeros(len(positions), dtype=int), sample)
    effects = _Effects(study, positions, study.output(label), unit)
    first = None if column is None else study.place(column)
    places = [place for place in effects.ranked_columns() if place != first][:top]
    pairs = list(combinations(places, 2)) if first is None else [(first, place) for place in places]
    places = places if first is None else [first, *places]
    bins = {
        place: bin_rows(study.inputs[place], effects.frame.iloc[:, place], points, len(positions))
        for place in places
    }

    def measure(group: tuple[int, ...]) -> Floats:
        return effects.dependence({place: bins[place] for place in group})

    groups = [*((place,) for place in places), *pairs]
    found = dict(zip(groups, run_blocks(measure, groups, list), strict=True))
    joint = np.array([effects.size(found[pair]) for pair in pairs])
    strength = np.array([effects.size(found[a, b] - found[a,] - found[b,]) for a, b in pairs])
    strength[strength <= effects.rounding] = 0
    order = np.argsort(-strength, kind="stable")
    names = study.columns
    return Interactions(
        tuple((names[pairs[place][0]], names[pairs[place][1]]) for place in order),
        (strength / np.where(joint > 0, joint, np.inf))[order],
        strength[order],
        effects.size(effects.predicted),
        tuple(names[place] for place in places),
        positions,
        unit,
    )


class _Effects:
    """The model's answers on a small sample of rows."""

    def __init__(self, study: Study, positions: Ints, output: int, unit: Unit) -> None:
        self.frame = study.frame(positions)
        self._model, self._output, self._unit = study.model, output, unit
        self._weights = row_weights(study, positions)
        self._mixer = Mixer(self._model, self.frame)
        self.predicted = self._model.output(self.frame, output, unit)
        self.rounding = 1e-6 * float(np.abs(self.predicted).max())  # boosters add in float32

    def size(self, values: Floats) -> float:
        return float(np.sqrt(np.cov(values, aweights=self._weights, ddof=0)))

    def ranked_columns(self) -> list[int]:
        """By how far shuffling moves the predictions, which also sees a column that only interacts."""
        count, width = self.frame.shape
        used = min(count, max(_SCREENED_ROWS // width, 20))
        rows, donors = (np.random.default_rng(seed).permutation(count)[:used] for seed in (0, 1))

        def moves(span: slice) -> Floats:
            places = np.arange(width)[span]
            picks = np.tile(rows[None, :, None], (len(places), 1, width))
            picks[np.arange(len(places)), :, places] = donors
            return ((self._spliced(picks) - self.predicted[rows]) ** 2).sum(axis=1)

        moved = run_blocks(moves, spans(width, 50), np.concatenate)
        return np.argsort(-moved, kind="stable").tolist()

    def dependence(self, bins: dict[int, Bins]) -> Floats:
        """The partial dependence on one or two columns, at each row's own values: (rows,)."""
        if "forest" not in self._model.card.offers:
            return self._by_splicing(bins)
        *outer, place = sorted(bins, key=lambda place: len(bins[place].middle))
        count, name = len(self.frame), self.frame.columns[place]
        copies, copy_of_row = self.frame, np.zeros(count, dtype=int)
        if outer:
            values, copy_of_row = bins[outer[0]].middle, bins[outer[0]].members
            copies = self.frame.take(np.tile(np.arange(count), len(values))).reset_index(drop=True)
            copies[self.frame.columns[outer[0]]] = values.array.repeat(count)
        curves = if_changed(self._model, copies, name, bins[place].middle, self._output, self._unit)
        averages = np.average(curves.reshape(-1, count, curves.shape[1]), 1, self._weights)
        return averages[copy_of_row, bins[place].members]

    def _by_splicing(self, bins: dict[int, Bins]) -> Floats:
        """Only the cells that hold a row are predicted."""
        members = np.column_stack([each.members for each in bins.values()])
        cells, cell_of_row = np.unique(members, axis=0, return_inverse=True)
        count, width = self.frame.shape
        averages = []
        for span in spans(len(cells), 4_000_000 // (count * width)):
            picks = np.tile(np.arange(count)[None, :, None], (len(cells[span]), 1, width))
            for axis, (place, each) in enumerate(bins.items()):
                picks[:, :, place] = each.middle_rows[cells[span, axis], None]
            averages.append(np.average(self._spliced(picks), 1, self._weights))
        return np.concatenate(averages)[cell_of_row]

    def _spliced(self, picks: Ints) -> Floats:
        """(copies, rows, columns) -> (copies, rows)."""
        raw = self._mixer.raw(picks.reshape(-1, picks.shape[2]))
        return self._model.link.select(raw, self._output, self._unit).reshape(picks.shape[:2])
