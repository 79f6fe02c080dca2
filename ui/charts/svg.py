"""A laid-out chart as SVG. Qt writes the marks; the text is written here, one element for each line."""

import base64
import functools
import hashlib
import io
import re
from collections.abc import Iterator
from html import escape

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtSvg import QSvgGenerator

from explain_core.delivery.files import one_line

from ..theme import FONT_FILES
from .canvas import Canvas
from .items import Label
from .lettering import font

_ANCHORS = {0.0: "start", 0.5: "middle", 1.0: "end"}
_HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3]")
# Only browsers load an embedded font, and only they know @supports. Other programs may have no Korean
# font at all, so they are shown outlines, over which the real text lies unseen and can still be searched.
_HANGUL_RULES = "@supports (display:block){.whyfor-outline{display:none}.whyfor-hangul{fill-opacity:1}}"


def svg_of(canvas: Canvas, title: str, scale: float, *, alone: bool = True) -> str:
    """Where it is not `alone`, it takes its font from the page around it."""
    labels, marks = canvas.lettering.labels, _marks(canvas)
    texts = "\n".join(_text(label, alone) for label in labels)
    # Charts that share a page must not share the names of their fonts, clips and gradients.
    name = "whyfor-" + hashlib.sha256((marks + texts).encode()).hexdigest()[:10]
    marks = re.sub(r'( id="|url\(#)', rf"\g<1>{name}-", marks)
    style = family = ""
    if alone:
        regular, bold = ("".join(each.text for each in labels if each.face.bold == b) for b in (False, True))
        style = f"<style>{font_faces(name, regular, bold)}{_HANGUL_RULES}</style>\n"
        family = f' font-family="{name}, Pretendard, Arial, Helvetica, sans-serif"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{canvas.width * scale:.0f}" '
        f'height="{canvas.height * scale:.0f}" viewBox="0 0 {canvas.width:.2f} {canvas.height:.2f}">\n'
        f"<title>{escape(one_line(title))}</title>\n{style}"
        f'<rect width="100%" height="100%" fill="{canvas.palette.paper}"/>\n{marks}\n'
        f"<g{family}>\n{texts}\n</g>\n</svg>\n"
    )


def font_faces(family: str, regular: str, bold: str) -> str:
    """CSS that embeds the bundled font, cut down to the letters of these texts."""
    return "".join(
        f"@font-face{{font-family:{family};font-weight:{'bold' if heavy else 'normal'};"
        f"src:url(data:font/woff;base64,{_font_subset(heavy, ''.join(sorted(set(text))))})}}"
        for heavy, text in ((False, regular), (True, bold))
        if text
    )


def _marks(canvas: Canvas) -> str:
    buffer = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default version cannot clip
    generator.setOutputDevice(buffer)
    generator.setViewBox(QRectF(0, 0, canvas.width, canvas.height))
    with QPainter(generator) as painter:
        canvas.paint(painter, text=False)
    document = bytes(buffer.data().data()).decode()
    marks = document[document.index("<defs") : document.rindex("</svg>")]
    # Qt repeats its whole state at every change of colour, which would make a swarm five times larger.
    idle = r'(font-[a-z]+="[^"]*"|transform="matrix\(1,0,0,1,0,0\)"|vector-effect="none"|[a-z]+-opacity="1")'
    marks = re.sub(r"\s+(?=>)|(?<=\s)\s+", "", re.sub(idle, "", marks))
    return re.sub(r"<g [^>]*>\s*</g>\s*", "", marks)


def _text(label: Label, alone: bool) -> str:
    turn = f' transform="rotate({label.angle:g} {label.x:.1f} {label.y:.1f})"' if label.angle else ""
    weight = ' font-weight="bold"' if label.face.bold else ""
    text = (
        f'<text x="{label.x:.1f}" y="{label.origin.y():g}" font-size="{label.face.size}"{weight} '
        f'text-anchor="{_ANCHORS[label.anchor]}" fill="{label.colour}" xml:space="preserve"{turn}'
    )
    if not (alone and _HANGUL.search(label.text)):
        return f"{text}>{escape(label.text)}</text>"
    return (
        f'<path class="whyfor-outline" fill="{label.colour}"{turn} d="{"".join(_outline(label))}"/>\n'
        f'{text} class="whyfor-hangul" fill-opacity="0">{escape(label.text)}</text>'
    )


def _outline(label: Label) -> Iterator[str]:
    path = QPainterPath()
    path.addText(label.origin, font(label.face), label.text)
    kind = QPainterPath.ElementType
    commands = {kind.MoveToElement: "M", kind.LineToElement: "L", kind.CurveToElement: "C"}
    for element in map(path.elementAt, range(path.elementCount())):
        yield f"{commands.get(element.type, ' ')}{element.x:.2f},{element.y:.2f}"


@functools.lru_cache(maxsize=32)
def _font_subset(bold: bool, letters: str) -> str:
    from fontTools import subset

    options = subset.Options(flavor="woff", hinting=False, layout_features=[], name_IDs=[0, 13, 14])
    options.drop_tables += ["GSUB", "GPOS", "GDEF"]
    cutter, file = subset.Subsetter(options), io.BytesIO()
    cutter.populate(text=letters)
    with subset.load_font(FONT_FILES[bold], options, dontLoadGlyphNames=True) as face:
        cutter.subset(face)
        subset.save_font(face, file, options)
    return base64.b64encode(file.getvalue()).decode()
