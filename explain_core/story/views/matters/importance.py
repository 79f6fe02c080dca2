"""The importance that a tree model recorded while it was trained."""

import math

from ....language import N_, _
from ....methods.importance import Importance, importance
from ...charts import Axis, Chart
from ...findings.agreement import measure_name
from ...findings.ranking import ranking_finding
from ...numbers import number
from ...scene import Scene, footnote
from ...view import Option, View
from ..lines import LINES
from .bars import ranked_bars

_MEANINGS = {
    "mdi": N_("Share of the decrease in impurity"),
    "weight": N_("Number of splits on the column"),
    "gain": N_("Average gain of a split on the column"),
    "cover": N_("Average weight of rows at a split on the column"),
    "total_gain": N_("Total gain of the splits on the column"),
    "total_cover": N_("Total weight of rows at the splits on the column"),
}


def compute(scene: Scene) -> Importance:
    kinds, kind = scene.study.card.importance_kinds, scene.options["kind"]
    return scene.study.recall(importance, kind=kind if kind in kinds else kinds[0])


def describe(scene: Scene, result: Importance) -> Chart:
    names = [scene.words.name(column) for column in result.columns]
    meaning = _(_MEANINGS[result.kind]) if result.kind in _MEANINGS else result.kind
    # A gain is in the target's unit squared, so for prices it runs to billions.
    largest = result.values.max()
    scale = 1000 ** int(math.log10(largest) // 3) if largest >= 1e6 else 1
    axis = Axis(
        meaning if scale == 1 else _("{meaning}, in units of {scale:,}", meaning=meaning, scale=scale)
    )
    return Chart(
        ranking_finding(names, result.values),
        _("The model's built-in importance ({kind})", kind=measure_name(result.kind)),
        ranked_bars(scene, names, result.columns, result.values / scale, axis, number),
        footnote(_("Recorded during training, so it is the same for any rows and any label"), _("exact")),
    )


def _kinds(scene: Scene) -> list[tuple[str | None, str]]:
    kinds = scene.study.card.importance_kinds
    return [(kind if place else None, measure_name(kind)) for place, kind in enumerate(kinds)]


def _obstacle(scene: Scene) -> str | None:
    return None if scene.study.card.importance_kinds else _("This model records no importance of its own.")


VIEW = View(
    "importance",
    "matters",
    N_("Built-in importance"),
    N_(
        "Tree models record how they used each column while they were trained. Impurity and gain measure "
        "how much the splits on a column improved the fit, splits counts them, and cover measures how many "
        "rows they reached. These describe the training data only, and they favour columns with many "
        "different values, even pure noise. Check them against the shuffle test."
    ),
    compute,
    describe,
    frozenset(),
    _obstacle,
    (
        Option("kind", N_("Measure"), "choice", None, _kinds, shown=lambda scene: len(_kinds(scene)) > 1),
        LINES,
    ),
)
