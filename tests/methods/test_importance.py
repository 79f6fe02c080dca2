import numpy as np
import pytest

from explain_core.errors import InputError, NotApplicable
from explain_core.methods.importance import importance
from tests.models.zoo import case_named


def by_column(pipeline, per_feature):
    names = pipeline[:-1].get_feature_names_out()
    columns = ("size", "debt", "town", "rooms")
    return np.array([per_feature[[column in name for name in names]].sum() for column in columns])


def test_impurity_decrease_adds_up_each_columns_features():
    case = case_named("forest")
    frame = importance(case.study).to_frame()
    assert list(frame["column"]) == case.columns
    expected = by_column(case.estimator, case.estimator[-1].feature_importances_)
    assert frame["importance"].to_numpy() == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["gain", "cover"])
def test_a_columns_average_is_its_total_over_its_splits(kind):
    case = case_named("xgboost")
    booster = case.estimator[-1].get_booster()

    def total(name):
        scores = booster.get_score(importance_type=name)
        return by_column(
            case.estimator, np.array([scores.get(f"f{n}", 0) for n in range(booster.num_features())])
        )

    assert importance(case.study, f"total_{kind}").values == pytest.approx(total(f"total_{kind}"))
    assert importance(case.study, kind).values == pytest.approx(total(f"total_{kind}") / total("weight"))


@pytest.mark.parametrize(
    "name", ["xgboost, stopped early", "lightgbm, stopped early", "histogram boosting, categories"]
)
def test_weight_counts_the_splits_that_predictions_use(name):
    model, study = case_named(name).model, case_named(name).study
    forest = model.structure
    splits = np.bincount(forest.feature[forest.left >= 0], minlength=len(study.columns))
    assert list(importance(study, "weight").values) == list(splits)


def test_rounds_after_the_best_are_left_out():
    case = case_named("xgboost, stopped early")
    assert len(case.model.structure.roots) == case.estimator.best_iteration + 1
    assert len(case.model.structure.roots) < case.estimator.get_booster().num_boosted_rounds()


@pytest.mark.parametrize("name", ["logistic", "KNNImputer"])
def test_other_models_are_pointed_to_other_methods(name):
    with pytest.raises(NotApplicable, match="permutation importance"):
        importance(case_named(name).study)


def test_a_kind_that_the_model_lacks_is_refused_with_the_choices():
    with pytest.raises(InputError, match="mdi"):
        importance(case_named("forest").study, "gain")
