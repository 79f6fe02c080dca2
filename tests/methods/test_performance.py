from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.svm import SVC

from explain_core.errors import InputError
from explain_core.loading import load
from explain_core.methods.calibration import calibration
from explain_core.methods.confusion import confusion
from explain_core.methods.intervals import means, shares
from explain_core.methods.metrics import METRICS
from explain_core.methods.performance import performance
from explain_core.methods.ranking import ranking
from explain_core.methods.residuals import residuals, within_tolerance
from explain_core.methods.worst_errors import worst_errors
from tests.formulas import chance_study, guess_study
from tests.samples import INPUTS, customers, pipeline, study_of

weighted_or_not = pytest.mark.parametrize("weighted", [False, True])


def on_new_rows(estimator, target, weighted):
    old, new = customers(), customers(200, seed=1)
    model = pipeline(estimator).fit(old[INPUTS], old[target])
    weights = np.random.default_rng(2).uniform(0.2, 5, 200) if weighted else None
    table = new[[*INPUTS, target]].assign(**({"weight": weights} if weighted else {}))
    study = load(model, table, target=target, weights="weight" if weighted else None)
    return model, new[INPUTS], new[target], weights, study


def values_of(study):
    frame = performance(study).to_frame()
    assert list(frame.columns) == ["metric", "value"]
    return dict(zip(frame.metric, frame.value, strict=True))


def tied_chances(weighted=False, count=400, seed=0):
    random = np.random.default_rng(seed)
    chances = random.integers(1, 20, count) / 20
    actual, weights = random.random(count) < chances, random.uniform(0.2, 5, count) if weighted else None
    return (
        chances,
        actual,
        weights,
        chance_study(chances, actual, **({"weight": weights} if weighted else {})),
    )


@weighted_or_not
def test_regression_scores_equal_scikit_learns(weighted):
    model, rows, truth, weights, study = on_new_rows(Ridge(), "spend", weighted)
    scorers = {
        "r2": metrics.r2_score,
        "mae": metrics.mean_absolute_error,
        "rmse": metrics.root_mean_squared_error,
    }
    expected = {
        key: score(truth, model.predict(rows), sample_weight=weights) for key, score in scorers.items()
    }
    assert values_of(study) == pytest.approx(expected)
    guess = np.full(200, np.average(truth, weights=weights))
    for key, score in scorers.items():
        assert performance(study)[key].naive == pytest.approx(
            score(truth, guess, sample_weight=weights), abs=1e-9
        )


@weighted_or_not
@pytest.mark.parametrize("estimator", [LogisticRegression(), SVC()])
def test_scores_of_two_classes_equal_scikit_learns(estimator, weighted):
    model, rows, truth, weights, study = on_new_rows(estimator, "left", weighted)
    real, flagged = truth == "yes", model.predict(rows) == "yes"
    expected = {
        key: getattr(metrics, f"{key}_score")(real, flagged, sample_weight=weights)
        for key in ("accuracy", "balanced_accuracy", "f1", "precision", "recall")
    }
    expected["roc_auc"] = metrics.roc_auc_score(real, model.decision_function(rows), sample_weight=weights)
    if hasattr(model, "predict_proba"):
        expected["log_loss"] = metrics.log_loss(real, model.predict_proba(rows), sample_weight=weights)
    assert values_of(study) == pytest.approx(expected)


@weighted_or_not
def test_scores_and_counts_of_three_classes_equal_scikit_learns(weighted):
    model, rows, truth, weights, study = on_new_rows(
        GradientBoostingClassifier(n_estimators=8), "tier", weighted
    )
    decided, chances, by = model.predict(rows), model.predict_proba(rows), {"sample_weight": weights}
    assert values_of(study) == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(truth, decided, **by),
            "balanced_accuracy": metrics.balanced_accuracy_score(truth, decided, **by),
            "f1": metrics.f1_score(truth, decided, average="macro", **by),
            "roc_auc": metrics.roc_auc_score(truth, chances, multi_class="ovr", **by),
            "log_loss": metrics.log_loss(truth, chances, **by),
        }
    )
    np.testing.assert_allclose(confusion(study).counts, metrics.confusion_matrix(truth, decided, **by))


def test_only_held_out_rows_with_an_outcome_are_scored():
    actual = np.arange(40.0)
    actual[39] = np.nan
    study = replace(guess_study(np.arange(40) + np.repeat([0, 2], 20), actual), held_out=np.arange(40) >= 20)
    assert (performance(study).size, performance(study)["mae"].value) == (19, 2)


def test_scoring_needs_a_target():
    with pytest.raises(InputError, match="target"):
        performance(replace(study_of(), target=None, truth=None))


def test_the_interval_of_many_rows_has_the_width_that_theory_gives():
    random = np.random.default_rng(0)
    actual, noise = random.normal(size=(2, 30_000))
    error = performance(guess_study(actual + noise, actual))["mae"]
    assert error.low < error.value < error.high
    assert error.high - error.low == pytest.approx(2 * 1.96 * np.abs(noise).std() / 30_000**0.5, rel=0.2)


