"""A small table, and one tiny model of each kind that explainers are known to get wrong."""

import functools
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from sklearn import ensemble, linear_model, svm, tree
from sklearn import preprocessing as prep
from sklearn.base import BaseEstimator
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.frozen import FrozenEstimator
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, TunedThresholdClassifierCV
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline, make_union

from explain_core.columns import describe_column
from explain_core.models.adapt import adapt
from explain_core.models.feed import Feed
from explain_core.study import Study
from tests.models import graphs

NUMBERS = ["size", "age", "rooms"]
GAPPY = ["size", "debt", "rooms"]
MIXED = ["size", "debt", "town", "rooms"]


def make_table(count=300):
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "size": random.normal(size=count).round(1),
            "age": random.uniform(1, 60, count),
            "debt": np.where(random.random(count) < 0.2, np.nan, random.normal(size=count)),
            "town": pd.Categorical(random.choice(np.array(["Ulm", "부산", "Ayr", "Pau", None]), count)),
            "rooms": random.integers(0, 4, count),
            "stamp": 1_700_000_000.0 + random.integers(0, 2000, count),
        }
    )
    town = table["town"].astype(object).map({"Ulm": 1.0, "부산": -1.5, "Pau": 2.0}).fillna(0)
    debt = table["debt"].fillna(2)
    value = table["size"] * (1 + debt) + table["age"] / 30 + town + (table["rooms"] == 0) + debt
    value += (table["stamp"] % 2000) / 1000 + random.normal(size=count) / 3
    return table.assign(
        value=value,
        count=np.exp(value / 4).round() + 1,
        flag=(value > value.median()).astype(int),
        grade=pd.qcut(value, 3, labels=False),
    )


TABLE = make_table()


@dataclass
class Case:
    """`own` is the library's answer for rows of the table, worked out without Whyfor."""

    estimator: Any
    columns: list[str]
    own: Any
    table: pd.DataFrame
    missing: float | None = None

    @functools.cached_property
    def model(self):
        return adapt(self.estimator, None, Feed.direct(self.columns), self.table, self.missing)

    @functools.cached_property
    def study(self):
        return study_of(self.model, self.table)


def study_of(model, table):
    inputs = tuple(describe_column(table[name]) for name in model.columns)
    return Study("case", table, inputs, model.card, lambda: model)


def response_of(estimator, inputs):
    if hasattr(estimator, "predict_proba"):
        return estimator.predict_proba(inputs)
    if hasattr(estimator, "decision_function"):
        scores = estimator.decision_function(inputs)
        return np.c_[-scores, scores] if scores.ndim == 1 else scores
    return estimator.predict(inputs).reshape(len(inputs), -1)


def fitted(estimator, columns, target, table=TABLE, prepare=lambda rows: rows, **options):
    estimator.fit(prepare(table[columns]), table[target], **options)
    return Case(estimator, columns, lambda rows: response_of(estimator, prepare(rows[columns])), table)


def as_text(rows):
    return rows.assign(town=rows["town"].astype(object))


def reordered(rows):
    return rows.assign(town=rows["town"].cat.set_categories(["부산", "Pau", "Ayr", "Ulm"]))


def without_a_level(rows):
    levels = ["부산", "Ayr", "Ulm"]
    return rows.assign(town=rows["town"].cat.set_categories(levels))


def encoded(final, numbers=None, levels=None, **options):
    numbers = numbers or make_pipeline(SimpleImputer(add_indicator=True), prep.StandardScaler())
    steps = make_column_transformer(
        (levels or prep.OneHotEncoder(), ["town"]), (numbers, ["size", "debt", "rooms"]), **options
    )
    return make_pipeline(steps, final)


def piped(final, target, **options):
    return fitted(encoded(final, **options), MIXED, target, prepare=as_text)


def xgb(kind=xgboost.XGBRegressor, **options):
    return kind(**{"n_estimators": 6, "max_depth": 3, "n_jobs": 1} | options)


def lgb(kind=lightgbm.LGBMRegressor, **options):
    settings = {"n_estimators": 6, "num_leaves": 6, "n_jobs": 1, "verbose": -1, "min_data_per_group": 5}
    return kind(**settings | options)


def cat(kind="CatBoostRegressor", **options):
    import catboost

    return getattr(catboost, kind)(
        iterations=5, depth=3, verbose=0, allow_writing_files=False, thread_count=1, **options
    )


