"""What a delivery holds, in words, for the dialog before it is written and for the command line after."""

from dataclasses import dataclass

from ...language import _, listed, ngettext
from ...story.views import VIEWS
from ...workspace import ReportItem, Workspace
from ..report import comment_of
from .packed import packed_parts


@dataclass(frozen=True)
class Account:
    models: tuple[str, ...]
    absences: tuple[str | None, ...]  # for each model, why it is not in the file: "code" or "withheld"
    other_models: tuple[str, ...]  # open, but neither selected nor in the report
    holds_rows: bool  # a model that goes out has training rows inside it
    rows: int
    all_rows: int
    inputs: tuple[str, ...]
    target: str | None
    weights: str | None
    case_column: str | None
    for_report: tuple[str, ...]  # columns that go out only because the report uses them
    left_out: tuple[str, ...]
    report: tuple[ReportItem, ...]
    dropped_items: int
    explained: int | None = None  # the cases whose reasons are stored, once the file is written

    @property
    def columns(self) -> tuple[str, ...]:
        named = (*self.inputs, self.target, self.weights, self.case_column, *self.for_report)
        return tuple(name for name in dict.fromkeys(named) if name is not None)

    @property
    def is_live(self) -> bool:
        return not any(self.absences)

    def __str__(self) -> str:
        return "\n".join((*self.goes(), *self.stays(), *self.warnings()))

    def goes(self) -> list[str]:
        sent = [name for name, absence in zip(self.models, self.absences, strict=True) if not absence]
        lines = [self._rows_line(), _("Columns that the model uses: {columns}", columns=_all(self.inputs))]
        if self.target:
            lines.append(_("The target: {column}", column=self.target))
        if self.weights:
            lines.append(_("Row weights: {column}", column=self.weights))
        if self.case_column:
            lines.append(_("Case names: {column}", column=self.case_column))
        if self.for_report:
            lines.append(_("Columns that the report uses: {columns}", columns=_all(self.for_report)))
        if sent:
            lines.append(
                _(
                    "The model, with all that it learnt, such as the names of levels: {models}",
                    models=_all(tuple(sent)),
                )
            )
        lines.append(_("Your names and units for these columns, and the settings of the charts"))
        if self.report:
            lines.append("\n".join(map(_item_line, self.report)))
        return lines

    def stays(self) -> list[str]:
        lines = []
        if self.other_models:
            lines.append(
                _(
                    "Models left out: {models}. To send one, select it or add a chart of it to the report.",
                    models=_all(self.other_models),
                )
            )
        if kept := tuple(name for name, absence in zip(self.models, self.absences, strict=True) if absence):
            lines.append(_("The model itself: {models}", models=_all(kept)))
        if self.left_out:
            lines.append(_("Columns left out: {columns}", columns=_all(self.left_out)))
        if self.rows < self.all_rows:
            lines.append(
                ngettext(
                    "{count} row is left out, also from the results.",
                    "{count} rows are left out, also from the results.",
                    self.all_rows - self.rows,
                )
            )
        if self.dropped_items:
            lines.append(
                ngettext(
                    "{count} chart of the report is left out, since it is about rows that are.",
                    "{count} charts of the report are left out, since they are about rows that are.",
                    self.dropped_items,
                )
            )
        return [*lines, _("File names, folders and the notes from loading are left out.")]

    def warnings(self) -> list[str]:
        lines = []
        if self.holds_rows:
            lines.append(
                _(
                    "This kind of model holds rows that it was trained on. They go out inside it, "
                    "however few rows you choose."
                )
            )
        if "code" in self.absences:
            lines.append(_("The model holds custom code, so it could not be saved in this file."))
        if not self.is_live:
            lines.append(_("Without the model, the saved results show, but what-if and new rows are off."))
        if not self.is_live and self.explained is not None and self.explained < self.rows:
            lines.append(
                _(
                    "Reasons are saved for {count:,} of the {total:,} rows. To have them for all, deliver "
                    "fewer rows.",
                    count=self.explained,
                    total=self.rows,
                )
            )
        return lines

    def _rows_line(self) -> str:
        if not self.rows:
            return _("No rows and no results. The client loads their own rows.")
        if self.rows == self.all_rows:
            return _("Every row ({count:,}), and the results for them", count=self.rows)
        return _(
            "A sample of {count:,} of the {total:,} rows, and the results for them alone",
            count=self.rows,
            total=self.all_rows,
        )


def account_for(before: Workspace, sent: Workspace, models: list[int]) -> Account:
    """`models` are the places in `before` of those that are sent."""
    studies, first = sent.studies, sent.studies[0]
    parts = [packed_parts(study)["estimator"] for study in studies]
    absences = tuple(part.absence if part and part.read is None else None for part in parts)
    inputs = tuple(dict.fromkeys(name for study in studies for name in study.columns))
    columns = tuple(dict.fromkeys(name for study in studies for name in study.table.columns))
    roles = {*inputs, first.target, first.weight_column, sent.case_column}
    return Account(
        models=tuple(study.name for study in studies),
        absences=absences,
        other_models=tuple(each.name for place, each in enumerate(before.studies) if place not in models),
        holds_rows=any(each.card.holds_rows and not off for each, off in zip(studies, absences, strict=True)),
        rows=len(first.table),
        all_rows=len(before.studies[0].table),
        inputs=inputs,
        target=first.target,
        weights=first.weight_column,
        case_column=sent.case_column,
        for_report=tuple(name for name in columns if name not in roles),
        left_out=tuple(before.studies[0].table.columns.difference(list(columns), sort=False)),
        report=sent.report,
        dropped_items=len(before.report) - len(sent.report),
    )


def _all(names: tuple[str, ...]) -> str:
    return listed(names, most=len(names))


def _item_line(item: ReportItem) -> str:
    chart = item.title or _(VIEWS[item.view].name)
    if item.comment:
        return _("In the report: {chart}, with your note “{note}”", chart=chart, note=comment_of(item))
    return _("In the report: {chart}", chart=chart)
