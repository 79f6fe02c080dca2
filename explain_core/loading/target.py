"""The target column: which it is, and which of its values is which class."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from ..language import N_, Message, _, listed
from ..models.card import Label
from ..models.model import Model
from ..reading.tables.cells import MISSING_MARKS, folded
from ..reading.tables.question import Question
from .findings import Findings
from .names import Finder
from .notes import some
from .roles import is_named_as_prediction, propose_target
from .trial import Trial, correlations

_NO_WORDS = ("no", "n", "false", "f", "0", "0.0", "negative", "아니오", "아니요", "부", "무", "없음")
_YES_WORDS = ("yes", "y", "true", "t", "1", "1.0", "positive", "예", "네", "여", "유", "있음")
_MEANINGS = dict.fromkeys(_NO_WORDS, False) | dict.fromkeys(_YES_WORDS, True)
_MOST_VALUES = 100
_LEAST_SKILL = 0.02  # the share of a column's variance that the model must explain, to take it unasked

type Mapped = Mapping[str, Label | None]


@dataclass(frozen=True)
class Target:
    name: str | None = None
    truth: Floats | None = None
    output: int = 0
    class_names: tuple[str, ...] = ()
    mapping: Mapped | None = None  # None where the values are the classes as they stand
    notes: list[Message] = field(default_factory=list)


def read_target(
    name: str,
    table: pd.DataFrame,
    model: Model,
    stated: Mapped | None,
    labels: tuple[Any, ...],
    found: Findings,
) -> Target:
    values = table[name]
    if model.card.is_classifier:
        target = _classes(values, table, model, stated, labels, found)
    else:
        truth = values.to_numpy(dtype=float, na_value=np.nan)
        truth = np.where(np.isfinite(truth), truth, np.nan)
        target = Target(name, truth, _closest_output(truth, table, model))
    assert target.truth is not None
    blank = int(np.isnan(target.truth).sum())
    if blank == len(table):
        template = N_("{column} has no value to score against, so the model is explained without a target.")
        return Target(notes=[Message(template, {"column": name})])
    if blank:
        template = N_("Rows with no value for {column} are explained, but left out of scores: {count:,}.")
        target.notes.append(Message(template, {"column": name, "count": blank}))
    return target


def _closest_output(truth: Floats, table: pd.DataFrame, model: Model) -> int:
    if len(model.card.outputs) == 1 or np.isnan(truth).all():
        return 0
    trial = Trial(model, table, pd.Series(truth))
    return int(np.abs(trial.answers - truth[trial.rows, None]).mean(axis=0).argmin())


def _classes(
    values: pd.Series,
    table: pd.DataFrame,
    model: Model,
    stated: Mapped | None,
    labels: tuple[Any, ...],
    found: Findings,
) -> Target:
    name, classes = str(values.name), model.card.outputs
    codes, distinct = pd.factorize(values, sort=True)
    if len(distinct) > max(_MOST_VALUES, 2 * len(classes)):
        template = N_(
            "{column} has {count:,} different values, but the model’s classes are {classes}. Choose "
            "another target."
        )
        raise Question(_(template, column=name, count=len(distinct), classes=listed(classes)), "target")
    words = [word_for(each) for each in distinct.tolist()]
    direct = _matched(words, Finder(classes))
    mapping = _stated(words, stated, direct, classes) if stated else direct
    if len(mapping) < len(words) and not stated:
        mapping = _saved(words, labels, classes) or _by_meaning(words, classes)
        mapping = mapping or _by_evidence(words, codes, Trial(model, table, values)) or direct
    if mapping != direct or len(mapping) < len(words):
        found.target_values, found.target_mapping = tuple(words), mapping
    if strays := [word for word in words if word not in mapping]:
        template = N_(
            "{column} has values that are not among the model’s classes ({classes}): {values}. "
            "Say which class each value is, or choose another target."
        )
        message = _(template, column=name, classes=listed(classes), values=listed(strays))
        raise Question(message, "target_mapping")

    places = [np.nan if (label := mapping[word]) is None else classes.index(label) for word in words]
    truth = np.array([*places, np.nan], dtype=float)[codes]
    if mapping == direct:
        return Target(name, truth)
    names = tuple(
        " / ".join(word for word in words if mapping[word] == each) or str(each) for each in classes
    )
    pairs = some((f"{word} → {mapping[word]}" for word in words if mapping[word] is not None), 12)
    template = N_("The values of {column} stand for the model’s classes as follows: {pairs}.")
    return Target(name, truth, 0, names, mapping, [Message(template, {"column": name, "pairs": pairs})])


def word_for(value: Any) -> str:
    """The same for 1 and 1.0, since one blank cell makes a column of whole numbers float."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _matched(words: list[str], find: Any) -> dict[str, Label | None]:
    return {word: find(word) for word in words if find(word) is not None or word in MISSING_MARKS}


