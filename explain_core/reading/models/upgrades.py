"""Brings the state of models from older libraries up to date, so that they predict as they did.

A rule goes by what the state holds. Only where old and new look alike does it name a version.
"""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import repairs
from .tokens import Unused
from .verified import TODAY, Version

Fix = Callable[[Any], None]


@dataclass(frozen=True)
class Rule:
    """Applies to these classes and their subclasses, once fitted if `fitted` names an attribute of that."""

    classes: str
    fix: Fix
    fitted: str | None = None
    before: Version | None = None
    when: Callable[[Any], bool] = lambda _model: True


def renamed(old: str, new: str) -> Fix:
    def fix(model: Any) -> None:
        state = vars(model)
        if old in state and new not in state:
            state[new] = state.pop(old)

    return fix


def added(name: str, value: Callable[[Any], object] = lambda _model: None) -> Fix:
    def fix(model: Any) -> None:
        if name not in vars(model):
            vars(model)[name] = value(model)

    return fix


def filled(name: str, value: object) -> Fix:
    """For an attribute that could once be None."""

    def fix(model: Any) -> None:
        if vars(model).get(name) is None:
            vars(model)[name] = value

    return fix


_WRAPPERS = "BaseEnsemble CalibratedClassifierCV _CalibratedClassifier _BaseChain SelfTrainingClassifier"

RENAMES = [
    Rule(_WRAPPERS, renamed("base_estimator", "estimator")),
    Rule("BaseEnsemble", renamed("base_estimator_", "estimator_")),
    Rule("BaseEnsemble", renamed("_estimator", "estimator_")),
    Rule("SelfTrainingClassifier", renamed("base_estimator_", "estimator_")),
    Rule("StackingClassifier", renamed("_le", "_label_encoder")),
    Rule("OneHotEncoder", renamed("sparse", "sparse_output")),
    Rule("BaseGradientBoosting", renamed("loss_", "_loss")),
]

RULES = [
    # Silently different without these.
    Rule("DecisionTreeClassifier", repairs.counts_to_shares, "tree_"),
    Rule("LogisticRegression", repairs.as_legacy, "coef_", (1, 6, 0), repairs.leaves_scheme_to_newton),
    Rule("LogisticRegression", repairs.logistic_scheme, "coef_"),
    Rule("_PLS", repairs.scaled_components, "_x_std", before=(1, 5, 0)),
    Rule("SplineTransformer", repairs.periodic_splines, "bsplines_"),
    Rule("TfidfTransformer", added("idf_", lambda m: m._idf_diag.diagonal()), "_idf_diag"),
    Rule("AdaBoostClassifier", repairs.real_boosting, "estimators_"),
    Rule("AdaBoostClassifier", repairs.uncentred_votes, "estimators_", (1, 3, 1), repairs.votes_by_class),
    Rule("_CalibratedClassifier", repairs.as_legacy, before=(1, 10, 0)),
    Rule("XGBClassifier", repairs.own_labels, "_le"),
    # Trees and boosting.
    Rule("BaseGradientBoosting BaseHistGradientBoosting BaseSGD", repairs.loss_name),
    Rule("BaseDecisionTree BaseForest", added("is_categorical_")),
    Rule(
        "BaseGradientBoosting",
        added("n_trees_per_iteration_", lambda m: m.estimators_.shape[1]),
        "estimators_",
    ),
    Rule("BaseGradientBoosting BaseHistGradientBoosting", repairs.boosting_loss, "_loss"),
    Rule("BaseHistGradientBoosting", repairs.histogram_state, "_predictors"),
    Rule("BaseLoss", repairs.loss_state),
    # Other estimators.
    Rule("BaseLibSVM", added("_effective_probability", lambda m: m.probability is True), "support_"),
    Rule("_GeneralizedLinearRegressor", added("_base_loss", lambda m: m._get_loss()), "coef_"),
    Rule("LogisticRegressionCV", filled("l1_ratios", (0,))),
    Rule(
        "_RidgeClassifierMixin", added("classes_", lambda m: m._label_binarizer.classes_), "_label_binarizer"
    ),
    Rule("NearestCentroid", repairs.equal_priors, "centroids_"),
    Rule("LGBMModel", filled("_n_classes", -1)),
    Rule("EBMModel", repairs.ebm_link, "term_scores_"),
    # Preprocessing.
    Rule("SimpleImputer", added("_fit_dtype", lambda m: m.statistics_.dtype), "statistics_"),
    Rule("SimpleImputer", added("_fill_dtype", lambda m: m._fit_dtype), "statistics_"),
    Rule("MissingIndicator", added("n_features_in_", lambda m: m._n_features), "_n_features"),
    Rule("KNNImputer", added("_valid_mask", lambda m: ~m._mask_fit_X.all(axis=0)), "_mask_fit_X"),
    Rule(
        "IterativeImputer",
        added("_is_empty_feature", lambda m: np.isnan(m.initial_imputer_.statistics_.astype(float))),
        "imputation_sequence_",
    ),
    Rule("KernelPCA", added("gamma_", lambda m: m.gamma or 1 / m.n_features_in_), "X_fit_"),
    Rule(
        "SplineTransformer",
        added("_unique_knot_mask", lambda m: np.zeros(m.n_features_in_, bool)),
        "bsplines_",
    ),
    Rule("_BaseEncoder", added("_infrequent_enabled", lambda _m: False), "categories_"),
    Rule("OneHotEncoder", added("_drop_idx_after_grouping", lambda m: m.drop_idx_), "categories_"),
    Rule("OneHotEncoder", added("_n_features_outs", lambda m: m._compute_n_features_outs()), "categories_"),
    Rule("Pipeline", repairs.skip_samplers, "steps"),
    Rule("ColumnTransformer", repairs.passthrough_steps, "transformers_"),
]


