import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression

from explain_core.methods.actual_curve import actual_curve
from tests.formulas import formula_study, plain_table
from tests.samples import customers, fit


def test_shares_intervals_and_predictions_equal_a_group_by():
    model, table, study = fit(LogisticRegression(), "left")
    result, left = actual_curve(study, "plan"), customers().left == "yes"
    for line, (plan, rows) in zip(result.to_frame().itertuples(), table.groupby("plan"), strict=True):
        predicted = model.predict_proba(rows)[:, 1].mean()
        interval = stats.binomtest(left[rows.index].sum(), len(rows)).proportion_ci(method="wilson")
        assert (line.value, line.rows) == (plan, len(rows))
        expected = (left[rows.index].mean(), *interval, predicted)
        assert (line.actual, line.low, line.high, line.predicted) == pytest.approx(expected, abs=1e-6)


def test_the_chance_of_a_gap_is_a_paired_t_test():
    table = plain_table()
    actual = table.x + np.random.default_rng(1).normal(0, 1, len(table))
    result = actual_curve(formula_study(lambda rows: rows.x, table, actual), "town")
    expected = [stats.ttest_rel(actual[rows.index], rows.x).pvalue for _town, rows in table.groupby("town")]
    np.testing.assert_allclose(result.chance, expected, atol=1e-9)


def test_missing_is_a_bin_blank_targets_are_left_out_and_weights_count():
    table = plain_table()
    table.loc[:49, "z"] = np.nan
    weights, actual = np.arange(1.0, 401), table.x.where(table.index >= 10)
    result = actual_curve(formula_study(lambda rows: rows.x, table, actual, weights), "z", bins=5)
    assert pd.isna(result.values.iloc[-1]) and result.counts.tolist() == [70] * 5 + [40]
    assert result.actual[-1] == pytest.approx(np.average(table.x[10:50], weights=weights[10:50]))