def ebm(kind="ExplainableBoostingClassifier", **options):
    from interpret import glassbox

    settings = {"outer_bags": 2, "max_rounds": 30, "interactions": 2, "n_jobs": 1, "max_bins": 8}
    return getattr(glassbox, kind)(
        **settings | {"smoothing_rounds": 0, "interaction_smoothing_rounds": 0} | options
    )


def forest(kind=ensemble.RandomForestRegressor, **options):
    return kind(4, max_depth=5, random_state=0, **options)


def boosting(kind=ensemble.GradientBoostingClassifier, **options):
    return kind(**{"n_estimators": 5, "random_state": 0} | options)


def histogram(kind=ensemble.HistGradientBoostingRegressor, **options):
    return kind(max_iter=5, max_leaf_nodes=8, min_samples_leaf=5, **options)


def stopped_early(estimator, **options):
    noise = [(TABLE[GAPPY], TABLE["value"].where(TABLE.index % 2 == 0, 3.0))]
    return fitted(estimator, GAPPY, "value", eval_set=noise, **options)


def native(case, booster, missing=None):
    return Case(booster, case.columns, case.own, case.table, missing)


def native_xgboost(case, missing=None):
    saved = case.estimator.get_booster().save_raw("json")
    return native(case, xgboost.Booster(model_file=saved), missing)


def native_lightgbm(case):
    return native(case, lightgbm.Booster(model_str=case.estimator.booster_.model_to_string()))


def marked():
    return fitted(xgb(missing=-999), GAPPY, "value", TABLE.fillna({"debt": -999}))


def spaced():
    return fitted(lgb(), ["floor size", "debt"], "value", TABLE.rename(columns={"size": "floor size"}))


def ordered_levels():
    def prepare(rows):
        return rows.assign(town=reordered(rows)["town"].cat.as_ordered())

    return fitted(lgb(), ["size", "rooms", "town", "debt"], "value", prepare=prepare)


def deep_tree():
    steps = np.arange(151.0)
    table = pd.DataFrame({"a": steps, "b": steps[::-1] * 2, "c": steps % 2})
    estimator = tree.DecisionTreeRegressor(random_state=0)
    case = fitted(estimator, ["a", "b"], "c", table)
    assert estimator.get_depth() == 150
    return case


def scaled_catboost():
    case = fitted(cat(), GAPPY, "value")
    case.estimator.set_scale_and_bias(0.5, 3.0)
    return case


class Doubler(BaseEstimator):
    """Stands in for an imbalanced-learn sampler, which has no `transform`."""

    def fit_resample(self, inputs, target):
        return np.repeat(inputs, 1 + target, axis=0), np.repeat(target, 1 + target)


def behind_a_sampler():
    imputer, sampler = SimpleImputer().fit(TABLE[GAPPY]), Doubler()
    final = forest(RFC).fit(*sampler.fit_resample(imputer.transform(TABLE[GAPPY]), TABLE["flag"].to_numpy()))
    pipeline = make_pipeline(imputer, sampler, final)
    return Case(pipeline, GAPPY, lambda rows: final.predict_proba(imputer.transform(rows[GAPPY])), TABLE)


def two_columns(rows):
    return np.c_[rows["size"] * rows["rooms"], rows["age"]]


def onnx_of(graph, columns=NUMBERS, table=TABLE):
    answers = graphs.answers_of(graph)
    return Case(graph, columns, lambda rows: answers(rows[columns]), table)


def on_arrays(estimator, target):
    return fitted(estimator, NUMBERS, target, prepare=pd.DataFrame.to_numpy)


def scaled(final):
    return make_pipeline(prep.StandardScaler(), final)


def mlp(kind=MLPClassifier, **options):
    return kind(hidden_layer_sizes=(5, 4), max_iter=15, learning_rate_init=0.05, random_state=0, **options)


def onnx_by_column():
    table = TABLE.dropna(subset="town").reset_index(drop=True)
    return onnx_of(graphs.exported("by_column"), ["size", "age", "town"], table)


XGBC, LGBC = xgboost.XGBClassifier, lightgbm.LGBMClassifier
RFC, HGBC = ensemble.RandomForestClassifier, ensemble.HistGradientBoostingClassifier
Logistic = linear_model.LogisticRegression
WORDS = TABLE.assign(word=np.where(TABLE["flag"], "Yes", "No"), truth=TABLE["flag"] == 1)

