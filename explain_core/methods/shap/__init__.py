"""SHAP values: one definition, and a path for each structure that a model may offer."""

from .background import Background, choose_background
from .coalition_table import Coalitions, coalitions, most_coalition_columns
from .ranking import top_column
from .values import ShapValues, shap_blocks, shap_for_edits, shap_values

__all__ = [
    "Background",
    "Coalitions",
    "ShapValues",
    "choose_background",
    "coalitions",
    "most_coalition_columns",
    "shap_blocks",
    "shap_for_edits",
    "shap_values",
    "top_column",
]
