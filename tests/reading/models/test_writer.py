import io
import warnings

import joblib
import numpy as np
import pytest
from sklearn.base import BaseEstimator
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import all_estimators

from explain_core.errors import InputError
from explain_core.reading.models import read_model, write_model

from .old_versions.fit_models import INPUTS, TARGETS, answers, fitted
from .old_versions.recipes import recipes
from .old_versions.replay import check_answers, class_names
from .samples import FORMS, catboost_model, file_of, forest, probability


def test_every_estimator_of_today_comes_back_the_same():
    covered = set()
    for name, make, kind, target in recipes(INPUTS, TARGETS):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                model = fitted(make, kind, target)
                record = {"input": kind, "answers": answers(model, kind)}
        except Exception:  # Some recipes are for older versions only.
            continue
        if not name.startswith(("XGB", "LGBM", "CatBoost")):  # Each of those starts a process: see below.
            saved = read_model(write_model(model), name)
            assert saved.unverified == (), name
            check_answers(saved.content, record)
            covered |= class_names(model)
    assert not {name for name, _class in all_estimators(["classifier", "regressor"])} - covered


@pytest.mark.parametrize("form", ["skops", "onnx", "xgboost pickle", "json", "lightgbm pickle", "txt", "cbm"])
def test_what_was_read_can_be_written_and_read_again(form):
    again = read_model(write_model(read_model(file_of(form)).content)).content
    np.testing.assert_allclose(probability(again), probability(FORMS[form][1]()), atol=1e-6)


def test_joblib_opens_what_is_written():
    np.testing.assert_array_equal(
        probability(joblib.load(io.BytesIO(write_model(forest())))), probability(forest())
    )


def test_folders_of_this_computer_are_left_out_and_the_live_model_keeps_them():
    pipeline, booster = forest().set_params(memory="/private/cache"), catboost_model(train_dir="/private/run")
    for model in (pipeline, booster):
        data = write_model(model)
        assert b"/private/" not in data
        np.testing.assert_array_equal(probability(read_model(data).content), probability(model))
    assert (pipeline.memory, booster.get_param("train_dir")) == ("/private/cache", "/private/run")


class Own(BaseEstimator):
    pass


def halve(values):
    return values / 2


@pytest.mark.parametrize(
    ("step", "name"),
    [(Own(), "Own"), (FunctionTransformer(halve), "halve"), (FunctionTransformer(lambda x: x), "<lambda>")],
)
def test_custom_code_is_refused_by_name(step, name):
    with pytest.raises(InputError, match=f"{name}.*cannot be saved"):
        write_model(make_pipeline(step))
