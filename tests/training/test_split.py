import numpy as np
import pandas as pd
import pytest

from explain_core.training import split, train
from tests.samples import INPUTS, customers


def table_of(count=200):
    return customers(count)[[*INPUTS, "left"]]


def sides(study, keys):
    return pd.Series(study.held_out).groupby(np.asarray(keys)).nunique()


@pytest.mark.parametrize("seed", range(3))
def test_copies_stay_on_one_side_even_with_their_own_identifiers(seed):
    picks = np.random.default_rng(seed).integers(0, 150, 400)
    table = table_of().iloc[picks].assign(order_id=np.arange(400))
    study = train(table, "left", "tree", seed)
    assert (sides(study, picks) == 1).all()
    assert study.held_out.mean() == pytest.approx(0.2, abs=0.02)


def test_an_identifier_is_found_in_a_table_pasted_twice():
    table = table_of().assign(id=np.arange(200))
    assert train(pd.concat([table, table]), "left", "tree").columns == INPUTS


def test_rows_that_are_bound_to_repeat_are_not_taken_for_copies():
    table = table_of()[["plan", "region", "left"]]
    study = train(table, "left", "tree")
    assert table[~study.held_out].groupby(["plan", "region"]).ngroups == 12


def test_every_class_is_held_out_in_proportion_and_a_seed_gives_one_split():
    table = table_of()
    held_out = train(table, "left", "tree", 3).held_out
    assert list(pd.Series(held_out).groupby(table["left"]).mean()) == pytest.approx([0.2, 0.2], abs=0.01)
    assert np.array_equal(held_out, train(table, "left", "linear", 3).held_out)
    assert not np.array_equal(held_out, train(table, "left", "tree", 4).held_out)


def test_a_split_by_time_holds_out_the_latest_whole_days():
    days = pd.Series(pd.to_datetime(np.random.default_rng(0).integers(0, 40, 200), unit="D")).mask(
        np.arange(200) < 5
    )
    held_out = train(table_of().assign(day=days), "left", "tree", split_by_time="day", tune=True).held_out
    assert days[held_out].min() > days[~held_out].max()
    assert not held_out[:5].any() and held_out.mean() == pytest.approx(0.2, abs=0.03)


def test_a_split_by_group_divides_no_group_and_no_copies():
    table = table_of().assign(shop=[f"shop {row % 40}" for row in range(200)])
    table.loc[190:, INPUTS] = table.loc[:9, INPUTS].set_axis(range(190, 200))
    table.loc[50:54, "shop"] = None
    for seed in range(4):
        study = train(table, "left", "tree", seed, split_by_group="shop")
        assert (sides(study, table["shop"]) == 1).all() and "shop" not in study.columns
        assert np.array_equal(study.held_out[:10], study.held_out[190:])


def test_folds_keep_units_whole_and_never_score_the_past():
    units, times = np.arange(90) // 3, np.arange(90.0)
    for fitted, scored in split.folds(units, None, 3, 0):
        assert scored.sum() == 30 and not set(units[fitted]) & set(units[scored])
    for fitted, scored in split.folds(units, times, 3, 0):
        assert times[fitted].max() < times[scored].min()
