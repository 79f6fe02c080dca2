"""A report as one HTML file that needs no network, no script and no installed font."""

import html
from itertools import groupby
from pathlib import Path

from explain_core.assets import RESOURCES
from explain_core.delivery.files import atomic_write, one_line
from explain_core.delivery.report import Entry, Report
from explain_core.delivery.steps import in_steps
from explain_core.language import _, current_language
from explain_core.story.charts import Chart, Sentences, Table
from explain_core.story.palette import LIGHT

from ..charts.frame import Look
from ..charts.pictures import snug
from ..charts.svg import font_faces, svg_of

_WIDTH = 720
_FONTS = "/*fonts*/"


def write_page(report: Report, path: Path) -> None:
    import jinja2

    figures = zip(report.entries, in_steps(_figure, report.entries), strict=True)
    sections = [(name, list(group)) for name, group in groupby(figures, lambda pair: pair[0].question)]
    pages = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True, finalize=_printable)
    page = pages.from_string((RESOURCES / "report.html").read_text(encoding="utf-8")).render(
        report=report,
        sections=sections,
        language=current_language(),
        colours=LIGHT,
        how_to_read=_("How to read this"),
    )
    letters = html.unescape(page)
    with atomic_write(path) as file:
        file.write(page.replace(_FONTS, font_faces("Whyfor", letters, letters), 1).encode())


def _figure(entry: Entry) -> str | None:
    """Sentences and tables are left to the page's own markup, which wraps to a phone."""
    if isinstance(entry.chart.body, Sentences | Table):
        return None
    canvas = snug(Chart("", "", entry.chart.body), Look(LIGHT, margin=4), _WIDTH, 0.5)
    return svg_of(canvas, entry.chart.title, 1.0, alone=False)


def _printable(value: object) -> object:
    """Markup, a kind of `str`, passes as it is."""
    return "\n".join(map(one_line, value.splitlines())) if type(value) is str else value
