"""One try at loading whatever has been given so far, for the loader panel."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..memo import Memo
from ..reading.access import has_content
from ..reading.models import looks_like_model
from ..study import Study
from .findings import Findings
from .loader import first_load, saved_once
from .parts import find_parts, holds_model
from .recipe import Choices
from .roles import propose_target
from .table import Table, table_alone

_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".parquet")

type Sources = dict[str, Any]  # "model", "preprocessor", "table" -> a path or an object


@dataclass(frozen=True, eq=False)
class Attempt:
    found: Findings
    study: Study | None = None
    table: Table | None = None  # where there is no model yet
    problem: InputError | None = None


def sort_files(files: list[Path], kept: Memo) -> Sources:
    """Each file's role, by its content. One that does not open takes a free role, to show its problem."""
    roles: Sources = {}
    unopened: list[Path] = []
    tables: list[Path] = []
    for file in files:
        if not looks_like_model(file):
            # Where there is no content to go by, the suffix is all there is.
            is_table = file.suffix.lower() in _TABLE_SUFFIXES or has_content(file)
            (tables if is_table else unopened).append(file)
            continue
        try:
            roles["model" if holds_model(saved_once(file, kept)) else "preprocessor"] = file
        except InputError:
            unopened.append(file)
    if tables:
        tables.sort(key=lambda file: file.suffix.lower() in _TABLE_SUFFIXES)
        roles["table"] = tables.pop()
    free = [role for role in ("model", "preprocessor") if role not in roles]
    return roles | dict(zip(free, unopened + tables, strict=False))


def role_of(file: Path, asked: str) -> str:
    """The role that was asked for, unless the file is plainly a table given as a model, or the reverse."""
    if looks_like_model(file):
        return "model" if asked == "table" else asked
    return "table" if file.suffix.lower() in _TABLE_SUFFIXES else asked


def sources_of(study: Study) -> Sources:
    """The files of an open study. What it holds stands in for those that are gone or locked."""
    if (recipe := study.recipe) is None:
        return {}
    files = {role: path for role, path in recipe.paths.items() if has_content(path)}
    separate = None if "model" in files and "preprocessor" not in recipe.paths else recipe.preprocessor
    return {"model": recipe, "preprocessor": separate, "table": study.table} | files


def attempt(sources: Sources, choices: Choices, kept: Memo) -> Attempt:
    model, preprocessor, data = (sources.get(role) for role in ("model", "preprocessor", "table"))
    found = Findings()
    try:
        if model is not None and data is not None:
            return Attempt(found, study=first_load(model, data, preprocessor, choices, found, kept))
        if data is not None:
            table = table_alone(data, replace(choices, target=None), found, kept)
            found.proposed_target = propose_target(table.frame)
            return Attempt(found, table=table)
        if model is not None:
            find_parts(saved_once(model, kept), saved_once(preprocessor, kept), choices, found)
    except InputError as problem:
        found.sheets = found.sheets or getattr(problem, "options", ())
        return Attempt(found, problem=problem)
    return Attempt(found)
