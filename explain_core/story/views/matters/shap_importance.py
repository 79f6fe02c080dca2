"""How far each column moves the prediction, on average."""

from ....language import N_, _
from ....methods.shap import ShapValues
from ...charts import Chart
from ...findings.ranking import ranking_finding
from ...findings.rounding import mean_sizes
from ...scene import Scene, footnote
from ...view import View
from ..lines import LINES
from ..shap_footnote import shap_basis
from .bars import average_size_axis, ranked_bars


def describe(scene: Scene, shap: ShapValues) -> Chart:
    words = scene.words
    names = [words.name(column) for column in shap.columns]
    sizes, axis = mean_sizes(shap), average_size_axis(words)
    return Chart(
        ranking_finding(names, sizes),
        _("How far each column moves a prediction, up or down (mean |SHAP|)"),
        ranked_bars(scene, names, shap.columns, sizes, axis, lambda size: words.change(size, signed=False)),
        footnote(shap_basis(scene, shap), scene.rows_used(len(shap.rows), scene.sample)),
    )


VIEW = View(
    "shap_importance",
    "matters",
    N_("Average effect"),
    N_(
        "Each bar is how far a column moves the prediction for the average case, whether up or down. A long "
        "bar means that the model leans on the column, not that the column causes the outcome or that the "
        "model is right to use it. A column that matters greatly to a few cases has a short bar, and "
        "columns that carry the same information can share their credit."
    ),
    Scene.shap,
    describe,
    frozenset({"label", "unit", "filter"}),
    options=(LINES,),
    previews=ShapValues,
    plain=True,
)
