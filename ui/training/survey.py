"""What the training dialog starts from. Worked out on a worker."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from explain_core.language import Message, _
from explain_core.loading import load_table, propose_target
from explain_core.methods.permutation import permutation_importance
from explain_core.scope import Scope
from explain_core.study import Study
from explain_core.training import kind_like
from explain_core.training.inputs import identifiers_in
from explain_core.workspace import Workspace

_SHUFFLED_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class Survey:
    table: pd.DataFrame
    target: str | None
    unticked: dict[str, str]  # column -> why it is not proposed
    kind: str = "ebm"
    beside: Study | None = None  # the model to compare with, holding the split to share
    remark: str = ""
    notes: tuple[Message, ...] = ()  # on reading the table


def survey_file(path: Path, choices: dict[str, Any]) -> Survey:
    table = load_table(path, **choices)
    target = choices.get("target") or propose_target(table.frame)
    return Survey(table.frame, target, _identifiers(table.frame), notes=table.notes)


def survey_beside(workspace: Workspace, place: int) -> Survey:
    study = workspace.studies[place]
    splits = (each.held_out for each in (study, *workspace.studies) if each.held_out is not None)
    # A column that the model was not given may be a leak, or its own saved predictions.
    unused = {name: _("not in this model") for name in study.table if name not in study.columns}
    remark = ""
    if study.held_out is None:
        remark = _(
            "Nothing records which rows {model} learnt from. If it saw the held-out rows, its scores will "
            "look better than they are.",
            model=study.name,
        )
    beside = replace(study, held_out=next(splits, None))
    return Survey(study.table, study.target, unused | _identifiers(study.table), beside=beside, remark=remark)


def survey_another(workspace: Workspace, place: int) -> Survey:
    """Proposes a kind that the workspace does not hold yet."""
    held = {kind_like(study.card) for study in workspace.studies}
    kind = next((each for each in ("ebm", "xgboost", "forest") if each not in held), "linear")
    return replace(survey_beside(workspace, place), kind=kind)


def survey_retraining(workspace: Workspace, place: int) -> Survey:
    """Proposes to drop the columns that the model scores better without."""
    study, survey = workspace.studies[place], survey_beside(workspace, place)
    shuffled = study.recall(permutation_importance, rows=Scope(limit=_SHUFFLED_ROWS, scored=True))
    harmful = [name for name, drop in zip(shuffled.columns, shuffled.mean, strict=True) if drop < 0]
    if harmful:
        remark = _(
            "Columns with negative permutation importance are unticked. They were judged on the scored rows, "
            "so a small gain there may be luck."
        )
    else:
        remark = _("No column has negative permutation importance. Untick the ones to leave out.")
    afresh = _("The new model has Whyfor's settings, which may differ from this one's.")
    return replace(
        survey,
        kind=kind_like(study.card),
        unticked=dict.fromkeys(harmful, _("negative importance")) | survey.unticked,
        remark=" ".join([remark, afresh, survey.remark]).strip(),
    )


def _identifiers(table: pd.DataFrame) -> dict[str, str]:
    return dict.fromkeys(identifiers_in(table), _("identifier"))
