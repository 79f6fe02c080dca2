"""Trust notes: short warnings, shown only when they apply and on the charts that they affect."""

from collections.abc import Callable, Collection
from typing import Literal

import pandas as pd

from ..errors import InputError
from ..language import _, listed
from ..methods.correlation import correlated_groups
from ..methods.data_range import edits_outside
from ..methods.metrics import UNBALANCED_SHARE
from ..methods.performance import Performance, performance
from ..methods.suspect_columns import suspect_columns
from ..methods.training_size import training_size
from .numbers import percent
from .scene import Scene
from .scoring import WHOLE_TABLE, naive_guess_text

type Concern = Literal[
    "naive", "leak", "identifier", "training", "outside", "unbalanced", "correlated", "unrealistic"
]
type Focus = Collection[str] | None  # the columns that a chart is about, the foremost first; None is all

NEAR_PERFECT = 0.995
_FEWEST_ROWS = 100

PAGE_CONCERNS: dict[str, frozenset[Concern]] = {
    "good": frozenset({"leak", "training"}),
    "matters": frozenset({"naive", "leak", "identifier", "correlated"}),
    "acts": frozenset({"naive", "leak", "identifier", "unrealistic"}),
    "case": frozenset({"naive", "leak", "identifier"}),
    "what_if": frozenset({"naive", "outside", "unrealistic"}),
    "compare": frozenset(),
}


def trust_notes(scene: Scene, concerns: Collection[Concern], focus: Focus = None) -> tuple[str, ...]:
    """The notes that apply, the gravest first."""
    notes = []
    for concern, check in CHECKS.items():
        try:
            note = check(scene, focus) if concern in concerns else None
        except InputError:
            # With no target, or in a saved file whose model is off, a check cannot run. The chart still can.
            continue
        if note:
            notes.append(note)
    return tuple(notes)


def _scores(scene: Scene) -> Performance:
    return scene.study.recall(performance, rows=WHOLE_TABLE)


def _naive(scene: Scene, focus: Focus) -> str | None:
    scores = _scores(scene)
    if scores.has_skill:
        return None
    if scores.likely_slip == "log":
        cause = _("It seems to predict the log of the target.")
    elif scores.likely_slip == "swapped":
        cause = _("The two classes seem to be swapped: check how the target is mapped.")
    elif scene.study.card.is_classifier:
        cause = _("Check for unscaled input, a wrong column order or a wrong target mapping.")
    else:
        cause = _("Check for a target in logs, unscaled input or a wrong column order.")
    return _(
        "The model is not clearly better than a naive guess, so its explanations mean little. {cause}",
        cause=cause,
    )


def _named(scene: Scene, columns: Collection[str], focus: Focus = None) -> str:
    return listed([scene.words.name(name) for name in columns if focus is None or name in focus], most=3)


def _leak(scene: Scene, focus: Focus) -> str | None:
    """Whatever the chart is about: beside a leak, every other column looks useless."""
    if columns := _named(scene, scene.study.recall(suspect_columns).leaks):
        return _(
            "Possible leak: {columns} alone can almost give the answer. Is it known in advance?",
            columns=columns,
        )
    return None


def _identifier(scene: Scene, focus: Focus) -> str | None:
    if columns := _named(scene, scene.study.recall(suspect_columns).identifiers, focus):
        return _(
            "The model uses what looks like an identifier, {columns}. That will not help with new cases.",
            columns=columns,
        )
    return None


def _training(scene: Scene, focus: Focus) -> str | None:
    study = scene.study
    if study.held_out is not None:
        return None
    trained = study.recall(training_size)
    if trained.share == 1:
        return _("These seem to be the rows that the model learnt from. If so, the scores are too good.")
    if trained.share is not None:
        return _(
            "The model seems to have learnt from {share} of these rows. If so, the scores are too good.",
            share=percent(trained.share),
        )
    scores = _scores(scene)
    score = scores["accuracy" if study.card.is_classifier else "r2"]
    perfect = 1 - score.value <= (1 - NEAR_PERFECT) * (1 - score.naive) and score.naive < 1
    if perfect and scores.size >= _FEWEST_ROWS and not study.recall(suspect_columns).leaks:
        return _(
            "The scores are almost perfect, as on training rows. Check them on rows that the model has not "
            "seen."
        )
    return None


def _outside(scene: Scene, focus: Focus) -> str | None:
    edits = scene.edits
    outside = edits_outside(scene.study, edits)
    if not outside:
        return None
    words, column = scene.words, outside[0]
    if len(outside) > 1 or column.kind != "number" or pd.isna(edits[column.name]):
        cells = listed([words.cell(column.name, edits[column.name]) for column in outside], most=3)
        return _("No row of the table has {values}, so this prediction is a guess.", values=cells)
    return _(
        "{value} is outside the data ({low} to {high}), so this prediction is a guess.",
        value=words.cell(column.name, edits[column.name]),
        low=words.value(column.name, column.low),
        high=words.value(column.name, column.high),
    )


def _unbalanced(scene: Scene, focus: Focus) -> str | None:
    if not scene.study.card.is_classifier:
        return None
    scores = _scores(scene)
    if scores["accuracy"].naive <= UNBALANCED_SHARE:
        return None
    return _(
        "Accuracy misleads here: always answering {guess} is right {share} of the time.",
        guess=naive_guess_text(scene.words, scores),
        share=percent(scores["accuracy"].naive),
    )


def _correlated(scene: Scene, focus: Focus) -> str | None:
    """The group of the chart's first column that has one; with no focus, the tightest group."""
    found = scene.study.recall(correlated_groups)
    for name in [group[0] for group in found.groups] if focus is None else focus:
        if partners := found.partners(name):
            columns = _named(scene, (name, *partners))
            return _("{columns} move together, so their importance is shared.", columns=columns)
    return None


def _unrealistic(scene: Scene, focus: Focus) -> str | None:
    for name in focus or ():
        partners = scene.study.recall(correlated_groups).partners(name)
        if left_behind := [other for other in partners if other not in (focus or ())]:
            return _(
                "{column} moves together with {others}, so changing it alone can make unrealistic cases.",
                column=scene.words.name(name),
                others=_named(scene, left_behind),
            )
    return None


CHECKS: dict[Concern, Callable[[Scene, Focus], str | None]] = {
    "naive": _naive,
    "leak": _leak,
    "identifier": _identifier,
    "training": _training,
    "outside": _outside,
    "unbalanced": _unbalanced,
    "correlated": _correlated,
    "unrealistic": _unrealistic,
}
