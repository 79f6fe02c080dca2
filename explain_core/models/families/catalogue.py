"""What each kind of estimator is called, and which kinds keep training rows."""

from typing import Any

from ...language import N_
from ..chain import is_a

# The first class of an estimator's ancestry that is listed gives its name.
_FAMILIES = {
    N_("Random forest"): ("RandomForestClassifier", "RandomForestRegressor"),
    N_("Extra trees"): ("ExtraTreesClassifier", "ExtraTreesRegressor"),
    N_("Decision tree"): ("BaseDecisionTree",),
    N_("Gradient boosting"): ("BaseGradientBoosting",),
    N_("Histogram gradient boosting"): ("BaseHistGradientBoosting",),
    N_("AdaBoost"): ("BaseWeightBoosting",),
    N_("Bagging"): ("BaseBagging",),
    N_("Logistic regression"): ("LogisticRegression",),
    N_("Generalised linear model"): ("_GeneralizedLinearRegressor",),
    N_("Support vector machine"): ("BaseLibSVM", "LinearSVC", "LinearSVR"),
    N_("Discriminant analysis"): ("LinearDiscriminantAnalysis", "QuadraticDiscriminantAnalysis"),
    N_("Linear model"): ("LinearModel", "LinearClassifierMixin", "BaseSGD", "_PLS", "RANSACRegressor"),
    N_("Kernel ridge regression"): ("KernelRidge",),
    N_("Gaussian process"): ("GaussianProcessClassifier", "GaussianProcessRegressor"),
    N_("Nearest neighbours"): ("NeighborsBase",),
    N_("Naive Bayes"): ("_BaseNB",),
    N_("Neural network"): ("BaseMultilayerPerceptron",),
    N_("Calibrated classifier"): ("CalibratedClassifierCV",),
    N_("Voting ensemble"): ("_BaseVoting",),
    N_("Stacked ensemble"): ("_BaseStacking",),
    N_("Regression on a transformed target"): ("TransformedTargetRegressor",),
}
_FAMILY_OF_CLASS = {name: family for family, names in _FAMILIES.items() for name in names}

_ROW_KEEPERS = (
    *("NeighborsBase", "BaseLibSVM", "KernelRidge", "BaseLabelPropagation", "IsotonicRegression"),
    *("GaussianProcessClassifier", "GaussianProcessRegressor", "KNNImputer", "KernelPCA", "Nystroem"),
    *("Isomap", "LocallyLinearEmbedding", "_PLS"),
)


def family_of(estimator: Any) -> str:
    names = [kind.__name__ for kind in type(estimator).__mro__]
    return next((_FAMILY_OF_CLASS[name] for name in names if name in _FAMILY_OF_CLASS), names[0])


def holds_rows(part: Any, depth: int = 12) -> bool:
    """Whether this estimator or step, or any fitted one inside it, keeps rows that it was trained on."""
    if is_a(part, *_ROW_KEEPERS):
        return True
    if isinstance(part, list | tuple):
        # The members of a long list are alike.
        inner = part[:50]
    elif is_a(part, "BaseEstimator", "_CalibratedClassifier"):
        inner = [
            value for value in vars(part).values() if isinstance(value, list | tuple) or hasattr(value, "fit")
        ]
    else:
        return False
    return depth > 0 and any(holds_rows(each, depth - 1) for each in inner)
