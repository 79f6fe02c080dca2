import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, Ridge

from explain_core.errors import NotApplicable
from explain_core.methods.coefficients import coefficients
from tests.models.zoo import NUMBERS, TABLE, as_text, case_named, fitted, scaled


def score(case, **changes):
    row = as_text(case.table[case.columns].head(1)).assign(**changes).astype({"town": object})
    return case.estimator.decision_function(row)[0]


def test_scaled_coefficients_come_back_in_raw_units():
    case = fitted(scaled(LinearRegression()), NUMBERS, "value")
    plain = LinearRegression().fit(TABLE[NUMBERS], TABLE["value"])
    result = coefficients(case.study)
    frame = result.to_frame()
    assert list(frame.columns) == ["column", "level", "per_unit", "per_sd"]
    assert frame["per_unit"].to_numpy() == pytest.approx(plain.coef_)
    assert frame["per_sd"].to_numpy() == pytest.approx(case.estimator[-1].coef_)
    assert result.intercept == pytest.approx(plain.intercept_)
    assert result.curved == result.collinear == ()


def test_each_line_is_the_change_in_the_models_own_score():
    case = case_named("logistic")
    lines = coefficients(case.study).lines
    assert {line.reference for line in lines if line.column == "town"} == {"Ayr"}
    assert [pd.isna(line.level) and line.level is not None for line in lines].count(True) == 2
    for line in lines:
        before, after = (1.0, 2.0) if line.level is None else (line.reference, line.level)
        change = score(case, **{line.column: after}) - score(case, **{line.column: before})
        assert line.per_unit == pytest.approx(change)


def test_with_no_level_dropped_the_commonest_is_the_reference():
    case = case_named("logistic, three classes")
    result = coefficients(case.study, label=2)
    commonest = TABLE["town"].mode()[0]
    assert {line.reference for line in result.lines if line.column == "town"} == {commonest}
    assert result.intercept == pytest.approx(score(case, size=0, debt=0, rooms=0, town=commonest)[2])


def test_the_other_of_two_classes_has_the_opposite_signs():
    study = case_named("logistic").study
    first, last = (coefficients(study, label).to_frame()["per_unit"].to_numpy() for label in (0, 1))
    assert first == pytest.approx(-last)


def test_columns_that_preprocessing_bends_are_named():
    assert coefficients(case_named("splines").study).curved == tuple(NUMBERS)


def test_a_sum_of_many_columns_is_collinear_though_no_pair_is():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(300, 7)), columns=list("abcdefy"))
    table["total"] = table[list("abcde")].sum(axis=1)
    case = fitted(Ridge(), [*"abcdef", "total"], "y", table)
    assert coefficients(case.study).collinear == ((*"abcde", "total"),)


def test_a_column_that_is_constant_in_the_table_keeps_its_slope():
    case = fitted(Ridge(), NUMBERS, "value")
    case.table = TABLE.assign(rooms=2)
    line = coefficients(case.study).lines[2]
    assert (line.per_unit, line.per_sd) == pytest.approx((case.estimator.coef_[2], 0))


@pytest.mark.parametrize("name", ["forest", "PCA"])
def test_other_models_have_no_coefficients(name):
    with pytest.raises(NotApplicable, match="linear"):
        coefficients(case_named(name).study)
