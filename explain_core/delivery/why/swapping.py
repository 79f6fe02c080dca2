"""A retrained model or a new table takes the old one's place. The report, the names and the options stay."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...language import _, listed
from ...loading import load_beside, rebind
from ...study import Study
from ...workspace import Workspace
from .fitting import about_a_case


@dataclass(frozen=True)
class Swapped:
    workspace: Workspace
    notes: tuple[str, ...] = ()  # what the user should look over


def with_model(workspace: Workspace, place: int, model: Any) -> Swapped:
    studies = list(workspace.studies)
    studies[place] = load_beside(studies[place], model)
    return with_studies(workspace, tuple(studies))


def with_table(workspace: Workspace, data: Any) -> Swapped:
    for study in workspace.studies:
        if len(study.table):
            study.model  # noqa: B018  # a saved model is checked on its own rows before it is trusted with others
    return with_studies(workspace, tuple(rebind(study, data) for study in workspace.studies))


def with_studies(workspace: Workspace, studies: tuple[Study, ...]) -> Swapped:
    """The report's cases are found again by their name, or else by their values."""
    before, after = workspace.studies[0], studies[0]
    case_column = workspace.case_column if workspace.case_column in after.table else None
    report, strayed = [], []
    for number, item in enumerate(workspace.report, 1):
        row = _same_case(before, after, item.selection.row, case_column)
        if row is None and about_a_case(item):
            strayed.append(number)
        if row is None:
            row = item.selection.row if item.selection.row < len(after.table) else 0
        report.append(replace(item, selection=replace(item.selection, row=row)))
    notes = []
    if strayed:
        notes.append(
            _(
                "These charts of the report were about cases that the new table lacks, and now show others: "
                "{numbers}.",
                numbers=listed(strayed),
            )
        )
    if any(item.title or item.comment for item in report):
        notes.append(
            _("Your own titles and notes in the report are as they were. Check that they still hold.")
        )
    swapped = replace(workspace, studies=studies, report=tuple(report), case_column=case_column)
    return Swapped(swapped, tuple(notes))


def _same_case(before: Study, after: Study, row: int, case_column: str | None) -> int | None:
    if row >= len(before.table):
        return None
    names = [case_column] if case_column else [name for name in before.columns if name in after.table]
    rows = np.arange(len(after.table))
    for name in names:
        wanted, values = before.table[name].iloc[[row]], after.table[name].iloc[rows]
        rows = rows[(values.isna() if wanted.isna().all() else values.isin(wanted.tolist())).to_numpy()]
    return row if row in rows else int(rows[0]) if len(rows) else None
