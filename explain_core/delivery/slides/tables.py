"""Tables, and small grids of counts such as a confusion matrix, as native tables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from pptx.enum.text import MSO_ANCHOR

from ...arrays import Floats
from ...story.charts import HeatMap, Table
from ...story.geometry import colour_span
from ...story.palette import LIGHT, along, ink_on
from .measure import Box, fitting_size, pages_of, text_height, widest
from .page import Page, element, paint

_NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"
_PAD = 7
_MOST_LEVELS = 8


def table_parts(table: Table, box: Box) -> tuple[float, list[Table]]:
    """The type size, and the lines for each slide."""
    for size in (16, 14, 12, 11):
        header, *heights = _heights(table, _widths(table, box, size), size)
        if header + sum(heights) <= box.height:
            break
    parts = [
        replace(table, cells=table.cells[part], marked=tuple(line - part.start for line in table.marked))
        for part in pages_of(heights, box.height - header)
    ]
    return size, parts


def add_table(page: Page, box: Box, table: Table, size: float) -> None:
    widths = _widths(table, box, size)
    heights = np.array(_heights(table, widths, size))
    heights += np.clip((box.height - heights.sum()) / len(heights), 0, 14)
    grid = _grid(page, box, widths, heights)
    for line, cells in enumerate((table.headers, *table.cells)):
        marked = line > 0 and line - 1 in table.marked
        for place in range(len(widths)):
            cell, text = grid.cell(line, place), cells[place] if place < len(cells) else ""
            align = "RIGHT" if any(table.numeric[place : place + 1]) else "LEFT"
            page.fill_text(
                cell.text_frame, text, size, "ink" if line else "soft", align, bold=marked or not line
            )
            if marked:
                paint(cell.fill, "main", 0.1)
            _border(cell, "B", 0.88 if line else 0.6, 0.75)


def is_matrix(body: HeatMap) -> bool:
    return bool(body.texts and body.x.levels and body.y.levels) and max(body.values.shape) <= _MOST_LEVELS


def add_matrix(page: Page, box: Box, body: HeatMap) -> None:
    down, across = body.values.shape
    side = min(widest((*body.y.levels, body.y.label), 15) + 3 * _PAD, box.width * 0.3)
    width = min((box.width - side) / across, 250)
    top = max(text_height(name, 14, width - 2 * _PAD) for name in body.x.levels) + _PAD
    height = min((box.height - top - 26) / down, 140)
    box = box.inset(left=(box.width - side - width * across) / 2)
    grid = _grid(page, box, [side, *[width] * across], [26, top, *[height] * down])
    grid.cell(0, 1).merge(grid.cell(0, across))
    page.fill_text(grid.cell(0, 1).text_frame, body.x.label, 14, "soft", "CENTER")
    page.fill_text(grid.cell(1, 0).text_frame, body.y.label, 14, "soft", "RIGHT")
    for place, name in enumerate(body.x.levels):
        page.fill_text(grid.cell(1, place + 1).text_frame, name, 14, "ink", "CENTER", bold=True)
    low, high = colour_span(body)
    room = Box(0, 0, width - 2 * _PAD, height - 4)
    size = min(fitting_size(text, room, 20, 7) for texts in body.texts for text in texts)
    for line, (name, texts) in enumerate(zip(body.y.levels, body.texts, strict=False)):
        page.fill_text(grid.cell(line + 2, 0).text_frame, name, 14, "ink", "RIGHT", bold=True)
        for place, text in enumerate(texts):
            cell, share = grid.cell(line + 2, place + 1), (body.values[line, place] - low) / (high - low)
            ramp = LIGHT.diverging if body.diverging else LIGHT.amounts
            colour = along(ramp, share) if np.isfinite(share) else LIGHT.paper
            paint(cell.fill, colour)
            page.fill_text(cell.text_frame, text, size, ink_on(colour), "CENTER")
            for edge in "BTRL":
                _border(cell, edge, 1, 2)


def _widths(table: Table, box: Box, size: float) -> Floats:
    """Each column's natural width if all fit. Otherwise the widest give way."""
    lines = (table.headers, *table.cells)
    columns = ([cells[place] for cells in lines if place < len(cells)] for place in range(len(table.headers)))
    natural = np.array([widest(texts, size * 1.08) + 2 * _PAD + 2 for texts in columns])
    if natural.sum() <= box.width:
        return natural + (box.width - natural.sum()) / len(natural)
    choices = np.minimum(natural, np.linspace(box.width / len(natural), box.width, 200)[:, None])
    return choices[max(np.searchsorted(choices.sum(axis=1), box.width, side="right") - 1, 0)]


def _heights(table: Table, widths: Floats, size: float) -> list[float]:
    def height(cells: tuple[str, ...]) -> float:
        pairs = zip(cells, widths, strict=False)
        return max(size * 1.25, *(text_height(text, size, max(w - 2 * _PAD, size)) for text, w in pairs)) + 6

    return [height(cells) for cells in (table.headers, *table.cells)]


def _grid(page: Page, box: Box, widths: Sequence[float] | Floats, heights: Sequence[float] | Floats) -> Any:
    shape = page.slide.shapes.add_table(len(heights), len(widths), *page.emu(*box))
    shape.element.xpath(".//a:tableStyleId")[0].text = _NO_STYLE
    grid = shape.table
    for column, width in zip(grid.columns, page.emu(*widths), strict=True):
        column.width = width
    for row, height in zip(grid.rows, page.emu(*heights), strict=True):
        row.height = height
    for cell in grid.iter_cells():
        cell.vertical_anchor = MSO_ANCHOR.MIDDLE
        cell.margin_left, cell.margin_right, cell.margin_top, cell.margin_bottom = page.emu(_PAD, _PAD, 2, 2)
    return grid


def _border(cell: Any, edge: str, lightness: float, width: float) -> None:
    """Each goes before the cell's other settings, and the format wants them in the order L, R, T, B."""
    cell._tc.get_or_add_tcPr().insert(
        0,
        element(
            f'<a:ln{edge} w="{width * 12_700:.0f}"><a:solidFill><a:schemeClr val="bg1">'
            f'<a:lumMod val="{lightness * 1e5:.0f}"/></a:schemeClr></a:solidFill></a:ln{edge}>'
        ),
    )
