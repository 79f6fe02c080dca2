"""scikit-learn's linear models, kernel machines and perceptrons."""

import copy
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats
from ...blocks import spans
from ..capabilities import Layer, Linear, Network, RadialKernel, Structure
from ..chain import is_a
from ..links import Link
from .base import Estimator, as_columns

_CACHED_CELLS = 50_000  # a layer's values stay in the processor's cache
_FEWEST_BLOCK_ROWS = 500


class LinearModel(Estimator):
    @property
    def links(self) -> tuple[Link, ...]:
        if self.classes is None:
            return (Link(), Link("log"))
        if self.response == "score":
            return (Link("signed"),) if len(self.classes) == 2 else (Link(),)
        return (Link("logit"),) if len(self.classes) == 2 else (Link("softmax"), Link("ovr"))

    def raw(self, features: Floats) -> Floats:
        if is_a(self.fitted, "_GeneralizedLinearRegressor"):
            return as_columns(self.fitted._linear_predictor(features))
        score = self.serial.predict if self.classes is None else self.serial.decision_function
        return as_columns(score(self.named(features)))

    def structure(self) -> Structure | None:
        holder = self.fitted.estimator_ if is_a(self.fitted, "RANSACRegressor") else self.fitted
        return self._linear(holder.coef_) if hasattr(holder, "coef_") else None

    def _linear(self, coefficients: Any) -> Linear:
        weights = np.ascontiguousarray(np.atleast_2d(_dense(coefficients)).T)
        # Partial least squares centres its input first, so `intercept_` is not always the score at zero.
        return Linear(weights, self.raw(np.zeros((1, len(weights))))[0])


class KernelModel(LinearModel):
    """Support vector machines and kernel ridge regression."""

    @property
    def links(self) -> tuple[Link, ...]:
        # libsvm finds probabilities by iteration, so they only come near a sigmoid of the score.
        return () if self.response == "probability" else super().links

    def structure(self) -> Structure | None:
        fitted = self.fitted
        if fitted.kernel not in ("linear", "rbf") or len(self.classes or ()) > 2:
            return None
        intercept: Floats
        if is_a(fitted, "KernelRidge"):
            support, weights = _dense(fitted.X_fit_), as_columns(fitted.dual_coef_)
            gamma = 1 / support.shape[1] if fitted.gamma is None else fitted.gamma
            intercept = np.zeros(weights.shape[1])
        else:
            support, weights = _dense(fitted.support_vectors_), _dense(fitted.dual_coef_).T
            gamma, intercept = fitted._gamma, _dense(fitted.intercept_)
        if fitted.kernel == "linear":
            return self._linear(weights.T @ support)
        return RadialKernel(support, np.ascontiguousarray(weights), float(gamma), intercept)


class Perceptron(Estimator):
    @property
    def links(self) -> tuple[Link, ...]:
        known = {"logistic": Link("logit"), "softmax": Link("softmax"), "exp": Link("log")}
        return (known.get(self.fitted.out_activation_, Link()),)

    @cached_property
    def _without_link(self) -> Any:
        network = copy.copy(self.fitted)
        network.out_activation_ = "identity"
        return network

    def raw(self, features: Floats) -> Floats:
        forward, widest = self._without_link._forward_pass_fast, max(map(len, self.fitted.intercepts_))
        blocks = spans(len(features), max(_CACHED_CELLS // widest, _FEWEST_BLOCK_ROWS))
        return np.concatenate([as_columns(forward(features[span], check_input=False)) for span in blocks])

    def structure(self) -> Structure | None:
        fitted = self.fitted
        activations: list[Any] = [fitted.activation] * (len(fitted.coefs_) - 1) + ["identity"]
        layers = zip(fitted.coefs_, fitted.intercepts_, activations, strict=True)
        return Network(
            tuple(Layer(_dense(weights), _dense(bias), activation) for weights, bias, activation in layers)
        )


def _dense(values: Any) -> Floats:
    return np.ascontiguousarray(values.toarray() if hasattr(values, "toarray") else values, dtype=float)
