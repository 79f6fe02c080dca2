"""The upgrades that take more than a line. The table in `upgrades` says which classes each is for."""

from typing import Any

import numpy as np

from .arrays import records
from .tokens import SAMPLER

_LOSS_NAMES = {
    "deviance": "log_loss",
    "log": "log_loss",
    "auto": "log_loss",
    "binary_crossentropy": "log_loss",
    "categorical_crossentropy": "log_loss",
    "ls": "squared_error",
    "least_squares": "squared_error",
    "lad": "absolute_error",
    "least_absolute_deviation": "absolute_error",
}


def as_legacy(model: Any) -> None:
    from . import legacy

    model.__class__ = getattr(legacy, type(model).__name__)


def counts_to_shares(tree: Any) -> None:
    """Up to 1.3 a classifier's nodes held weighted counts."""
    values = tree.tree_.value
    totals = values.sum(axis=2, keepdims=True)
    if np.abs(totals - 1).max() > 1e-9:
        np.divide(values, totals, out=values, where=totals != 0)


def logistic_scheme(model: Any) -> None:
    """Up to 1.7 `multi_class` and the solver chose between softmax and one class against the rest."""
    scheme = vars(model).pop("multi_class", None)
    if len(model.classes_) <= 2:
        if scheme == "multinomial":  # The softmax of (-z, z) is the logistic of 2z.
            model.coef_, model.intercept_ = 2 * model.coef_, 2 * model.intercept_
            as_legacy(model)
    elif scheme in ("ovr", "warn") or (scheme in ("auto", "deprecated") and model.solver == "liblinear"):
        as_legacy(model)


def leaves_scheme_to_newton(model: Any) -> bool:
    """Up to 1.5 this solver, like liblinear, set one class against the rest."""
    automatic = vars(model).get("multi_class") in ("auto", "deprecated")
    return automatic and model.solver == "newton-cholesky" and len(model.classes_) > 2


def real_boosting(model: Any) -> None:
    if vars(model).get("algorithm") == "SAMME.R":
        _boost_as(model, "SAMME.R")


def votes_by_class(model: Any) -> bool:
    return vars(model).get("algorithm") == "SAMME"


def uncentred_votes(model: Any) -> None:
    _boost_as(model, "SAMME")


def _boost_as(model: Any, algorithm: str) -> None:
    model.old_algorithm = algorithm
    as_legacy(model)


def equal_priors(model: Any) -> None:
    """Up to 1.5 the nearest centroid won outright, and there were no probabilities."""
    if "class_prior_" not in vars(model):
        model.class_prior_ = np.full(len(model.classes_), 1 / len(model.classes_))
        as_legacy(model)


def scaled_components(model: Any) -> None:
    """Up to 1.4 the coefficients applied to scaled input, and up to 1.2 they were kept another way."""
    state = vars(model)
    weights = state.pop("_coef_") if "_coef_" in state else model.coef_
    if "intercept_" not in state:
        weights, model.intercept_ = weights.T, model._y_mean
    model.coef_ = weights / model._x_std
    state.setdefault("_predict_1d", False)


def own_labels(model: Any) -> None:
    from . import legacy_xgboost

    labels = vars(model).pop("_le").classes_
    if not (labels.dtype.kind in "iu" and np.array_equal(labels, np.arange(len(labels)))):
        model.__class__, model.labels_ = getattr(legacy_xgboost, type(model).__name__), labels


def boosting_loss(model: Any) -> None:
    """The old loss classes are gone. Only the loss's link matters to a prediction."""
    if model._loss is None:
        model._loss = model._get_loss(sample_weight=None)
        if model._loss.is_multiclass and "init_" in vars(model):
            as_legacy(model._loss.link)


def loss_name(model: Any) -> None:
    if isinstance(model.loss, str):
        model.loss = _LOSS_NAMES.get(model.loss, model.loss)


def loss_state(loss: Any) -> None:
    vars(loss).update({"xp": None, "device": None} | vars(loss))


def histogram_state(model: Any) -> None:
    state = vars(model)
    state.setdefault("_preprocessor", None)
    state.setdefault("_is_categorical_remapped", model.is_categorical_)
    model._baseline_prediction = np.reshape(model._baseline_prediction, (1, -1))


def histogram_nodes(predictor: Any) -> None:
    from sklearn.ensemble._hist_gradient_boosting.common import PREDICTOR_RECORD_DTYPE

    predictor.nodes = records(predictor.nodes, PREDICTOR_RECORD_DTYPE)


def passthrough_steps(columns: Any) -> None:
    from sklearn.preprocessing import FunctionTransformer

    state = vars(columns)

    def step(name: str, saved: Any) -> Any:
        if not (isinstance(saved, str) and saved == "passthrough"):
            return saved
        made = FunctionTransformer(accept_sparse=True, check_inverse=False, feature_names_out="one-to-one")
        places = columns._transformer_to_input_indices[name]
        made.n_features_in_ = len(places)
        if "feature_names_in_" in state:
            made.feature_names_in_ = columns.feature_names_in_[places]
        return made.set_output(
            transform=state.get("_sklearn_output_config", {}).get("transform") or "default"
        )

    columns.transformers_ = [(name, step(name, old), chosen) for name, old, chosen in columns.transformers_]


def periodic_splines(model: Any) -> None:
    """The transformer used to wrap values into the period itself. Now it leaves that to the splines."""
    for spline in model.bsplines_ if model.extrapolation == "periodic" else ():
        spline.extrapolate = "periodic"


def skip_samplers(pipeline: Any) -> None:
    pipeline.steps = [step for step in pipeline.steps if step[1] is not SAMPLER]


def ebm_link(model: Any) -> None:
    classes = len(getattr(model, "classes_", ()))
    state = vars(model)
    state.setdefault("link_param_", np.nan)
    if state.setdefault("link_", "logit" if classes else "identity") == "logit" and classes > 2:
        model.link_ = "mlogit"
