"""What native charts share: their workbook, axes, labels, whiskers and legend."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import xlsxwriter
from numpy.typing import ArrayLike
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_LABEL_POSITION, XL_LEGEND_POSITION, XL_TICK_LABEL_POSITION, XL_TICK_MARK
from pptx.oxml.ns import qn
from xlsxwriter.utility import xl_cell_to_rowcol

from ...story.charts import Axis
from ...story.ticks import round_step
from ..spreadsheet import write_text
from .measure import Box, text_width, widest
from .page import Page, element

AXIS_TEXT = 12
_EXCEL_1970 = 25_569  # days


class Categories(CategoryChartData):
    """python-pptx's own workbook would turn a name such as “=1+1” into a formula."""

    @property
    def xlsx_blob(self) -> bytes:
        columns = [(self.categories_ref, [category.label for category in self.categories])]
        for series in self:
            columns += [(series.name_ref, [series.name]), (series.values_ref, series.values)]
        return _workbook(columns)


class Pairs(XyChartData):
    @property
    def xlsx_blob(self) -> bytes:
        def columns() -> Iterator[tuple[str, Sequence[Any]]]:
            for series in self:
                yield series.name_ref, [series.name]
                yield from ((series.x_values_ref, series.x_values), (series.y_values_ref, series.y_values))

        return _workbook(columns())


def _workbook(columns: Iterable[tuple[str, Sequence[Any]]]) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        page = book.add_worksheet()
        for reference, values in columns:
            top, column = xl_cell_to_rowcol(reference.partition("!")[2].partition(":")[0])
            for row, value in enumerate(values, top):
                if isinstance(value, str):
                    write_text(page, row, column, value)
                elif value is not None:
                    page.write_number(row, column, value)
    return content.getvalue()


def in_cells(axis: Axis, values: ArrayLike) -> list[Any]:
    """As a spreadsheet holds them: days for dates, 25 for 25 points, and None for a gap."""
    numbers = np.asarray(values, dtype=float).ravel()
    if axis.style == "date":
        numbers = numbers / 86_400 + _EXCEL_1970
    numbers = numbers * 100 if axis.style == "points" else numbers
    return [float(f"{number:.12g}") if math.isfinite(number) else None for number in numbers.tolist()]


@dataclass(frozen=True)
class Ruler:
    """A value axis. PowerPoint counts ticks from its low end, so that end is round."""

    axis: Axis
    low: float
    high: float
    step: float

    @classmethod
    def over(cls, axis: Axis, low: float, high: float, count: int = 9, *, snug: bool = True) -> Ruler:
        if axis.levels:
            return cls(axis, low, high, 1)
        unit = 86_400 if axis.style == "date" and high - low > 5 * 86_400 else 1
        step = unit * round_step((high - low) / count / unit)
        step = max(step, 1.0) if axis.style == "plain" and high - low >= 1 else step
        top = math.ceil(high / step - 1e-6) * step
        top = min(top, high + 0.3 * step) if snug else top
        return cls(axis, math.floor(low / step + 1e-6) * step, top, step)

    def share(self, value: Any) -> Any:
        return (value - self.low) / (self.high - self.low)

    @property
    def number_format(self) -> str:
        if self.axis.style == "date":
            return "yyyy-mm-dd" if self.step >= 86_400 else "mm-dd hh:mm"
        step = self.step * (100 if self.axis.style in ("percent", "points") else 1)
        decimals = max(-math.floor(math.log10(step) + 1e-9), 0)
        digits = ("0" if self.axis.style == "plain" else "#,##0") + "." * (decimals > 0) + "0" * decimals
        return "0.0E+0" if decimals > 7 else digits + "%" * (self.axis.style == "percent")


def add_chart(page: Page, box: Box, kind: Any, data: Any, inner: Box) -> Any:
    """With its plot fixed at `inner`, so that labels and guides can be placed to match."""
    chart = page.slide.shapes.add_chart(kind, *page.emu(*box), data).chart
    chart.has_title = chart.has_legend = False
    page.style(chart.font, AXIS_TEXT, "soft")
    area = chart.element.xpath(".//c:plotArea")[0]
    for old in area.findall(qn("c:layout")):
        area.remove(old)
    area.insert(0, _layout(box, inner, '<c:layoutTarget val="inner"/>'))
    if not chart.element.xpath("c:roundedCorners"):
        chart.element.insert(len(chart.element.xpath("c:date1904")), element('<c:roundedCorners val="0"/>'))
    return chart


