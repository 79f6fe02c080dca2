from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge, RidgeClassifier

from explain_core.errors import InputError
from explain_core.loading import load, load_beside, rebind, rows_for
from tests.loading.helpers import assert_predicts, clean, fitted, notes
from tests.samples import INPUTS, customers


@pytest.fixture
def study():
    return load(fitted(), clean(), "left")


def test_new_rows_come_in_the_studys_own_columns_and_dtypes(study, tmp_path):
    (tmp_path / "new.csv").write_text(clean()[:9][INPUTS[::-1]].to_csv(sep=";", decimal=",").upper())
    pd.testing.assert_frame_equal(rows_for(study, tmp_path / "new.csv"), study.frame(slice(9)))
    with pytest.raises(InputError, match=r"lacks.*plan"):
        rows_for(study, clean().drop(columns="plan"))


@pytest.mark.parametrize("kept", [0, 120])
def test_a_new_table_keeps_the_model_and_the_target_if_it_has_one(study, kept):
    study, table = replace(study, table=study.table[:kept]), customers(40, seed=5).replace("pro", "gold")
    bound = rebind(study, table)
    assert_predicts(bound, fitted().predict_proba(table))
    assert np.array_equal(bound.truth, table.left == "yes") and "gold" in notes(bound)
    assert rebind(study, table[INPUTS][:1]).target is None


def test_one_new_row_is_enough_for_rebuilt_dummies():
    table = clean().dropna()[INPUTS]
    features = pd.get_dummies(table, drop_first=True)
    model = Ridge().fit(features, table.visits * table.age)
    assert_predicts(rebind(load(model, table), table[3:4]), model.predict(features[3:4]))


def test_another_model_shares_the_rows_the_target_and_the_split(study):
    study = replace(study, held_out=np.arange(120) < 30)
    features = pd.get_dummies(clean()[["income", "plan"]])
    model = RidgeClassifier().fit(features, clean().left == "yes")
    other = load_beside(study, model)
    assert other.columns == ["income", "plan"] and other.held_out is study.held_out
    assert np.array_equal(other.truth, study.truth)
    pd.testing.assert_frame_equal(other.table, study.table)
