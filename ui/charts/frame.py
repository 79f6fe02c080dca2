"""Lays out a whole chart: title, subtitle, trust notes, body and footnote."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from explain_core.story.charts import Chart
from explain_core.story.palette import Palette

from .canvas import Canvas, polygon
from .lettering import BODY, SMALL, Face, clamped
from .painters import PAINTERS

_TITLE = Face(14, bold=True)
_FOOTNOTE = Face(10)


@dataclass(frozen=True)
class Look:
    palette: Palette
    title: Face = _TITLE
    margin: int = 14
    on_screen: bool = False


def lay_out(chart: Chart, look: Look, width: float, height: float, *, snug: bool = False) -> Canvas:
    """The canvas comes back larger than asked where the chart needs it, and with `snug` also shorter."""
    palette, margin = look.palette, look.margin
    canvas = Canvas(palette, width, height, on_screen=look.on_screen)
    column = QRectF(margin, 0, width - 2 * margin, 0)
    edge, gap = (8, 6) if look.on_screen else (margin * 0.8, 12)

    # A small dock shortens its long texts and gives them whole on hovering. A picture holds every word.
    def most(lines: int) -> int | None:
        return lines + int(max(height - 220, 0) // 120) if look.on_screen else None

    y = canvas.paragraph(chart.title, column.translated(0, edge), look.title, most=most(2))
    subtitle = SMALL if look.on_screen else BODY
    y = canvas.paragraph(
        chart.subtitle, column.translated(0, y + gap / 4), subtitle, palette.soft, most=most(1)
    )
    for note in chart.notes:
        y = _draw_note(
            canvas, note, column.translated(0, y + gap / 2), most(2 if len(chart.notes) == 1 else 1)
        )

    lines = len(clamped(chart.footnote, _FOOTNOTE, column.width(), most(2))[0])
    foot = lines * _FOOTNOTE.height + (gap if lines else 0) + edge - 2
    body = QRectF(margin, y + gap, column.width(), max(height - y - gap - foot, 0))
    bottom = PAINTERS[type(chart.body)](canvas, body, chart.body)
    if snug or bottom + foot > height + 1:
        height = bottom + foot
    canvas.paragraph(
        chart.footnote, column.translated(0, height - foot + gap), _FOOTNOTE, palette.soft, most=most(2)
    )
    canvas.finish(canvas.width, height)
    return canvas


def _draw_note(canvas: Canvas, note: str, column: QRectF, most: int | None) -> float:
    palette, top = canvas.palette, column.top()
    bottom = canvas.paragraph(note, column.adjusted(23, 2, -6, 2), SMALL, palette.caution, most=most) + 2
    canvas.box(column.adjusted(0, 0, 0, bottom - top), palette.caution_paper, 4)
    x, y = column.left() + 12, top + 2 + SMALL.height / 2
    canvas.area(polygon([x - 5.5, x, x + 5.5], [y + 4.5, y - 5.5, y + 4.5]), palette.caution)
    canvas.boxes(
        [QRectF(x - 0.6, y - 2, 1.2, 3.4), QRectF(x - 0.6, y + 2.3, 1.2, 1.2)], palette.caution_paper, 1
    )
    return bottom
