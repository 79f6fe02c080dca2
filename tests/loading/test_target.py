import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import LabelEncoder

from explain_core.errors import InputError
from explain_core.loading import NO_TARGET, identifiers, load, propose_target
from tests.loading.helpers import clean, fitted, notes
from tests.samples import INPUTS, customers, pipeline

TABLE = customers()


def trained(estimator, truth):
    return pipeline(estimator).fit(TABLE[INPUTS], truth)


def test_a_target_is_taken_unasked_only_where_the_model_predicts_one_column():
    model = trained(Ridge(), TABLE.spend)
    table = TABLE.assign(id=range(300), prediction=model.predict(TABLE))
    study = load(model, table)
    assert study.target == "spend" and "spend was taken as the target" in notes(study)
    assert load(model, table.assign(net=table.spend - 5)).target is None
    assert load(model, table.drop(columns="spend")).target is None
    assert load(model, table, NO_TARGET).truth is None


def test_an_unrelated_flag_is_not_taken_for_the_target():
    model = trained(LogisticRegression(), TABLE.left == "yes")
    assert load(model, TABLE[INPUTS].assign(flag=np.arange(300) % 2)).target is None


@pytest.mark.parametrize(
    ("target", "cause"),
    [("lfet", "no column “lfet”. Choose from left"), ("age", "inputs"), ("spend", "different values")],
)
def test_a_wrong_target_is_named(target, cause):
    with pytest.raises(InputError, match=cause):
        load(fitted(), TABLE, target)


@pytest.mark.parametrize("order", [["high", "low", "mid"], ["low", "mid", "high"]])
def test_class_numbers_are_paired_with_words_as_the_predictions_bear_out(order):
    codes = TABLE.tier.map(order.index)
    study = load(trained(LogisticRegression(), codes), TABLE, "tier")
    assert study.class_names == tuple(order) and np.array_equal(study.truth, codes)
    assert f"low → {order.index('low')}" in notes(study)


def test_shifted_grades_are_not_matched_by_their_overlap():
    codes = TABLE.tier.map(["low", "mid", "high"].index)
    study = load(trained(LogisticRegression(), codes), TABLE.assign(grade=codes + 1), "grade")
    assert np.array_equal(study.truth, codes)


def test_a_pairing_without_support_is_asked_and_can_be_stated_or_saved():
    encoder = LabelEncoder().fit(TABLE.tier)
    model = trained(DummyClassifier(), encoder.transform(TABLE.tier))
    with pytest.raises(InputError, match=r"tier.*high, low and mid"):
        load(model, TABLE, "tier")
    study = load(model, TABLE, "tier", target_mapping={"high": 2, "low": "0", "mid": None})
    assert np.array_equal(study.truth, TABLE.tier.map({"high": 2, "low": 0}), equal_nan=True)
    assert load((model, encoder), TABLE, "tier").class_names == ("high", "low", "mid")


@pytest.mark.parametrize("blank", [None, "?", " "])
def test_rows_with_a_blank_target_are_kept_and_counted(blank):
    table = clean()
    table.loc[:4, "left"] = blank
    study = load(fitted(), table, "left")
    assert len(study.table) == 120 and np.flatnonzero(np.isnan(study.truth)).tolist() == [0, 1, 2, 3, 4]
    assert "left out of scores: 5" in notes(study)
    assert load(fitted(), table.assign(left=blank), "left").target is None


def test_the_target_of_a_model_with_several_is_its_own_output():
    model = trained(Ridge(), np.column_stack([TABLE.visits, TABLE.spend]))
    assert load(model, TABLE, "spend").target_output == 1


def test_weights_are_numbers_from_zero_up():
    study = load(fitted(), clean().assign(size="1,500"), weights="Size")
    assert study.weight_column == "size" and (study.weights == 1500).all()
    for wrong in (-1, np.nan, 0, "many"):
        with pytest.raises(InputError, match="size"):
            load(fitted(), clean().assign(size=wrong), weights="size")


def test_a_table_alone_suggests_its_target_and_identifiers():
    table = clean().assign(row=range(120), name=[f"n{n}" for n in range(120)], day=pd.Timestamp(0))
    assert identifiers(table) == ["row", "name"]
    assert propose_target(table) == "left"
    assert propose_target(table.rename(columns={"visits": "Target"})) == "Target"