@pytest.mark.parametrize(("hits", "count"), [(0, 10), (7, 20), (20, 20)])
def test_the_interval_of_a_share_is_wilsons(hits, count):
    expected = stats.binomtest(hits, count).proportion_ci(method="wilson")
    assert shares(np.arange(count) < hits, np.ones(count)).at(0)[1:] == pytest.approx(
        tuple(expected), abs=1e-6
    )


@pytest.mark.parametrize("count", [4, 30])
def test_the_interval_of_a_mean_is_students(count):
    values = np.random.default_rng(0).normal(size=count)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert means(values, np.ones(count)).at(0)[1:] == pytest.approx(tuple(expected), abs=0.005)


@weighted_or_not
def test_the_curves_of_tied_chances_equal_scikit_learns(weighted):
    chances, actual, weights, study = tied_chances(weighted)
    ranks = ranking(study)
    across, up, _ = metrics.roc_curve(actual, chances, sample_weight=weights, drop_intermediate=False)
    np.testing.assert_allclose([ranks.false_alarm_rate, ranks.recall], [across, up])
    precision = metrics.precision_recall_curve(actual, chances, sample_weight=weights)[0]
    np.testing.assert_allclose(ranks.precision[1:], precision[-2::-1])
    assert ranks.roc_auc == pytest.approx(metrics.roc_auc_score(actual, chances, sample_weight=weights))
    assert ranks.average_precision == pytest.approx(
        metrics.average_precision_score(actual, chances, sample_weight=weights)
    )
    assert ranking(study, label=0).roc_auc == pytest.approx(ranks.roc_auc)


def test_ranking_needs_both_classes():
    with pytest.raises(InputError, match="rows without it"):
        ranking(chance_study([0.2, 0.7, 0.9], [0, 1, 1]), rows=[1, 2])


def test_calibration_equals_scikit_learns():
    random = np.random.default_rng(0)
    chances = random.uniform(0.01, 0.99, 500)
    actual = random.random(500) < chances**2
    observed, predicted = calibration_curve(actual, chances, n_bins=10, strategy="quantile")
    result = calibration(chance_study(chances, actual))
    np.testing.assert_allclose([result.observed.value, result.predicted], [observed, predicted])


def test_a_weight_counts_as_that_many_rows():
    random = np.random.default_rng(0)
    guesses, actual, weights = *random.normal(5, 1, (2, 60)), random.integers(1, 4, 60)
    weighted = guess_study(guesses, actual, weight=weights)
    repeated = guess_study(guesses.repeat(weights), actual.repeat(weights))
    assert residuals(weighted).median_error == residuals(repeated).median_error
    assert residuals(weighted).bias.value == pytest.approx(residuals(repeated).bias.value)
    np.testing.assert_allclose(within_tolerance(weighted, 1).curve, within_tolerance(repeated, 1).curve)


def test_the_share_within_a_tolerance_includes_its_edge_and_survives_zeros():
    study = guess_study([11, 24, 0, 1, 100], [10, 20, 0, 0, 100])
    assert within_tolerance(study, 1).within.value[0] == pytest.approx(0.8)
    assert within_tolerance(study, 0.1, relative=True).within.value[0] == pytest.approx(0.6)
    assert within_tolerance(study, 6).naive_within == pytest.approx(0.2)
    with pytest.raises(InputError, match="tolerance"):
        within_tolerance(study, -1)


def test_the_worst_errors_come_first_and_right_answers_are_left_out():
    assert worst_errors(guess_study([1, 9, 3, 0], [1, 2, 4, 9])).rows.tolist() == [3, 1, 2]
    worst = worst_errors(chance_study([0.6, 0.9, 0.05, 0.8, 0.2], [0, 1, 1, 0, 0]), count=2)
    assert (worst.rows.tolist(), worst.wrong) == ([2, 3], 3)
    np.testing.assert_allclose(worst.response, [0.05, 0.2])


@pytest.mark.parametrize("classes", [1, 2, 5])
@pytest.mark.parametrize("count", [4, 60])
def test_sets_with_rows_of_their_own_score_together_as_each_does_alone(classes, count):
    random = np.random.default_rng(classes)
    response = random.dirichlet(np.ones(classes + 1), (30, count))[..., :classes].round(1)
    truth, weights = random.integers(max(classes, 2), size=(30, count)), random.random((30, count))
    given = {"value": response[..., 0], "decision": response.argmax(axis=-1)}
    for metric in (each for each in METRICS.values() if (each.needs == "value") == (classes == 1)):
        sets = truth, given.get(metric.needs, response), weights
        alone = [metric.score(*one, classes) for one in zip(*sets, strict=True)]
        np.testing.assert_allclose(metric.score(*sets, classes), alone, atol=1e-12, err_msg=metric.name)
