"""One column's partial dependence and ICE curves, for every model on one grid."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ....arrays import Floats, Ints
from ....language import N_, _, listed
from ....methods.binning import rows_at_points
from ....methods.partial_dependence import partial_dependence
from ....methods.predictions import predictions
from ...charts import Axis, Bundle, Chart, Curve, Plot
from ...grid_axis import lay_out, levels_shown
from ...scene import Scene, footnote
from ...view import Option, View
from ...words import sentence_case
from ..acts.curves import curve_style, drawn_lines, grid_size
from .rivals import Rival, left_out, needs_two_models, response_words, rivals, share_a_unit

_LINES_EACH = 20
_ALIKE = 0.25  # of the largest curve's range
_SLIGHT = 0.05  # of the predictions' standard deviation
_SPARSE = 0.005  # of the rows: a point with fewer near it does not make the title


@dataclass(frozen=True, eq=False)
class _Curves:
    models: list[Rival]
    owner: Rival  # the model whose grid it is
    column: str
    values: tuple[Any, ...]
    rows: Ints
    ice: Floats  # (models, rows, grid)


def _compute(scene: Scene) -> _Curves:
    models, column = rivals(scene), scene.options["other_column"]
    column = column if any(column in rival.study.columns for rival in models) else scene.column
    users = [rival for rival in models if column in rival.study.columns]
    owner = next((rival for rival in users if rival.study is scene.study), users[0])
    count = grid_size(replace(scene, selection=replace(scene.selection, model=owner.place)), column)

    def traced(rival: Rival, grid: Any) -> Any:
        rows = rival.rows(scene, scene.sample)
        return rival.study.recall(
            partial_dependence, column=column, grid=grid, rows=rows, unit="response", label=rival.label
        )

    first = traced(owner, count)

    def curves(rival: Rival) -> Floats:
        if rival not in users:
            flat = rival.study.recall(predictions, rows=rival.rows(scene, scene.sample)).response
            return np.repeat(flat[:, [rival.output]], len(first.values), axis=1)
        own = traced(rival, count)
        if pd.Index(own.values).equals(pd.Index(first.values)):
            return own.ice
        return traced(rival, tuple(None if pd.isna(value) else value for value in first.values)).ice

    return _Curves(
        models, owner, column, first.values, first.rows, np.array([curves(each) for each in models])
    )


def _describe(scene: Scene, result: _Curves) -> Chart:
    words, models, ice, column = response_words(scene), result.models, result.ice, result.column
    grid = lay_out(result.owner.words(scene), column, result.values)
    axis, in_unit = words.outcome_axis(), share_a_unit(models)
    if not in_unit:
        spread = ice.std(axis=(1, 2), keepdims=True)
        ice = (ice - ice.mean(axis=(1, 2), keepdims=True)) / np.where(spread > 0, spread, 1)
        axis = Axis(_("Standard deviations from the model's mean"))
    averages = np.average(ice, axis=1, weights=scene.study.weights_of(result.rows))
    drawn = drawn_lines(len(result.rows), _LINES_EACH if scene.options["ice"] else 0)
    cells = result.owner.study.table[column].iloc[result.rows]
    unused = [rival.name for rival in models if column not in rival.study.columns]
    plot = Plot(
        grid.axis,
        axis,
        tuple(
            Curve(rival.name, grid.x, average, rival.place, curve_style(grid))
            for rival, average in zip(models, averages, strict=True)
        ),
        tuple(
            Bundle("", grid.x, own[drawn], result.rows[drawn], rival.place)
            for rival, own in zip(models, ice, strict=True)
            if len(drawn)
        ),
        rug=grid.rug(cells),
    )
    counts = rows_at_points(grid.column, grid.values, cells)
    return Chart(
        _finding(scene, result, averages, counts, float(ice.std())),
        _("Each model's partial dependence on {column}", column=words.name(column)),
        plot,
        footnote(
            sentence_case(words.outcome),
            None if in_unit else _("standardised, since the models' units differ"),
            scene.rows_used(len(result.rows), scene.sample),
            _("thin lines: {count} of these rows", count=len(drawn)) if len(drawn) else None,
            _("not used by {models}", models=listed(unused)) if unused else None,
            levels_shown(grid.column, grid.values),
        ),
        left_out(scene, models),
    )


def _finding(scene: Scene, result: _Curves, averages: Floats, counts: Any, spread: float) -> str:
    words, column = result.owner.words(scene), result.column
    is_common = counts >= min(_SPARSE * counts.sum(), counts.max())
    curves, values = averages[:, is_common], pd.Series(result.values, dtype=object)[is_common]
    if np.ptp(curves) <= _SLIGHT * spread:
        return _("{column} makes little difference to any model", column=words.name(column))
    gaps, effect = np.ptp(curves, axis=0), np.ptp(curves, axis=1).max()
    if gaps.max() <= _ALIKE * effect:
        return _("The models agree on the effect of {column}", column=words.name(column))
    widest = int(gaps.argmax())
    high, low = (result.models[int(pick(curves[:, widest]))].name for pick in (np.argmax, np.argmin))
    where = f"{words.name(column)} = {words.value(column, values.iloc[widest], 3)}"
    if not share_a_unit(result.models):
        return _("{high} and {low} differ most at {where}", high=high, low=low, where=where)
    gap = words.change(gaps[widest], signed=False)
    return _("At {where}, {high} is {gap} above {low}", high=high, low=low, where=where, gap=gap)


def _other_columns(scene: Scene) -> list[tuple[str | None, str]]:
    """The window's own list has only the selected model's columns."""
    own = set(scene.study.columns)
    others = dict.fromkeys(
        name for study in scene.workspace.studies for name in study.columns if name not in own
    )
    return [(None, _("The selected column")), *((name, scene.words.name(name)) for name in others)]


VIEW = View(
    "compare_pdp",
    "compare",
    N_("Effects overlaid"),
    N_(
        "Each thick line is one model's average prediction as this column changes, on the same rows. Thin "
        "lines are single cases. A shape that every model finds is more likely to be in the data. Where the "
        "lines part, and above all where the ticks along the bottom are few, the data does not settle the "
        "matter. A model that does not use the column is flat."
    ),
    _compute,
    _describe,
    frozenset({"column", "label", "filter"}),
    obstacle=needs_two_models,
    options=(
        Option("ice", N_("A thin line for each case"), "toggle", True),
        Option(
            "other_column",
            N_("Column"),
            "choice",
            None,
            _other_columns,
            shown=lambda scene: len(_other_columns(scene)) > 1,
        ),
    ),
    plain=True,
)
