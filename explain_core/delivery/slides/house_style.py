"""The default deck: python-pptx's blank one, made 16:9 and dressed as the charts are."""

from typing import Any

from pptx import Presentation
from pptx.oxml.ns import qn
from pptx.util import Pt

from ...story.palette import LIGHT
from .page import element, paint

_COLOURS = {
    "dk1": LIGHT.ink,
    "lt1": LIGHT.paper,
    "dk2": LIGHT.amounts[-1],
    "lt2": LIGHT.window,
    **{f"accent{place + 1}": colour for place, colour in enumerate(LIGHT.series[:6])},
}
_MASTER = {
    "TITLE": (48, 20, 864, 64),
    "BODY": (48, 86, 864, 424),
    "DATE": (48, 512, 200, 20),
    "FOOTER": (300, 512, 360, 20),
    "SLIDE_NUMBER": (820, 512, 92, 20),
}
_COVER = {"CENTER_TITLE": (80, 130, 800, 160), "SUBTITLE": (80, 306, 800, 70)}


def house_deck() -> Any:
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = Pt(960), Pt(540)
    del deck.element.find(qn("p:sldSz")).attrib["type"]
    cover, _content, *others = deck.slide_layouts
    for layout in others:
        deck.slide_layouts.remove(layout)
    master = deck.slide_master
    for shapes, places in ((master.placeholders, _MASTER), (cover.placeholders, _COVER)):
        for shape in shapes:
            if place := places.get(shape.placeholder_format.type.name):
                shape.left, shape.top, shape.width, shape.height = map(Pt, place)
                frame = shape.text_frame
                frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    master.placeholders[0].element.xpath(".//a:bodyPr")[0].set("anchor", "b")
    title, body = (master.element.xpath(f".//p:{style}Style/a:lvl1pPr")[0] for style in ("title", "body"))
    title.set("algn", "l")
    title.find(qn("a:defRPr")).attrib.update({"sz": "2200", "b": "1"})
    for level in body.getparent().iter(qn("a:defRPr")):
        level.set("sz", "1800")
    master.element.xpath(".//p:sp[.//p:ph/@type='sldNum']//a:defRPr")[0].set("sz", "1000")
    paint(cover.background.fill, "TEXT_2")
    for shape, size in zip(cover.placeholders, (4000, 1800), strict=False):
        shape.element.xpath(".//a:lstStyle")[0][:] = [
            element(
                f'<a:lvl1pPr marL="0" indent="0" algn="l"><a:buNone/><a:defRPr sz="{size}">'
                '<a:solidFill><a:schemeClr val="bg1"/></a:solidFill></a:defRPr></a:lvl1pPr>'
            )
        ]
    return deck


def dress_theme(theme: Any) -> None:
    for name, colour in _COLOURS.items():
        theme.find(f".//{qn(f'a:{name}')}")[:] = [element(f'<a:srgbClr val="{colour[1:].upper()}"/>')]
    for latin in theme.iter(qn("a:latin")):
        latin.set("typeface", "Arial")
