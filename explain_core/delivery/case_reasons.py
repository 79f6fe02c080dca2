"""The reasons for many cases: a sheet for each, or one table of them all."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pandas as pd

from ..errors import InputError
from ..language import _, listed
from ..story.reasons import top_reasons
from ..story.scene import Scene, footnote
from ..story.words import Words, sentence_case
from ..workspace import ReportItem
from .files import check_destination
from .report import Report, about_model, draw_item
from .spreadsheet import Sheet, check_fits_excel, write_csv, write_workbook
from .why import ModelOff


def reason_sheet(scene: Scene, row: int) -> Report:
    """The case as it stands in the table. The selected case's what-if changes follow, in their own chart."""
    row = int(scene.study.positions([row])[0])
    selection = replace(scene.selection, row=row, edits=(), column=None)
    words, steps = (
        draw_item(scene.workspace, ReportItem(key, selection)) for key in ("reasons", "waterfall")
    )
    steps = replace(
        steps,
        chart=replace(steps.chart, notes=tuple(n for n in steps.chart.notes if n not in words.chart.notes)),
        comment=_("The charts show what the model does, not what causes the outcome in the real world."),
    )
    entries = [words, steps]
    if scene.edits and row == scene.selection.row:
        with suppress(ModelOff):  # the stored reasons still print
            changed = ReportItem("what_if", scene.selection, comment=_changes(scene))
            entries.append(draw_item(scene.workspace, changed))
    number = scene.workspace.case_column and _("Row {row}", row=row)  # several cases may share a name
    title = _("Reasons for the prediction: {case}", case=scene.case_name(row))
    return Report(title, footnote(number, about_model(scene)), tuple(entries))


def _changes(scene: Scene) -> str:
    """On paper, nothing else shows what the values were."""
    words, table, row = scene.words, scene.study.table, scene.selection.row
    changes = [
        _(
            "{column} from {old} to {new}",
            column=words.name(name),
            old=words.value(name, table[name].iloc[row]),
            new=words.value(name, new),
        )
        for name, new in scene.edits.items()
    ]
    return _("Changed: {changes}", changes=listed(changes, most=len(changes)))


def reason_table(scene: Scene, identifier: str | None = None, count: int = 3) -> pd.DataFrame:
    """A line for each row that passes the filter. With no `identifier` column, rows go by their number."""
    study, naming = scene.study, scene.workspace.naming
    words = Words(study, naming, scene.output)
    if identifier is not None:
        study.column(identifier)
    found = top_reasons(study, scene.everyone, count, scene.selection.label, naming)
    rows = found.index.to_numpy()
    columns = [(_("Row"), rows)]
    if identifier is not None:
        columns = [(words.name(identifier), study.table[identifier].iloc[rows].array)]
    scale, prediction = 1, words.outcome_axis().label
    if words.in_probability:
        scale, prediction = 100, f"{prediction} (%)"
    if study.card.is_classifier:
        columns.append((_("Predicted class"), found["decision"].array))
        if scene.selection.label is None and len(study.card.outputs) > 2:
            prediction = _("Its probability (%)") if words.in_probability else _("Its decision score")
    columns.append((prediction, found["prediction"].array * scale))
    columns.append((_("Average (%)") if words.in_probability else _("Average"), found["base"].array * scale))
    for rank in range(1, min(count, len(study.inputs)) + 1):
        effect = _("Effect {rank}", rank=rank)
        unit = f" ({_('percentage points')})" if words.in_probability else ""
        columns.append((_("Reason {rank}", rank=rank), found[f"reason_{rank}"].array))
        columns.append((effect + unit, found[f"effect_{rank}"].array * scale))
    names, values = zip(*columns, strict=True)
    return pd.DataFrame(dict(enumerate(values))).set_axis(names, axis=1)


def write_reason_table(scene: Scene, path: Path, identifier: str | None = None, count: int = 3) -> None:
    suffix, rows = path.suffix.lower(), len(scene.study.positions(scene.everyone))
    if suffix not in (".csv", ".xlsx"):
        raise InputError(_("Cannot save a table as “{name}”. End the name in .csv or .xlsx.", name=path.name))
    heading = (
        _("Each case’s prediction and its top reasons"),
        sentence_case(footnote(scene.rows_used(rows, scene.everyone), _(scene.study.card.family))),
        _("An effect is how far that value moves the prediction from the average (SHAP)."),
    )
    if suffix == ".xlsx":
        check_fits_excel(rows, 4 + 2 * count, heading)
    check_destination(path)
    table = reason_table(scene, identifier, count)
    if suffix == ".csv":
        write_csv(table, path)
    else:
        write_workbook([Sheet(_("Reasons"), table, heading)], path)
