"""What is read must have the shape that the program relies on. Anything else is a damaged file."""

import dataclasses
import functools
import typing
from annotationlib import Format
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, TypeAliasType

import numpy as np
import pandas as pd

from ...models.card import Label, Unit
from ...reading import limits
from ...study import Study
from ...workspace import Selection
from .document import Document
from .records import WORK, record_class

_ALSO: dict[Any, Any] = {float: (int, float), tuple: (tuple, list)}


def check_document(document: Document) -> None:
    workspace = document.workspace
    _require(_fits(workspace, type(workspace)) and _fits(document.selection, Selection))
    _require(_fits(document.layout, Mapping[str, str]))
    for study in workspace.studies:
        _check_study(study, len(workspace.studies[0].table))
    _require(workspace.case_column in (None, *workspace.studies[0].table.columns))
    _require(0 <= document.selection.model < len(workspace.studies))
    _require(0 <= document.selection.row < max(len(workspace.studies[0].table), 1))


def _check_study(study: Study, rows: int) -> None:
    table, card = study.table, study.card
    _require(len(table) == rows and table.size <= limits.MAX_CELLS and len(card.outputs) > 0)
    named = {*study.columns, study.target, study.weight_column} - {None}
    _require(bool(study.inputs) and named <= set(table.columns))
    _require(0 <= study.target_output < len(card.outputs))
    _require(len(study.class_names) in (0, len(card.outputs)))
    for marks, kinds in ((study.truth, "fiu"), (study.held_out, "b")):
        _require(marks is None or (marks.shape == (rows,) and marks.dtype.kind in kinds))
    for note in study.notes:
        str(note)  # fails on a field that the note has no value for


def _fits(value: Any, hint: Any) -> bool:
    if isinstance(hint, TypeAliasType):
        return _fits(value, hint.__value__)
    origin, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin is typing.Union:
        return any(_fits(value, part) for part in parts)
    if origin is Literal:
        return isinstance(value, str) and value in parts
    if isinstance(origin, TypeAliasType):
        return isinstance(value, np.ndarray)  # numpy's NDArray[...]
    if origin is Any:
        return True
    if not isinstance(value, _ALSO.get(origin, origin)):
        return False
    if origin is Mapping:
        return all(_fits(key, parts[0]) and _fits(part, parts[1]) for key, part in value.items())
    if origin is tuple and ... not in parts:
        return len(value) == len(parts) and all(map(_fits, value, parts, strict=True))
    if origin in (tuple, frozenset):
        return parts[0] is Any or all(_fits(item, parts[0]) for item in value)
    # Through vars, which leaves a saved model packed.
    return all(_fits(vars(value)[name], part) for name, part in _field_types(origin).items())


@functools.cache
def _field_types(kind: type) -> dict[str, Any]:
    if not dataclasses.is_dataclass(kind):
        return {}
    known: dict[str, Any] = {name: record_class(name) for names in WORK.values() for name in names.split()}
    known |= {"Label": Label, "Unit": Unit, "pd": pd, "Path": Path}
    # Some of these are imported only for type checking, so the class's own module cannot resolve them.
    hints = typing.get_type_hints(kind, localns=known, format=Format.FORWARDREF)
    return {each.name: hints[each.name] for each in dataclasses.fields(kind) if each.init}


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError("the content does not have the expected shape")
