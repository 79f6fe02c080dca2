"""Lays out each slide: the finding as its title, the chart, and the method in the speaker notes."""

import io
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE

from ...language import _
from ...story import charts
from ..files import atomic_write, one_line
from ..report import Entry, Report
from ..steps import in_steps
from .bars import add_bars, add_waterfall
from .measure import Box, fitting_size, text_height, text_width
from .page import Page, element, write
from .scatter import add_scatter
from .tables import add_matrix, add_table, is_matrix, table_parts
from .template import BODIES, Template, placeholders
from .traces import distribution_figure, plot_figure, swarm_figure
from .words import add_cards, add_sentences, add_tree, cards_of, rules_of, sentence_parts

# A body alone as a PNG, given its width and height in points.
type Painter = Callable[[charts.Body, float, float], bytes]

_LARGEST_TITLE = 26
_GAP = 6


def write_deck(report: Report, path: Path, template: Template, picture: Painter) -> None:
    cover = template.add_page(template.cover)
    _set_title(template, cover, report.title, 40)
    for shape in placeholders(cover.slide, "SUBTITLE", *BODIES)[:1]:
        write(shape.text_frame.paragraphs[0], report.subtitle)
    in_steps(lambda entry: _add_slides(template, entry, picture), report.entries)
    _finish(template.deck, report.title)
    with atomic_write(path) as file:
        template.deck.save(file)


def _add_slides(template: Template, entry: Entry, picture: Painter) -> None:
    """One slide, or more for a long table or list."""
    page, box = _framed_page(template, entry)
    body = entry.chart.body
    body = (rules_of(entry.chart) or body) if isinstance(body, charts.TreeNode) else body
    match body:
        case charts.Sentences() if cards := cards_of(body, box):
            add_cards(page, box, cards)
        case charts.Table() | charts.Sentences():
            size, parts = (
                table_parts(body, box) if isinstance(body, charts.Table) else sentence_parts(body, box)
            )
            continued = replace(entry.chart, title=_("{title} (continued)", title=entry.chart.title))
            for place, part in enumerate(parts):
                if place:
                    page, box = _framed_page(template, replace(entry, chart=continued))
                if isinstance(part, charts.Table):
                    add_table(page, box, part, size)
                elif isinstance(part, charts.Sentences):
                    add_sentences(page, box, part, size)
        case charts.Bars():
            add_bars(page, box, body)
        case charts.Waterfall():
            add_waterfall(page, box, body)
        case charts.Plot():
            add_scatter(page, box, plot_figure(body, box))
        case charts.Swarm():
            add_scatter(page, box, swarm_figure(body, box))
        case charts.Distributions():
            add_scatter(page, box, distribution_figure(body))
        case charts.TreeNode():
            add_tree(page, box, body)
        case charts.HeatMap() if is_matrix(body):
            add_matrix(page, box, body)
        case _:
            page.slide.shapes.add_picture(io.BytesIO(picture(body, box.width, box.height)), *page.emu(*box))
    for described in page.slide.element.xpath(".//p:graphicFrame//p:cNvPr | .//p:pic//p:cNvPr"):
        described.set("descr", one_line(f"{entry.chart.title}. {entry.chart.subtitle}"))


def _framed_page(template: Template, entry: Entry) -> tuple[Page, Box]:
    """A slide with everything but the chart's body, and the room that is left for that."""
    page, chart = template.add_page(template.content), entry.chart
    _set_title(template, page, chart.title, _LARGEST_TITLE)
    box = template.area(page.slide)
    subtitle = "" if chart.subtitle == entry.question else chart.subtitle
    height = text_height(f"{entry.question} | {subtitle}", 14, box.width) + _GAP
    line = page.frame(box._replace(height=height), _("Subtitle")).paragraphs[0]
    page.style(write(line, f"{entry.question}   " if entry.question else ""), 14, "main", bold=True)
    page.style(write(line, subtitle), 14, "soft")
    box = box.inset(top=height + 2 * _GAP)
    notes = "\n".join(chart.notes)
    for text, name, largest, ink, fill, alpha in (
        (chart.footnote, _("Footnote"), 10, "soft", None, 1.0),
        (notes, _("Trust notes"), 12, "caution", "caution_paper", 1.0),
        (entry.comment, _("Comment"), 14, "ink", "main", 0.1),
    ):
        if text:
            pad = 0 if fill is None else 10
            most = box.inset(pad, 0, pad)._replace(height=box.height * 0.25)
            size = fitting_size(text, most, largest)
            while text_height(text, size, most.width) > 1.5 * most.height:  # the notes hold all of it
                text = f"{text[: len(text) * 9 // 10 - 1]}…"
            height = text_height(text, size, most.width) + pad + 2
            frame = page.frame(box.inset(top=box.height - height), name, fill, alpha, pad)
            page.fill_text(frame, text, size, ink)
            box = box.inset(bottom=height + _GAP)
    spoken = (entry.comment, chart.subtitle, entry.method, *chart.notes, chart.footnote)
    lines = (one_line(line) for text in spoken for line in text.splitlines())
    if (frame := page.slide.notes_slide.notes_text_frame) is not None:  # a template's notes may have no body
        frame.text = "\n".join(lines)
    return page, box


def _set_title(template: Template, page: Page, text: str, largest: float) -> None:
    title = page.slide.shapes.title
    own, box = template.title_size(title), template.box_of(title)
    size = fitting_size(text, box._replace(width=box.width * 0.93), min(own, largest))  # bold is wider
    font = write(title.text_frame.paragraphs[0], text)
    if size < own:
        font.size = page.points(size)
    if 1 < text_width(text, size) / box.width < 1.3:  # two even lines, and not one with a word left over
        title.text_frame.margin_right = page.emu(box.width * 0.25)[0]


def _finish(deck: Any, title: str) -> None:
    for slide in deck.slides:
        for shape in list(slide.placeholders):
            if shape.has_text_frame and not shape.text_frame.text:
                shape.element.getparent().remove(shape.element)
    # python-pptx makes a notes master without listing it.
    if not deck.element.xpath("p:notesMasterIdLst"):
        key = deck.part.relate_to(deck.part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
        listing = element(f'<p:notesMasterIdLst><p:notesMasterId r:id="{key}"/></p:notesMasterIdLst>')
        deck.element.xpath("p:sldMasterIdLst")[0].addnext(listing)
    about = deck.core_properties
    about.title, about.author, about.last_modified_by, about.comments = (
        one_line(title)[:255],
        "",
        "Whyfor",
        "",
    )
    about.created = about.modified = datetime.now(UTC)