def upgrade(part: Any, version: Version | None) -> bool:
    """Upgrade one part, whose own parts are done. False if that takes a version and the file has none."""
    state, kind = vars(part), part.__class__
    state.pop("_metadata_request", None)
    for key in [key for key, value in state.items() if isinstance(value, Unused)]:
        state[key] = _defaults(kind).get(key)
    if kind.__name__ == "TreePredictor":
        repairs.histogram_nodes(part)
    current = kind.__module__.startswith("sklearn.") and version is not None and version[:2] == TODAY
    sure = True
    if not (current or kind.__module__.startswith(__package__)):
        renames, rules = _rules_of(kind)
        for rule in renames:
            rule.fix(part)
        state.update(_defaults(kind) | state)
        for rule in rules:
            if (rule.fitted is not None and rule.fitted not in state) or not rule.when(part):
                continue
            if rule.before is not None and version is None:
                sure = False
            elif rule.before is None or (version is not None and version < rule.before):
                rule.fix(part)
    if "X_thresholds_" in state:  # An isotonic curve is saved without its interpolator.
        part._build_f(np.asarray(part.X_thresholds_), np.asarray(part.y_thresholds_))
    return sure


@functools.cache
def _rules_of(kind: type) -> list[list[Rule]]:
    names = {base.__name__ for base in kind.__mro__}
    return [[rule for rule in rules if names & {*rule.classes.split()}] for rules in (RENAMES, RULES)]


@functools.cache
def _defaults(kind: type) -> dict[str, Any]:
    """Each constructor parameter's default, with a parent's where the constructor passes them on."""
    if not hasattr(kind, "get_params"):
        return {}
    defaults: dict[str, Any] = {}
    for base in kind.__mro__[:-1]:
        if "__init__" in vars(base):
            parameters = inspect.signature(vars(base)["__init__"]).parameters.values()
            defaults = {
                each.name: each.default for each in parameters if each.default is not each.empty
            } | defaults
            if not any(each.kind is each.VAR_KEYWORD for each in parameters):
                break
    return defaults
