"""What hard models ask for beyond the right SHAP values and curves: names, labels, thresholds and units."""

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsRegressor

from explain_core.loading import load
from explain_core.methods.counterfactuals import counterfactuals
from explain_core.methods.importance import importance
from explain_core.methods.partial_dependence import partial_dependence
from explain_core.methods.predictions import predictions
from explain_core.methods.shap import shap_values
from explain_core.story.words import Words
from explain_core.workspace import Naming
from tests.models import zoo
from tests.models.zoo import GAPPY, TABLE, WORDS, case_named
from tests.oracles import brute_ice, brute_shap


@pytest.mark.parametrize("name", ["xgboost, stopped early", "xgboost, stopped early, native"])
def test_gain_counts_only_the_rounds_up_to_the_best(name):
    fitted = case_named("xgboost, stopped early").estimator
    booster = fitted.get_booster()
    assert fitted.best_iteration + 1 < booster.num_boosted_rounds()
    expected = booster[: fitted.best_iteration + 1].get_score(importance_type="total_gain")
    found = importance(case_named(name).study, "total_gain").to_frame()
    assert dict(found.to_numpy()) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("name", ["xgboost, Poisson", "xgboost, gamma", "lightgbm, Tweedie"])
def test_the_raw_unit_of_a_count_model_is_its_log(name):
    case = case_named(name)
    result = shap_values(case.study, range(5), 10, unit="raw")
    assert case.study.card.raw_unit == "log"
    assert result.base + result.values.sum(axis=1) == pytest.approx(
        np.log(case.own(TABLE[:5])[:, 0]), abs=1e-4
    )


@pytest.mark.parametrize("name", ["xgboost, two targets", "xgboost, vector leaves", "xgboost, quantiles"])
def test_each_output_has_its_own_explanation(name):
    case = case_named(name)
    study = case.study
    cases, background = study.frame([0, 1]), study.frame(slice(10, 20))
    expected = brute_shap(lambda rows: case.own(rows)[:, 0], cases, background)
    found = shap_values(study, [0, 1], background, label=study.card.outputs[0])
    assert len(set(study.card.outputs)) == 2
    assert found.values == pytest.approx(expected, abs=1e-4)


def test_a_normal_distributions_two_outputs_are_named():
    assert case_named("xgboost, mean and variance").study.card.outputs == ("mean", "log variance")


@pytest.mark.filterwarnings("ignore:.*logitraw")
@pytest.mark.parametrize("library", ["xgboost", "catboost"])
def test_a_boosters_own_cut_decides_scores_and_guides_proposals(library):
    inputs, truth = TABLE[["size", "age"]], TABLE["flag"]
    if library == "xgboost":
        model, cut = zoo.xgb(zoo.XGBC, objective="binary:logitraw").fit(inputs, truth), 0.5
    else:
        catboost = pytest.importorskip("catboost")
        model, cut = catboost.CatBoostClassifier(20, verbose=0, allow_writing_files=False), 0.7
        model.fit(inputs, truth).set_probability_threshold(cut)
    study, own = load(model, inputs.assign(flag=truth), "flag"), model.predict(inputs)
    assert (own != study.model.predict(inputs).argmax(axis=1)).any()
    assert list(predictions(study).decided) == list(own)
    assert study.card.threshold == pytest.approx(cut)
    row = int(own.argmin())
    proposals = counterfactuals(study, row).proposals
    assert proposals
    for proposal in proposals:
        edits = {column: new for column, _old, new in proposal.changes}
        assert model.predict(inputs.iloc[[row]].assign(**edits))[0] == 1


@pytest.mark.parametrize("name", ["fixed threshold", "tuned threshold"])
def test_decisions_use_the_wrappers_threshold(name):
    case = case_named(name)
    found = predictions(case.study)
    assert list(found.decided) == list(case.estimator.predict(zoo.as_text(TABLE[case.columns])))
    assert case.study.card.threshold == (0.8 if "fixed" in name else case.estimator[-1].best_threshold_)


@pytest.mark.parametrize("name", ["xgboost, dropout", "lightgbm, zero as missing", "forest, text labels"])
def test_columns_are_matched_by_name_among_extra_ones(name):
    case = case_named(name)
    study = load(case.estimator, TABLE[["stamp", *reversed(GAPPY), "age"]], "")
    cases, background = study.frame([0, 1]), study.frame(slice(10, 20))
    expected = brute_shap(lambda rows: case.own(rows)[:, -1], cases, background)
    assert study.columns == GAPPY[::-1]
    assert shap_values(study, [0, 1], background).values == pytest.approx(expected, abs=1e-4)


def test_a_model_of_zeros_and_ones_names_its_class_in_the_targets_words():
    case = zoo.fitted(zoo.forest(zoo.RFC), GAPPY, "flag")
    study = load(case.estimator, WORDS[[*GAPPY, "word"]], "word")
    assert Words(study, Naming(), study.output()).class_name() == "word = Yes"
    assert list(study.truth) == list(TABLE["flag"])


def test_a_grid_holds_only_values_that_the_column_can():
    table = TABLE.assign(lift=TABLE["age"] > 30)
    case = zoo.fitted(zoo.xgb(enable_categorical=True), ["rooms", "lift", "town", "debt"], "value", table)
    grids = {"rooms": {0, 1, 2, 3}, "lift": {False, True}, "town": {"Ulm", "부산", "Ayr", "Pau", "missing"}}
    for column, values in grids.items():
        result = partial_dependence(case.study, column)
        curves = brute_ice(lambda rows: case.own(rows)[:, 0], table, column, result.values)
        assert {"missing" if pd.isna(value) else value for value in result.values} == values
        assert result.average == pytest.approx(curves.mean(axis=0), abs=1e-4)


def test_a_general_model_with_many_effects_keeps_them_all():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(size=(60, 20))).add_prefix("x")
    slopes = np.linspace(1, 2, 20)

    class Opaque(KNeighborsRegressor):
        def predict(self, rows):
            return np.asarray(rows) @ slopes

    case = zoo.fitted(Opaque(), list(table), "x0", table)
    expected = (table[:2] - table[10:20].mean()) * slopes
    assert not case.study.card.offers
    assert shap_values(case.study, [0, 1], table[10:20]).values == pytest.approx(
        expected.to_numpy(), abs=1e-6
    )
