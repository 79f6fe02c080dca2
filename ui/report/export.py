"""A report in each of its forms. No display is needed, and any thread will do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from explain_core.delivery.files import atomic_folder, check_destination, safe_file_name
from explain_core.delivery.report import Entry, Report, draw_report
from explain_core.delivery.spreadsheet import Sheet, chart_sheet, write_workbook
from explain_core.delivery.steps import in_steps
from explain_core.errors import InputError
from explain_core.language import _
from explain_core.story.charts import Chart
from explain_core.workspace import Selection, Workspace

from ..charts.pictures import body_png, ensure_application, png_bytes, svg_text
from ..workers.collector import collection_paused
from .paper import write_pdf
from .web_page import write_page

type Writer = Callable[[Report, Path], list[Path] | None]


def export_report(
    workspace: Workspace, out: Path, template: Path | None = None, selection: Selection | None = None
) -> list[Path]:
    """The collected report, or else the standard one, in the form that the ending of `out` names."""
    write = check_export(out, template)
    ensure_application()
    report = draw_report(workspace, selection)
    with collection_paused():
        return write(report, out) or [out]


def check_export(out: Path, template: Path | None = None) -> Writer:
    """Refuse what can be refused before the slow work, and give the writer for `out`."""
    suffix = "" if out.is_dir() and out.suffix.lower() not in (".pptx", *_WRITERS) else out.suffix.lower()
    if suffix not in (".pptx", *_WRITERS):
        raise InputError(
            _(
                "Cannot save a report as “{name}”. End the name in .pptx, .pdf, .html or .xlsx, "
                "or give it no ending for a folder of pictures.",
                name=out.name,
            )
        )
    if template is not None and suffix != ".pptx":
        raise InputError(_("A template is only for PowerPoint. End the name in .pptx, or give no template."))
    if template is not None and template.resolve() == out.resolve():
        raise InputError(_("The report would replace its own template. Choose another name."))
    check_destination(out, folder=not suffix)
    if suffix != ".pptx":
        return _WRITERS[suffix]
    from explain_core.delivery.slides import open_template, write_deck

    return partial(write_deck, template=open_template(template), picture=body_png)


def _commented(entry: Entry) -> Chart:
    return replace(entry.chart, subtitle="\n".join(filter(None, (entry.chart.subtitle, entry.comment))))


def _write_excel(report: Report, path: Path) -> None:
    sheets = [
        chart_sheet(_commented(entry), f"{number} {entry.chart.subtitle}")
        for number, entry in enumerate(report.entries, 1)
    ]
    contents = pd.DataFrame(
        [(n, each.question, each.chart.title, each.comment) for n, each in enumerate(report.entries, 1)],
        columns=[_("Sheet"), _("Section"), _("Finding"), _("Comment")],
    )
    write_workbook([Sheet(_("Contents"), contents, (report.title, report.subtitle)), *sheets], path)


def _write_pictures(report: Report, path: Path) -> list[Path]:
    def write(place: int) -> list[Path]:
        chart = _commented(report.entries[place])
        name = f"{place + 1:02} {safe_file_name(chart.title)}"
        (draft / f"{name}.png").write_bytes(png_bytes(chart))
        (draft / f"{name}.svg").write_text(svg_text(chart), encoding="utf-8")
        return [path / f"{name}.png", path / f"{name}.svg"]

    with atomic_folder(path) as draft:
        return [file for pair in in_steps(write, range(len(report.entries))) for file in pair]


_WRITERS: dict[str, Writer] = {
    ".pdf": write_pdf,
    ".html": write_page,
    ".xlsx": _write_excel,
    "": _write_pictures,
}
