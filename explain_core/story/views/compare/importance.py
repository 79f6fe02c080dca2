"""What each model leans on, column by column."""

import numpy as np

from ....arrays import Floats
from ....language import N_, _, listed, ngettext
from ....methods.correlation import correlated_groups
from ....methods.shap import ShapValues, shap_values
from ...charts import Axis, Bars, BarSeries, Chart
from ...findings.ranking import tiers
from ...findings.rounding import mean_sizes
from ...numbers import percent
from ...scene import Scene, footnote
from ...view import View
from ..lines import LINES, top_lines
from ..matters.bars import average_size_axis
from .rivals import Rival, left_out, needs_two_models, response_words, rivals, share_a_unit

type _Result = tuple[list[Rival], list[ShapValues]]

_FAR_MORE = 2  # times the other model's share of its total effect
_LEAST_GAP = 0.05  # between those shares


def _compute(scene: Scene) -> _Result:
    models = rivals(scene)
    return models, [
        rival.study.recall(
            shap_values, rows=rival.rows(scene, scene.sample), unit="response", label=rival.label
        )
        for rival in models
    ]


def _describe(scene: Scene, result: _Result) -> Chart:
    (models, shaps), words = result, response_words(scene)
    by_column = [dict(zip(shap.columns, mean_sizes(shap), strict=True)) for shap in shaps]
    columns = list(dict.fromkeys(name for sizes in by_column for name in sizes))
    sizes = np.array([[own.get(name, 0.0) for name in columns] for own in by_column])
    in_unit = share_a_unit(models)
    shares = sizes / np.maximum(sizes.sum(axis=1, keepdims=True), np.finfo(float).tiny)
    sizes = sizes if in_unit else shares
    shown, others = top_lines(scene, sizes.max(axis=0))

    def text(size: float, is_used: bool) -> str:
        return (
            _("not used") if not is_used else words.change(size, signed=False) if in_unit else percent(size)
        )

    series = tuple(
        BarSeries(rival.name, own[shown], tuple(text(own[n], columns[n] in used) for n in shown), rival.place)
        for rival, own, used in zip(models, sizes, by_column, strict=True)
    )
    names = [words.name(column) for column in columns]
    axis = average_size_axis(words) if in_unit else Axis(_("Share of the model's total effect"), "percent")
    estimated = [rival.name for rival, shap in zip(models, shaps, strict=True) if not shap.exact]
    return Chart(
        _finding(models, names, sizes),
        _("How far each column moves each model's prediction (mean |SHAP|)"),
        Bars(tuple(names[n] for n in shown), series, axis, tuple(columns[n] for n in shown)),
        footnote(
            _("Effects on the {outcome}", outcome=words.outcome),
            None if in_unit else _("as shares, since the models' units differ"),
            scene.rows_used(len(shaps[0].rows), scene.sample),
            _("estimated for {models}", models=listed(estimated)) if estimated else _("exact"),
            ngettext("{count} more column", "{count} more columns", len(others)) if len(others) else None,
        ),
        (*left_out(scene, models), *_disagreement(scene, models, columns, shares)),
    )


def _disagreement(scene: Scene, models: list[Rival], columns: list[str], shares: Floats) -> list[str]:
    """The column on which the models differ most, and the likely reason."""
    gaps = np.ptp(shares, axis=0) * (shares.max(axis=0) >= _FAR_MORE * shares.min(axis=0))
    place = int(gaps.argmax())
    keen, cool = models[shares[:, place].argmax()], models[shares[:, place].argmin()]
    if gaps[place] < _LEAST_GAP or columns[place] not in cool.study.columns:
        return []
    words = scene.words
    facts = {"model": keen.name, "other": cool.name, "column": words.name(columns[place])}
    if partners := keen.study.recall(correlated_groups).partners(columns[place]):
        template = N_(
            "{model} leans on {column} far more than {other} does, likely because it moves with "
            "{partners}, and the models chose differently among them."
        )
        return [_(template, partners=listed(map(words.name, partners), most=3), **facts)]
    template = N_(
        "{model} leans on {column} far more than {other} does. No one other column stands in for it, so "
        "check its effect against the data."
    )
    return [_(template, **facts)]


def _finding(models: list[Rival], names: list[str], sizes: Floats) -> str:
    leaders = [next(iter(tiers(own)), []) for own in sizes]
    if shared := [place for place in leaders[0] if all(place in own for own in leaders)]:
        return _("{column} matters most to every model", column=names[shared[0]])
    led = [(rival.name, own) for rival, own in zip(models, leaders, strict=True) if own]
    for model, own in led:
        for other, theirs in led:
            if not set(own) & set(theirs):
                return _(
                    "{model} leans most on {column}, but {other} on {other_column}",
                    model=model,
                    column=names[own[0]],
                    other=other,
                    other_column=names[theirs[0]],
                )
    return _("No one column matters most to every model")


VIEW = View(
    "compare_importance",
    "compare",
    N_("What each model leans on"),
    N_(
        "Each bar is how far a column moves one model's prediction for the average case, up or down, on the "
        "same rows. A column that every model leans on is likely to carry real information. Where models "
        "disagree, they have often chosen differently among columns that say the same thing."
    ),
    _compute,
    _describe,
    frozenset({"label", "filter"}),
    obstacle=needs_two_models,
    options=(LINES,),
    plain=True,
)
