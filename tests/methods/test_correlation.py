import numpy as np
import pandas as pd
import pytest
from scipy.stats import f_oneway, spearmanr
from scipy.stats.contingency import association

from explain_core.columns import describe_column
from explain_core.methods.correlation import associations, correlated_groups
from explain_core.models.card import Card
from explain_core.study import Study

ROWS = 1500


def table_study(**columns):
    """Association needs no model."""
    table = pd.DataFrame(columns)
    inputs = tuple(describe_column(table[name]) for name in table)
    return Study("table", table, inputs, Card("none", "regression", ("prediction",), "value"), connect=None)


def strength(**pair):
    return associations(table_study(**pair)).strength[0, 1]


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_two_numbers_give_spearmans_correlation(random):
    x = random.normal(size=ROWS)
    y = -np.exp(x + random.normal(size=ROWS))
    assert strength(x=x, y=y) == pytest.approx(abs(spearmanr(x, y).statistic), abs=0.002)


def test_two_categories_give_cramers_v(random):
    a = random.integers(0, 5, ROWS)
    b = np.where(random.random(ROWS) < 0.6, a % 3, random.integers(0, 3, ROWS))
    expected = association(pd.crosstab(a, b).to_numpy(), method="cramer")
    assert strength(a=pd.Categorical(a), b=pd.Categorical(b)) == pytest.approx(expected, abs=0.005)


def test_a_number_and_a_category_give_the_correlation_ratio_of_ranks(random):
    level = random.integers(0, 4, ROWS)
    x = pd.Series(np.array([2, 0, 3, 1])[level] + random.normal(size=ROWS))
    between = 3 * f_oneway(*(x.rank()[level == each] for each in range(4))).statistic
    assert strength(x=x, level=pd.Categorical(level)) == pytest.approx(
        np.sqrt(between / (between + ROWS - 4)), abs=0.005
    )


def test_missing_values_do_not_hide_a_twin(random):
    x = random.normal(size=ROWS)
    assert strength(x=x, twin=np.where(random.random(ROWS) < 0.7, np.nan, x)) > 0.97


def test_identifiers_constants_and_empty_columns_go_with_nothing(random):
    study = table_study(
        x=random.normal(size=ROWS),
        name=pd.Categorical([f"n{row}" for row in range(ROWS)]),
        ticket=pd.Categorical([f"t{row // 2}" for row in range(ROWS)]),
        town=pd.Categorical(random.integers(0, 200, ROWS)),
        constant=np.ones(ROWS),
        empty=np.full(ROWS, np.nan),
    )
    assert (associations(study).strength - np.eye(6)).max() < 0.15
    assert correlated_groups(study).groups == ()


def test_groups_mix_numbers_dates_and_categories(random):
    x, y = random.normal(size=(2, ROWS))
    found = correlated_groups(
        table_study(
            x=x,
            y=y,
            alone=random.normal(size=ROWS),
            band=pd.Categorical(np.digitize(x, [-1, 0, 1])),
            day=pd.Timestamp("2020-01-01") + pd.to_timedelta(y, unit="D"),
        )
    )
    assert found.groups == (("y", "day"), ("x", "band"))
    assert found.partners("band") == ("x",)
    assert found.partners("alone") == ()
    assert found.to_frame()["column"].tolist() == ["y", "day", "x", "band"]


def test_a_chain_of_neighbours_is_not_one_group(random):
    steps = random.normal(size=(ROWS, 14))
    study = table_study(**{f"c{start}": steps[:, start : start + 7].sum(axis=1) for start in range(8)})
    table, found = associations(study).to_frame(), correlated_groups(study)
    assert len(found.groups) > 1
    assert all(table.loc[list(group), list(group)].min(axis=None) >= 0.7 for group in found.groups)


def test_twins_are_found_among_two_thousand_columns(random):
    columns = {f"n{place}": random.normal(size=300) for place in range(1000)}
    columns |= {f"c{place}": pd.Categorical(random.integers(0, 12, 300)) for place in range(1000)}
    columns |= {"n999": columns["n0"] * 2, "c999": columns["c0"]}
    assert set(correlated_groups(table_study(**columns)).groups) == {("n0", "n999"), ("c0", "c999")}


def test_one_column_or_one_row_has_no_groups():
    assert correlated_groups(table_study(x=[1.0, 2.0])).groups == ()
    assert correlated_groups(table_study(x=[1.0], y=[2.0])).groups == ()
