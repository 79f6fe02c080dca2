"""An empty deck, in the house style or the user's own, and where things go on its slides."""

import copy
import io
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lxml import etree
from pptx import Presentation
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from ...errors import InputError
from ...language import _
from .house_style import dress_theme, house_deck
from .measure import Box
from .page import Page

BODIES = ("OBJECT", "BODY", "CHART")
_MOST_BYTES = 500 << 20  # unpacked
_KOREAN_FONT = "Malgun Gothic"
# The template's own slides, and what points to them or shows them.
_LEFT_BEHIND = (RELATIONSHIP_TYPE.SLIDE, RELATIONSHIP_TYPE.VIEW_PROPS, RELATIONSHIP_TYPE.THUMBNAIL)


@dataclass(frozen=True)
class Template:
    deck: Any
    cover: Any  # slide layouts
    content: Any

    @property
    def unit(self) -> float:
        return self.deck.slide_height / 540

    def box_of(self, shape: Any) -> Box:
        """A placeholder's place, inside its side margins."""
        margin = int(inherited(shape, "a:bodyPr/@lIns") or 91_440) / self.unit
        sides = (shape.left, shape.top, shape.width, shape.height)
        return Box(*(side / self.unit for side in sides)).inset(left=margin, right=margin)

    def title_size(self, title: Any) -> float:
        master = title.part.slide_layout.slide_master.element
        styled = master.xpath(".//p:titleStyle/a:lvl1pPr/a:defRPr/@sz") or [2800]
        return int(inherited(title, "a:lstStyle/a:lvl1pPr/a:defRPr/@sz") or styled[0]) * 127 / self.unit

    def area(self, slide: Any) -> Box:
        """Where a chart and its notes go: the layout's content, or else all that lies under the title."""
        if bodies := placeholders(slide, *BODIES):
            return self.box_of(bodies[0])
        title, margin = self.box_of(slide.shapes.title), self.deck.slide_width / self.unit * 0.05
        top = title.bottom + 4
        return Box(margin, top, 18 * margin, 496 - top)

    def add_page(self, layout: Any) -> Page:
        slide = self.deck.slides.add_slide(layout)
        # python-pptx leaves out the footer and the slide number.
        for shape in placeholders(layout, "FOOTER", "SLIDE_NUMBER") if layout == self.content else ():
            if shape.text_frame.text:
                twin = copy.deepcopy(shape.element)
                twin.xpath(".//p:cNvPr")[0].set("id", str(max(each.shape_id for each in slide.shapes) + 1))
                twin.spPr.clear()
                slide.shapes.element.append(twin)
        return Page(slide, self.unit)


def open_template(path: Path | None = None) -> Template:
    """A .pptx or .potx gives its look, and none of its slides."""
    if path is None:
        return _prepared(house_deck(), house=True)
    try:
        return _prepared(Presentation(_as_presentation(path)), house=False)
    except InputError:
        raise
    except OSError as error:
        problem = _("Cannot open the template “{name}”. Check that the file is there.", name=path.name)
        raise InputError(problem) from error
    except Exception as error:  # a damaged deck fails in zipfile, lxml or python-pptx, each in many ways
        problem = _(
            "“{name}” is not a PowerPoint template, or is damaged or has a password. "
            "Save it again as .pptx or .potx.",
            name=path.name,
        )
        raise InputError(problem) from error


def placeholders(holder: Any, *kinds: str) -> list[Any]:
    return [shape for shape in holder.placeholders if shape.placeholder_format.type.name in kinds]


def inherited(shape: Any, path: str) -> str | None:
    """A text setting of a slide's placeholder, from its layout or else its master."""
    while shape := getattr(shape, "_base_placeholder", None):
        if found := shape.element.xpath(f"p:txBody/{path}"):
            return found[0]
    return None


def _as_presentation(path: Path) -> io.BytesIO:
    """python-pptx refuses a .potx, which differs from a deck only in one content type."""
    copied = io.BytesIO()
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copied, "w") as target:
        if sum(member.file_size for member in source.infolist()) > _MOST_BYTES:
            raise InputError(
                _(
                    "The template “{name}” is over 500 MB. Delete its slides and save it again.",
                    name=path.name,
                )
            )
        for name in source.namelist():
            content = source.read(name)
            if name == "[Content_Types].xml":
                kinds = (CONTENT_TYPE.PML_TEMPLATE_MAIN, CONTENT_TYPE.PML_PRESENTATION_MAIN)
                content = content.replace(kinds[0].encode(), kinds[1].encode())
            target.writestr(name, content)
    return copied


def _prepared(deck: Any, *, house: bool) -> Template:
    for owner in (deck.part, deck.part.package):
        for key, link in list(owner._rels.items()):
            if link.reltype in _LEFT_BEHIND:
                owner._rels.pop(key)
    for listing in deck.element.xpath(
        "p:sldIdLst/* | p:custShowLst | .//p:ext[*[local-name()='sectionLst']]"
    ):
        listing.getparent().remove(listing)
    for master in deck.slide_masters:
        part = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
        theme = parse_xml(part.blob)
        if house:
            dress_theme(theme)
        for font in theme.iter(qn("a:ea")):
            korean = font.getparent().find(f"{qn('a:font')}[@script='Hang']")
            own = None if korean is None or house else korean.get("typeface")
            font.set("typeface", font.get("typeface") or own or _KOREAN_FONT)
        part.blob = etree.tostring(theme, xml_declaration=True, encoding="UTF-8", standalone=True)
    layouts = [layout for master in deck.slide_masters for layout in master.slide_layouts]
    usable = [layout for layout in layouts if _suitability(layout, deck)]
    if not usable:
        raise InputError(
            _("The template has no layout with a title above room for a chart. Add a “Title Only” layout.")
        )
    content = max(usable, key=lambda layout: _suitability(layout, deck))
    cover = next((layout for layout in layouts if placeholders(layout, "CENTER_TITLE")), content)
    return Template(deck, cover, content)


def _suitability(layout: Any, deck: Any) -> int:
    """2 for a title over one large body, which shows where the designer left room; 1 for a title alone."""
    titles, bodies = placeholders(layout, "TITLE"), placeholders(layout, *BODIES)
    if not titles or not titles[0].height or titles[0].top + titles[0].height > 0.4 * deck.slide_height:
        return 0
    if len(bodies) == 1 and bodies[0].height:
        return 2 * (bodies[0].width * bodies[0].height > 0.4 * deck.slide_width * deck.slide_height)
    return int(not bodies)
