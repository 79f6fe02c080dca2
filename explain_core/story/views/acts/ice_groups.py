"""The typical shapes among a column's ICE curves."""

from ....language import N_, _
from ....methods.ice_clusters import IceClusters
from ....methods.partial_dependence import PartialDependence
from ...charts import Bundle, Chart, Curve, Guide, Plot
from ...findings.curve_groups import groups_finding
from ...findings.rules import path_text
from ...grid_axis import lay_out, levels_shown
from ...numbers import percent
from ...scene import Scene, footnote
from ...view import View
from ..obstacles import needs_two_columns
from . import curves

_MOST_LINES = 50  # more would hide the groups' own curves, which have the same colours


def _describe(scene: Scene, results: tuple[PartialDependence, IceClusters]) -> Chart:
    (result, clusters), words = results, scene.words
    grid, drawn = (
        lay_out(words, result.column, result.values),
        curves.drawn_lines(len(result.rows), _MOST_LINES),
    )
    ice, rows, members = (
        result.ice[drawn] - result.ice[drawn, :1],
        result.rows[drawn],
        clusters.members[drawn],
    )
    groups = range(len(clusters.rules))
    lines = [
        Curve(_name(scene, clusters, group), grid.x, average - average[0], group, curves.curve_style(grid))
        for group, average in enumerate(clusters.averages)
    ]
    plot = Plot(
        grid.axis,
        words.change_axis(),
        tuple(lines),
        tuple(Bundle("", grid.x, ice[members == g], rows[members == g], g) for g in groups if g in members),
        guides=(Guide("y", 0),),
        rug=grid.rug(curves.cells(scene, result.column, result.rows)),
    )
    return Chart(
        groups_finding(curves.average_effect(scene, result), clusters),
        _("ICE curves for {column}, grouped by shape", column=words.name(result.column)),
        plot,
        footnote(
            words.outcome_axis().label,
            _("change from {start}", start=words.cell(result.column, grid.values.iloc[0])),
            _("shapes compared on the model's raw score") if clusters.compared_in != scene.unit else None,
            scene.rows_used(len(result.rows), scene.sample),
            levels_shown(grid.column, grid.values),
        ),
    )


def _name(scene: Scene, clusters: IceClusters, group: int) -> str:
    if len(clusters.rules) == 1:
        return _("All rows")
    name = path_text(scene.words, clusters.rules[group]) or _("Group {number}", number=group + 1)
    return f"{name} ({percent(clusters.shares[group])})"


ICE_GROUPS = View(
    "ice_groups",
    "acts",
    N_("Groups of curves"),
    N_(
        "Cases are gathered by the shape of their curve, and each group is named by the rule that picks it "
        "out, with its share of the rows. Every line starts at zero, so only shapes differ. Look here when "
        "the average is flat: it may hide groups that move in opposite ways. Where the shape changes "
        "gradually with another column, the border between groups is only a convenient cut."
    ),
    curves.with_clusters,
    _describe,
    curves.FOLLOWS_COLUMN,
    needs_two_columns,
)
