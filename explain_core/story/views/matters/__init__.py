from ...view import View
from . import agreement, beeswarm, coefficients, importance, permutation, shap_importance, term_importance

VIEWS: tuple[View, ...] = (
    shap_importance.VIEW,
    beeswarm.VIEW,
    permutation.VIEW,
    importance.VIEW,
    coefficients.VIEW,
    term_importance.VIEW,
    agreement.VIEW,
)
