"""From the average to one case's prediction, a column at a time: as a waterfall and as a force plot."""

from dataclasses import replace
from typing import Literal

from ....language import N_, _
from ....methods.shap import ShapValues, shap_values
from ...charts import Chart
from ...findings.case import case_finding
from ...scene import Scene
from ...view import Option, View
from ..lines import LINES
from ..shap_footnote import shap_basis
from .steps import COMPARED_WITH, case_cells, case_shap, compared_with, waterfall_body


def _offers_paths(scene: Scene) -> bool:
    return "forest" in scene.study.card.offers


def _by_paths(scene: Scene) -> bool:
    return bool(scene.options.get("paths")) and _offers_paths(scene)


def _in_its_unit(scene: Scene) -> Scene:
    """Path-dependent values have no background to rescale over, so they stay in the raw unit."""
    return scene.in_unit("raw") if _by_paths(scene) else scene


def compute(scene: Scene) -> ShapValues:
    if not _by_paths(scene):
        return case_shap(scene)
    rows, unit = (scene.selection.row,), _in_its_unit(scene).unit
    return scene.study.recall(shap_values, rows=rows, method="path", unit=unit, label=scene.label)


def _chart(scene: Scene, shap: ShapValues, subtitle: str, style: Literal["steps", "force"]) -> Chart:
    scene = _in_its_unit(scene)
    words, case = scene.words, scene.study.frame([scene.selection.row])
    errors = None if shap.error is None else shap.error[0]
    return Chart(
        case_finding(words, scene.case_name(), shap.base, case_cells(words, case), shap.values[0], errors),
        _("{subtitle}, path-dependent", subtitle=subtitle) if _by_paths(scene) else subtitle,
        waterfall_body(scene, shap, case, style),
        shap_basis(scene, shap, compared_with(scene)),
    )


def describe_waterfall(scene: Scene, shap: ShapValues) -> Chart:
    return _chart(scene, shap, _("From the average to this case (SHAP waterfall)"), "steps")


def describe_force(scene: Scene, shap: ShapValues) -> Chart:
    return _chart(scene, shap, _("What pushes up and what pushes down (SHAP force plot)"), "force")


_OPTIONS = (
    replace(COMPARED_WITH, shown=lambda scene: not _by_paths(scene)),
    Option("paths", N_("Path-dependent SHAP"), "toggle", False, shown=_offers_paths),
    LINES,
)

WATERFALL = View(
    "waterfall",
    "case",
    N_("Waterfall"),
    N_(
        "Start at the average prediction for the rows that the case is compared with. Each bar adds or "
        "takes off the share that belongs to one of the case's values, and the last line is the case's own "
        "prediction. The shares depend on the comparison: choose other rows, such as those the model "
        "approves, to ask why this case differs from them. A bar is not what would happen if that one value "
        "changed; “What if?” shows that. Only the first and last lines are predictions, so the steps "
        "between them may pass 0% or 100%."
    ),
    compute,
    describe_waterfall,
    frozenset({"row", "label", "unit"}),
    options=_OPTIONS,
    plain=True,
    about_case=True,
)

FORCE = View(
    "force",
    "case",
    N_("Force plot"),
    N_(
        "The waterfall's steps on one line. Values that raise the prediction push from the left, values "
        "that lower it push from the right, and they meet at the case's prediction. A wider piece is a "
        "harder push. Long pushes from both sides mean that the evidence is mixed, even where the "
        "prediction looks ordinary."
    ),
    compute,
    describe_force,
    frozenset({"row", "label", "unit"}),
    options=_OPTIONS,
    about_case=True,
)
