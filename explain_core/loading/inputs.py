"""Reads each matched column as the model wants it, and makes the feed."""

from dataclasses import replace
from typing import Any

import pandas as pd

from ..errors import InputError
from ..language import N_, Message, _, listed
from ..models.feed import Input
from ..reading.tables.cells import folded
from .dummies import exclusive_groups, joined
from .levels import holds_text
from .notes import some
from .parts import Parts
from .values import HoldsText, Typist


def read_inputs(inputs: list[Input], parts: Parts, typist: Typist) -> list[Input]:
    """The inputs, each with the model's own spelling of its levels."""
    spelt, coded = [], []
    for place, each in enumerate(inputs):
        spelling: dict[Any, Any] = {}
        if each.column is not None and not each.is_dummy:
            try:
                spelling = _read(each.column, place, parts, typist)
            except HoldsText:
                cell = typist.raw.columns[each.column].dropna().iloc[0]
                coded.append(f"{each.column} (“{cell[:30]}”)")
        spelt.append(replace(each, spelling=spelling) if spelling else each)
    if coded:
        template = N_(
            "The model needs numbers, but the table has text in {columns}. If a script turned them into "
            "codes "
            "for training, open the table with those codes, or give the encoder as the preprocessor."
        )
        raise InputError(_(template, columns=listed(coded, 20)))
    return spelt


def _read(name: str, place: int, parts: Parts, typist: Typist) -> dict[Any, Any]:
    known, raw = parts.needs.levels.get(place, ()), typist.raw.columns[name]
    if place in parts.needs.lost_levels:
        return _codes(name, _lost_levels(name, parts.needs.lost_levels[place], typist), typist)
    wants_numbers = place in parts.needs.numbers or (
        bool(known) and all(isinstance(level, int | float) for level in known)
    )
    if wants_numbers:
        try:
            typist.numbers(name)
        except HoldsText:
            if (levels := parts.hints.codes.get(folded(name))) is None:
                raise
            return _codes(name, levels, typist)
        return {}
    if place in parts.needs.dates:
        if typist.dates(name) is None:
            raise InputError(_("{column} must hold dates. Write them as 2024-12-31.", column=name))
        return {}
    if not known:
        return typist.as_written(name)[1]
    if raw.dtype.kind == "M" and not isinstance(known[0], str):
        typist.dates(name)
        return {}
    values, spelling = typist.levels(name, known)
    seen = set(known)
    if values.notna().any() and not holds_text(values) and seen.isdisjoint(values.cat.categories):
        template = N_(
            "The model knows {column} by levels such as “{level}”, but the table has “{cell}”. "
            "Open the table as it was before encoding."
        )
        raise InputError(_(template, column=name, level=known[0], cell=values.dropna().iloc[0]))
    return spelling


def _lost_levels(name: str, counts: range, typist: Typist) -> tuple[Any, ...]:
    """The library numbered the levels of whatever table it was given, so the table's are all there is."""
    levels = typist.pandas_levels(name)
    if len(levels) not in counts:
        template = N_(
            "The model did not keep the names of the levels of {column}, and the table’s are too few or too "
            "many to be the same: {levels}. Open a table with exactly the levels of training."
        )
        raise InputError(_(template, column=name, levels=listed(levels)))
    template = N_(
        "The model did not keep the levels of {column}, so they are numbered as pandas does: {levels}. "
        "That is right only if it was trained on these same levels, in this order."
    )
    typist.remarks.append(Message(template, {"column": name, "levels": some(levels)}))
    return levels


def _codes(name: str, levels: tuple[Any, ...], typist: Typist) -> dict[Any, Any]:
    """Each level's place among `levels`, such as those of a LabelEncoder saved with the model."""
    values, spelling = typist.levels(name, [level for level in levels if not pd.isna(level)])
    shown = {own: level for level, own in spelling.items()}
    codes = {shown.get(level, level): code for code, level in enumerate(levels) if not pd.isna(level)}
    if strays := [level for level in values.dropna().unique() if level not in codes]:
        template = N_("The saved encoder of {column} has no code for {levels}. Correct or remove those rows.")
        raise InputError(_(template, column=name, levels=listed(strays)))
    return codes


def join_dummies(
    table: dict[str, pd.Series], inputs: list[Input]
) -> tuple[dict[str, pd.Series], list[Input], list[Message]]:
    """The table with each exclusive set of dummies as one column, where the first of them stood."""
    direct = [each.column for each in inputs if each.column is not None and not each.is_dummy]
    groups = exclusive_groups(table, direct)
    homes = {dummy: (name, level) for name, members in groups.items() for dummy, level in members.items()}
    merged: dict[str, pd.Series] = {}
    for name, values in table.items():
        if name not in homes:
            merged[name] = values
        elif (home := homes[name][0]) not in merged:
            column = joined({level: table[dummy] for dummy, level in groups[home].items()})
            assert column is not None
            merged[home] = column.rename(home)
    fed = [Input(each.name, *homes[each.column]) if each.column in homes else each for each in inputs]
    template = N_("Dummy columns are shown and explained as one column each: {columns}.")
    described = some(f"{name} ({some(members, 3)})" for name, members in groups.items())
    return merged, fed, [Message(template, {"columns": described})] if groups else []
