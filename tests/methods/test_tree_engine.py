"""Scores of made-up forests with every kind of split, against the rules read one row at a time."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from lightgbm import LGBMRegressor
from xgboost import XGBRegressor

from explain_core.kernels.sweeping import FEWEST_ROWS, ladders_if_faster
from explain_core.methods.ale import ale
from explain_core.methods.tree_engine import TreeEngine, tree_engine
from explain_core.models.capabilities import Forest
from tests.samples import INPUTS, fit

ODD = [np.nan, np.inf, -np.inf, 0.0, -0.0, 1e-36, -1.0, 3.0]


def random_engine(random, leaf_counts, width):
    left, right = [], []

    def grow(leaves):
        node = len(left)
        left.append(-1), right.append(-1)
        if leaves > 1:
            some = int(random.integers(1, leaves))
            left[node], right[node] = grow(some), grow(leaves - some)
        return node

    roots = [grow(leaves) for leaves in leaf_counts]
    count = len(left)
    is_category = random.random(count) < 0.01
    thresholds = np.where(
        random.random(count) < 0.02, random.choice(ODD[1:], count), random.normal(size=count)
    )
    forest = Forest(
        roots=np.array(roots),
        first_score=random.integers(0, 2, len(roots)),
        left=np.array(left),
        right=np.array(right),
        feature=random.choice(2, count, p=[0.9, 0.1]),
        threshold=thresholds.round(3),
        missing_left=random.random(count) < 0.7,
        zero_is_missing=random.random(count) < 0.1,
        is_category=is_category,
        category_offsets=np.r_[0, np.cumsum(is_category)],
        categories=random.integers(0, 4, is_category.sum()),
        value=random.normal(size=(count, width)),
        cover=np.ones(count),
        base=random.normal(size=width + 1),
        single_precision=False,
    )
    return forest, TreeEngine(forest, SimpleNamespace(sources=np.arange(2)))


def scores_of_row(forest, row):
    scores = forest.base.copy()
    for node, first in zip(forest.roots, forest.first_score, strict=True):
        while forest.left[node] >= 0:
            x = row[forest.feature[node]]
            if np.isnan(x) or (forest.zero_is_missing[node] and abs(x) <= 1e-35):
                is_left = forest.missing_left[node]
            elif forest.is_category[node]:
                is_left = 0 <= x - forest.categories[forest.category_offsets[node]] < 1
            else:
                is_left = x <= forest.threshold[node]
            node = forest.left[node] if is_left else forest.right[node]
        scores[first : first + forest.value.shape[1]] += forest.value[node]
    return scores


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("most_leaves", "is_swept"), [(256, True), (257, False)])
def test_scores_follow_the_rules(seed, most_leaves, is_swept):
    random = np.random.default_rng(seed)
    forest, engine = random_engine(random, [1, most_leaves, *random.integers(2, 60, 30)], width=1 + seed % 2)
    values = np.r_[np.tile(ODD, 10), random.choice(forest.threshold, 200), 2 * random.normal(size=100)]
    features = random.choice(values, (2, FEWEST_ROWS + 3))
    expected = np.array([scores_of_row(forest, row) for row in features.T])
    assert (ladders_if_faster(engine.trees) is not None) == is_swept
    np.testing.assert_allclose(engine.raw(features), expected, atol=1e-12)
    np.testing.assert_allclose(engine.raw(features[:, :9]), expected[:9], atol=1e-12)


@pytest.mark.parametrize("estimator", [XGBRegressor(max_depth=4), LGBMRegressor(verbose=-1)])
def test_many_small_trees_give_the_models_own_answers(estimator):
    model, table, study = fit(estimator, "spend")
    engine, general = tree_engine(study.model), replace(study, card=replace(study.card, offers=frozenset()))
    assert len(table) >= FEWEST_ROWS and ladders_if_faster(engine.trees)
    np.testing.assert_allclose(
        engine.raw(engine.encode(table))[:, 0], model.predict(table[INPUTS]), rtol=1e-5
    )
    for column in INPUTS:
        np.testing.assert_allclose(ale(study, column).effect, ale(general, column).effect, atol=1e-3)
