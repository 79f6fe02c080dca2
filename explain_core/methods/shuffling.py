"""The model's answers when columns take their values from other rows."""

from collections.abc import Callable
from functools import partial
from itertools import batched
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..blas import serial_blas
from ..blocks import side_by_side, spans, stream_blocks
from ..memo import Memo
from ..study import Study
from .swaps import GeneralSwaps, Swaps, swaps_for

_ANSWER_CELLS = 20_000_000
_LINES_PER_TASK = 2


@serial_blas()
def shuffled_scores(
    study: Study,
    positions: Ints,
    lines: list[list[int]],
    donors: Ints,
    needs: str,
    score: Callable[[Floats], Floats],
) -> Floats:
    """`score` of the answers when a line's columns come from `donors`, (shuffles, rows): (lines, shuffles).

    `needs` is the kind of answer that the metric takes.
    """
    shuffler = _Shuffler(study, positions, lines, donors, needs)
    row_spans = spans(len(positions), shuffler.block_rows)
    # A metric needs every row's answer at once, so only as many lines are in hand as memory allows.
    outputs = len(study.card.outputs) if needs in ("ranking", "probability") else 1
    in_hand = max(_ANSWER_CELLS // (donors.size * outputs), 1)
    # Two stretches of rows go together, so that no thread waits while another prepares its rows.
    tasks = [
        (range(len(lines))[batch][some], rows)
        for batch in spans(len(lines), in_hand)
        for pair in batched(row_spans, 2, strict=False)
        for some in spans(batch.stop - batch.start, shuffler.lines_per_task)
        for rows in pair
    ]
    shuffler.prepare(row_spans[:2], range(min(len(lines), in_hand)))
    scores, gathered = np.empty((len(lines), len(donors))), dict[int, list[Floats]]()
    for parts, (some, rows) in zip(
        stream_blocks(lambda task: shuffler.answers(*task), tasks), tasks, strict=True
    ):
        for line, part in zip(some, parts, strict=True):
            gathered.setdefault(line, []).append(part)
            if rows == row_spans[-1]:
                scores[line] = score(np.concatenate(gathered.pop(line), axis=1))
                shuffler.forget(line)
    return scores


class _Shuffler:
    def __init__(
        self, study: Study, positions: Ints, lines: list[list[int]], donors: Ints, needs: str
    ) -> None:
        self._model, self._target_output = study.model, study.target_output
        self._table = study.input_rows[positions]
        self._lines, self._donors, self._needs = lines, donors, needs
        self._asks_the_model = needs == "decision" and not self._model.picks_highest
        self._general = GeneralSwaps(self._model)
        self._fast = self._general if self._asks_the_model else swaps_for(self._model)
        self.block_rows = self._fast.block_rows(len(donors))
        self.lines_per_task = 1 if isinstance(self._fast, GeneralSwaps) else _LINES_PER_TASK
        self._rows, self._values = Memo(4), Memo(len(lines))

    def prepare(self, row_spans: list[slice], lines: range) -> None:
        """What the first tasks would all ask for at once."""
        side_by_side(partial(self._prepared_rows, self._fast), row_spans)
        side_by_side(self._prepared_values, lines)

    def answers(self, lines: range, rows: slice) -> list[Floats]:
        """For each line: (shuffles, rows), or (shuffles, rows, classes)."""
        return [self._answer(line, rows) for line in lines]

    def forget(self, line: int) -> None:
        self._values.put(line, None)

    def _answer(self, line: int, span: slice) -> Floats:
        model, swaps = self._model, self._swaps(line)
        rows, (values, codes) = self._prepared_rows(swaps, span), self._prepared_values(line)
        chosen = codes[self._donors[:, span]]
        if self._asks_the_model:
            return self._general.decisions(rows, values, chosen)
        if self._needs == "value":
            raw = swaps.raw(rows, values, [self._target_output], chosen)
            return model.link.own_response(raw[0])
        response = model.link.response(
            swaps.raw(rows, values, list(range(model.score_count)), chosen).transpose(1, 2, 0)
        )
        if model.structure is not None:
            # A forest's votes often tie exactly. Summing in another order must not break those ties.
            response = response.round(12)
        return response.argmax(axis=2) if self._needs == "decision" else response

    def _swaps(self, line: int) -> Swaps:
        return self._fast if len(self._lines[line]) == 1 else self._general

    def _prepared_rows(self, swaps: Swaps, span: slice) -> Any:
        return self._rows.get((swaps is self._general, span.start), lambda: swaps.rows(self._table[span]))

    def _prepared_values(self, line: int) -> tuple[Any, Ints]:
        return self._values.get(line, partial(self._distinct_values, self._swaps(line), self._lines[line]))

    def _distinct_values(self, swaps: Swaps, places: list[int]) -> tuple[Any, Ints]:
        """The line's values, and which of them each row holds."""
        if len(places) > 1:
            return self._general.values(places, self._table), np.arange(len(self._table))
        codes = np.unique(self._table.sort_keys(self._model.columns[places[0]]), return_inverse=True)[1]
        holders = np.empty(codes.max() + 1, dtype=int)
        holders[codes] = np.arange(len(codes))
        return swaps.values(places[0], self._table[holders]), codes
