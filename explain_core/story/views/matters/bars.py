"""Bars of one size per column, the largest first."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ....arrays import Floats
from ....language import _
from ...charts import Axis, Bars, BarSeries
from ...scene import Scene
from ...words import Words
from ..lines import largest_of_others, top_lines


def average_size_axis(words: Words) -> Axis:
    axis = words.change_axis()
    return replace(axis, label=_("{effect}, average size", effect=axis.label))


def ranked_bars(
    scene: Scene,
    names: Sequence[str],
    columns: Sequence[str | None],
    sizes: Floats,
    axis: Axis,
    write: Callable[[float], str],
) -> Bars:
    shown, others = top_lines(scene, sizes)
    lines = [(names[place], columns[place], sizes[place]) for place in shown]
    if len(others):
        lines.append((largest_of_others(others), None, sizes[others[0]]))
    line_names, line_columns, values = zip(*lines, strict=True)
    series = BarSeries(axis.label, sizes[[*shown, *others[:1]]], tuple(write(value) for value in values))
    return Bars(line_names, (series,), axis, line_columns)
