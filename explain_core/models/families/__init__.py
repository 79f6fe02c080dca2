"""One adapter for each family of final estimators. A library is imported only for its own models."""

from typing import Any

from ..chain import is_a, library_of
from .base import Estimator, Hints
from .catboost import CatBoost
from .ebm import ExplainableBoosting
from .lightgbm import LightGBM
from .onnx import Onnx
from .smooth import KernelModel, LinearModel, Perceptron
from .trees import AveragedTrees, BaggedTrees, GradientBoosting, HistogramBoosting
from .xgboost import XGBoost

_BY_LIBRARY: dict[str, type[Estimator]] = {
    "xgboost": XGBoost,
    "lightgbm": LightGBM,
    "catboost": CatBoost,
    "onnx": Onnx,
}
_BY_ANCESTOR: dict[type[Estimator], tuple[str, ...]] = {
    ExplainableBoosting: ("EBMModel",),
    AveragedTrees: ("BaseDecisionTree", "BaseForest"),
    BaggedTrees: ("BaseBagging",),
    GradientBoosting: ("BaseGradientBoosting",),
    HistogramBoosting: ("BaseHistGradientBoosting",),
    Perceptron: ("BaseMultilayerPerceptron",),
    KernelModel: ("BaseLibSVM", "KernelRidge"),
    LinearModel: (
        *("LinearModel", "LinearClassifierMixin", "BaseSGD", "_GeneralizedLinearRegressor"),
        *("_PLS", "RANSACRegressor"),
    ),
}


def estimator_for(final: Any, hints: Hints | None = None) -> Estimator:
    by_ancestor = next((family for family, names in _BY_ANCESTOR.items() if is_a(final, *names)), Estimator)
    return _BY_LIBRARY.get(library_of(final), by_ancestor)(final, hints)