def set_axis(page: Page, native: Any, ruler: Ruler, *, grid: bool = True, last: float | None = None) -> None:
    """Ticks past `last` are left blank."""
    axis, form = ruler.axis, ruler.number_format
    low, high, next_tick = in_cells(axis, [ruler.low, ruler.high, ruler.low + ruler.step])
    native.minimum_scale, native.maximum_scale, native.major_unit = low, high, float(f"{next_tick - low:.6g}")
    native.has_major_gridlines, native.major_tick_mark = grid and not axis.levels, XL_TICK_MARK.NONE
    if native.has_major_gridlines:
        page.stroke(native.major_gridlines.format.line, "ink", 0.75, 0.1)
    native.format.line.fill.background()
    native.tick_label_position = XL_TICK_LABEL_POSITION.NONE if axis.levels else XL_TICK_LABEL_POSITION.LOW
    native.tick_labels.number_format = form if last is None else f'[>{in_cells(axis, last)[0]:f}]"";{form}'
    native.tick_labels.number_format_is_linked = False
    if axis.label:
        page.fill_text(native.axis_title.text_frame, axis.label, AXIS_TEXT, "soft", "CENTER")


def place_title(native: Any, box: Box, left: float, top: float) -> None:
    title = native.axis_title.element
    title.replace(title.find(qn("c:layout")), _layout(box, Box(max(left, box.left), max(top, box.top), 0, 0)))


def add_label(
    page: Page, point: Any, text: str, side: str, size: float, ink: Any = "ink", bold: bool = False
) -> None:
    label = point.data_label
    page.fill_text(label.text_frame, text, size, ink, bold=bold)
    label.text_frame.word_wrap = False
    label.position = getattr(XL_LABEL_POSITION, side)


def add_whiskers(series: Any, axis: Axis, ends: Sequence[ArrayLike], direction: str = "") -> None:
    """`ends` are the lows, the values and the highs. Only a scatter chart takes a direction."""
    low, values, high = (np.array(in_cells(axis, each), dtype=float) for each in ends)

    def side(name: str, reach: Any) -> str:
        points = "".join(
            f'<c:pt idx="{place}"><c:v>{value:.9g}</c:v></c:pt>'
            for place, value in enumerate(reach)
            if np.isfinite(value)
        )
        return f'<c:{name}><c:numLit><c:ptCount val="{len(reach)}"/>{points}</c:numLit></c:{name}>'

    series._element.xpath("c:cat | c:xVal")[0].addprevious(
        element(
            f"""<c:errBars>{f'<c:errDir val="{direction}"/>' if direction else ""}"""
            '<c:errBarType val="both"/><c:errValType val="cust"/><c:noEndCap val="0"/>'
            f"{side('plus', high - values)}{side('minus', values - low)}"
            '<c:spPr><a:ln w="12700"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill></a:ln></c:spPr>'
            "</c:errBars>"
        )
    )


def add_legend(chart: Any, box: Box, place: Box, hidden: Iterable[int] = ()) -> None:
    chart.has_legend = True
    chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.TOP, False
    entries = (f'<c:legendEntry><c:idx val="{each}"/><c:delete val="1"/></c:legendEntry>' for each in hidden)
    chart.element.xpath(".//c:legend")[0][1:1] = [*map(element, entries), _layout(box, place)]


def _layout(box: Box, place: Box, target: str = "") -> Any:
    x, y = (place.left - box.left) / box.width, (place.top - box.top) / box.height
    size = f'<c:w val="{place.width / box.width:.4f}"/><c:h val="{place.height / box.height:.4f}"/>'
    return element(
        f'<c:layout><c:manualLayout>{target}<c:xMode val="edge"/><c:yMode val="edge"/>'
        f'<c:x val="{x:.4f}"/><c:y val="{y:.4f}"/>{size if place.width else ""}</c:manualLayout></c:layout>'
    )


def legend_place(names: Sequence[str], box: Box) -> Box:
    """At the top right. A legend that wraps gives each entry the width of the widest."""
    width = sum(text_width(name, AXIS_TEXT) + 52 for name in names)
    across = max(int(box.width // (widest(names, AXIS_TEXT) + 52)), 1)
    lines = math.ceil(len(names) / across) if width > box.width else len(names) > 0
    return box.inset(left=max(box.width - width, 0))._replace(height=min(22 * lines, box.height / 3))


def name_column(names: Sequence[str], box: Box) -> tuple[float, float]:
    """The type size and the width for names down the left of a chart."""
    size = min(14, max(box.height / max(len(names), 1) / 1.5, 6))
    width = widest(names, size)
    if width > box.width * 0.4:
        size = max(size * box.width * 0.4 / width, min(size, 10))
    return size, min(widest(names, size), box.width * 0.4)
