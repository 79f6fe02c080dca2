"""Charts as pictures: PNG at any size, and SVG and PDF as vectors with real text. No display is needed.

A preset is a look: "document" is light, "slide" is light and 16:9 with large type, and "screen" follows the
theme. A `size` is in pixels, and type grows with it. With no height, a picture is as tall as its chart needs.
"""

import math
import os
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QColor, QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from explain_core.delivery.files import atomic_write
from explain_core.errors import InputError
from explain_core.language import _
from explain_core.story.charts import Body, Chart
from explain_core.story.palette import LIGHT

from ..theme import current_theme
from .canvas import Canvas
from .frame import Look, lay_out
from .lettering import Face

type Preset = Literal["document", "slide", "screen"]
type Size = tuple[int, int | None]

SLIDE_SIZE = (1920, 1080)
DOCUMENT_WIDTH = 1600
SMALLEST_SIDE, LARGEST_SIDE = 200, 8_000
# Type has its ordinary size in a 16:9 picture this many pixels wide.
_WIDTHS = {"document": 800, "screen": 800, "slide": 704}


def body_png(body: Body, width: float, height: float) -> bytes:
    """A chart without its words, to fill this many points of a slide, in type that matches the slide's."""
    canvas = _fitted(Chart("", "", body), Look(LIGHT, margin=2), width / 1.15, height / 1.15)
    return _png(_image(canvas, 3 * width / canvas.width))


def ensure_application() -> None:
    """Fonts need a Qt application. Where there is none, start one that needs no display."""
    if QGuiApplication.instance() is None:
        QApplication(["whyfor", "-platform", "windows" if os.name == "nt" else "offscreen"])


def picture_image(chart: Chart, size: Size | None = None, preset: Preset = "document") -> QImage:
    return _image(*_picture(chart, size, preset))


def _image(canvas: Canvas, scale: float) -> QImage:
    image = QImage(round(canvas.width * scale), round(canvas.height * scale), QImage.Format.Format_RGB32)
    image.fill(QColor(canvas.palette.paper))
    with QPainter(image) as painter:
        paint_canvas(painter, QRectF(image.rect()), canvas)
    return image


def png_bytes(chart: Chart, size: Size | None = None, preset: Preset = "document") -> bytes:
    return _png(picture_image(chart, size, preset))


def _png(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg_text(chart: Chart, size: Size | None = None, preset: Preset = "document") -> str:
    from .svg import svg_of

    canvas, scale = _picture(chart, size, preset)
    return svg_of(canvas, chart.title, scale if size else 1.0)


def pdf_bytes(chart: Chart, size: Size | None = None, preset: Preset = "document") -> bytes:
    canvas = _picture(chart, size, preset)[0]
    points = 960 / canvas.width if preset == "slide" else 0.75  # a slide is 13⅓ inches wide
    page = QSizeF(round(canvas.width * points), math.ceil(canvas.height * points - 0.01))
    writer, buffer = pdf_writer(
        chart.title, QPageSize(page, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    with QPainter(writer) as painter:
        paint_canvas(painter, QRectF(0, 0, page.width() / 0.75, page.height() / 0.75), canvas)
    return bytes(buffer.data().data())


def pdf_writer(title: str, page: QPageSize) -> tuple[QPdfWriter, QBuffer]:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Whyfor")
    writer.setResolution(96)
    writer.setPageSize(page)
    writer.setPageMargins(QMarginsF())
    return writer, buffer


def save_picture(
    chart: Chart, path: str | Path, size: Size | None = None, preset: Preset = "document"
) -> None:
    match Path(path).suffix.lower():
        case ".png":
            content = png_bytes(chart, size, preset)
        case ".svg":
            content = svg_text(chart, size, preset).encode()
        case ".pdf":
            content = pdf_bytes(chart, size, preset)
        case _:
            raise InputError(
                _(
                    "Cannot save a picture as “{name}”. End the name in .png, .svg or .pdf.",
                    name=Path(path).name,
                )
            )
    with atomic_write(path) as file:
        file.write(content)


def chart_height(chart: Chart, width: float, preset: Preset = "document") -> float:
    """The height that suits a chart of this width, both in pixels at 96 dpi."""
    canvas = snug(chart, _look(preset), width)
    return canvas.height * width / canvas.width


def _look(preset: Preset) -> Look:
    ensure_application()
    if preset == "slide":
        return Look(LIGHT, Face(19, bold=True), margin=26)
    return Look(current_theme() if preset == "screen" else LIGHT, Face(17, bold=True), margin=20)


def _picture(chart: Chart, size: Size | None, preset: Preset) -> tuple[Canvas, float]:
    """The chart laid out, and how many pixels each of its units takes."""
    width, height = size or (SLIDE_SIZE[0] if preset == "slide" else DOCUMENT_WIDTH, None)
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in (width, height) if side is not None):
        raise InputError(
            _(
                "Each side of a picture must be from {low} to {high:,} pixels.",
                low=SMALLEST_SIDE,
                high=LARGEST_SIDE,
            )
        )
    if height is None and preset == "slide":
        height = round(width * 9 / 16)
    if height is None:
        canvas = snug(chart, _look(preset), min(max(width, 480), _WIDTHS[preset]))
        return canvas, min(width / canvas.width, 4 * LARGEST_SIDE / canvas.height)
    scale = min(width, height * 16 / 9) / _WIDTHS[preset]
    if preset != "slide":
        scale = max(scale, min(width / 480, height / 240, 1.0))
    canvas = _fitted(chart, _look(preset), width / scale, height / scale)
    return canvas, width / canvas.width


def snug(chart: Chart, look: Look, width: float, shape: float = 0.58) -> Canvas:
    """As tall as it needs: `shape` times its width, for a chart that fills any height."""
    canvas = lay_out(chart, look, width, width * shape, snug=True)
    return canvas if canvas.width <= width else lay_out(chart, look, canvas.width, width * shape, snug=True)


def _fitted(chart: Chart, look: Look, width: float, height: float) -> Canvas:
    """Laid out in exactly these proportions, on a larger sheet where the chart needs one."""
    while True:
        canvas = lay_out(chart, look, width, height)
        excess = max(canvas.width / width, canvas.height / height)
        if excess <= 1:
            return canvas
        # A wider sheet also wraps less, so the whole excess would overshoot.
        growth = max(excess**0.7, 1.02)
        width, height = width * growth, height * growth


def paint_canvas(painter: QPainter, rect: QRectF, canvas: Canvas) -> None:
    painter.save()
    painter.fillRect(rect, QColor(canvas.palette.paper))
    painter.translate(rect.topLeft())
    painter.scale(rect.width() / canvas.width, rect.width() / canvas.width)
    canvas.paint(painter)
    painter.restore()
