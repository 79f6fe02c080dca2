"""Which cases the case table lists, and in what order. Runs on a worker."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explain_core.arrays import Bools, Floats, Ints
from explain_core.blocks import check_cancelled
from explain_core.errors import InputError
from explain_core.methods.predictions import Predictions, predictions
from explain_core.scope import Condition, Scope
from explain_core.story.scene import Scene

from ..controls.values import parse_number


@dataclass(frozen=True)
class Field:
    """A column of the case table."""

    kind: str  # "row", "decision", "response", "actual", or "cell" for a column of the user's table
    column: str = ""


@dataclass(frozen=True, eq=False)
class Listing:
    rows: Ints  # (lines,) the row on each line
    lines: Ints  # (all rows,) the line of each row, or -1


def list_cases(scene: Scene, search: str, order: Field, descending: bool) -> Listing:
    study = scene.study
    rows = study.positions(scene.everyone)
    if search.strip():
        rows = rows[_matching(scene, search.strip())[rows]]
    if len(rows) and (order.kind != "row" or descending):
        keys = _keys(scene, order, rows)
        rows = rows[np.argsort(-keys if descending else keys, kind="stable")]  # missing is last both ways
    lines = np.full(len(study.table), -1)
    lines[rows] = np.arange(len(rows))
    return Listing(rows, lines)


def responses(scene: Scene, predicted: Predictions) -> Floats:
    """The number shown for each row: with many classes and none chosen, that of its own predicted class."""
    card = scene.study.card
    if card.is_classifier and len(card.outputs) > 2 and scene.selection.label is None:
        return predicted.response[np.arange(len(predicted.decided)), predicted.decided]
    return predicted.response[:, scene.output]


def _keys(scene: Scene, field: Field, rows: Ints) -> Floats:
    study = scene.study
    if field.kind == "row":
        return rows.astype(float)
    if field.kind in ("decision", "response"):
        predicted = study.recall(predictions, rows=Scope())
        return (predicted.decided if field.kind == "decision" else responses(scene, predicted))[rows].astype(
            float
        )
    if field.kind == "actual" and study.truth is not None:
        return study.truth[rows]
    cells = study.table[field.column].iloc[rows]
    if isinstance(cells.dtype, pd.CategoricalDtype):
        codes = cells.cat.codes.to_numpy()
    else:
        codes = pd.factorize(cells, sort=True)[0]  # ranks, which are exact for dates and long identifiers too
    return np.where(codes < 0, np.nan, codes)


def _matching(scene: Scene, search: str) -> Bools:
    """Rows with a text or date that contains `search`, or a number, or their own row number, equal to it."""
    table = scene.study.table
    number = None
    with suppress(InputError):
        number = parse_number(search)
    found = np.arange(len(table)) == number
    for name, cells in table.items():
        check_cancelled()
        names = scene.workspace.naming.levels.get(str(name), {})
        if pd.api.types.is_any_real_numeric_dtype(cells) and not names:
            found |= number is not None and (cells == number).to_numpy(dtype=bool, na_value=False)
        else:
            found |= _contains(cells.astype("category"), search, dict(names))
    return found


def _contains(cells: pd.Series, search: str, names: dict[str, str]) -> Bools:
    levels = pd.Series(cells.cat.categories.astype(str))
    contains = Condition("", "contains", search)
    passing = contains.holds(levels) | (bool(names) and contains.holds(levels.map(names).fillna("")))
    return np.append(passing, False)[cells.cat.codes]