def _stated(words: list[str], stated: Mapped, direct: Mapped, classes: tuple[Label, ...]) -> Mapped:
    key_of, class_of = Finder(stated), Finder(classes)
    if strays := [label for label in stated.values() if label is not None and class_of(label) is None]:
        message = _(
            "The model has no label “{label}”. Choose one of {labels}.",
            label=strays[0],
            labels=listed(classes),
        )
        raise Question(message, "target_mapping")
    chosen = {word: stated[key] for word in words if (key := key_of(word)) is not None}
    return {**direct, **{word: None if label is None else class_of(label) for word, label in chosen.items()}}


def _whole(words: list[str], mapping: Mapped) -> Mapped:
    return mapping if len(mapping) == len(words) else {}


def _saved(words: list[str], labels: tuple[Any, ...], classes: tuple[Label, ...]) -> Mapped:
    if not labels or classes != tuple(range(len(labels))):
        return {}
    find = Finder(labels)
    return _whole(
        words, _matched(words, lambda word: None if find(word) is None else labels.index(find(word)))
    )


def _by_meaning(words: list[str], classes: tuple[Label, ...]) -> Mapped:
    meant = {_MEANINGS.get(folded(str(label))): label for label in classes}
    if len(classes) != 2 or set(meant) != {False, True}:
        return {}
    return _whole(words, _matched(words, lambda word: meant.get(_MEANINGS.get(folded(word)))))


def _by_evidence(words: list[str], codes: Any, trial: Trial) -> Mapped:
    """For a model with only class numbers: the pairing that its predictions clearly bear out, if any."""
    from scipy.optimize import linear_sum_assignment

    classes = trial.model.card.outputs
    real = [place for place, word in enumerate(words) if word not in MISSING_MARKS]
    if len(real) != len(classes) or any(isinstance(label, str) for label in classes):
        return {}
    held = (codes[trial.rows, None] == np.array(real)).astype(float)
    evidence = correlations(held, trial.answers) * np.sqrt(len(held))  # in standard errors
    best = linear_sum_assignment(evidence, maximize=True)
    # Sorted order is what LabelEncoder gives, so it needs less support than any other.
    if np.trace(evidence) > max(2 * len(real), 0.9 * evidence[best].sum()):
        order = np.arange(len(real))
    elif evidence[best].min() > 4:
        order = best[1]
    else:
        return {}
    return dict.fromkeys(words) | {words[place]: classes[at] for place, at in zip(real, order, strict=True)}


def find_target(
    spare: list[str], table: pd.DataFrame, model: Model, labels: tuple[Any, ...], found: Findings
) -> str | None:
    """The one spare column that the model predicts. Where that is in doubt, one is only proposed."""
    trial, skills = Trial(model, table), {}
    for name in spare[-200:]:
        if is_named_as_prediction(name) or not (model.card.is_classifier or table[name].dtype.kind in "biuf"):
            continue
        try:
            target = read_target(name, table, model, None, labels, Findings())
        except InputError:
            continue
        if target.truth is not None:
            is_spelt_out = target.mapping is None and isinstance(model.card.outputs[0], str)
            skills[name] = _skill(target, trial) + (is_spelt_out and model.card.is_classifier)
    good = [name for name, skill in skills.items() if skill > _LEAST_SKILL]
    if len(good) == 1:
        return good[0]
    if good:
        found.proposed_target = max(good, key=skills.__getitem__)
    elif skills:
        found.proposed_target = propose_target(table[list(skills)])
    return None


def _skill(target: Target, trial: Trial) -> float:
    assert target.truth is not None
    truth = target.truth[trial.rows]
    known = ~np.isnan(truth)
    if len(np.unique(truth[known])) < 2:
        return 0.0
    estimates = trial.estimates[known]
    if trial.model.card.is_classifier:
        actual = np.eye(estimates.shape[1])[truth[known].astype(int)]
    else:
        actual, estimates = truth[known, None], estimates[:, [target.output]]
    return max(
        0.0, float(1 - ((actual - estimates) ** 2).sum() / ((actual - actual.mean(axis=0)) ** 2).sum())
    )
