"""Whether a sensitive column drives the predictions, directly or through other columns."""

from dataclasses import replace

import numpy as np

from ....language import N_, _
from ....methods.group_gap import GroupGap, group_gap
from ...charts import Bars, BarSeries, Chart
from ...findings.groups import gap_finding, group_name
from ...scene import Scene, footnote
from ...view import Option, View
from ..lines import others_together, top_lines
from ..shap_footnote import rescaling_text


def sensitive_columns(scene: Scene) -> list[str]:
    return [name for name in scene.workspace.sensitive if name in scene.study.table.columns]


def gap_for(scene: Scene, column: str) -> GroupGap:
    return scene.study.recall(group_gap, column=column, rows=scene.sample, label=scene.label, unit=scene.unit)


def _compute(scene: Scene) -> GroupGap:
    marked = sensitive_columns(scene)
    return gap_for(scene, scene.options["column"] if scene.options["column"] in marked else marked[0])


def _describe(scene: Scene, gap: GroupGap) -> Chart:
    words, (shown, others) = scene.words, top_lines(scene, np.abs(gap.through))
    columns: list[str | None] = [gap.columns[place] for place in shown]
    names, values = [words.name(gap.columns[place]) for place in shown], gap.through[shown]
    if len(others):
        columns.append(None)
        names.append(others_together(others))
        values = np.append(values, gap.through[others].sum())
    series = BarSeries("", values, tuple(words.change(value) for value in values), "signed")
    groups = [group_name(words, gap.column, group) for group in (gap.higher, gap.lower)]
    higher, lower = (
        _(
            "{group}: {prediction} (n = {size:,})",
            group=group,
            prediction=words.amount(mean),
            size=size,
        )
        for group, mean, size in zip(groups, gap.predictions, gap.sizes, strict=True)
    )
    across = _("Part of the gap: “{higher}” minus “{lower}”", higher=groups[0], lower=groups[1])
    if words.in_probability:
        across = f"{across} ({_('percentage points')})"
    return Chart(
        gap_finding(words, gap),
        _("The gap between groups, by column (difference in mean SHAP value)"),
        Bars(tuple(names), (series,), replace(words.change_axis(), label=across), tuple(columns)),
        footnote(
            higher,
            lower,
            scene.rows_used(gap.size, scene.sample),
            _("exact") if gap.exact else _("estimated"),
            rescaling_text(scene) if gap.rescaled else None,
        ),
    )


SENSITIVE = View(
    key="sensitive",
    page="good",
    name=N_("Sensitive columns"),
    help=N_(
        "Takes the groups of a sensitive column with the highest and the lowest average prediction, and "
        "splits the gap between them among the model's columns. A model that never sees the column can "
        "still treat its groups differently, through columns that go with it. The bars say how the model "
        "arrives at the gap, and not whether the gap is justified."
    ),
    compute=_compute,
    describe=_describe,
    follows=frozenset({"label", "unit", "filter"}),
    obstacle=lambda scene: None if sensitive_columns(scene) else _("Mark a column as sensitive to see this."),
    options=(
        Option(
            "column",
            N_("Column"),
            "choice",
            choices=lambda scene: [
                (None, _("Automatic")),
                *((name, scene.words.name(name)) for name in sensitive_columns(scene)),
            ],
            shown=lambda scene: len(sensitive_columns(scene)) > 1,
        ),
    ),
    plain=True,
    concerns=frozenset({"naive"}),
)
