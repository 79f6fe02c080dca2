"""More rows for a study's model, or another model for its table."""

from dataclasses import replace
from typing import Any

import pandas as pd

from ..columns import like
from ..errors import InputError
from ..language import N_, _
from ..models.feed import Feed, Input
from ..models.needs import needs_of
from ..study import Study
from .dummies import dummy_name, joined
from .findings import Findings
from .levels import holds_text
from .loader import Matched, first_load, make_study, read_named_columns, with_own_names
from .matching import check_twins, lacking
from .names import NAME_KEYS, Finder
from .parts import Parts, path_of
from .recipe import NO_TARGET, Choices
from .table import expecting, open_table
from .values import Typist


def rows_in(study: Study, data: Any, choices: dict[str, Any]) -> pd.DataFrame:
    columns, _sources = _own_columns(study, _open(study, data, _carried(study, choices)))
    return pd.DataFrame(
        {name: like(study.table[name], values) for name, values in columns.items()}, copy=False
    )


def on_new_table(study: Study, data: Any, stated: dict[str, Any]) -> Study:
    recipe = study.recipe
    if recipe is None:
        raise InputError(_("This study holds no model, so it cannot explain new rows."))
    choices = _carried(study, stated)
    typist = _open(study, data, choices)
    column_of = Finder(typist.raw.columns, NAME_KEYS)
    inherited: dict[str, Any] = {
        "target": (study.target and column_of(study.target)) or NO_TARGET,
        "weights": study.weight_column and column_of(study.weight_column),
        "target_mapping": recipe.choices.target_mapping,
        "order": recipe.choices.order,
    }
    choices = with_own_names(replace(choices, **(inherited | stated)), typist)
    needs = needs_of(recipe.estimator, recipe.preprocessor)
    parts = Parts(recipe.estimator, recipe.preprocessor, needs, recipe.hints, recipe.versions)
    columns, sources = _own_columns(study, typist)
    read_named_columns(parts, typist, choices)
    rest = {name: values for name, values in typist.table().items() if name not in {*sources, *columns}}
    matched = Matched(columns | rest, list(recipe.feed.inputs), typist.notes())
    paths = {role: path for role, path in {**recipe.paths, "table": path_of(data)}.items() if path}
    bound = make_study(parts, matched, choices, paths, Findings())
    return replace(bound, name=study.name, class_names=study.class_names or bound.class_names)


def with_other_model(study: Study, model: Any, preprocessor: Any, stated: dict[str, Any]) -> Study:
    own = study.recipe.choices if study.recipe else Choices()
    inherited: dict[str, Any] = {
        "target": study.target or NO_TARGET,
        "weights": study.weight_column,
        "order": own.order,
        "merge_dummies": own.merge_dummies,
    }
    # The models of a workspace share their rows, so none may be left out.
    choices = replace(Choices(**(inherited | stated)), drop_unusable=False)
    bound = first_load(model, study.table, preprocessor, choices, Findings())
    return replace(bound, held_out=study.held_out)


def _carried(study: Study, stated: dict[str, Any]) -> Choices:
    """The marker belongs to the model. How a file was written belongs to that file alone."""
    return Choices(**{"missing": study.recipe.choices.missing if study.recipe else None, **stated})


def _feed(study: Study) -> Feed:
    return study.recipe.feed if study.recipe else Feed.direct(study.columns)


def _open(study: Study, data: Any, choices: Choices) -> Typist:
    levels: dict[str, Any] = {column.name: column.levels for column in study.inputs}
    return open_table(data, expecting(study.columns, levels), choices, Findings())


def _own_columns(study: Study, typist: Typist) -> tuple[dict[str, pd.Series], list[str]]:
    """The study's columns, read as its own were, and the names that they came from."""
    column_of = Finder(typist.raw.columns, NAME_KEYS)
    fed: dict[str | None, list[Input]] = {}
    for each in _feed(study).inputs:
        fed.setdefault(each.column, []).append(each)
    columns, sources, absent = {}, [], []
    for name in study.columns:
        dummies = {
            each.level: column_of(dummy_name(name, each.level))
            for each in fed[name]
            if each.level is not None
        }
        if (source := column_of(name)) is not None:
            sources.append(source)
            columns[name] = _as_own(study.table[name], fed[name], source, typist).rename(name)
        elif dummies and None not in dummies.values():
            sources += dummies.values()
            values = joined({level: typist.numbers(dummy) for level, dummy in dummies.items()})
            if values is None:
                template = N_(
                    "The dummies of {column} must be 0 or 1, with at most one 1 in a row. Correct them."
                )
                raise InputError(_(template, column=name))
            columns[name] = values.rename(name)
        else:
            absent.append(name)
    if absent:
        raise lacking(absent, [name for name in typist.raw.columns if name not in sources], typist.raw)
    check_twins(typist.raw, sources)
    return columns, sources


def _as_own(own: pd.Series, fed: list[Input], source: str, typist: Typist) -> pd.Series:
    if own.dtype.kind == "M":
        dates = typist.dates(source)
        if dates is None:
            raise InputError(_("{column} must hold dates. Write them as 2024-12-31.", column=source))
        return dates
    if own.dtype != "category":
        return typist.numbers(source)
    spelt = {level: own for each in fed for level, own in each.spelling.items()}
    dummies = [each.level for each in fed if each.level is not None and holds_text(own)]
    return typist.levels(source, list(dict.fromkeys([*own.cat.categories.tolist(), *spelt, *dummies])))[0]
