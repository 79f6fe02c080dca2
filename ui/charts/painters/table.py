"""A table of text whose cells wrap."""

import numpy as np
from PySide6.QtCore import QRectF

from explain_core.arrays import Floats
from explain_core.story.charts import Table

from ..canvas import LEFT, RIGHT, Canvas, Spot
from ..lettering import BODY, SMALL, STRONG, Face, clamped, widest, width_of
from .lines import entry

_HEADER = SMALL._replace(bold=True)
_PAD = 7


def paint_table(canvas: Canvas, rect: QRectF, table: Table) -> float:
    palette, widths = canvas.palette, _column_widths(table, rect.width())
    canvas.width += max(round(widths.sum() - rect.width()), 0)
    lefts = rect.left() + np.cumsum(widths) - widths
    most = 4 if canvas.on_screen else 12
    padding = float(np.clip(rect.height() / (len(table.cells) + 1) - BODY.height - 2, 6, 16))

    def draw_line(cells: tuple[str, ...], top: float, face: Face, colour: str) -> QRectF:
        count = max(
            (len(clamped(text, face, w - 2 * _PAD, most)[0]) for text, w in zip(cells, widths, strict=False)),
            default=1,
        )
        band = QRectF(rect.left(), top, float(widths.sum()), max(count, 1) * face.height + padding)
        for place, (text, left, width) in enumerate(zip(cells, lefts, widths, strict=False)):
            box = QRectF(left + _PAD, top, width - 2 * _PAD, band.height())
            anchor = RIGHT if entry(table.numeric, place) else LEFT
            canvas.paragraph(text, box, face, colour, anchor, most=most, centred=True)
        canvas.rule(
            band.left(),
            band.bottom(),
            band.right(),
            band.bottom(),
            palette.rule if face is _HEADER else palette.grid,
        )
        return band

    y = (
        draw_line(table.headers, rect.top(), _HEADER, palette.soft).bottom()
        if any(table.headers)
        else rect.top()
    )
    for line, cells in enumerate(table.cells):
        band = draw_line(cells, y, STRONG if line in table.marked else BODY, palette.ink)
        if line in table.marked:
            canvas.box(band, palette.main, alpha=0.11)
        canvas.spot(band, Spot((), band, entry(table.rows, line), entry(table.columns, line)))
        y = band.bottom()
    return y + 1


def _column_widths(table: Table, width: float) -> Floats:
    """Each column's natural width if all fit. Otherwise the widest give way, down to their longest word."""
    natural, least = [], []
    for place, header in enumerate(table.headers):
        cells = [
            (entry(cells, place) or "", STRONG if line in table.marked else BODY)
            for line, cells in enumerate(table.cells)
        ]
        texts = [(header, _HEADER), *cells]
        natural.append(max(width_of(text, face) for text, face in texts))
        unbroken = max(
            widest([text] if entry(table.numeric, place) and face is not _HEADER else text.split(), face)
            for text, face in texts
        )
        least.append(min(max(unbroken, min(natural[-1], 60)), 130))
    wide, narrow = np.array(natural) + 2 * _PAD + 1, np.array(least) + 2 * _PAD + 1
    if wide.sum() <= width:
        return wide + (width - wide.sum()) / max(len(wide), 1)
    caps = np.linspace(0, min(wide.max(), width), 200)[:, None]
    choices = np.maximum(np.minimum(wide, caps), narrow)
    return choices[max(np.searchsorted(choices.sum(axis=1), width, side="right") - 1, 0)]
