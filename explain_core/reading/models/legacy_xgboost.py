"""XGBoost's classifiers as they were up to 1.5, when they took any labels and numbered them themselves."""

from typing import Any

import numpy as np
import xgboost


class _Labelled:
    labels_: np.ndarray

    @property
    def classes_(self) -> np.ndarray:
        return self.labels_

    def predict(self, X: Any, *, output_margin: bool = False, **options: Any) -> np.ndarray:
        answers = super().predict(X, output_margin=output_margin, **options)  # type: ignore[misc]
        return answers if output_margin else self.labels_[answers]


class XGBClassifier(_Labelled, xgboost.XGBClassifier):
    pass


class XGBRFClassifier(_Labelled, xgboost.XGBRFClassifier):
    pass
