import numpy as np
import pandas as pd
import pytest
from interpret.glassbox import ExplainableBoostingClassifier
from sklearn import inspection
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, PoissonRegressor, Ridge
from sklearn.model_selection import FixedThresholdClassifier, train_test_split
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC, SVR

from explain_core.errors import InputError
from explain_core.loading import load
from explain_core.methods import shuffling
from explain_core.methods.metrics import default_metric
from explain_core.methods.permutation import permutation_importance
from explain_core.methods.swaps import forest
from tests.samples import INPUTS, customers, fit, study_of


@pytest.mark.parametrize(
    ("estimator", "target", "scorers"),
    [
        (
            RandomForestRegressor(5, random_state=0),
            "spend",
            ["r2", "neg_mean_absolute_error", "neg_root_mean_squared_error"],
        ),
        (RandomForestClassifier(6, random_state=0), "left", ["accuracy", "roc_auc", "balanced_accuracy"]),
        (RandomForestClassifier(6, random_state=0), "tier", ["accuracy", "roc_auc_ovr", "f1_macro"]),
        (GradientBoostingClassifier(n_estimators=8), "tier", ["accuracy", "neg_log_loss"]),
        (LogisticRegression(), "left", ["accuracy", "roc_auc"]),
        (FixedThresholdClassifier(LogisticRegression(), threshold=0.2), "left", ["accuracy"]),
        (
            FixedThresholdClassifier(RandomForestClassifier(10, random_state=0), threshold=0.2),
            "left",
            ["accuracy", "roc_auc"],
        ),
        (FixedThresholdClassifier(SVC(), threshold=-0.7), "left", ["accuracy"]),
        (
            ExplainableBoostingClassifier(outer_bags=1, max_rounds=15, interactions=2, n_jobs=1),
            "left",
            ["neg_log_loss"],
        ),
        (PoissonRegressor(), "spend", ["r2"]),
        (SVR(C=100), "spend", ["r2"]),
        (SVC(), "left", ["accuracy", "roc_auc"]),
        (SVC(), "tier", ["accuracy"]),
        (KNeighborsRegressor(), "spend", ["r2"]),
    ],
)
def test_drops_equal_scikit_learns(estimator, target, scorers):
    model, table, study = fit(estimator, target, 120)
    for scorer in scorers:
        theirs = inspection.permutation_importance(
            model, table, customers(120)[target], scoring=scorer, n_repeats=2, random_state=7
        )
        ours = permutation_importance(study, 2, scorer.removesuffix("_macro"), seed=7)
        np.testing.assert_allclose(ours.drops, theirs.importances, atol=1e-9)


def test_the_published_boston_result(shared):
    table = pd.read_csv(shared / "data" / "boston.csv")
    train, test = train_test_split(table, test_size=0.2, random_state=2022)
    model = make_pipeline(MinMaxScaler(), SVR()).fit(train.drop(columns="medv"), train.medv)
    means = (
        permutation_importance(load(model, test, "medv"), 10, seed=2022)
        .to_frame()
        .groupby("column")["drop"]
        .mean()
    )
    assert (round(means["lstat"], 5), round(means["rm"], 5)) == (0.24118, 0.14431)


def test_small_blocks_and_little_memory_change_nothing(monkeypatch):
    study = study_of("left", "forest")
    whole = permutation_importance(study, 18, "roc_auc")
    monkeypatch.setattr(shuffling, "_ANSWER_CELLS", 25_000)
    monkeypatch.setattr(forest, "_MOST_BLOCK_ROWS", 70)
    np.testing.assert_allclose(permutation_importance(study, 18, "roc_auc").drops, whole.drops)


@pytest.mark.parametrize("estimator", [Ridge(), RandomForestRegressor(5, random_state=0)])
def test_twins_shuffled_together_show_what_each_hides(estimator):
    random = np.random.default_rng(0)
    table = pd.DataFrame({"a": random.normal(size=300), "noise": random.normal(size=300)}).assign(
        b=lambda rows: rows.a
    )
    study = load(estimator.fit(table, table.a), table.assign(y=table.a), "y")
    apart, together = permutation_importance(study), permutation_importance(study, groups=[("a", "b")])
    assert together.columns == ("a + b", "noise")
    assert together.mean[0] == pytest.approx(2, abs=0.15)
    assert together.mean[0] > apart.mean[0] + apart.mean[2]
    np.testing.assert_allclose(together.drops[1], apart.drops[1], atol=1e-12)


def test_rows_with_a_blank_target_are_left_out():
    model, table = fit(Ridge(), "spend")[0], customers()
    blanked = table.assign(spend=table.spend.mask(table.index >= 200))
    expected = permutation_importance(load(model, table[:200], "spend"))
    np.testing.assert_allclose(permutation_importance(load(model, blanked, "spend")).drops, expected.drops)


def test_unbalanced_classes_are_scored_by_roc_auc():
    model, table = fit(LogisticRegression(), "left")[0], customers()
    rare = pd.concat([table[table.left == "no"], table[table.left == "yes"][:20]])
    assert default_metric(load(model, table, "left")) == "accuracy"
    assert permutation_importance(load(model, rare, "left")).metric == "roc_auc"


def test_it_needs_a_target_and_a_metric_that_fits():
    with pytest.raises(InputError, match="target"):
        permutation_importance(load(fit(Ridge(), "spend")[0], customers()[INPUTS]))
    with pytest.raises(InputError, match="Choose from r2"):
        permutation_importance(study_of("spend"), metric="accuracy")
