"""A chart is described once, here. The window, pictures, slides and spreadsheets all draw these descriptions.

All text is final, translated, plain text. Lists run in reading order, top to bottom.
"""

from dataclasses import dataclass
from typing import Literal

from ..arrays import Bools, Floats, Ints

# A number is a place in the palette of series colours. "signed" is "raises" above zero and "lowers" below it.
type Colour = Literal["main", "muted", "raises", "lowers", "signed", "ink"] | int


@dataclass(frozen=True)
class Axis:
    label: str = ""  # with its unit
    # "percent" shows 0.25 as 25%, "points" as 25; "plain" never groups digits (years, codes)
    style: Literal["number", "plain", "percent", "points", "date"] = "number"
    levels: tuple[str, ...] = ()  # names for the positions 0, 1, 2 ... of a category axis
    missing_at: float | None = None  # a position past the numbers that stands for "missing"
    limits: tuple[float, float] | None = None


@dataclass(frozen=True)
class Guide:
    """A reference line, drawn where `axis` has this value."""

    axis: Literal["x", "y"]
    value: float
    label: str = ""


@dataclass(frozen=True, eq=False)
class BarSeries:
    name: str
    values: Floats
    texts: tuple[str, ...] = ()  # written at the end of each bar
    colour: Colour = "main"
    low: Floats | None = None  # an interval around each value
    high: Floats | None = None
    muted: tuple[int, ...] = ()  # the lines that are there only for comparison


@dataclass(frozen=True, eq=False)
class Bars:
    """Horizontal bars, grouped where there are several series."""

    names: tuple[str, ...]
    series: tuple[BarSeries, ...]
    axis: Axis
    columns: tuple[str | None, ...] = ()  # the column that a click on each line selects
    guides: tuple[Guide, ...] = ()


@dataclass(frozen=True, eq=False)
class Distributions:
    """A box or a density curve on each line, with a zero line."""

    names: tuple[str, ...]
    samples: tuple[Floats, ...]
    axis: Axis
    style: Literal["box", "density"] = "box"
    columns: tuple[str | None, ...] = ()


@dataclass(frozen=True, eq=False)
class Swarm:
    """A beeswarm: on each line, a dot for each case."""

    names: tuple[str, ...]
    values: Floats  # (lines, cases)
    shades: Floats  # (lines, cases) from 0, a low value of the column, to 1; NaN is grey
    cells: tuple[tuple[str, ...], ...]  # (lines, cases) the case's own value, for hovering
    rows: Ints  # (cases,)
    axis: Axis
    columns: tuple[str | None, ...] = ()


@dataclass(frozen=True, eq=False)
class Curve:
    name: str  # named curves get a legend
    x: Floats
    y: Floats  # NaN breaks the line
    colour: Colour = "main"
    # "steps" holds each y until the next x. A point at the axis's `missing_at` is never joined to the others.
    style: Literal["line", "dashed", "steps", "markers"] = "line"
    low: Floats | None = None  # a band, or whiskers on markers
    high: Floats | None = None


@dataclass(frozen=True, eq=False)
class Bundle:
    """Many thin curves on one grid, one for each case."""

    name: str
    x: Floats  # (grid,)
    y: Floats  # (cases, grid)
    rows: Ints  # (cases,)
    colour: Colour = "muted"
    shades: Floats | None = None  # (cases,) as in Swarm; replaces `colour`


@dataclass(frozen=True, eq=False)
class Points:
    name: str
    x: Floats
    y: Floats
    rows: Ints | None = None  # the case that a click selects
    colour: Colour = "main"
    shades: Floats | None = None


@dataclass(frozen=True)
class ShadeKey:
    """What the shades from 0 to 1 stand for."""

    label: str
    low: str
    high: str


@dataclass(frozen=True, eq=False)
class Plot:
    x: Axis
    y: Axis
    curves: tuple[Curve, ...] = ()
    bundles: tuple[Bundle, ...] = ()
    points: tuple[Points, ...] = ()
    guides: tuple[Guide, ...] = ()
    rug: Floats | None = None  # where the data lies along x
    shade_key: ShadeKey | None = None


@dataclass(frozen=True, eq=False)
class Waterfall:
    """From `start`, by `steps`, to their sum. As "force", the same steps push from both sides on one line."""

    start_name: str
    start: float
    start_text: str
    names: tuple[str, ...]
    steps: Floats
    texts: tuple[str, ...]
    end_name: str
    end_text: str
    axis: Axis
    columns: tuple[str | None, ...] = ()
    style: Literal["steps", "force"] = "steps"

    @property
    def end(self) -> float:
        return self.start + float(self.steps.sum())


@dataclass(frozen=True, eq=False)
class HeatMap:
    x: Axis
    y: Axis  # its levels run from the top down; its numbers from the bottom up
    x_edges: Floats  # (across + 1,) for levels: -0.5, 0.5 ...
    y_edges: Floats  # (down + 1,)
    values: Floats  # (down, across); NaN is left blank
    scale: Axis  # what the colour means
    diverging: bool = False  # "lowers" below zero and "raises" above
    contours: bool = False
    empty: Bools | None = None  # (down, across) cells that hold no data
    texts: tuple[tuple[str, ...], ...] = ()  # written in the cells


@dataclass(frozen=True)
class TreeNode:
    text: str  # a question, or a leaf's answer
    detail: str = ""
    branch: str = ""  # written on the line from its parent
    shade: float | None = None  # a leaf's place between the lowest answer, 0, and the highest, 1
    children: tuple[TreeNode, ...] = ()


@dataclass(frozen=True)
class Table:
    headers: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    numeric: tuple[bool, ...] = ()  # columns to align right
    marked: tuple[int, ...] = ()  # lines to point out
    rows: tuple[int | None, ...] = ()  # the case that a click on each line selects
    columns: tuple[str | None, ...] = ()


@dataclass(frozen=True)
class Sentence:
    text: str
    tone: Literal["plain", "heading", "raises", "lowers"] = "plain"
    column: str | None = None
    edits: tuple[tuple[str, object], ...] = ()  # what-if changes that a click applies


@dataclass(frozen=True)
class Sentences:
    items: tuple[Sentence, ...]


type Body = Bars | Distributions | Swarm | Plot | Waterfall | HeatMap | TreeNode | Table | Sentences


@dataclass(frozen=True, eq=False)
class Chart:
    title: str  # the finding
    subtitle: str  # the method
    body: Body
    footnote: str = ""  # the unit, the label, the rows used, exact or sampled
    notes: tuple[str, ...] = ()  # trust notes
