"""Reasons in words. A shape as well as a colour tells "raises" from "lowers"."""

from PySide6.QtCore import QRectF

from explain_core.story.charts import Sentences

from ..canvas import Canvas, Spot, pen, polygon
from ..lettering import Face


def paint_sentences(canvas: Canvas, rect: QRectF, body: Sentences) -> float:
    palette, y = canvas.palette, rect.top()
    face = Face(13 if canvas.on_screen else 15)
    gap = face.size // 2
    for place, sentence in enumerate(body.items):
        heading, signed = sentence.tone == "heading", sentence.tone in ("raises", "lowers")
        y += gap if heading and place else 0
        inset = gap + 2 if sentence.edits else 0
        left = rect.left() + inset
        text_left = left + (face.size + 5 if signed else 0)
        box = QRectF(text_left, y + inset, rect.right() - text_left - 3 * inset, 0)
        bottom = canvas.paragraph(sentence.text, box, face._replace(bold=heading)) + inset
        band = QRectF(rect.left(), y, rect.width(), bottom - y)
        if sentence.edits:
            canvas.box(band, palette.window, 6, edge=palette.grid)
            if canvas.on_screen:
                x, middle = band.right() - 16, band.center().y()
                canvas.polyline(
                    polygon([x, x + 4, x], [middle - 4, middle, middle + 4]), pen(palette.main, 1.6)
                )
        if signed:
            middle, half = box.top() + face.height / 2, face.size * 0.36
            rise = half * (0.9 if sentence.tone == "raises" else -0.9)
            corners = polygon(
                [left, left + half, left + 2 * half], [middle + rise, middle - rise, middle + rise]
            )
            canvas.area(corners, palette.raises if sentence.tone == "raises" else palette.lowers)
        if sentence.edits or sentence.column is not None:
            band = band if sentence.edits else band.adjusted(-4, -gap / 2, 4, gap / 2)
            canvas.spot(band, Spot((), band, column=sentence.column, edits=sentence.edits))
        y = bottom + gap
    return max(y - gap, rect.top())
