import numpy as np
import pandas as pd
import pytest

from explain_core.columns import describe_column
from explain_core.methods.binning import bin_rows, nearest_points


def binned(values, most):
    values = pd.Series(values, name="v")
    return bin_rows(describe_column(values), values, most)


@pytest.mark.parametrize("seed", range(20))
def test_every_value_lies_in_its_own_bin_and_bins_do_not_overlap(seed):
    random = np.random.default_rng(seed)
    values = random.lognormal(0, 1, 200).round(seed % 3) * (random.random(200) > seed / 21)
    bins = binned(values, 8)
    low, high = bins.low.to_numpy(), bins.high.to_numpy()
    assert len(low) <= 8
    assert (low[bins.members] <= values).all() and (values <= high[bins.members]).all()
    assert (high[:-1] < low[1:]).all()


def test_a_heap_of_zeros_leaves_bins_for_the_other_values():
    bins = binned([0.0] * 900 + list(range(1, 101)), 6)
    assert bins.total().tolist() == [900, 20, 20, 20, 20, 20]


def test_rare_levels_are_left_out_and_missing_comes_last():
    bins = binned(pd.Categorical(["b", "b", "a", "c", "c", None]), 2)
    assert bins.members.tolist() == [0, 0, -1, 1, 1, 2]
    assert bins.middle[:2].tolist() == ["b", "c"] and pd.isna(bins.middle[2])


def test_numbers_go_to_the_nearest_point_and_levels_only_to_their_own():
    numbers = pd.Series([-5, 1.4, 1.6, np.nan], name="v")
    assert nearest_points(describe_column(numbers), pd.Series([1, 2, np.nan]), numbers).tolist() == [
        0,
        0,
        1,
        2,
    ]
    levels = pd.Series(["a", "b", "c", None], name="v")
    assert nearest_points(describe_column(levels), pd.Series(["a", "c"]), levels).tolist() == [0, -1, 1, -1]
