import numpy as np
import pytest

from explain_core.errors import InputError
from explain_core.methods.business_value import business_value
from tests.formulas import chance_study
from tests.methods.test_performance import tied_chances


@pytest.mark.parametrize("weighted", [False, True])
def test_each_thresholds_value_is_the_mean_worth_of_its_decisions(weighted):
    chances, actual, weights, study = tied_chances(weighted)
    result = business_value(study, 10, -4, -3, 1)
    for threshold in np.arange(0.025, 1, 0.05):
        treated = chances >= threshold
        worth = np.where(treated, np.where(actual, 10, -4), np.where(actual, -3, 1))
        expected = np.average(worth, weights=weights), np.average(treated, weights=weights)
        assert result.at(threshold) == pytest.approx(expected)
    assert result.at(result.best_threshold)[0] == pytest.approx(result.values.max())
    assert (result.everyone, result.no_one) == (result.at(0)[0], result.at(1)[0])


def test_true_chances_give_the_threshold_and_gain_that_theory_gives():
    random = np.random.default_rng(0)
    chances = random.uniform(0.001, 0.999, 20_000)
    result = business_value(chance_study(chances, random.random(20_000) < chances), 3, -1)
    assert result.best_threshold == pytest.approx(0.25, abs=0.05)
    assert result.gain_low < 0.125 < result.gain_high


def test_the_cross_fitted_gain_of_a_useless_model_is_not_flattered():
    peaks, gains = [], []
    for seed in range(25):
        random = np.random.default_rng(seed)
        result = business_value(chance_study(random.uniform(0.1, 0.9, 100), random.random(100) < 0.5), 1, -1)
        peaks.append(result.values.max() - max(result.everyone, result.no_one))
        gains.append(result.gain)
    assert np.mean(gains) < 0 < 0.02 < np.mean(peaks)


def test_an_amount_must_be_a_number():
    with pytest.raises(InputError, match="Enter a number"):
        business_value(tied_chances()[-1], np.nan, -1)