FORESTS = {
    "xgboost": lambda: piped(xgb(XGBC), "flag"),
    "xgboost, three classes": lambda: fitted(xgb(XGBC), GAPPY, "grade"),
    "xgboost, softmax objective": lambda: fitted(xgb(XGBC, objective="multi:softmax"), GAPPY, "grade"),
    "xgboost, stopped early": lambda: stopped_early(
        xgb(n_estimators=40, early_stopping_rounds=4), verbose=False
    ),
    "xgboost, stopped early, native": lambda: native_xgboost(FORESTS["xgboost, stopped early"]()),
    "xgboost, dropout": lambda: fitted(xgb(rate_drop=0.5, one_drop=True), GAPPY, "value"),
    "xgboost, pruned": lambda: fitted(xgb(tree_method="exact", gamma=30, max_depth=5), GAPPY, "value"),
    "xgboost, marker -999": marked,
    "xgboost, marker -999, native": lambda: native_xgboost(marked(), -999),
    "xgboost, marker 0": lambda: fitted(xgb(missing=0), GAPPY, "value"),
    "xgboost, sparse": lambda: piped(xgb(), "value", numbers="passthrough", sparse_threshold=1),
    "xgboost, categories": lambda: fitted(xgb(enable_categorical=True), MIXED, "value", prepare=reordered),
    "xgboost, categories, native": lambda: native_xgboost(
        fitted(xgb(XGBC, enable_categorical=True, max_cat_to_onehot=1), MIXED, "flag", prepare=reordered)
    ),
    "xgboost, whole-number categories": lambda: fitted(
        xgb(enable_categorical=True),
        GAPPY,
        "value",
        prepare=lambda rows: rows.astype({"rooms": pd.CategoricalDtype([3, 1, 0, 2])}),
    ),
    "xgboost, parallel trees": lambda: fitted(xgb(XGBC, num_parallel_tree=2, subsample=0.7), GAPPY, "grade"),
    "xgboost, two targets": lambda: fitted(xgb(), GAPPY, ["value", "count"]),
    "xgboost, vector leaves": lambda: fitted(
        xgb(multi_strategy="multi_output_tree"), GAPPY, ["value", "count"]
    ),
    "xgboost, quantiles": lambda: fitted(
        xgb(objective="reg:quantileerror", quantile_alpha=[0.1, 0.9]), GAPPY, "value"
    ),
    "xgboost, mean and variance": lambda: fitted(xgb(objective="reg:normal"), GAPPY, "value"),
    "xgboost, Poisson": lambda: fitted(xgb(objective="count:poisson"), GAPPY, "count"),
    "xgboost, gamma": lambda: fitted(xgb(objective="reg:gamma"), GAPPY, "count"),
    "xgboost, Tweedie": lambda: fitted(xgb(objective="reg:tweedie"), GAPPY, "count"),
    "xgboost, logistic regression": lambda: fitted(xgb(objective="reg:logistic"), GAPPY, "flag"),
    "xgboost, timestamps": lambda: fitted(xgb(), ["size", "stamp"], "value"),
    "lightgbm": lambda: piped(lgb(LGBC, sigmoid=0.7), "flag"),
    "lightgbm, three classes, native": lambda: native_lightgbm(fitted(lgb(LGBC), GAPPY, "grade")),
    "lightgbm, one against the rest": lambda: fitted(lgb(LGBC, objective="multiclassova"), GAPPY, "grade"),
    "lightgbm, stopped early": lambda: stopped_early(
        lgb(n_estimators=60, learning_rate=0.3), callbacks=[lightgbm.early_stopping(3, verbose=False)]
    ),
    "lightgbm, forest mode": lambda: fitted(
        lgb(LGBC, boosting_type="rf", subsample=0.6, subsample_freq=1), GAPPY, "flag"
    ),
    "lightgbm, zero as missing": lambda: fitted(lgb(zero_as_missing=True), GAPPY, "value"),
    "lightgbm, no missing rule": lambda: fitted(lgb(use_missing=False), GAPPY, "value"),
    "lightgbm, spaces in names": spaced,
    "lightgbm, categories": lambda: fitted(lgb(), MIXED, "value", prepare=reordered),
    "lightgbm, unseen level, native": lambda: native_lightgbm(
        fitted(lgb(), MIXED, "value", prepare=without_a_level)
    ),
    "lightgbm, ordered categories": ordered_levels,
    "lightgbm, category codes": lambda: fitted(lgb(), GAPPY, "value", categorical_feature=["rooms"]),
    "lightgbm, Tweedie": lambda: fitted(lgb(objective="tweedie"), GAPPY, "count"),
    "lightgbm, one leaf": lambda: fitted(lgb(min_child_samples=200), GAPPY, "value"),
    "tree, categories": lambda: fitted(
        tree.DecisionTreeRegressor(max_depth=5, categorical_features=["town"]), MIXED, "value"
    ),
    "tree, one leaf": lambda: fitted(tree.DecisionTreeRegressor(min_samples_split=999), GAPPY, "value"),
    "tree, depth 150": deep_tree,
    "forest": lambda: piped(forest(RFC, n_jobs=2), "grade"),
    "forest, categories": lambda: fitted(forest(RFC, categorical_features=["town"]), MIXED, "flag"),
    "forest, two targets": lambda: fitted(forest(), GAPPY, ["value", "count"]),
    "forest, timestamps": lambda: fitted(forest(), ["size", "stamp"], "value"),
    "forest, text labels": lambda: fitted(forest(RFC), GAPPY, "word", WORDS),
    "forest, true/false labels": lambda: fitted(forest(RFC), GAPPY, "truth", WORDS),
    "forest, on an array": lambda: on_arrays(forest(), "value"),
    "forest, target encoder": lambda: piped(forest(RFC), "grade", levels=prep.TargetEncoder()),
    "forest, bins and selection": lambda: fitted(
        make_pipeline(
            make_union(
                prep.KBinsDiscretizer(3, encode="onehot-dense"), prep.QuantileTransformer(n_quantiles=9)
            ),
            SelectKBest(f_regression, k=6),
            forest(),
        ),
        NUMBERS,
        "value",
    ),
    "forest, in a search": lambda: fitted(
        GridSearchCV(encoded(forest()), {"randomforestregressor__max_depth": [2, 4]}, cv=2),
        MIXED,
        "value",
        prepare=as_text,
    ),
    "forest, behind a sampler": behind_a_sampler,
    "forest, frozen": lambda: fitted(
        FrozenEstimator(forest().fit(TABLE[GAPPY], TABLE["value"])), GAPPY, "value"
    ),
    "extra trees, categories": lambda: fitted(
        forest(ensemble.ExtraTreesRegressor, categorical_features=["town"]), MIXED, "value"
    ),
    "bagged trees": lambda: fitted(
        ensemble.BaggingClassifier(
            tree.DecisionTreeClassifier(max_depth=4), 4, max_features=2, random_state=0
        ),
        NUMBERS,
        "grade",
    ),
    "boosting, exponential loss": lambda: fitted(boosting(loss="exponential"), NUMBERS, "flag"),
    "boosting, three classes": lambda: piped(boosting(), "grade"),
    "boosting, stopped early": lambda: fitted(
        boosting(ensemble.GradientBoostingRegressor, n_estimators=99, n_iter_no_change=1, tol=0.2),
        NUMBERS,
        "value",
    ),
    "histogram boosting, categories": lambda: fitted(histogram(HGBC), MIXED, "grade"),
    "histogram boosting, unseen level": lambda: fitted(histogram(), MIXED, "value", prepare=without_a_level),
    "histogram boosting, Poisson": lambda: fitted(histogram(loss="poisson"), GAPPY, "count"),
    "catboost, scale and bias": scaled_catboost,
    "catboost, three classes": lambda: fitted(cat("CatBoostClassifier", nan_mode="Max"), GAPPY, "grade"),
    "catboost, Poisson": lambda: fitted(cat(loss_function="Poisson"), GAPPY, "count"),
}
LINEAR = {
    "logistic": lambda: piped(Logistic(), "flag", levels=prep.OneHotEncoder(drop="first")),
    "logistic, three classes": lambda: piped(Logistic(), "grade"),
    "one against the rest": lambda: piped(
        linear_model.SGDClassifier("log_loss", alpha=0.1, random_state=0), "grade"
    ),
    "Poisson regression": lambda: piped(linear_model.PoissonRegressor(), "count"),
    "splines": lambda: fitted(
        make_pipeline(prep.SplineTransformer(), linear_model.Ridge()), NUMBERS, "value"
    ),
    "linear SVM": lambda: piped(svm.SVC(kernel="linear"), "flag"),
    "discriminant analysis": lambda: fitted(LinearDiscriminantAnalysis(), NUMBERS, "grade"),
}
ADDITIVE = {
    "EBM with missing values": lambda: fitted(ebm(), MIXED, "flag"),
    "EBM, three classes": lambda: fitted(ebm(interactions=0), MIXED, "grade"),
    "EBM, whole-number levels": lambda: fitted(
        ebm("ExplainableBoostingRegressor", feature_types=["continuous", "continuous", "nominal"]),
        GAPPY,
        "value",
    ),
    "EBM in a pipeline": lambda: piped(ebm("ExplainableBoostingRegressor"), "value"),
}
KERNEL = {
    "SVR": lambda: piped(svm.SVR(), "value"),
    "SVC, sparse": lambda: piped(svm.NuSVC(), "flag", sparse_threshold=1),
    "kernel ridge": lambda: fitted(scaled(KernelRidge(kernel="rbf")), NUMBERS, "value"),
}
LAYERS = {
    "perceptron": lambda: piped(mlp(), "flag"),
    "perceptron, regression": lambda: piped(mlp(MLPRegressor, activation="tanh"), "value"),
    "ONNX perceptron": lambda: onnx_of(graphs.exported("two_classes")),
    "ONNX perceptron, three classes": lambda: onnx_of(graphs.exported("three_classes")),
    "ONNX perceptron, regression": lambda: onnx_of(graphs.exported("regression")),
    "ONNX from Keras": lambda: onnx_of(graphs.keras_style("Sigmoid", 1)),
    "ONNX from Keras, three classes": lambda: onnx_of(graphs.keras_style("Softmax", 3)),
    "ONNX from PyTorch, regression": lambda: onnx_of(graphs.torch_style("Identity", 1)),
    "ONNX from PyTorch, three classes": lambda: onnx_of(graphs.torch_style("LogSoftmax", 3)),
}
GENERAL = {
    "lightgbm, linear trees": lambda: fitted(lgb(linear_tree=True), NUMBERS, "value"),
    "gblinear": lambda: fitted(xgb(XGBC, booster="gblinear", max_depth=None), NUMBERS, "flag"),
    "boosting with a custom start": lambda: fitted(boosting(init=Logistic()), NUMBERS, "flag"),
    "Normalizer": lambda: fitted(make_pipeline(prep.Normalizer(), xgb(XGBC)), NUMBERS, "flag"),
    "KNNImputer": lambda: fitted(make_pipeline(KNNImputer(), forest()), GAPPY, "value"),
    "PCA": lambda: fitted(make_pipeline(PCA(2), Logistic()), NUMBERS, "flag"),
    "polynomial terms": lambda: fitted(
        make_pipeline(prep.PolynomialFeatures(), linear_model.Ridge()), NUMBERS, "value"
    ),
    "a function of two columns": lambda: fitted(
        make_pipeline(prep.FunctionTransformer(two_columns), forest()), NUMBERS, "value"
    ),
    "calibrated": lambda: fitted(
        CalibratedClassifierCV(encoded(xgb(XGBC)), cv=2), MIXED, "flag", prepare=as_text
    ),
    "calibrated, categories": lambda: fitted(
        CalibratedClassifierCV(lgb(LGBC), cv=2), MIXED, "flag", prepare=reordered
    ),
    "fixed threshold": lambda: fitted(
        FixedThresholdClassifier(encoded(Logistic()), threshold=0.8), MIXED, "flag", prepare=as_text
    ),
    "tuned threshold": lambda: piped(TunedThresholdClassifierCV(xgb(XGBC), scoring="f1", cv=2), "flag"),
    "transformed target": lambda: piped(
        TransformedTargetRegressor(forest(), func=np.log, inverse_func=np.exp), "count"
    ),
    "voting": lambda: piped(
        ensemble.VotingClassifier([("a", Logistic()), ("b", forest(RFC))], voting="soft"), "flag"
    ),
    "stacking": lambda: fitted(
        ensemble.StackingRegressor([("a", encoded(linear_model.Ridge())), ("b", encoded(forest()))], cv=2),
        MIXED,
        "value",
        prepare=as_text,
    ),
    "SVC, three classes": lambda: piped(svm.SVC(), "grade"),
    "catboost, categories": lambda: fitted(
        cat("CatBoostClassifier", cat_features=["town", "rooms"]),
        MIXED,
        "flag",
        TABLE.dropna(subset="town").reset_index(drop=True),
    ),
    "ONNX, an input for each column": onnx_by_column,
}
_BY_OFFER = {
    "forest": FORESTS,
    "linear": LINEAR,
    "additive": ADDITIVE,
    "kernel": KERNEL,
    "layers": LAYERS,
    None: GENERAL,
}
OFFERS = {name: offer for offer, cases in _BY_OFFER.items() for name in cases}


@functools.cache
def case_named(name):
    return _BY_OFFER[OFFERS[name]][name]()
