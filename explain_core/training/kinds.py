"""The kinds of model that can be trained: their names, their estimators and what tuning tries."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ..language import N_
from ..models.card import Card

MOST_COLUMNS_FOR_PAIRS = 100


@dataclass(frozen=True)
class Problem:
    """What an estimator's defaults depend on."""

    classes: int  # 0 for regression
    rows: int
    columns: int
    spread: float  # the standard deviation of a number target
    seed: int

    @property
    def allows_pairs(self) -> bool:
        return self.classes <= 2 and self.columns <= MOST_COLUMNS_FOR_PAIRS


@dataclass(frozen=True)
class Kind:
    name: str  # catalogue templates
    summary: str
    build: Callable[..., Any]  # (problem, **settings) -> an unfitted estimator
    candidates: tuple[Mapping[str, Any], ...]  # what tuning tries besides the defaults
    # "raw" takes levels and missing values, "numbers" only missing values, and "scaled" neither.
    takes: Literal["raw", "numbers", "scaled"]
    most_rows: int = 1_000_000


def _ebm(problem: Problem, interactions: int = 10, max_leaves: int = 2) -> Any:
    from interpret.glassbox import ExplainableBoostingClassifier, ExplainableBoostingRegressor

    # The library's defaults take ten to fifty times as long, for a slightly better fit.
    return (ExplainableBoostingClassifier if problem.classes else ExplainableBoostingRegressor)(
        interactions=interactions if problem.allows_pairs else 0,
        max_leaves=max_leaves,
        outer_bags=4,
        learning_rate=0.05 if problem.classes else 0.08,
        max_bins=256,
        max_interaction_bins=32,
        smoothing_rounds=50,
        interaction_smoothing_rounds=25,
        max_rounds=1000,
        early_stopping_rounds=30,
        n_jobs=2,
        random_state=problem.seed,
    )


def _linear(problem: Problem, alpha: float = 1.0) -> Any:
    from sklearn.linear_model import LogisticRegression, Ridge

    return LogisticRegression(alpha=alpha, max_iter=1000) if problem.classes else Ridge(alpha)


def _tree(problem: Problem, max_depth: int = 5) -> Any:
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    return (DecisionTreeClassifier if problem.classes else DecisionTreeRegressor)(
        max_depth=max_depth, min_samples_leaf=min(5, 1 + problem.rows // 50), random_state=problem.seed
    )


def _forest(problem: Problem, min_samples_leaf: int = 2, max_features: float = 0.35) -> Any:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    return (RandomForestClassifier if problem.classes else RandomForestRegressor)(
        min_samples_leaf=min_samples_leaf,
        max_features=max_features,
        max_leaf_nodes=500,
        n_jobs=-1,
        random_state=problem.seed,
    )


def _xgboost(problem: Problem, max_depth: int | None = None, n_estimators: int = 200) -> Any:
    from xgboost import XGBClassifier, XGBRegressor

    is_small = problem.rows < 5_000
    return (XGBClassifier if problem.classes else XGBRegressor)(
        n_estimators=n_estimators,
        max_depth=max_depth or (4 if is_small else 6),
        learning_rate=0.05 if is_small else 0.1,
        subsample=0.8,
        colsample_bytree=0.8,
        random_state=problem.seed,
    )


def _svm(problem: Problem, cost: float = 1.0) -> Any:
    from sklearn.svm import SVC, SVR

    # The same fit as on a standardised target, without the wrapper that would hide the kernel.
    return SVC(C=cost) if problem.classes else SVR(C=cost * problem.spread, epsilon=0.1 * problem.spread)


KINDS = {
    "ebm": Kind(
        N_("Glass box (EBM)"),
        N_("One readable curve for each column, and a few pairs. Often as accurate as a black box."),
        _ebm,
        ({"interactions": 3}, {"interactions": 20}, {"max_leaves": 3}),
        "raw",
        most_rows=50_000,
    ),
    "linear": Kind(
        N_("Linear model"),
        N_("One coefficient for each column: linear or logistic regression. The simplest to explain."),
        _linear,
        ({"alpha": 1e-4}, {"alpha": 0.1}, {"alpha": 10.0}, {"alpha": 100.0}),
        "scaled",
    ),
    "tree": Kind(
        N_("Decision tree"),
        N_("A few yes-or-no questions. Easy to follow, but rarely the most accurate."),
        _tree,
        ({"max_depth": 3}, {"max_depth": 4}, {"max_depth": 7}, {"max_depth": 10}),
        "numbers",
    ),
    "forest": Kind(
        N_("Random forest"),
        N_("The average of many trees. A black box that works well without tuning."),
        _forest,
        ({"min_samples_leaf": 1}, {"min_samples_leaf": 8}, {"max_features": 0.15}, {"max_features": 0.7}),
        "numbers",
        most_rows=100_000,
    ),
    "xgboost": Kind(
        "XGBoost",
        N_("Trees that correct each other. A black box, and often the most accurate."),
        _xgboost,
        ({"max_depth": 2}, {"max_depth": 3}, {"max_depth": 8}, {"n_estimators": 80}, {"n_estimators": 500}),
        "numbers",
    ),
    "svm": Kind(
        N_("Support vector machine"),
        N_("A smooth black box. For classes it gives scores, not probabilities."),
        _svm,
        ({"cost": 0.3}, {"cost": 3.0}, {"cost": 10.0}),
        "scaled",
        most_rows=10_000,
    ),
}
_BY_OFFER = {"additive": "ebm", "linear": "linear", "forest": "xgboost", "kernel": "svm"}
_BY_FAMILY = {
    "Decision tree": "tree",
    "Random forest": "forest",
    "Extra trees": "forest",
    "Support vector machine": "svm",
}


def kind_like(card: Card) -> str:
    """The kind that is nearest to a model."""
    return _BY_FAMILY.get(card.family) or _BY_OFFER.get(min(card.offers, default=""), "ebm")
