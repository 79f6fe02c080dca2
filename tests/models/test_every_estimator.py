"""Every classifier and regressor in scikit-learn adapts, and predicts as itself."""

import inspect

import numpy as np
import pandas as pd
import pytest
from sklearn.base import is_classifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.utils import all_estimators

from explain_core.errors import InputError
from explain_core.loading import load
from explain_core.methods.predictions import predictions
from tests.models.zoo import NUMBERS, TABLE, fitted

pytestmark = pytest.mark.filterwarnings("ignore:::sklearn", "ignore:::scipy")

ESTIMATORS = dict(all_estimators(["classifier", "regressor"]))
CLASSIFIERS = [name for name, _kind in all_estimators("classifier")]
SEVERAL_TARGETS = ("ClassifierChain", "MultiOutputClassifier")
SMALL = {
    "n_estimators": 3,
    "max_iter": 20,
    "cv": 2,
    "max_subpopulation": 50,
    "radius": 1000,
    "random_state": 0,
}
ROWS = TABLE.head(60).assign(
    size=lambda rows: (rows["size"].abs() * 2).round(), age=lambda rows: rows["age"] // 9
)


def build(name):
    kind, inner = ESTIMATORS[name], LogisticRegression() if name in CLASSIFIERS else Ridge()
    parameters = inspect.signature(kind).parameters
    options = {key: value for key, value in SMALL.items() if key in parameters}
    if "estimators" in parameters:
        options["estimators"] = [("only", inner)]
    if "estimator" in parameters and (parameters["estimator"].default is not None or "SelfTraining" in name):
        options["estimator"] = inner
    if name in ("CCA", "PLSCanonical"):
        options["n_components"] = 1
    if name.endswith("Chain") or name.startswith("OrthogonalMatching"):
        options.pop("cv", None), options.pop("max_iter", None)
    return kind(**options)


def targets_of(name):
    if name in CLASSIFIERS:
        return ["flag"] if "Threshold" in name else ["flag", "grade"]
    return [["count", "age"]] if name.startswith("Multi") or name.endswith("Chain") else ["count"]


@pytest.mark.parametrize("name", [name for name in ESTIMATORS if name not in SEVERAL_TARGETS])
def test_an_estimator_predicts_as_itself(name):
    for target in targets_of(name):
        case = fitted(build(name), ["size"] if name == "IsotonicRegression" else NUMBERS, target, ROWS)
        model, rows = case.model, ROWS[case.columns]
        if is_classifier(case.estimator):
            for decided in (model.decide(rows), predictions(load(case.estimator, rows, "")).decided):
                assert list(np.array(model.card.outputs)[decided]) == list(case.estimator.predict(rows))
        if hasattr(case.estimator, "predict_proba") or not is_classifier(case.estimator):
            assert model.predict(rows) == pytest.approx(case.own(rows))
        assert model.link.response(model.raw(rows)) == pytest.approx(model.predict(rows))
        if hasattr(case.estimator, "coef_"):
            assert model.card.offers == {"linear"}


@pytest.mark.parametrize(
    "name", [*SEVERAL_TARGETS, "RandomForestClassifier", "MLPClassifier", "RidgeClassifier"]
)
def test_a_classifier_of_several_targets_is_refused_by_name(name):
    table = pd.concat([ROWS, (ROWS["grade"] > 0).astype(int).rename("other")], axis=1)
    with pytest.raises(InputError, match="several targets"):
        _model = fitted(build(name), NUMBERS, ["flag", "other"], table).model
