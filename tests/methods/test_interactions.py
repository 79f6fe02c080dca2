import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.neighbors import KNeighborsRegressor

from explain_core.methods.interactions import interactions
from explain_core.methods.shap import shap_values
from explain_core.methods.shap_dependence import shap_dependence
from tests.formulas import formula_study, plain_table
from tests.samples import fit, study_of


def brute_h(predict, rows, pair):
    def dependence(columns):
        spliced = rows.iloc[np.tile(np.arange(len(rows)), len(rows))].copy()
        for column in columns:
            spliced[column] = rows[column].to_numpy().repeat(len(rows))
        values = predict(spliced).reshape(len(rows), -1).mean(axis=1)
        return values - values.mean()

    joint = dependence(pair)
    return np.sqrt(((joint - dependence(pair[:1]) - dependence(pair[1:])) ** 2).sum() / (joint**2).sum())


@pytest.mark.parametrize("estimator", [RandomForestRegressor(5, random_state=0), KNeighborsRegressor()])
def test_h_equals_brute_force(estimator):
    model, table, study = fit(estimator, "spend")
    result = interactions(study, sample=30, points=30)
    assert len(result.pairs) == 10
    expected = [brute_h(model.predict, table.iloc[result.rows], pair) for pair in result.pairs]
    np.testing.assert_allclose(result.h, expected, atol=1e-4)


def test_a_pure_product_is_found_among_columns_with_larger_effects():
    result = interactions(
        formula_study(lambda rows: rows.x * rows.w + 3 * rows.z + (rows.side == "left")), top=4
    )
    assert set(result.pairs[0]) == {"x", "w"} and result.notable == 1
    assert result.h[0] == pytest.approx(1, abs=0.1)
    assert "town" not in result.columns


def test_a_link_is_not_taken_for_an_interaction():
    study = study_of("left", "linear")
    assert interactions(study, sample=40).notable == 0
    assert interactions(study, sample=40, unit="response").notable > 0


def test_shap_dependence_has_the_shap_values_and_the_strongest_partner():
    table = plain_table(60)
    study = formula_study(
        lambda rows: rows.x * (rows.side == "left") + 0.1 * rows.x * rows.w + 5 * rows.z, table
    )
    result = shap_dependence(study, "x", rows=range(20))
    assert result.partner == "side"
    assert result.to_frame().partner_value.tolist() == table.side[:20].tolist()
    np.testing.assert_allclose(result.shap, shap_values(study, range(20)).to_frame()["x"])
    assert shap_dependence(study, "z", rows=range(20)).partner is None
