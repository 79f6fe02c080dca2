"""Binds a model to a table."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..columns import describe_column
from ..errors import InputError
from ..language import N_, Message, _
from ..memo import Memo
from ..models.feed import Feed, Input
from ..reading.models import SavedModel
from ..reading.tables.question import Question
from ..reading.tables.raw import Expected
from ..study import Study
from .checks import ask_for_marker, check_predictions, check_weights, refuse_unverified
from .findings import Findings
from .inputs import join_dummies, read_inputs
from .levels import holds_text
from .matching import check_twins, match_names, match_order
from .names import named_column
from .parts import Parts, find_parts, open_saved, path_of
from .recipe import NO_TARGET, Choices, Recipe
from .roles import propose_target
from .table import expecting, open_table, stamp
from .target import Target, find_target, read_target
from .usable import connect
from .values import Typist

_COLUMN_CHOICES = ("target", "weights", "predictions")


@dataclass(frozen=True, eq=False)
class Matched:
    """The table with its types, and how it feeds the model."""

    table: dict[str, pd.Series]
    inputs: list[Input]
    notes: list[Message]


def first_load(
    model: Any, data: Any, preprocessor: Any, choices: Choices, found: Findings, kept: Memo | None = None
) -> Study:
    parts = find_parts(saved_once(model, kept), saved_once(preprocessor, kept), choices, found)
    found.classes = parts.needs.classes or ()
    typist = open_table(data, _expected(parts), choices, found, kept)
    choices = with_own_names(choices, typist)
    if parts.unverified and not choices.predictions:
        raise refuse_unverified(parts.unverified)
    matched = _match(parts, typist, choices, found)
    if parts.names is None:
        choices = replace(choices, order=found.order)
    sources = {"model": model, "preprocessor": preprocessor, "table": data}
    paths = {role: path for role, source in sources.items() if (path := path_of(source))}
    return make_study(parts, matched, choices, paths, found)


def saved_once(source: Any, kept: Memo | None) -> SavedModel:
    path = path_of(source)
    if path is None or kept is None:
        return open_saved(source)
    return kept.get(("model", stamp(path)), lambda: open_saved(path))


def _expected(parts: Parts) -> Expected:
    names = parts.names or ()
    return expecting(names, {names[place]: known for place, known in parts.needs.levels.items() if names})


def with_own_names(choices: Choices, typist: Typist) -> Choices:
    """The choices that name a column, in the table's own spelling."""
    stated = {choice: getattr(choices, choice) for choice in _COLUMN_CHOICES}
    own: dict[str, Any] = {
        choice: named_column(name, typist.raw.columns, choice)
        for choice, name in stated.items()
        if name not in (None, NO_TARGET)
    }
    check_twins(typist.raw, own.values())
    return replace(choices, **own)


def _match(parts: Parts, typist: Typist, choices: Choices, found: Findings) -> Matched:
    reserved = [name for choice in _COLUMN_CHOICES if (name := getattr(choices, choice))]
    if parts.names is not None:
        inputs, notes = match_names(parts, typist, reserved)
    else:
        try:
            inputs, notes = match_order(parts, typist.raw, choices.order, reserved, found)
        except Question:
            if choices.target is None and found.head is not None:
                found.proposed_target = propose_target(found.head)
            raise
    used = [each.column for each in inputs if each.column is not None]
    if choices.target in used:
        template = N_(
            "{column} is one of the model’s inputs, so it cannot be the target. Choose another column."
        )
        raise Question(_(template, column=choices.target), "target")
    inputs = read_inputs(inputs, parts, typist)
    if parts.needs.lost_missing_marker:
        found.open_choices.add("missing")
        if choices.missing is None:
            ask_for_marker({name: typist.typed[name] for name in used})
    read_named_columns(parts, typist, choices)
    table = typist.table()
    merged, fed, said = join_dummies(table, inputs)
    if said:
        found.open_choices.add("merge_dummies")
    if choices.merge_dummies and choices.weights in (None, *merged):
        table, inputs, notes = merged, fed, notes + said
    return Matched(table, inputs, [*parts.notes, *typist.notes(), *notes])


def read_named_columns(parts: Parts, typist: Typist, choices: Choices) -> None:
    """The target and the weights, as the model wants them."""
    classes = parts.needs.classes
    for choice, name in (("weights", choices.weights), ("target", choices.target)):
        if not name:
            continue
        if choice == "weights" or classes is None:
            try:
                if typist.numbers(name).dtype.kind == "M":
                    raise InputError(_("{column} holds dates, where numbers are needed.", column=name))
            except InputError as error:
                raise Question(str(error), getattr(error, "choice", choice)) from error
        elif holds_text(typist.raw.columns[name]) and isinstance(classes[0], str):
            typist.levels(name, classes)
    if choices.weights:
        check_weights(typist.typed[choices.weights])


def make_study(
    parts: Parts, matched: Matched, choices: Choices, paths: dict[str, Path], found: Findings
) -> Study:
    used = {each.column for each in matched.inputs}
    feed = Feed(tuple(name for name in matched.table if name in used), tuple(matched.inputs))
    files = {role: path.name for role, path in paths.items()}
    recipe = Recipe(
        parts.estimator, parts.preprocessor, feed, choices, parts.hints, files, parts.versions, paths
    )
    model, table, notes = connect(recipe, parts.needs, pd.DataFrame(matched.table, copy=False))

    name, labels = choices.target, parts.hints.labels
    if name is None:
        taken = {*used, choices.weights, choices.predictions}
        name = find_target([each for each in table if each not in taken], table, model, labels, found)
        if name:
            template = N_(
                "{column} was taken as the target, as it is the only other column that the model predicts."
            )
            notes.append(Message(template, {"column": name}))
    target = read_target(name, table, model, choices.target_mapping, labels, found) if name else Target()
    notes += target.notes
    if choices.predictions:
        notes.append(check_predictions(choices.predictions, table, model, target.mapping))

    levelled = {
        each.column for place, each in enumerate(feed.inputs) if each.is_dummy or place in parts.needs.levels
    }
    settled = replace(choices, target=target.name or NO_TARGET, target_mapping=target.mapping)
    return Study(
        name=paths["model"].stem if "model" in paths else model.card.family,
        table=table,
        inputs=tuple(describe_column(table[each], as_category=each in levelled) for each in feed.columns),
        card=model.card,
        connect=lambda: model,
        target=target.name,
        truth=target.truth,
        target_output=target.output,
        class_names=target.class_names,
        weight_column=choices.weights or None,
        notes=(*matched.notes, *notes),
        recipe=replace(recipe, choices=settled),
    )
