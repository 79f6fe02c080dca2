"""Deliver: choose what goes to the client, say what that is, and write it."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ...arrays import Ints
from ...errors import InputError
from ...language import _
from ...scope import Scope
from ...story.views import VIEWS
from ...workspace import Selection, Workspace
from ..files import check_destination
from .account import Account, account_for
from .document import Document
from .fitting import Fitting, about_a_case, report_columns
from .precompute import carry_over, precompute
from .trimming import check_same_predictions, trimmed_study
from .writer import write_document


@dataclass(frozen=True)
class Parcel:
    """What would go out. No result has been computed for it yet."""

    document: Document
    account: Account
    sources: Workspace  # the analyst's own studies, in the order of the document's
    rows: Ints

    def send(self, path: Path) -> Account:
        check_destination(path)
        workspace = self.document.workspace
        for source, study in zip(self.sources.studies, workspace.studies, strict=True):
            check_same_predictions(source, study, self.rows)
            carry_over(source, study)
        selection, explained = precompute(workspace, self.document.selection, self.account.is_live)
        write_document(replace(self.document, selection=selection), path)
        return replace(self.account, explained=explained)


def pack(
    workspace: Workspace, selection: Selection, count: int | None, case_column: str | None, with_model: bool
) -> Parcel:
    if count is not None and count < 0:
        raise InputError(_("The number of rows to deliver cannot be negative."))
    if count == 0 and not with_model:
        raise InputError(_("With no rows and no model there is nothing to deliver. Include one of them."))
    models = _models(workspace, selection)
    sources = tuple(workspace.studies[place] for place in models)
    if case_column is not None:
        sources[0].column(case_column)  # says so if there is no such column
    rows = _rows(workspace, count)
    columns = {name for study in sources for name in (*study.columns, study.target, study.weight_column)}
    columns |= {case_column, *report_columns(workspace)}
    named = {name for name in columns if name is not None}
    studies = tuple(trimmed_study(study, rows, named, with_model) for study in sources)
    wanted = {selection.row, *(item.selection.row for item in workspace.report)}
    places = {row: int(np.searchsorted(rows, row)) for row in wanted if row in rows}
    fitting = Fitting(workspace, studies, places, {old: new for new, old in enumerate(models)})
    sent = fitting.workspace(case_column)
    document = Document(sent, replace(fitting.selection(selection), unit="response"), delivered=True)
    return Parcel(document, account_for(workspace, sent, models), Workspace(sources), rows)


def _models(workspace: Workspace, selection: Selection) -> list[int]:
    """The selected model, and any other that the report shows."""
    if any(item.view in VIEWS and VIEWS[item.view].page == "compare" for item in workspace.report):
        return list(range(len(workspace.studies)))
    shown = {selection.model, *(item.selection.model for item in workspace.report)}
    return [place for place in range(len(workspace.studies)) if place in shown]


def _rows(workspace: Workspace, count: int | None) -> Ints:
    """The report's own cases, then a seeded sample with each outcome in its own proportion."""
    study = workspace.studies[0]
    if count is None or count >= len(study.table):
        return np.arange(len(study.table))
    cases = [item.selection.row for item in workspace.report if about_a_case(item)]
    chosen = np.array([row for row in dict.fromkeys(cases) if row < len(study.table)][:count], dtype=np.int64)
    if len(chosen) < count:
        others = np.setdiff1d(study.positions(Scope(limit=count)), chosen)
        chosen = np.append(chosen, np.random.default_rng(0).permutation(others)[: count - len(chosen)])
    return np.sort(chosen)
