"""One Shapley value worked by hand: every subset of the other columns, with and without the selected one."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np

from ....arrays import Floats
from ....language import N_, _
from ....methods.shap import Coalitions, coalitions, most_coalition_columns
from ...charts import Chart, Table
from ...findings.case import share_finding
from ...findings.rounding import without_rounding
from ...numbers import fixed
from ...scene import Scene, footnote
from ...view import View
from ...words import Words
from ..shap_footnote import background_text, outcome_and_unit, rescaling_text
from .steps import COMPARED_WITH, background_of, case_cells, compared_with

_MOST_LINES = 128


def compute(scene: Scene) -> Coalitions:
    row, background = scene.selection.row, background_of(scene)
    return scene.study.recall(coalitions, row=row, background=background, unit=scene.unit, label=scene.label)


def describe(scene: Scene, result: Coalitions) -> Chart:
    words, place, members = scene.words, result.columns.index(scene.column), result.members
    name, names = words.name(scene.column), np.array([words.name(column) for column in result.columns])
    without = np.flatnonzero(~members[:, place])
    without = without[np.argsort(members[without].sum(axis=1), kind="stable")]
    joined = without | 1 << place
    gains, weights = result.values[joined] - result.values[without], result.weights[joined, place]
    amount, change = _writers(words, result.values)
    # Nobody follows thousands of lines, so the lightest are then summed.
    light = (weights < np.unique(weights)[-2:][0] * 0.999) & (len(weights) > _MOST_LINES)
    listed = (part[~light] for part in (without, joined, gains, weights))
    lines = [
        (
            ", ".join(names[members[before]]) or _("nothing"),
            amount(result.values[before]),
            amount(result.values[after]),
            change(gain),
            f"1/{round(1 / weight)}",
            change(gain * weight),
        )
        for before, after, gain, weight in zip(*listed, strict=True)
    ]
    if light.any():
        weight = Fraction(float(weights[light].sum())).limit_denominator(len(names))
        others = _("{count:,} other sets together", count=light.sum())
        lines.append((others, "", "", "", str(weight), change(gains[light] @ weights[light])))
    share = float(without_rounding(result.shapley_values, result.values[0])[place])
    headers = (
        _("Already known"),
        _("Without {column}", column=name),
        _("With {column}", column=name),
        _("Difference"),
        _("Weight"),
        _("Weighted"),
    )
    total = (_("Total: the Shapley value"), "", "", "", "1", change(share))
    cell = case_cells(words, scene.study.frame([result.row]))[place]
    return Chart(
        share_finding(words, scene.case_name(), cell, share),
        _("One Shapley value, step by step (coalitions)"),
        Table(headers, (*lines, total), (False, *[True] * 5), (len(lines),)),
        footnote(
            outcome_and_unit(scene),
            background_text(scene, result.background_size, compared_with(scene)),
            _("exact"),
            rescaling_text(scene) if result.rescaled else None,
        ),
    )


def _writers(words: Words, values: Floats) -> tuple[Callable[[float], str], Callable[[float], str]]:
    """For amounts and for changes. All have the same decimals: enough for the reader's sums to come out."""
    scale = 100 if words.in_probability else 1
    spread = float(np.ptp(values)) * scale
    decimals = int(np.clip(3 - np.floor(np.log10(spread)), 0, 8)) if spread > 1e-9 else 2

    def amount(value: float) -> str:
        return fixed(value * scale, decimals) + "%" * words.in_probability

    def change(value: float) -> str:
        size = fixed(value * scale, decimals, signed=True)
        return _("{size} pp", size=size) if words.in_probability else size

    return amount, change


def _obstacle(scene: Scene) -> str | None:
    count, most = len(scene.study.inputs), most_coalition_columns(scene.study)
    if count <= most:
        return None
    return _(
        "This table is for models with up to {most} columns, and this one has {count}.",
        most=most,
        count=count,
    )


VIEW = View(
    "coalitions",
    "case",
    N_("By hand"),
    N_(
        "Imagine learning the case's values one at a time. Each line starts from a set of columns that are "
        "already known, with the others taken from the comparison rows, and shows the average prediction "
        "before and after the selected column is learned. The weight is the share of all possible orders in "
        "which that set comes just before it. The weighted differences add up to the column's bar in the "
        "waterfall. Click another bar there to follow another column."
    ),
    compute,
    describe,
    frozenset({"row", "column", "label", "unit"}),
    _obstacle,
    (COMPARED_WITH,),
    about_case=True,
)
