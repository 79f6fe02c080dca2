from ...view import View
from .actual import ACTUAL
from .ale import ALE
from .ice_groups import ICE_GROUPS
from .interactions import INTERACTIONS
from .pair_pdp import PAIR_PDP
from .pdp import PDP
from .shap_dependence import SHAP_DEPENDENCE
from .shapes import PAIR_SHAPE, SHAPE
from .surrogate import SURROGATE

VIEWS: tuple[View, ...] = (
    PDP,
    SHAPE,
    ACTUAL,
    PAIR_PDP,
    PAIR_SHAPE,
    ICE_GROUPS,
    SHAP_DEPENDENCE,
    INTERACTIONS,
    ALE,
    SURROGATE,
)
