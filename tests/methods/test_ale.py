from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.neighbors import KNeighborsRegressor
from xgboost import XGBClassifier

from explain_core.errors import InputError
from explain_core.kernels import sweeping
from explain_core.methods.ale import ale
from tests.formulas import formula_study, plain_table
from tests.samples import INPUTS, fit


@pytest.mark.parametrize("estimator", [RandomForestRegressor(5, random_state=0), KNeighborsRegressor()])
@pytest.mark.parametrize("column", ["age", "visits"])
def test_steps_equal_brute_force(estimator, column):
    model, table, study = fit(estimator, "spend")
    result = ale(study, column, bins=6)
    edges, steps = result.values.to_numpy(), []
    for low, high in pairwise(edges):
        rows = table[((table[column] > low) | (low == edges[0])) & (table[column] <= high)]
        steps.append(
            (
                model.predict(rows.assign(**{column: high})) - model.predict(rows.assign(**{column: low}))
            ).mean()
        )
    np.testing.assert_allclose(np.diff(result.effect), steps, atol=1e-6)
    assert result.counts.sum() == table[column].notna().sum()


@pytest.mark.parametrize("column", INPUTS)
@pytest.mark.parametrize("fewest_swept", [sweeping.FEWEST_ROWS, np.inf], ids=["as chosen", "routed"])
def test_trees_give_what_predicting_on_moved_rows_gives(column, fewest_swept, monkeypatch):
    monkeypatch.setattr(sweeping, "FEWEST_ROWS", fewest_swept)
    study = fit(XGBClassifier(n_estimators=12, max_depth=5), "tier")[2]
    general = replace(study, card=replace(study.card, offers=frozenset()))
    assert "forest" in study.card.offers
    np.testing.assert_allclose(ale(study, column).effect, ale(general, column).effect, atol=1e-6)


def test_a_line_comes_back_centred_and_unlikely_rows_are_never_asked_about():
    table = plain_table()
    table["z"] = table.x + table.z / 100
    result = ale(formula_study(lambda rows: 2 * rows.x + 50 * (abs(rows.x - rows.z) > 0.5), table), "x")
    np.testing.assert_allclose(result.effect, 2 * (result.values - table.x.mean()), atol=1e-9)


def test_additive_levels_come_back_with_missing_as_a_level():
    table, worth = plain_table(), {"A": 3.0, "B": -1.0, "C": 0.0, "D": 7.0}
    table.loc[:30, "town"] = None

    def of_town(rows):
        return rows.town.astype(object).map(worth).fillna(20)

    result = ale(formula_study(lambda rows: of_town(rows) + rows.x, table), "town")
    np.testing.assert_allclose(result.effect, np.array([3, -1, 0, 7, 20]) - of_town(table).mean(), atol=1e-9)


def test_levels_are_compared_with_those_most_like_them():
    table = plain_table()
    place = {"A": 0, "C": 1, "B": 2, "D": 3}
    table["x"] = table.town.map(place) + table.x * 0.9
    study = formula_study(
        lambda rows: 9.0 * (abs(rows.town.astype(object).map(place) - rows.x) > 1.95) + rows.z, table
    )
    np.testing.assert_allclose(ale(study, "town").effect, 0, atol=1e-9)


def test_a_weight_counts_as_repeated_rows():
    table = plain_table()
    weights = np.where(table.z > 0, 3.0, 1.0)
    study = formula_study(lambda rows: (rows.side == "left") * rows.z, table, weights=weights)
    assert -np.diff(ale(study, "side").effect) == pytest.approx(np.average(table.z, weights=weights))


def test_a_constant_column_is_refused_by_name():
    with pytest.raises(InputError, match="“w” has fewer than two values"):
        ale(formula_study(lambda rows: rows.x, plain_table().assign(w=1.0)), "w")
