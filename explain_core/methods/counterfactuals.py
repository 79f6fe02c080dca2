"""The smallest plausible changes that flip a case's decision or bring its prediction to a value."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..blocks import spans, stoppable
from ..columns import with_values
from ..errors import InputError, NotApplicable
from ..language import _
from ..models.card import Label
from ..models.mixing import Mixer
from ..scope import Scope
from ..study import Study
from .arguments import check_count
from .plausible import Choices, Pairings, plausible_choices
from .predictions import predictions
from .suspect_columns import suspect_columns

MOST_CHANGES = 4
_TABLE_ROWS = 5_000
_MOST_COLUMNS = 30
_COLUMNS_PER_TRIAL = 128  # all at once, memory would grow with the square of the columns
_BEAM = 12
_VALUES_PER_STEP = 12

type Edits = tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Proposal:
    changes: tuple[tuple[str, Any, Any], ...]  # (column, from, to)
    response: float  # the model's own, for the changed case


@dataclass(frozen=True)
class Counterfactuals:
    output: int  # the output that the responses are for
    goal: float | None  # None: the aim is the decision
    response: float  # before any change
    decided: int | None  # the class before any change
    wanted: int  # the class to reach, where the aim is the decision
    proposals: tuple[Proposal, ...]  # the fewest columns first, then the shortest distance

    def to_frame(self) -> pd.DataFrame:
        lines = [
            (rank, *change, proposal.response)
            for rank, proposal in enumerate(self.proposals, 1)
            for change in proposal.changes
        ]
        return pd.DataFrame(lines, columns=["proposal", "column", "from", "to", "prediction"])


def counterfactuals(
    study: Study,
    row: int,
    goal: float | None = None,
    label: Label | None = None,
    locked: Sequence[str] = (),
    edits: Edits = (),
    count: int = 5,
) -> Counterfactuals:
    """Changes to `row`, after `edits`, that reach `goal` in the response unit.

    With no goal a classifier's decision is changed: to `label`, or else to the runner-up. A regression's
    default goal is half a standard deviation of the predictions away, towards their middle.
    """
    check_count("count", count, 1, 100)
    if goal is not None and not np.isfinite(goal):
        raise InputError(_("Enter a number as the value to reach."))
    if goal is not None and study.card.response == "probability" and not 0 <= goal <= 1:
        raise InputError(_("A probability to reach must be between 0% and 100%."))
    model, card = study.model, study.card
    case = with_values(
        study.frame(study.positions([row])), {study.column(name).name: new for name, new in edits}
    )
    start, output = model.predict(case)[0], study.output(label)
    decided = int(model.decide(case)[0]) if card.is_classifier else None
    if goal is None and not card.is_classifier:
        goal = _default_goal(study, start[output], output)
    elif goal is None and (label is None or output == decided):
        output = next(int(other) for other in np.argsort(-start) if other != decided)

    # With two classes the label stays the same whichever way the decision flips.
    shown = study.output(label) if len(card.outputs) == 2 else output

    def progress(response: Floats) -> Floats:
        """(candidates,) from 0 up where the aim is met."""
        if goal is not None:
            return np.sign(goal - start[output]) * (response[:, output] - goal)
        if card.threshold is not None:
            return (response[:, 1] - card.threshold) * (1 if output else -1) - 1e-12
        return response[:, output] - np.delete(response, output, axis=1).max(axis=1) - 1e-12

    fixed = {study.column(name).name for name in locked} | set(study.recall(suspect_columns).identifiers)
    if fixed >= set(study.columns):
        raise NotApplicable(_("Every column is locked. Unlock the ones that may change."))
    proposals: list[Proposal] = []
    if goal != start[output]:
        table = study.frame(study.positions(Scope(limit=_TABLE_ROWS)))
        choices = plausible_choices(case, table, study.inputs)
        choices.distance[1:, [name in fixed for name in study.columns]] = np.inf
        for picks in _Search(study, choices, table, progress).run(count):
            moved = {
                study.columns[place]: _plain(choices.pool.iloc[picks[place], place])
                for place in picks.nonzero()[0]
            }
            changed = with_values(case, moved)
            response = model.predict(changed)
            if model.decide(changed)[0] == output if goal is None else progress(response)[0] >= 0:
                changes = tuple((name, _plain(case[name].iloc[0]), new) for name, new in moved.items())
                proposals.append(Proposal(changes, float(response[0, shown])))
    return Counterfactuals(shown, goal, float(start[shown]), decided, output, tuple(proposals[:count]))


class _Search:
    """A beam search that changes one more column at each step. A candidate is a pool row for each column."""

    def __init__(
        self, study: Study, choices: Choices, table: pd.DataFrame, progress: Callable[[Floats], Floats]
    ) -> None:
        mixer, link = Mixer(study.model, choices.pool), study.model.link
        self._progress = lambda picks: progress(link.response(mixer.raw(picks.astype(np.int32))))
        self._distance = choices.distance
        self._options = [np.flatnonzero(np.isfinite(column))[1:] for column in choices.distance.T]
        self._case = np.zeros(len(study.inputs), dtype=np.int16)
        self._movable = self._promising(
            [place for place, options in enumerate(self._options) if len(options)]
        )
        others = np.setdiff1d(np.arange(len(study.inputs)), self._movable)[:_MOST_COLUMNS]
        self._pairings = Pairings(
            choices.pool, table, study.inputs, np.union1d(self._movable, others).astype(int)
        )

    def run(self, count: int) -> list[Ints]:
        found: dict[frozenset[int], Ints] = {}
        beam: list[Ints] = [self._case]
        for depth in range(MOST_CHANGES):
            values = None if depth == 0 else _VALUES_PER_STEP
            steps = [
                self._varied(picks, place, values)
                for picks in beam
                for place in self._movable
                if not picks[place] and not any(columns <= _changed(picks) | {place} for columns in found)
            ]
            candidates = np.concatenate([np.empty((0, len(self._case)), dtype=np.int16), *steps])
            candidates = candidates[self._pairings.allows(candidates)]
            if not len(candidates):
                break
            progress, cost = self._progress(candidates), self._cost(candidates)
            reached = np.flatnonzero(progress >= 0)
            for picks in _distinct(
                candidates[reached[np.argsort(cost[reached], kind="stable")]], 2 * count, found
            ):
                smaller = self._shrunk(picks)
                found.setdefault(_changed(smaller), smaller)
            if len(found) >= count:
                break
            beam = _distinct(candidates[np.lexsort((cost, -progress))], _BEAM, found)
        return sorted(found.values(), key=lambda picks: self._cost(picks[None])[0])

    def _promising(self, movable: list[int]) -> list[int]:
        """Of very many columns, those that help most alone."""
        if len(movable) <= _MOST_COLUMNS:
            return movable
        best = np.empty(len(movable))
        for span in stoppable(spans(len(movable), _COLUMNS_PER_TRIAL)):
            probes = [self._varied(self._case, place, 4) for place in movable[span]]
            starts = np.cumsum([0, *map(len, probes)])[:-1]
            best[span] = np.maximum.reduceat(self._progress(np.concatenate(probes)), starts)
        return [movable[at] for at in np.argsort(-best, kind="stable")[:_MOST_COLUMNS]]

    def _varied(self, picks: Ints, place: int, most: int | None) -> Ints:
        options = self._options[place]
        if most is not None and len(options) > most:
            options = options[np.linspace(0, len(options) - 1, most).round().astype(int)]
        candidates = np.tile(picks, (len(options), 1))
        candidates[:, place] = options
        return candidates

    def _shrunk(self, picks: Ints) -> Ints:
        """Take back as much of each change as the aim allows."""
        while True:
            places = picks.nonzero()[0]
            undone = np.where(np.arange(len(picks)) == places[:, None], 0, picks)
            candidates = np.concatenate(
                [undone, *(self._varied(picks, place, None) for place in places.tolist())]
            )
            smaller = (self._cost(candidates) < self._cost(picks[None])) & candidates.any(axis=1)
            candidates = candidates[smaller & self._pairings.allows(candidates)]
            if not len(candidates) or not (reached := self._progress(candidates) >= 0).any():
                return picks
            picks = candidates[reached][self._cost(candidates[reached]).argmin()]

    def _cost(self, candidates: Ints) -> Floats:
        """One more column always costs more than any distance."""
        distance = np.take_along_axis(self._distance, candidates, axis=0).sum(axis=1)
        return np.count_nonzero(candidates, axis=1) * MOST_CHANGES + distance


def _changed(picks: Ints) -> frozenset[int]:
    return frozenset(picks.nonzero()[0].tolist())


def _distinct(candidates: Ints, most: int, found: dict[frozenset[int], Ints]) -> list[Ints]:
    """The first candidate for each set of columns that holds no set already found."""
    first: dict[frozenset[int], Ints] = {}
    for picks in candidates:
        columns = _changed(picks)
        if columns not in first and not any(known <= columns for known in found):
            first[columns] = picks
            if len(first) == most:
                break
    return list(first.values())


def _default_goal(study: Study, start: float, output: int) -> float:
    typical = study.recall(predictions, rows=Scope(limit=500)).response[:, output]
    step = float(typical.std()) / 2
    if not step > 0:
        return float(start)
    goal = start + (step if start <= np.median(typical) else -step)
    return round(float(goal), -int(np.floor(np.log10(step / 2))))


def _plain(value: Any) -> Any:
    if pd.isna(value):
        return None
    # Through its shortest text, so that a float32 0.1 is not shown as 0.10000000149.
    return (
        float(str(value))
        if isinstance(value, np.floating)
        else value.item()
        if isinstance(value, np.generic)
        else value
    )
