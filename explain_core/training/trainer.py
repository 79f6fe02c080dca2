"""From a table and a target to a study of a new model."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Bools, Ints
from ..blocks import check_cancelled, current_monitor
from ..errors import InputError
from ..isolation import Crashed, run_isolated
from ..language import N_, Message, _
from ..loading import load, load_table
from ..loading.notes import some
from ..loading.target import word_for
from ..methods.arguments import check_choice, check_seed
from ..sampling import stratified_sample
from ..study import Study
from .fitting import Fitted, Job, fit
from .holdout import Holdout, hold_out
from .inputs import choose_columns, presented, row_weights, without_constants
from .kinds import KINDS, MOST_COLUMNS_FOR_PAIRS
from .split import folds
from .target import Target, Task, likely_task, read_target

_FEWEST_ROWS = 10
_TUNING_ROWS = 5_000
_FOLDS = 3


def train(
    data: Any,
    target: str,
    kind: str = "ebm",
    seed: int = 0,
    *,
    task: Task | None = None,
    tune: bool = False,
    columns: Collection[str] | None = None,
    leave_out: Collection[str] = (),
    weights: str | None = None,
    test_share: float = 0.2,
    split_by_time: str | None = None,
    split_by_group: str | None = None,
    held_out: Sequence[bool] | Bools | None = None,
    isolated: bool = False,
    **reading: Any,
) -> Study:
    """Fit a model to a table or its file. The study keeps every row; `held_out` marks the test rows.

    Identifiers are left out unless `columns` names them. With `isolated`, the fit runs in a child process,
    which cancelling kills. `reading` says how to read a file, as for `load`.
    """
    check_choice("kind", kind, list(KINDS))
    check_seed(seed)
    loaded = load_table(data, target=str(target), **reading)
    table, target = loaded.frame, str(target)
    columns, leave_out = None if columns is None else _names(columns), _names(leave_out)
    _check_names(table, [target, weights, split_by_time, split_by_group, *leave_out, *(columns or ())])
    check_choice("task", task := task or likely_task(table[target]), ("regression", "classification"))
    outcome = read_target(table[target], task)
    shares = np.ones(len(table)) if weights is None else row_weights(table[weights])
    usable = ~np.isnan(outcome.values) & (shares > 0)
    _check_learnable(outcome, np.flatnonzero(usable), target)
    names, notes = choose_columns(table, {target, weights, split_by_group, *leave_out}, columns)
    time, group = (None if name is None else table[name] for name in (split_by_time, split_by_group))
    inputs = presented(table[names])
    holdout = hold_out(inputs, outcome, test_share, seed, time, group, held_out)
    available = np.flatnonzero(usable & ~holdout.held_out)
    rows = _at_most(available, outcome, KINDS[kind].most_rows, seed)
    _check_learnable(outcome, rows, target)
    learnt_from, constant = without_constants(inputs.iloc[rows])
    # An estimator's penalty is set against the total weight, so the weights' unit must not matter.
    scaled = None if weights is None else shares[rows] / shares[rows].mean()
    tuning = _tuning_folds(holdout, outcome, rows, seed) if tune else []
    job = Job(kind, presented(learnt_from), outcome.values[rows], outcome.levels, scaled, tuning, seed)
    fitted = _run(job, isolated)
    mapping = {word_for(level): fitted.labels.get(place) for place, level in enumerate(outcome.levels)}
    study = load(
        fitted.pipeline, table, target, weights=weights, target_mapping=mapping or None, merge_dummies=False
    )
    notes += [holdout.note, *constant, *_notes(job, fitted, table[target], tune, len(available))]
    return replace(study, name=_(KINDS[kind].name), held_out=holdout.held_out, notes=(*notes, *loaded.notes))


def train_beside(study: Study, kind: str = "ebm", seed: int = 0, **options: Any) -> Study:
    """A new model of a study's target. Options are `train`'s; columns, weights and split carry over."""
    if study.target is None:
        raise InputError(_("This needs the actual outcomes. Choose the target column."))
    settings: dict[str, Any] = {"task": study.card.task, "weights": study.weight_column}
    if not options.get("split_by_time") and not options.get("split_by_group"):
        settings["held_out"] = study.held_out
    if "columns" not in options:
        unused = [name for name in study.table if name not in study.columns]
        options["leave_out"] = [*unused, *_names(options.get("leave_out", ()))]
    return train(study.table, study.target, kind, seed, **settings | options)


def _names(names: Collection[str]) -> list[str]:
    return [names] if isinstance(names, str) else [str(name) for name in names]


def _check_names(table: pd.DataFrame, names: list[str | None]) -> None:
    for name in names:
        if name is not None and name not in table:
            raise Study.unknown_column(name, list(table.columns))


def _check_learnable(target: Target, rows: Ints, name: str) -> None:
    if len(rows) < _FEWEST_ROWS:
        raise InputError(
            _(
                "Training needs at least {least} rows with a value of “{name}”, besides those held out.",
                least=_FEWEST_ROWS,
                name=name,
            )
        )
    if np.ptp(target.values[rows]) == 0:
        raise InputError(
            _("“{name}” has only one value in the training rows. Choose another target or split.", name=name)
        )


def _at_most(rows: Ints, target: Target, most: int, seed: int) -> Ints:
    """A sample that keeps a row of every class."""
    if len(rows) <= most:
        return rows
    strata = target.values[rows].astype(int) if target.levels else np.zeros(len(rows), dtype=int)
    return np.union1d(stratified_sample(rows, strata, most, seed), rows[np.unique(strata, True)[1]])


def _tuning_folds(holdout: Holdout, target: Target, rows: Ints, seed: int) -> list[tuple[Bools, Bools]]:
    times = None if holdout.times is None else holdout.times[rows]
    units = pd.factorize(holdout.units[rows])[0]
    sampled, truth = np.isin(rows, _at_most(rows, target, _TUNING_ROWS, seed)), target.values[rows]
    pairs = [(fitted & sampled, scored & sampled) for fitted, scored in folds(units, times, _FOLDS, seed)]
    return [
        (fitted, scored)
        for fitted, scored in pairs
        if scored.any() and fitted.sum() >= _FEWEST_ROWS and np.ptp(truth[fitted]) > 0
    ]


def _run(job: Job, isolated: bool) -> Fitted:
    monitor = current_monitor()

    def progress(done: int, total: int) -> None:
        check_cancelled()
        if monitor.on_progress:
            monitor.on_progress(done, total, None)

    check_cancelled()
    if not isolated:
        return fit(job, progress)
    try:
        return run_isolated(fit, job, on_progress=progress, should_stop=monitor.stop.is_set)
    except Crashed as error:
        raise InputError(
            _("Training stopped before it finished, perhaps for lack of memory. Try fewer rows or columns.")
        ) from error


def _notes(job: Job, fitted: Fitted, target: pd.Series, tune: bool, available: int) -> list[Message]:
    count, notes = len(job.rows), []
    values = {
        "target": target.name,
        "count": count,
        "blank": int(target.isna().sum()),
        "pairs": some(f"{word_for(job.levels[n])} → {label}" for n, label in fitted.labels.items()),
        "classes": len(job.levels),
        "most": MOST_COLUMNS_FOR_PAIRS,
        "unseen": some(each for n, each in enumerate(job.levels) if n not in fitted.labels),
        "settings": ", ".join(f"{name} = {value}" for name, value in fitted.settings.items()),
    }
    if len(job.levels) > 2 and target.dtype.kind in "iuf":
        notes.append(N_("The numbers in {target} were taken as {classes} classes."))
    if any(job.levels[place] != label for place, label in fitted.labels.items()):
        notes.append(N_("The model knows the classes by number: {pairs}."))
    if values["blank"]:
        notes.append(N_("Rows with no {target} were neither trained on nor scored: {blank:,}."))
    if values["unseen"]:
        notes.append(N_("These classes are not in the training rows, so they are not scored: {unseen}."))
    if count < available:
        notes.append(N_("To save time, the model learnt from a sample of {count:,} of the training rows."))
    if job.kind == "ebm" and not job.problem(np.ones(count, dtype=bool)).allows_pairs:
        notes.append(N_("The model has no pair terms: they need at most two classes and {most} columns."))
    if fitted.settings:
        notes.append(N_("Cross-validation on the training rows chose {settings}."))
    elif job.folds:
        notes.append(N_("Cross-validation on the training rows found nothing better than the defaults."))
    elif tune:
        notes.append(N_("There are too few rows to tune, so the defaults were used."))
    return [
        Message(note, {key: value for key, value in values.items() if f"{{{key}" in note}) for note in notes
    ]
