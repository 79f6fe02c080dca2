"""Estimators that answer as they did in the version of scikit-learn that fitted them.

Each keeps its parent's name, which users see, and can be pickled and read again.
"""

from typing import Any

import numpy as np
from scipy.special import expit
from sklearn import calibration, ensemble, linear_model, neighbors
from sklearn._loss import link
from sklearn.utils._response import _get_response_values


class LogisticRegression(linear_model.LogisticRegression):
    """Three or more classes, each fitted against the rest; or two, fitted as a softmax.

    The coefficients of two have been doubled into log-odds, but a calibrator still expects the old score.
    """

    def decision_function(self, X: Any) -> np.ndarray:
        scores = linear_model.LogisticRegression.decision_function(self, X)
        return scores / 2 if scores.ndim == 1 else scores

    def predict_proba(self, X: Any) -> np.ndarray:
        shares = expit(linear_model.LogisticRegression.decision_function(self, X))
        return np.c_[1 - shares, shares] if shares.ndim == 1 else shares / shares.sum(axis=1, keepdims=True)


class LogisticRegressionCV(linear_model.LogisticRegressionCV):
    decision_function = LogisticRegression.decision_function
    predict_proba = LogisticRegression.predict_proba


class NearestCentroid(neighbors.NearestCentroid):
    """It kept no spreads, so it has no scores to offer."""

    @property
    def decision_function(self) -> Any:
        raise AttributeError("decision_function")

    predict_proba = predict_log_proba = decision_function


class MultinomialLogit(link.MultinomialLogit):
    """Up to 1.3 gradient boosting started from log-probabilities that were not centred."""

    def link(self, y_pred: np.ndarray, out: None = None) -> np.ndarray:
        return np.log(np.maximum(y_pred, np.finfo(np.float32).eps))


class AdaBoostClassifier(ensemble.AdaBoostClassifier):
    """`old_algorithm` is SAMME.R, which adds log-probabilities, or SAMME before votes were centred."""

    old_algorithm: str

    def decision_function(self, X: Any) -> np.ndarray:
        X = self._check_X(X)
        weighted = zip(self.estimators_, self.estimator_weights_, strict=False)
        total: Any = sum(self._votes(learner, weight, X) for learner, weight in weighted)
        total /= self.estimator_weights_.sum()
        return total[:, 1] - total[:, 0] if self.n_classes_ == 2 else total

    def _votes(self, learner: Any, weight: float, X: Any) -> np.ndarray:
        if self.old_algorithm == "SAMME":
            return weight * (learner.predict(X)[:, None] == self.classes_)
        probabilities = learner.predict_proba(X)
        logs = np.log(np.maximum(probabilities, np.finfo(probabilities.dtype).eps))
        return (self.n_classes_ - 1) * (logs - logs.mean(axis=1, keepdims=True))


class _CalibratedClassifier(calibration._CalibratedClassifier):
    """Calibrates the decision score, or the plain probability where there is none. Today's uses log-odds."""

    def predict_proba(self, X: Any) -> np.ndarray:
        scores = _get_response_values(self.estimator, X, ["decision_function", "predict_proba"])[0]
        if self.method == "temperature":
            both = scores.ndim == 1 and not hasattr(self.estimator, "decision_function")
            return self.calibrators[0].predict(np.c_[1 - scores, scores] if both else scores)
        columns = zip(self.calibrators, scores.reshape(len(scores), -1).T, strict=False)
        calibrated = np.column_stack([calibrator.predict(column) for calibrator, column in columns])
        if len(self.classes) == 2:
            return np.c_[1 - calibrated[:, 0], calibrated[:, 0]].clip(0, 1)
        shares = np.zeros((len(scores), len(self.classes)))
        shares[:, np.searchsorted(self.classes, self.estimator.classes_[: calibrated.shape[1]])] = calibrated
        shares[~shares.any(axis=1)] = 1
        return shares / shares.sum(axis=1, keepdims=True)
