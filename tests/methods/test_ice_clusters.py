import numpy as np
import pytest

from explain_core.methods.ice_clusters import ice_clusters
from tests.formulas import formula_study, opposite_sides, plain_table
from tests.samples import study_of


def test_two_opposite_groups_are_split_by_the_column_that_separates_them():
    table = plain_table()
    result = ice_clusters(formula_study(opposite_sides, table), "x", grid=10)
    assert sorted(str(rule) for (rule,) in result.rules) == ["side in (left)", "side in (right)"]
    for group, (rule,) in enumerate(result.rules):
        assert ((result.members == group) == rule.holds(table)).all()
        slope = np.diff(result.averages[group]) / np.diff(result.values)
        np.testing.assert_allclose(slope, 1 if rule.condition.value == ("left",) else -1)


def test_a_number_separates_groups_at_its_threshold_and_missing_goes_with_its_like():
    table = plain_table()
    table.loc[:40, "z"] = np.nan
    result = ice_clusters(
        formula_study(lambda rows: np.where(rows.z > 0.4, rows.x, -rows.x), table), "x", grid=10
    )
    assert ((result.members == 1) == (table.z > 0.4)).all()
    (rule,) = result.rules[0]
    assert rule.or_missing and rule.condition.value == pytest.approx(0.4, abs=0.02)


def test_groups_that_no_short_rule_separates_are_still_found():
    table = plain_table()
    study = formula_study(lambda rows: rows.x * np.sign(np.sin(9 * rows.z) * np.sin(9 * rows.w)), table)
    result = ice_clusters(study, "x", grid=10)
    rising = np.sin(9 * table.z) * np.sin(9 * table.w) > 0
    assert result.rules == ((), ())
    assert abs(np.corrcoef(result.members, rising)[0, 1]) == pytest.approx(1)


def test_an_additive_model_is_not_split():
    study = formula_study(lambda rows: np.sin(3 * rows.x) + 9 * rows.z + 5 * (rows.side == "left"))
    assert ice_clusters(study, "x", grid=10).rules == ((),)


@pytest.mark.parametrize("column", ["age", "plan"])
def test_a_logistic_model_is_not_split_though_its_probabilities_bend(column):
    assert ice_clusters(study_of("left", "linear"), column, grid=10).rules == ((),)
