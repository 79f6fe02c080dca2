"""Sentences as a slide's own text, and a small tree as boxes and connectors."""

from typing import Any

from pptx.enum.text import MSO_ANCHOR

from ...story.chart_numbers import chart_frame
from ...story.charts import Chart, Sentence, Sentences, Table, TreeNode
from ...story.palette import LIGHT, along, ink_on
from ..files import one_line
from .measure import Box, fitting_size, pages_of, text_height
from .page import Page, element, write
from .template import BODIES, placeholders

_MOST_LEAVES = 8
_INDENT = 22
_PAD = _CARD_TEXT = 18
_BULLETS = {"raises": "▲", "lowers": "▼", "plain": "•"}


def sentence_parts(body: Sentences, box: Box) -> tuple[float, list[Sentences]]:
    """The type size, and the sentences for each slide."""
    for size in (20, 18, 16, 14):
        heights = [text_height(s.text, size, box.width - _INDENT) + _space(s, size) for s in body.items]
        if sum(heights) <= box.height:
            break
    return size, [Sentences(body.items[part]) for part in pages_of(heights, box.height)]


def add_sentences(page: Page, box: Box, body: Sentences, size: float) -> None:
    """In the layout's body where it has one, so that the outline view shows them."""
    if bodies := placeholders(page.slide, *BODIES):
        bodies[0].left, bodies[0].top, bodies[0].width, bodies[0].height = page.emu(*box)
    frame = bodies[0].text_frame if bodies else page.frame(box, "Text")
    frame.vertical_anchor, frame.margin_left, frame.margin_right = MSO_ANCHOR.TOP, 0, 0
    for place, sentence in enumerate(body.items):
        paragraph, heading = (
            frame.add_paragraph() if place else frame.paragraphs[0],
            sentence.tone == "heading",
        )
        paragraph.space_before, paragraph.space_after = page.points(_space(sentence, size)), 0
        paragraph.line_spacing = 1.0
        page.style(write(paragraph, sentence.text), size, "main" if heading else "ink", bold=heading)
        settings, bullet = paragraph._p.get_or_add_pPr(), _BULLETS.get(sentence.tone)
        indent = page.emu(_INDENT if bullet else 0)[0]
        settings.attrib.update({"marL": str(indent), "indent": str(-indent)})
        marks = ["<a:buNone/>"]
        if bullet:
            colour = getattr(LIGHT, sentence.tone, LIGHT.muted)[1:]
            marks = [f'<a:buClr><a:srgbClr val="{colour}"/></a:buClr>', '<a:buSzPct val="80000"/>']
            marks += ['<a:buFont typeface="Arial"/>', f'<a:buChar char="{bullet}"/>']
        settings.extend(map(element, marks))


def cards_of(body: Sentences, box: Box) -> list[list[str]]:
    """A few short headed passages, such as the summary's, can stand side by side.

    Each starts with its heading.
    """
    cards: list[list[str]] = []
    for sentence in body.items:
        if sentence.tone == "heading":
            cards.append([])
        elif sentence.tone != "plain" or not cards:
            return []
        cards[-1].append(sentence.text)
    return cards if 3 <= len(cards) <= 4 and _card_height(cards, box) <= box.height else []


def add_cards(page: Page, box: Box, cards: list[list[str]]) -> None:
    pitch, height = (box.width + _PAD) / len(cards), max(_card_height(cards, box), box.height * 0.75)
    for place, (heading, *texts) in enumerate(cards):
        card = Box(box.left + place * pitch, box.top + (box.height - height) / 3, pitch - _PAD, height)
        frame = page.frame(card, one_line(heading), "main", 0.08, _PAD)
        frame.vertical_anchor, frame.margin_top = MSO_ANCHOR.TOP, frame.margin_left
        page.fill_text(frame, heading, _CARD_TEXT + 2, "main", bold=True)
        for text in texts:
            page.fill_text(frame, text, _CARD_TEXT)
            frame.paragraphs[-1].space_before = page.points(12)


def _card_height(cards: list[list[str]], box: Box) -> float:
    width = (box.width + _PAD) / len(cards) - 3 * _PAD
    return max(sum(text_height(text, _CARD_TEXT, width) + 12 for text in card) for card in cards) + 2 * _PAD


def rules_of(chart: Chart) -> Table | None:
    """A tree with too many leaves to stand side by side, as a table of its rules."""
    rules = chart_frame(chart)
    if len(rules) <= _MOST_LEAVES:
        return None
    return Table(tuple(rules.columns), tuple(rules.itertuples(index=False, name=None)))


def add_tree(page: Page, box: Box, root: TreeNode) -> None:
    pitch, step = box.width / _leaves(root), min(box.height / (_depth(root) - 0.38), 130)

    def draw(node: TreeNode, left: float, level: int) -> tuple[Any, Box]:
        span = _leaves(node) * pitch
        width = min(span - 8, 230)
        place = Box(left + (span - width) / 2, box.top + level * step, width, step * 0.62)
        colour = None if node.shade is None else along(LIGHT.amounts, node.shade)
        shape = page.node(place, colour or "ink", 1.0 if colour else 0.07)
        ink = ink_on(colour) if colour else "ink"
        size = fitting_size(f"{node.text}\n{node.detail}", place.inset(6, 0, 6), 14, 7)
        page.fill_text(shape.text_frame, node.text, size, ink, "CENTER", bold=True)
        if node.detail:
            page.fill_text(shape.text_frame, node.detail, size - 1, ink, "CENTER")
        for child in node.children:
            below, there = draw(child, left, level + 1)
            start, end = place.left + width / 2, there.left + there.width / 2
            line = page.line(start, place.bottom, end, there.top)
            line.begin_connect(shape, 2)
            line.end_connect(below, 0)
            caption = Box(end - 84 if end < start else end + 4, there.top - 20, 80, 18)
            align = "RIGHT" if end < start else "LEFT"
            page.fill_text(page.frame(caption, "Branch"), child.branch, 12, "soft", align)
            left += _leaves(child) * pitch
        return shape, place

    draw(root, box.left, 0)


def _space(sentence: Sentence, size: float) -> float:
    return size * (1.3 if sentence.tone == "heading" else 0.6)


def _leaves(node: TreeNode) -> int:
    return sum(map(_leaves, node.children)) or 1


def _depth(node: TreeNode) -> int:
    return 1 + max(map(_depth, node.children), default=0)
