"""The prediction, the waterfall and the reasons of the edited case."""

from dataclasses import replace

from ....language import N_, _
from ....methods.edited_prediction import EditedPrediction, edited_prediction
from ....methods.shap import ShapValues, shap_for_edits
from ...charts import Chart
from ...findings.what_if import edit_finding
from ...reasons import typical_among
from ...scene import Scene
from ...view import View
from ..case import reasons
from ..case.steps import COMPARED_WITH, background_of, compared_with, ending_at, waterfall_body
from ..lines import LINES
from ..shap_footnote import shap_basis


def _compute(scene: Scene) -> tuple[EditedPrediction, ShapValues]:
    asked = {
        "row": scene.selection.row,
        "edits": tuple(scene.edits.items()),
        "unit": scene.unit,
        "label": scene.label,
    }
    shap = scene.study.recall(shap_for_edits, background=background_of(scene), **asked)
    prediction = scene.study.recall(edited_prediction, **asked)
    return prediction, ending_at(shap, float(prediction.values[1]))


def _facts(scene: Scene) -> reasons.Facts:
    prediction, shap = _compute(scene)
    name = _("With the changes") if scene.edits else scene.case_name()
    typical = typical_among(scene.study, compared_with(scene))
    decided = prediction.decided[1] if prediction.decided else None
    return reasons.Facts(name, scene.edited_case(), shap, typical, decided)


def _describe(scene: Scene, result: tuple[EditedPrediction, ShapValues]) -> Chart:
    prediction, shap = result
    body = waterfall_body(scene, shap, scene.edited_case())
    if scene.edits:
        body = replace(body, end_name=_("With the changes"))
    return Chart(
        edit_finding(scene.words, scene.edits, prediction),
        _("What if, starting from {case}", case=scene.case_name()),
        body,
        shap_basis(scene, shap, compared_with(scene)),
    )


WHAT_IF = View(
    key="what_if",
    page="what_if",
    name=N_("New prediction"),
    help=N_(
        "Change any value of the case and see the model's new prediction. The steps lead from the average "
        "prediction to the changed case's. This shows how the model responds, and not what would really "
        "happen if you made the change. Values, or mixtures of values, that the table never holds give "
        "unreliable answers."
    ),
    compute=_compute,
    describe=_describe,
    follows=frozenset({"row", "label", "unit", "edits"}),
    options=(COMPARED_WITH, LINES),
    plain=True,
    about_case=True,
)

NEW_REASONS = replace(
    reasons.VIEW,
    key="new_reasons",
    page="what_if",
    name=N_("New reasons"),
    compute=_facts,
    follows=WHAT_IF.follows,
)
