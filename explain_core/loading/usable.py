"""Binds the model, and where it cannot predict some rows, finds the cells that are to blame."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Bools
from ..columns import like
from ..errors import InputError
from ..language import N_, Message, _
from ..models.model import Model
from ..models.needs import Needs
from ..reading.tables.question import Question
from .notes import counted, unseen_notes
from .recipe import Recipe

_MISSING = N_("The model cannot take missing values in {column}, such as in row {row}.")
_REFUSED = N_("The model cannot take “{cell}” in {column}, such as in row {row}.")


@dataclass(frozen=True, eq=False)
class _Oddity:
    """The cells of one column that are missing, infinite, or levels that the model never saw."""

    column: str
    rows: Bools
    cell: Any

    @property
    def row(self) -> int:
        return int(self.rows.argmax())


def connect(recipe: Recipe, needs: Needs, table: pd.DataFrame) -> tuple[Model, pd.DataFrame, list[Message]]:
    """The model, the rows that are kept, and notes."""
    unseen = _unseen(recipe, needs, table)
    try:
        model = recipe.connect(table)
        if unseen:
            model.predict(table.iloc[sorted({each.row for each in unseen})][list(model.columns)])
    except InputError:
        refused = _refused(recipe, needs, table, [*unseen, *_gaps(table, recipe.feed.columns)])
        if not refused:
            raise
        return _without(refused, recipe, needs, table)
    counts = {each.column: table[each.column][each.rows].value_counts() for each in unseen}
    levels = {
        name: dict(zip(map(str, each.index), each.tolist(), strict=True)) for name, each in counts.items()
    }
    return (
        model,
        table,
        unseen_notes({name: {k: n for k, n in each.items() if n} for name, each in levels.items()}),
    )


def _without(
    refused: list[_Oddity], recipe: Recipe, needs: Needs, table: pd.DataFrame
) -> tuple[Model, pd.DataFrame, list[Message]]:
    rows = np.logical_or.reduce([each.rows for each in refused])
    fields = {
        "count": int(rows.sum()),
        "columns": counted({each.column: int(each.rows.sum()) for each in refused}),
    }
    first = refused[0]
    cause = _(
        _MISSING if pd.isna(first.cell) else _REFUSED, column=first.column, cell=first.cell, row=first.row
    )
    if rows.all():
        template = N_(
            "No row is free of such cells: {columns}. Fill or correct them as was done for training."
        )
        raise InputError(f"{cause} {_(template, **fields)}")
    if not recipe.choices.drop_unusable:
        template = N_(
            "Rows that it cannot predict: {count:,}, because of {columns}. "
            "Fill or correct the cells as was done for training, or choose to leave those rows out."
        )
        raise Question(f"{cause} {_(template, **fields)}", "drop_unusable")
    kept = table[~rows].reset_index(drop=True)
    for each in refused:
        if kept[each.column].dtype == "category":
            kept[each.column] = kept[each.column].cat.remove_unused_categories()
    model, kept, notes = connect(recipe, needs, kept)
    template = N_("Rows that the model cannot predict were left out: {count:,}, because of {columns}.")
    return model, kept, [Message(template, fields), *notes]


def _unseen(recipe: Recipe, needs: Needs, table: pd.DataFrame) -> list[_Oddity]:
    found = []
    for place, each in enumerate(recipe.feed.inputs):
        if (known := set(needs.levels.get(place, ()))) and each.column is not None and not each.is_dummy:
            values = table[each.column]
            new = [cell for cell in values.dropna().unique() if each.spelling.get(cell, cell) not in known]
            if new:
                found.append(_Oddity(each.column, values.isin(new).to_numpy(), new[0]))
    return found


def _gaps(table: pd.DataFrame, columns: tuple[str, ...]) -> list[_Oddity]:
    found = []
    for name in columns:
        values = table[name]
        if values.hasnans:
            found.append(_Oddity(name, values.isna().to_numpy(), np.nan))
        if values.dtype.kind == "f" and (huge := np.abs(values.to_numpy()) > np.finfo(np.float32).max).any():
            found.append(_Oddity(name, huge, values.iloc[huge.argmax()]))
    return found


def _refused(recipe: Recipe, needs: Needs, table: pd.DataFrame, oddities: list[_Oddity]) -> list[_Oddity]:
    """Those oddities that, put in an ordinary row, make the model fail."""
    odd_rows: dict[str, Any] = {}
    for each in oddities:
        odd_rows[each.column] = odd_rows.get(each.column, False) | each.rows
    cells = {name: table[name].iloc[[np.argmin(odd_rows.get(name, 0))]] for name in recipe.feed.columns}
    for place, fed in enumerate(recipe.feed.inputs):
        if fed.column is not None and np.all(odd_rows.get(fed.column, False)):
            cells[fed.column] = like(table[fed.column], needs.levels.get(place, ())[:1] or [0])
    ordinary = pd.DataFrame({name: values.reset_index(drop=True) for name, values in cells.items()})
    try:
        model = recipe.connect(ordinary)
    except InputError:
        return []

    def failing(tried: list[_Oddity]) -> list[_Oddity]:
        rows = ordinary.iloc[[0] * len(tried)].reset_index(drop=True)
        for place, each in enumerate(tried):
            values = rows[each.column].tolist()
            values[place] = each.cell
            rows[each.column] = like(rows[each.column], values)
        try:
            return [
                each
                for each, fine in zip(tried, np.isfinite(model.predict(rows)).all(1), strict=True)
                if not fine
            ]
        except InputError:
            half = len(tried) // 2
            return failing(tried[:half]) + failing(tried[half:]) if half else tried

    complete = {recipe.feed.inputs[place].column for place in needs.refuses_missing}
    foretold = [each for each in oddities if pd.isna(each.cell) and each.column in complete]
    # One trial speaks for all the foretold, which spares a wide table thousands of them.
    sure = foretold if len(foretold) > 20 and failing(foretold[:1]) else []
    rest = [each for each in oddities if each not in sure]
    return sure + (failing(rest) if rest else [])
