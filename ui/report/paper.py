"""Reports and reason sheets on pages, for a PDF or a printer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter

from explain_core.delivery.case_reasons import reason_sheet
from explain_core.delivery.files import atomic_write, check_destination
from explain_core.delivery.report import Entry, Report
from explain_core.delivery.steps import in_steps
from explain_core.errors import InputError
from explain_core.language import _
from explain_core.story.palette import LIGHT
from explain_core.story.scene import Scene

from ..charts.canvas import RIGHT, Canvas
from ..charts.frame import Look
from ..charts.lettering import Face, wrapped
from ..charts.pictures import ensure_application, paint_canvas, pdf_writer, snug
from ..workers.collector import collection_paused

MOST_SHEETS = 1_000

# A4, in units that put ordinary type at about 9 points.
_PAGE = QRectF(0, 0, 820, 1160)
_TEXT = _PAGE.adjusted(60, 56, -60, -72)
_LOOK = Look(LIGHT, Face(17, bold=True), margin=0)


@dataclass(frozen=True)
class _Block:
    canvas: Canvas
    gap: float = 0.0  # above it
    leads: bool = False  # it stays on the page of the next block

    @property
    def height(self) -> float:
        """A chart that is too wide or too tall shrinks to fit a page, under its heading."""
        return min(self.canvas.height * _TEXT.width() / self.canvas.width, _TEXT.height() - 160)


def write_pdf(report: Report, path: Path) -> None:
    blocks, question = list(_heading(report)), ""
    for entry, drawn in zip(report.entries, in_steps(_entry, report.entries), strict=True):
        if entry.question != question:
            blocks.append(_section(question := entry.question))
            drawn[0] = replace(drawn[0], gap=8)
        blocks += drawn
    pages = _paginated(blocks)
    with _pdf(path, report.title) as device, _painter(device) as painter:

        def paint(place: int) -> None:
            if place:
                device.newPage()
            _paint_page(painter, pages[place], report.title, f"{place + 1} / {len(pages)}")

        in_steps(paint, range(len(pages)))


def write_reason_sheets(scene: Scene, rows: Sequence[int], path: Path) -> list[Path]:
    check_destination(path)
    ensure_application()
    sheets = reason_sheets(scene, rows)
    with _pdf(path, sheets[0].title if len(sheets) == 1 else _("Reason sheets")) as device:
        paint_sheets(sheets, device)
    return [path]


def reason_sheets(scene: Scene, rows: Sequence[int]) -> list[Report]:
    if len(rows) > MOST_SHEETS:
        raise InputError(
            _(
                "{count:,} cases are selected, and {most:,} sheets is the most at a time. "
                "Filter the rows, or save the table of reasons.",
                count=len(rows),
                most=MOST_SHEETS,
            )
        )
    return in_steps(lambda row: reason_sheet(scene, row), rows)


@collection_paused()
def paint_sheets(sheets: Sequence[Report], device: QPagedPaintDevice) -> None:
    """Exactly one page for each."""

    def paint(place: int) -> None:
        if place:
            device.newPage()
        sheet = sheets[place]
        blocks = [*_heading(sheet), *(block for entry in sheet.entries for block in _entry(entry))]
        _paint_page(painter, blocks, sheet.title, "")

    with _painter(device) as painter:
        in_steps(paint, range(len(sheets)))


@contextmanager
def _pdf(path: Path, title: str) -> Iterator[QPagedPaintDevice]:
    writer, buffer = pdf_writer(title, QPageSize(QPageSize.PageSizeId.A4))
    yield writer
    with atomic_write(path) as file:
        file.write(buffer.data().data())


@contextmanager
def _painter(device: QPagedPaintDevice) -> Iterator[QPainter]:
    device.setPageMargins(QMarginsF())
    painter = QPainter()
    if not painter.begin(device):
        raise InputError(_("The printer cannot be reached. Check it, or save the sheets as a PDF."))
    try:
        yield painter
    finally:
        painter.end()


def _canvas(height: float) -> Canvas:
    return Canvas(LIGHT, _TEXT.width(), height, on_screen=False)


def _heading(report: Report) -> Iterator[_Block]:
    canvas = _canvas(0)
    column = QRectF(0, 0, canvas.width, 0)
    canvas.box(QRectF(0, 0, 56, 5), LIGHT.main)
    y = canvas.paragraph(report.title, column.translated(0, 16), Face(28, bold=True), most=3)
    canvas.height = canvas.paragraph(report.subtitle, column.translated(0, y + 4), Face(13), LIGHT.soft)
    yield _Block(canvas, leads=True)


def _section(name: str) -> _Block:
    canvas = _canvas(24)
    canvas.text(name, 0, 9, Face(13, bold=True), LIGHT.main)
    canvas.rule(0, 22, canvas.width, 22, LIGHT.main)
    return _Block(canvas, 30, leads=True)


def _entry(entry: Entry) -> list[_Block]:
    """A comment is a block for each line, so that a long one runs on to the next page."""
    width, face = _TEXT.width(), Face(13)
    chart = replace(entry.chart, subtitle="") if entry.chart.subtitle == entry.question else entry.chart
    blocks = [_Block(snug(chart, _LOOK, width, 0.6), 32, leads=bool(entry.comment))]
    for place, line in enumerate(wrapped(entry.comment, face, width - 12)):
        canvas = _canvas(face.height + 2)
        canvas.box(QRectF(0, 0, 3, canvas.height + 0.5), LIGHT.main)
        canvas.text(line, 12, canvas.height / 2, face)
        blocks.append(_Block(canvas, 0 if place else 10))
    return blocks


def _paginated(blocks: list[_Block]) -> list[list[_Block]]:
    pages: list[list[_Block]] = [[]]
    group: list[_Block] = []
    for block in blocks:
        group.append(block)
        if not block.leads:
            if pages[-1] and _height(pages[-1] + group) > _TEXT.height():
                pages.append([])
            pages[-1] += group
            group = []
    return pages


def _height(blocks: list[_Block]) -> float:
    return sum(block.gap + block.height for block in blocks) - blocks[0].gap


def _paint_page(painter: QPainter, blocks: list[_Block], title: str, number: str) -> None:
    device = painter.device()
    scale = min(device.width() / _PAGE.width(), device.height() / _PAGE.height())
    shrink = min(_TEXT.height() / _height(blocks), 1)
    painter.save()
    painter.translate((device.width() - _PAGE.width() * scale) / 2, 0)
    painter.scale(scale, scale)
    y = _TEXT.top() - blocks[0].gap * shrink
    for block in blocks:
        y, height = y + block.gap * shrink, block.height * shrink
        width = height * block.canvas.width / block.canvas.height
        paint_canvas(painter, QRectF(_TEXT.left(), y, width, height), block.canvas)
        y += height
    foot = _canvas(16)
    foot.text(title, 0, 8, Face(10), LIGHT.soft, room=foot.width - 80)
    foot.text(number, foot.width, 8, Face(10), LIGHT.soft, RIGHT)
    paint_canvas(painter, QRectF(_TEXT.left(), _TEXT.bottom() + 22, foot.width, foot.height), foot)
    painter.restore()
