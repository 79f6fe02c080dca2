"""The public calls. The window, the command line and Python all use these same functions."""

import os
from pathlib import Path
from typing import Any

from . import loading
from .delivery import why
from .delivery.model_file import save_model
from .delivery.why.account import Account
from .errors import InputError, NotApplicable
from .language import _
from .methods.actual_curve import actual_curve
from .methods.agreement import agreement
from .methods.ale import ale
from .methods.business_value import business_value
from .methods.calibration import calibration
from .methods.coefficients import coefficients
from .methods.comparison import compare_scores as compare
from .methods.confusion import confusion
from .methods.correlation import correlated_groups
from .methods.counterfactuals import counterfactuals
from .methods.groups import group_scores
from .methods.ice_clusters import ice_clusters
from .methods.importance import importance
from .methods.interactions import interactions
from .methods.lime import lime
from .methods.partial_dependence import partial_dependence
from .methods.performance import performance
from .methods.permutation import permutation_importance
from .methods.predictions import predictions
from .methods.shap import coalitions, shap_blocks, shap_values
from .methods.shap_dependence import shap_dependence
from .methods.shapes import shapes
from .methods.surrogate import surrogate
from .methods.term_account import term_account
from .scope import Condition, Scope
from .story.reasons import reasons
from .study import Study
from .training import train, train_beside
from .workspace import Workspace

__all__ = [
    "Condition",
    "InputError",
    "NotApplicable",
    "Scope",
    "Study",
    "actual_curve",
    "agreement",
    "ale",
    "business_value",
    "calibration",
    "coalitions",
    "coefficients",
    "compare",
    "confusion",
    "correlated_groups",
    "counterfactuals",
    "group_scores",
    "ice_clusters",
    "importance",
    "interactions",
    "lime",
    "load",
    "partial_dependence",
    "performance",
    "permutation_importance",
    "predictions",
    "reasons",
    "save",
    "save_model",
    "shap_blocks",
    "shap_dependence",
    "shap_values",
    "shapes",
    "surrogate",
    "term_account",
    "train",
    "train_beside",
]


def load(model: Any, data: Any = None, target: Any = None, preprocessor: Any = None, **choices: Any) -> Study:
    """Bind a model to a table, or open a `.why` file, on its own rows or on `data`.

    `model` and `preprocessor` are paths or fitted objects, and `data` is a path or a DataFrame. `choices` are
    the fields of `loading.Choices`, for what a file leaves open.
    """
    is_path = isinstance(model, str | os.PathLike)
    if is_path and (why.looks_like_why(Path(model)) or Path(model).suffix == why.SUFFIX):
        study = why.open_why(model).study
        check_nothing_restated(study, target, preprocessor, *(choices.values() if data is None else ()))
        return study if data is None else loading.rebind(study, data, **choices)
    if data is None:
        raise InputError(_("Give a model and a table, or one .why file."))
    return loading.load(model, data, target, preprocessor, **choices)


def save(study: Study, path: str | Path) -> Account:
    """Write a delivery file with every row, and only the columns in use. Returns what went out."""
    return why.deliver(Workspace((study,)), path)


def check_nothing_restated(saved: Study, target: Any, *settings: Any) -> None:
    if target not in (None, saved.target) or any(setting is not None for setting in settings):
        raise InputError(_("A .why file keeps its own target, preprocessor and settings. Leave them out."))
