"""Finds the model, its preprocessor and its column names in whatever was saved."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..errors import InputError
from ..language import N_, Message, _, listed
from ..models.chain import is_a, take_apart
from ..models.needs import Needs, is_model, is_preprocessor, needs_of
from ..reading.models import SavedModel, read_model
from ..reading.tables.cells import folded
from ..reading.tables.question import Question
from .findings import Findings
from .recipe import Choices, Hints, Recipe

_DEPTH = 3
_ABOUT_TARGET = re.compile(r"\b(y|target|labels?|class|classes)\b")
_ENCODER_WORDS = re.compile(r"\b(le|enc|encoders?|label ?encoders?)\b")


@dataclass(frozen=True, eq=False)
class Parts:
    estimator: Any
    preprocessor: Any
    needs: Needs
    hints: Hints
    versions: Mapping[str, str] = field(default_factory=dict)
    unverified: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()

    @property
    def names(self) -> tuple[str, ...] | None:
        return self.needs.names or self.hints.names


def path_of(source: Any) -> Path | None:
    return Path(source).expanduser() if isinstance(source, str | os.PathLike) else None


def open_saved(source: Any) -> SavedModel:
    path = path_of(source)
    return SavedModel(source, "") if path is None else read_model(path)


def holds_model(saved: SavedModel) -> bool:
    return any(is_model(part) for _key, part in _contents(saved.content))


def find_parts(model: SavedModel, separate: SavedModel, choices: Choices, found: Findings) -> Parts:
    earlier = None
    if isinstance(recipe := model.content, Recipe):  # The model that is open, with no file to read again.
        model, earlier = SavedModel(recipe.estimator, "", recipe.versions), recipe.hints
    held, beside = dict(_contents(model.content)), dict(_contents(separate.content))
    models = {key: each for key, each in held.items() if is_model(each)}
    if not models:
        raise _no_model(model.content)
    found.parts = _kinds(models)
    part = _chosen(found.parts, choices.part, "part")
    notes = [Message(N_("The model is the part “{part}” of what was saved."), {"part": part})] if part else []

    is_separate = separate.content is not None
    source = beside if is_separate else held
    steps = {key: each for key, each in source.items() if is_preprocessor(each)}
    steps = {key: each for key, each in steps.items() if not _ABOUT_TARGET.search(_words(key))}
    if not is_separate and take_apart(models[part]).steps and not choices.preprocessor_part:
        steps = {}  # a pipeline saved beside its own scaler must not be scaled twice
    found.preprocessor_parts = _kinds(steps) if "" not in steps else {}
    preprocessor = None
    if steps and choices.preprocessor_part != "":
        key = _chosen(_kinds(steps), choices.preprocessor_part, "preprocessor_part")
        preprocessor = steps[key]
        if key:
            notes.append(Message(N_("The part “{part}” is applied before the model."), {"part": key}))

    needs = needs_of(models[part], preprocessor)
    hints = earlier or _hints([*held.items(), *beside.items()], needs)
    if is_separate and not steps and hints == Hints():
        template = N_(
            "The preprocessor is a {kind}, which does not transform a table. "
            "Choose a fitted scaler, encoder or ColumnTransformer, or leave it out."
        )
        raise InputError(_(template, kind=type(separate.content).__name__))
    versions = {**separate.versions, **model.versions}
    unverified = (*model.unverified, *separate.unverified)
    return Parts(models[part], preprocessor, needs, hints, versions, unverified, tuple(notes))


def _contents(thing: Any, key: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Each part of nested dicts, lists and tuples, under a name such as `models.forest` or `0`."""
    if (
        depth < _DEPTH
        and isinstance(thing, Mapping | list | tuple)
        and len(thing) < 200
        and not _names(thing)
    ):
        for name, inner in thing.items() if isinstance(thing, Mapping) else enumerate(thing):
            yield from _contents(inner, f"{key}.{name}" if key else str(name), depth + 1)
    else:
        yield key, thing


def _kinds(parts: dict[str, Any]) -> dict[str, str]:
    return {key: type(each).__name__ for key, each in parts.items()}


def _chosen(kinds: dict[str, str], wanted: str | None, choice: str) -> str:
    if len(kinds) == 1 and (wanted is None or "" in kinds):
        return next(iter(kinds))
    if wanted is not None and str(wanted) in kinds:
        return str(wanted)
    template = (
        N_("Choose which part is the model: {parts}.")
        if choice == "part"
        else N_(
            "Choose which part prepares the table for the model: {parts}. To use several, save a Pipeline."
        )
    )
    raise Question(_(template, parts=listed(f"“{key}” ({kind})" for key, kind in kinds.items())), choice)


def _no_model(content: Any) -> InputError:
    if isinstance(content, pd.DataFrame):
        return InputError(_("A table was given as the model. The two may be swapped: give the model first."))
    if is_preprocessor(content):
        template = N_("{kind} is a preprocessor, not a model. Give it as the preprocessor, beside the model.")
    else:
        template = N_("No model was found in this {kind}. Choose a fitted classifier or regressor.")
    return InputError(_(template, kind=type(content).__name__))


def _names(thing: Any) -> tuple[str, ...]:
    is_list = isinstance(thing, list | tuple | pd.Index) or (
        isinstance(thing, np.ndarray) and thing.ndim == 1
    )
    return tuple(map(str, thing)) if is_list and all(isinstance(each, str) for each in thing) else ()


def _words(key: str) -> str:
    return folded(key.rpartition(".")[2])


def _hints(parts: list[tuple[str, Any]], needs: Needs) -> Hints:
    lists, codes, labels = set(), {}, []
    for key, thing in parts:
        is_of_target = _ABOUT_TARGET.search(_words(key))
        if is_a(thing, "LabelEncoder") and hasattr(thing, "classes_"):
            levels = tuple(thing.classes_.tolist())
            codes[_ENCODER_WORDS.sub("", _words(key)).strip()] = levels
            if len(levels) == len(needs.classes or ()):
                labels.append(levels)
        elif (names := _names(thing)) and is_of_target:
            labels += [names] if len(names) == len(needs.classes or ()) else []
        elif names and len(names) == needs.count:
            lists.add(names)
    return Hints(lists.pop() if len(lists) == 1 else None, codes, labels[0] if len(labels) == 1 else ())
