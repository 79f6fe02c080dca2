from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression

from explain_core.errors import InputError
from explain_core.loading import load
from explain_core.methods.group_gap import group_gap
from explain_core.methods.grouping import split_rows
from explain_core.methods.groups import group_scores
from tests.formulas import chance_study, guess_study


def test_each_groups_rates_equal_scikit_learns_for_a_column_that_the_model_ignores():
    random = np.random.default_rng(0)
    chances, weights = random.uniform(0.01, 0.99, (2, 300))
    actual, town = random.random(300) < chances, random.choice(["A", "B", None], 300)
    result = group_scores(chance_study(chances, actual, town=town, weight=weights), "town")
    assert [group.kind for group in result.groups] == ["level", "level", "missing"]
    for place, name in enumerate(["A", "B", None]):
        inside = town == name
        real, flagged, by = actual[inside], chances[inside] > 0.5, {"sample_weight": weights[inside]}
        assert result.sizes[place] == inside.sum()
        assert {key: each.value[place] for key, each in result.measures.items()} == pytest.approx(
            {
                "error_rate": 1 - metrics.accuracy_score(real, flagged, **by),
                "selection_rate": np.average(flagged, weights=weights[inside]),
                "actual_rate": np.average(real, weights=weights[inside]),
                "precision": metrics.precision_score(real, flagged, **by),
                "miss_rate": 1 - metrics.recall_score(real, flagged, **by),
                "false_alarm_rate": 1 - metrics.recall_score(~real, ~flagged, **by),
            }
        )


def test_a_regression_has_errors_by_group_and_only_predictions_without_a_target():
    study = guess_study([1, 5, 10, 10], [2, 2, 7, 9], town=list("AABB"))
    found = {key: each.value.tolist() for key, each in group_scores(study, "town").measures.items()}
    assert found == {"mae": [2, 2], "bias": [1, 2], "mean_predicted": [3, 10], "mean_actual": [2, 8]}
    assert list(group_scores(replace(study, truth=None), "town").measures) == ["mean_predicted"]


@pytest.mark.parametrize(
    "values",
    [
        np.random.default_rng(0).lognormal(0, 3, 200),
        np.r_[np.zeros(170), np.arange(30.0)],
        pd.date_range("2024-01-01", periods=200, freq="7h"),
    ],
)
def test_every_row_lies_inside_its_band(values):
    study = guess_study(np.arange(200), np.arange(200) + 0.5, by=values)
    groups, members = split_rows(study, "by", np.arange(200))
    assert len(groups) > 1
    for value, place in zip(study.table.by, members, strict=True):
        band = groups[place]
        assert (band.low is None or band.low <= value) and (band.high is None or value < band.high)


def test_the_rarer_of_many_levels_are_pooled():
    study = guess_study(np.arange(60), np.arange(60) + 0.5, town=[f"t{row % 30}" for row in range(60)])
    result = group_scores(study, "town")
    assert (len(result.groups), result.groups[-1].level, result.sizes[-1]) == (10, 21, 42)


def pay_study(direct):
    """Pay follows hours, which differ by sex, and, if `direct`, sex itself."""
    random = np.random.default_rng(0)
    table = pd.DataFrame({"sex": np.arange(200) % 2, "noise": random.normal(size=200)})
    table["hours"] = 30 + 10 * table.sex + random.normal(size=200)
    table["pay"] = 2 * table.hours + direct * table.sex
    inputs = ["sex", "noise", "hours"] if direct else ["noise", "hours"]
    return load(LinearRegression().fit(table[inputs], table.pay), table, target="pay")


@pytest.mark.parametrize("direct", [0, 15])
def test_a_gap_is_split_among_the_columns_that_carry_it(direct):
    study = pay_study(direct)
    gap, hours = group_gap(study, "sex"), study.table.groupby("sex").hours.mean().diff().iloc[1]
    through = dict(zip(gap.columns, gap.through, strict=True))
    assert (through["hours"], through.get("sex", 0)) == pytest.approx((2 * hours, direct))
    assert gap.gap == pytest.approx(gap.through.sum())
    assert gap.clear and gap.drives == gap.drives_gap == bool(direct)


def test_a_gap_needs_two_groups():
    with pytest.raises(InputError, match="no groups"):
        group_gap(pay_study(0), "sex", rows=[0, 2, 4])
