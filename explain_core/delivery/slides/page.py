"""One slide to draw on. Colours come from the deck's theme, but for those that have a fixed meaning."""

from dataclasses import dataclass
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_LINE, MSO_THEME_COLOR
from pptx.enum.shapes import MSO_CONNECTOR, MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Centipoints, Emu

from ...language import current_language
from ...story.charts import Colour
from ...story.palette import LIGHT
from ..files import one_line
from .measure import Box

type Ink = Colour | str  # also "soft", "paper", any other name in the palette, or "#rrggbb"

_THEMED = {"ink": "TEXT_1", "soft": "TEXT_1", "paper": "BACKGROUND_1", "main": "ACCENT_1"}
_LANGUAGE_TAGS = {"en": "en-US", "ko": "ko-KR"}


def element(xml: str) -> Any:
    """Parse a fragment that uses the usual prefixes. It must hold none of the user's text."""
    return parse_xml(f"<a:root {nsdecls('a', 'c', 'p', 'r')}>{xml}</a:root>")[0]


def paint(fill: Any, ink: Ink, alpha: float = 1.0) -> None:
    fill.solid()
    if isinstance(ink, int):
        ink = f"ACCENT_{ink + 1}" if ink < 6 else LIGHT.colour(ink)
    name = _THEMED.get(ink, ink)
    if name in MSO_THEME_COLOR.__members__:
        fill.fore_color.theme_color = getattr(MSO_THEME_COLOR, name)
    else:
        fill.fore_color.rgb = RGBColor.from_string(getattr(LIGHT, name, name)[1:])
    colour = fill._xPr.find(qn("a:solidFill"))[0]  # python-pptx has no word for these two
    if ink == "soft":
        fill.fore_color.brightness = 0.3
        colour.append(element('<a:satMod val="45000"/>'))
    if alpha < 1:
        colour.append(element(f'<a:alpha val="{alpha * 1e5:.0f}"/>'))


def write(paragraph: Any, text: str) -> Any:
    """Add a run that keeps its placeholder's look, and give its font."""
    run = paragraph.add_run()
    run.text = one_line(text)
    run.font._rPr.set("lang", _LANGUAGE_TAGS[current_language()])
    return run.font


@dataclass(frozen=True)
class Page:
    slide: Any
    unit: float  # EMU in each of a Box's points

    def emu(self, *lengths: float) -> list[Emu]:
        return [Emu(round(length * self.unit)) for length in lengths]

    def points(self, size: float) -> Centipoints:
        return Centipoints(max(round(size * self.unit / 12_700 * 2) * 50, 100))

    def style(self, font: Any, size: float, ink: Ink = "ink", *, bold: bool = False) -> None:
        font.size, font.bold = self.points(size), bold
        paint(font.fill, ink)
        font._rPr.append(element('<a:ea typeface="+mn-ea"/>'))

    def stroke(self, line: Any, ink: Ink, width: float, alpha: float = 1.0, *, dashed: bool = False) -> None:
        paint(line.fill, ink, alpha)
        line.width = self.emu(width)[0]
        if dashed:
            line.dash_style = MSO_LINE.DASH

    def fill_text(
        self, frame: Any, text: str, size: float, ink: Ink = "ink", align: str = "LEFT", *, bold: bool = False
    ) -> None:
        """A paragraph for each line, after any that the frame has."""
        for line in text.splitlines() or [" "]:
            paragraph = frame.add_paragraph() if frame.paragraphs[0].runs else frame.paragraphs[0]
            paragraph.alignment = getattr(PP_ALIGN, align)
            self.style(write(paragraph, line), size, ink, bold=bold)

    def frame(self, box: Box, name: str, fill: Ink | None = None, alpha: float = 1.0, pad: float = 0) -> Any:
        """A text box, with its text in the middle from top to bottom."""
        shape = self.slide.shapes.add_textbox(*self.emu(*box))
        shape.name = name
        if fill is not None:
            paint(shape.fill, fill, alpha)
        frame = shape.text_frame
        frame.word_wrap, frame.auto_size, frame.vertical_anchor = True, MSO_AUTO_SIZE.NONE, MSO_ANCHOR.MIDDLE
        frame.margin_left, frame.margin_right, frame.margin_top, frame.margin_bottom = self.emu(
            pad, pad, 0, 0
        )
        return frame

    def node(self, box: Box, fill: Ink, alpha: float = 1.0) -> Any:
        shape = self.slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *self.emu(*box))
        shape.element.remove(shape.element.find(qn("p:style")))  # with it go the theme's outline and shadow
        paint(shape.fill, fill, alpha)
        frame = shape.text_frame
        frame.word_wrap = True
        frame.margin_left, frame.margin_right, frame.margin_top, frame.margin_bottom = self.emu(3, 3, 0, 0)
        return shape

    def line(self, x1: float, y1: float, x2: float, y2: float, *, dashed: bool = False) -> Any:
        line = self.slide.shapes.add_connector(MSO_CONNECTOR.STRAIGHT, *self.emu(x1, y1, x2, y2))
        line.element.remove(line.element.find(qn("p:style")))
        self.stroke(line.line, "ink", 1, 0.5, dashed=dashed)
        return line
