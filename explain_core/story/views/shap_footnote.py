"""What a chart of SHAP values must say about them."""

from ...language import _, ngettext
from ...methods.shap import ShapValues
from ...scope import Condition
from ..scene import Scene, footnote


def shap_basis(scene: Scene, shap: ShapValues, compared_with: tuple[Condition, ...] = ()) -> str:
    """The outcome and its unit, the background, and whether the values are exact."""
    return footnote(
        outcome_and_unit(scene),
        background_text(scene, shap.background_size, compared_with),
        _accuracy(scene, shap),
        rescaling_text(scene) if shap.rescaled else None,
    )


def outcome_and_unit(scene: Scene) -> str:
    outcome = scene.words.outcome
    if scene.words.in_probability:
        return _("Effects on the {outcome}, in percentage points (pp)", outcome=outcome)
    return _("Effects on the {outcome}", outcome=outcome)


def background_text(scene: Scene, size: int, conditions: tuple[Condition, ...]) -> str:
    if not size:
        return _("compared with the training rows, as the trees counted them")
    if not conditions:
        return ngettext(
            "compared with {count} row of the table", "compared with {count} rows of the table", size
        )
    where = ", ".join(scene.words.condition(condition) for condition in conditions)
    return ngettext(
        "compared with {count} row where {where}",
        "compared with {count} rows where {where}",
        size,
        where=where,
    )


def rescaling_text(scene: Scene) -> str:
    match scene.study.card.raw_unit:
        case "log-odds":
            return _("rescaled from log-odds")
        case "log":
            return _("rescaled from logs")
    return _("rescaled from raw scores")


def _accuracy(scene: Scene, shap: ShapValues) -> str:
    if shap.exact:
        return _("exact")
    if shap.error is None:
        return _("estimated by Deep SHAP") if shap.path == "deep" else _("estimated")
    error = scene.words.change(float(shap.error.max()), signed=False)
    return _("estimated, with a sampling error of up to ±{error}", error=error)
