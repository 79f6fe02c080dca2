"""The results that a delivered file opens on, computed from the delivered rows alone."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from ...arrays import Ints
from ...blocks import Monitor, check_cancelled, current_monitor, monitored
from ...errors import Cancelled, InputError
from ...methods.predictions import predictions
from ...methods.shap import ShapValues, shap_blocks, shap_values
from ...methods.stored_cases import CASE_PREDICTIONS, case_shap_key, per_row
from ...methods.training_size import training_size
from ...sampling import SAMPLE_ROWS
from ...scope import Scope
from ...story.scene import Scene
from ...story.views import VIEWS
from ...study import Study
from ...workspace import Selection, Workspace
from ..report import draw_item, standard_report
from .writer import known_results

# By "the model goes with the file". With it, stored results only save a wait; without, they are all there is.
SECONDS = {True: 15.0, False: 120.0}  # for the cases' reasons, and as much again for the other charts
_MOST_CELLS = {True: 500_000, False: 10_000_000}  # of the cases' SHAP values
_MOST_COLUMNS = {True: 6, False: 30}  # whose effect is drawn
_FEWEST_SAMPLED, _TIMED_ROWS = 50, 8
# Stored however long they take, so that no page of client mode opens empty.
_FIRST_SEEN = (
    "summary",
    "limits",
    "score",
    "confusion",
    "predicted_actual",
    "lift",
    "tolerance",
    "shap_importance",
    "pdp",
    "actual",
    "reasons",
    "waterfall",
    "what_if",
)
_COSTLY = ("shap_values", "permutation_importance")  # these read no column but the model's and the target


def carry_over(source: Study, study: Study) -> None:
    """Give a trimmed study those of the analyst's results that hold nothing that was left out."""
    if len(study.table) < len(source.table):
        # Only a share. Without it, the warning about scoring on training rows would be lost.
        with suppress(InputError):
            if len(study.table):
                study.stored[("training_size", ())] = source.recall(training_size)
        return
    same_columns = study.table.columns.equals(source.table.columns)
    for key, result in known_results(source).items():
        method, arguments = key
        unfiltered = not any(isinstance(value, Scope) and value.conditions for _name, value in arguments)
        per_case = method in ("case_shap", CASE_PREDICTIONS[0])
        if per_case or (unfiltered and (method in _COSTLY or (same_columns and key in source.stored))):
            study.stored[key] = result


def precompute(workspace: Workspace, selection: Selection, live: bool) -> tuple[Selection, int]:
    """Fill the studies' results. Returns the selection to open on, and how many cases have their reasons."""
    study = workspace.studies[selection.model]
    if not len(study.table):
        return selection, 0
    for each in workspace.studies:
        each.stored[CASE_PREDICTIONS] = predictions(each)
    selection = replace(selection, sample=_affordable_sample(study, selection.sample, SECONDS[live]))
    scene = Scene(workspace, selection)
    explained = _store_reasons(scene, live)
    for item in workspace.report:
        draw_item(workspace, item)
    for key in _FIRST_SEEN:
        _draw(key, scene)
    with _for_at_most(SECONDS[live]):
        _draw_charts(scene, live)
    return selection, explained


def _affordable_sample(study: Study, sample: int | None, seconds: float) -> int | None:
    """A model with no fast path may need a second a row, and the summary waits for the whole sample."""
    if study.card.offers or any(method in ("shap_values", "case_shap") for method, _asked in study.stored):
        return sample
    study.model  # noqa: B018  # loaded before the clock starts
    began = time.monotonic()
    timed = shap_values(study, Scope(limit=_TIMED_ROWS))
    affordable = int(seconds * len(timed.rows) / max(time.monotonic() - began, 1e-6))
    wanted = min(sample or len(study.table), len(study.table))
    return sample if affordable >= wanted else max(affordable // 50 * 50, _FEWEST_SAMPLED)


def _store_reasons(scene: Scene, live: bool) -> int:
    """Each case's SHAP values, for the usual label and, with three or more classes, for its predicted one."""
    study, card = scene.study, scene.study.card
    count = max(_MOST_CELLS[live] // len(study.inputs), SAMPLE_ROWS)
    rows = np.arange(min(count, len(study.table)))
    wanted = {scene.output: rows}
    if card.is_classifier and len(card.outputs) > 2:
        decided = study.stored[CASE_PREDICTIONS].decided[rows]
        wanted = {output: rows[decided == output] for output in np.unique(decided).tolist()} | wanted
    wanted[study.output()] = rows
    found: dict[int, list[ShapValues]] = {output: [] for output in wanted}
    with suppress(InputError):  # the analyst's own file has its model off
        found[scene.output].append(scene.shap())
    with _for_at_most(SECONDS[live]):
        for output, needed in wanted.items():
            found[output] += [study.stored[key] for key in [case_shap_key(output)] if key in study.stored]
            _explain(study, output, needed, found[output])
    lacking = []
    for output, parts in found.items():
        if parts:
            study.stored[case_shap_key(output)] = _joined(parts)
        lacking.append(_lacking(wanted[output], parts))
    return len(rows) - len(np.unique(np.concatenate(lacking)))


def _explain(study: Study, output: int, rows: Ints, parts: list[ShapValues]) -> None:
    if len(lacking := _lacking(rows, parts)):
        with suppress(InputError):
            for block in shap_blocks(study, lacking, label=study.card.outputs[output]):
                parts.append(block)


def _lacking(rows: Ints, parts: list[ShapValues]) -> Ints:
    return np.setdiff1d(rows, np.concatenate([rows[:0], *(part.rows for part in parts)]))


def _joined(parts: list[ShapValues]) -> ShapValues:
    arrays: dict[str, Any] = {
        name: np.concatenate([getattr(part, name) for part in parts]) for name in per_row(parts[0])
    }
    _rows, firsts = np.unique(arrays["rows"], return_index=True)
    return replace(parts[0], **{name: array[firsts] for name, array in arrays.items()})


def _draw_charts(scene: Scene, live: bool) -> None:
    """The likeliest to be asked for come first, since time may run out."""
    with suppress(InputError):
        shap = scene.shap()
        for place in shap.ranking[: _MOST_COLUMNS[live]]:
            about = replace(scene, selection=replace(scene.selection, column=shap.columns[place]))
            for key in ("pdp", "actual"):
                _draw(key, about)
    standard_report(scene.workspace, scene.selection)
    for key, view in VIEWS.items():
        if not live or (view.plain and view.page in ("good", "matters", "acts")):
            _draw(key, scene)


def _draw(key: str, scene: Scene) -> None:
    check_cancelled()
    if not VIEWS[key].obstacle(scene):
        with suppress(InputError):  # the client is told the same when they open that chart
            VIEWS[key].draw(scene)


class _Deadline(threading.Event):
    def __init__(self, outer: threading.Event, seconds: float) -> None:
        super().__init__()
        self._outer, self._end = outer, time.monotonic() + seconds

    def is_set(self) -> bool:
        return self._outer.is_set() or time.monotonic() > self._end


@contextmanager
def _for_at_most(seconds: float) -> Iterator[None]:
    outer: Monitor = current_monitor()
    with monitored(replace(outer, stop=_Deadline(outer.stop, seconds))), suppress(Cancelled):
        yield
    check_cancelled()
