"""A study cut down to some rows and columns, with no trace of the others."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from ...arrays import Ints
from ...columns import Column, describe_column
from ...errors import InputError
from ...language import _
from ...loading.recipe import Choices, Recipe
from ...methods.predictions import predictions
from ...models.feed import Feed
from ...models.probes import agree
from ...scope import Scope
from ...study import Study
from .packed import CHECKED_ROWS, Packed, PackedRecipe, packed_parts, recipe_fields


def trimmed_study(study: Study, rows: Ints, columns: Collection[str], with_model: bool) -> Study:
    """Built field by field, so that a field added later stays at home until it is named here."""
    whole = len(rows) == len(study.table)
    table = study.table[[name for name in study.table.columns if name in columns]]
    table = table if whole else table.iloc[rows].reset_index(drop=True)
    # With every row there, the model's own columns stay as they are, and so does every number.
    untouched = set(study.columns) if whole else set()
    table = pd.DataFrame(
        {name: values if name in untouched else _used_levels(values) for name, values in table.items()},
        copy=False,
    )
    recipe, parts = _trimmed_recipe(study, table, whole), packed_parts(study)
    # What feeds a model names levels that it learnt, so that stays behind with the model.
    bare = PackedRecipe(Packed(None), None, Feed.direct(study.columns), recipe.choices)
    trimmed = Study(
        name=study.name,
        table=table,
        inputs=study.inputs if whole else tuple(_described(each, table[each.name]) for each in study.inputs),
        card=study.card,
        connect=study.connect if whole else partial(recipe.connect, table),
        target=study.target,
        truth=None if study.truth is None else study.truth[rows],
        target_output=study.target_output,
        class_names=study.class_names,
        weight_column=study.weight_column,
        held_out=None if study.held_out is None else study.held_out[rows],
        recipe=recipe if with_model else bare,
    )
    trimmed.derived.put("packed model", parts if with_model else dict.fromkeys(parts, Packed(None)))
    return trimmed


def check_same_predictions(study: Study, trimmed: Study, rows: Ints) -> None:
    """A model that knows a level by its place among the table's levels would go wrong once some are gone."""
    if 0 < len(rows) < len(study.table):
        kept = predictions(trimmed, Scope(limit=CHECKED_ROWS))
        if not agree(kept.response, predictions(study, rows[kept.rows]).response):
            raise InputError(
                _(
                    "With so few rows some levels are gone, and this model then predicts differently. "
                    "Deliver more rows."
                )
            )


def values_in(values: pd.Series) -> set[Any]:
    return set(values.dropna().unique().tolist())


def _used_levels(values: pd.Series) -> pd.Series:
    return values.cat.remove_unused_categories() if isinstance(values.dtype, pd.CategoricalDtype) else values


def _described(column: Column, values: pd.Series) -> Column:
    described = describe_column(values, as_category=column.is_category)
    present = set(described.levels)
    return replace(described, levels=tuple(level for level in column.levels if level in present))


def _trimmed_recipe(study: Study, table: pd.DataFrame, whole: bool) -> Recipe:
    given = recipe_fields(study)
    choices: Choices = given["choices"]
    mapping = choices.target_mapping
    if mapping and study.target:
        present = {*map(str, values_in(table[study.target])), *study.class_names}
        mapping = {value: label for value, label in mapping.items() if value in present}
    return PackedRecipe(
        estimator=given["estimator"],
        preprocessor=given["preprocessor"],
        feed=given["feed"] if whole else _trimmed_feed(given["feed"], table),
        choices=Choices(
            target=choices.target,
            order=choices.order,
            missing=choices.missing,
            target_mapping=mapping,
            merge_dummies=choices.merge_dummies,
            weights=choices.weights,
        ),
        hints=given["hints"],
        versions=given["versions"],
    )


def _trimmed_feed(feed: Feed, table: pd.DataFrame) -> Feed:
    inputs = []
    for each in feed.inputs:
        present = values_in(table[each.column]) if each.spelling else set()
        spelling = {level: spelt for level, spelt in each.spelling.items() if level in present}
        inputs.append(replace(each, spelling=spelling))
    return replace(feed, inputs=tuple(inputs))
