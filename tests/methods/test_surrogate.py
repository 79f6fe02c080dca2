from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import r2_score
from sklearn.tree import DecisionTreeRegressor

from explain_core.errors import InputError
from explain_core.methods.surrogate import surrogate
from tests.formulas import formula_study, plain_table
from tests.samples import fit


def leaf_values(result, table):
    values = np.full(len(table), np.nan)
    for path, leaf in result.tree.leaves():
        inside = np.logical_and.reduce([rule.holds(table) for rule in path])
        assert np.isnan(values[inside]).all()
        values[inside] = leaf.mean[0]
    return values


def test_a_tree_over_levels_dates_and_missing_values_is_recovered():
    table = plain_table().assign(day=pd.Timestamp("2024-01-01") + pd.to_timedelta(np.arange(400) % 10, "D"))
    table.loc[::5, "z"] = np.nan

    def formula(rows):
        return np.where(rows.town.isin(["A", "C"]), 10 + 2 * rows.z.isna(), 1.0 * (rows.day > "2024-01-04"))

    result = surrogate(formula_study(formula, table))
    assert result.fidelity == pytest.approx(1)
    assert len(result.to_frame()) == 4
    np.testing.assert_allclose(leaf_values(result, table), formula(table), atol=1e-9)


def test_on_numbers_the_tree_is_the_librarys_own_and_fidelity_is_on_unseen_rows():
    table = plain_table()[["x", "z", "w"]]
    answers = table.x**2 + table.z
    result = surrogate(formula_study(lambda rows: rows.x**2 + rows.z, table), depth=2)
    fitted, checked, imitation = result.fitted_rows, result.checked_rows, leaf_values(result, table)
    peer = DecisionTreeRegressor(max_depth=2).fit(table.iloc[fitted], answers[fitted])
    np.testing.assert_allclose(imitation[fitted], peer.predict(table.iloc[fitted]))
    assert not set(fitted) & set(checked)
    assert result.fidelity == pytest.approx(r2_score(answers[checked], imitation[checked]))


def test_the_studys_own_test_rows_are_the_ones_checked():
    study = replace(formula_study(lambda rows: rows.x), held_out=np.arange(400) >= 350)
    assert surrogate(study).checked_rows.tolist() == list(range(350, 400))


def test_a_linear_model_comes_back_in_its_own_units():
    table = plain_table().assign(side=["left", "left", "left", "right"] * 100)
    result = surrogate(
        formula_study(lambda rows: 7 + 3 * rows.x - 2 * (rows.side == "right"), table), "linear"
    )
    per_unit = result.to_frame().groupby("column").per_unit.first()
    assert per_unit[["x", "side", "z", "(intercept)"]].tolist() == pytest.approx([3, -2, 0, 7], abs=1e-3)
    assert result.fidelity == pytest.approx(1)


def test_a_logistic_model_comes_back_in_log_odds():
    model, table, study = fit(LogisticRegression(), "left")
    result = surrogate(study, "linear")
    slope = (
        model.decision_function(table.assign(visits=1))[0]
        - model.decision_function(table.assign(visits=0))[0]
    )
    assert result.kind == "logistic" and result.fidelity > 0.9999
    assert result.to_frame().set_index("column").per_unit["visits"] == pytest.approx(slope, abs=1e-3)


def test_a_model_that_no_line_can_imitate_has_low_fidelity():
    assert surrogate(formula_study(lambda rows: rows.x * rows.z), "linear").fidelity < 0.1


def test_an_unknown_kind_is_refused():
    with pytest.raises(InputError, match="forest"):
        surrogate(formula_study(lambda rows: rows.x), "forest")
