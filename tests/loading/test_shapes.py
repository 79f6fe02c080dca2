"""A model saved in any everyday shape gives its own predictions, or a message that names the cause."""

import json
import pickle
from dataclasses import replace

import joblib
import numpy as np
import pandas as pd
import pytest
import xgboost
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import FunctionTransformer, LabelEncoder, StandardScaler

import explain_core as ec
from explain_core.errors import InputError
from explain_core.loading import load, parts, rebind, rows_for
from explain_core.reading.models import read_model
from tests.loading.helpers import answers, assert_predicts, clean, fitted, notes
from tests.samples import CATEGORIES, INPUTS, NUMBERS, customers, pipeline

TABLE = customers(120).fillna({"age": 40})[[*INPUTS, "spend"]]
RAW, SPEND = TABLE[INPUTS], TABLE.spend


def test_a_search_around_a_pipeline_opens_and_is_named_for_its_file(tmp_path):
    search = GridSearchCV(pipeline(Ridge()), {"ridge__alpha": [1, 9]}, cv=2).fit(RAW, SPEND)
    joblib.dump(search, tmp_path / "spend v2.pkl")
    study = load(tmp_path / "spend v2.pkl", TABLE)
    assert_predicts(study, search.predict(RAW))
    assert study.name == "spend v2" and load(search, TABLE).name == study.card.family


def test_a_preprocessor_in_a_second_file_keeps_results_in_raw_values(tmp_path):
    joblib.dump(fitted()[0], tmp_path / "steps.pkl")
    study = load(fitted()[-1], clean(), preprocessor=tmp_path / "steps.pkl")
    assert_predicts(study, fitted().predict_proba(clean()))
    assert study.columns == INPUTS and study.table.income.equals(clean().income)


@pytest.mark.parametrize(
    "pack",
    [
        lambda m, s, n: {"model": m, "scaler": s, "features": n, "r2": 0.9},
        lambda m, s, n: (np.array(n), s, m),
    ],
)
def test_the_parts_of_a_dict_or_tuple_are_found(pack, tmp_path):
    names = NUMBERS[::-1]
    scaler = StandardScaler().fit(RAW[names].to_numpy())
    scaled = scaler.transform(RAW[names].to_numpy())
    model = Ridge().fit(scaled, SPEND)
    (tmp_path / "all.pkl").write_bytes(pickle.dumps(pack(model, scaler, names)))
    study = load(tmp_path / "all.pkl", TABLE)
    assert_predicts(study, model.predict(scaled))
    assert "is applied before the model" in notes(study)


def test_the_user_chooses_among_several_parts():
    models = {name: Ridge(alpha).fit(RAW[NUMBERS], SPEND) for name, alpha in (("weak", 1e6), ("strong", 1))}
    scalers = {name: StandardScaler().fit(RAW[NUMBERS]) for name in ("first", "second")}
    with pytest.raises(InputError, match=r"models\.weak.*models\.strong"):
        load({"models": models}, TABLE)
    with pytest.raises(InputError, match=r"first.*second"):
        load(models | scalers, TABLE, part="weak")
    study = load(models | scalers, TABLE, part="weak", preprocessor_part="")
    assert_predicts(study, models["weak"].predict(RAW[NUMBERS]))


def test_a_pipeline_saved_beside_its_own_preprocessor_is_not_prepared_twice():
    assert_predicts(load((fitted(), fitted()[0]), clean()), fitted().predict_proba(clean()))


DUMMIES = {
    "all": lambda t: pd.get_dummies(t),
    "drop_first": lambda t: pd.get_dummies(t, drop_first=True),
    "with missing": lambda t: pd.get_dummies(t, dummy_na=True),
    "of numbers": lambda t: pd.get_dummies(t, columns=["visits", *CATEGORIES], drop_first=True),
    "other separator": lambda t: pd.get_dummies(t, prefix_sep="="),
    "no prefix": lambda t: pd.get_dummies(t, prefix="", prefix_sep="", drop_first=True),
}


@pytest.mark.parametrize("kind", DUMMIES)
def test_dummies_are_rebuilt_from_the_names(kind, tmp_path):
    table = RAW.assign(plan=RAW.plan.replace({"plus": " plus_one", "pro": None}))
    features = DUMMIES[kind](table)
    model = Ridge().fit(features, SPEND)
    table.to_csv(tmp_path / "raw.csv", index=False)
    for data in (table, tmp_path / "raw.csv"):
        study = load(model, data)
        assert study.columns == INPUTS
        assert_predicts(study, model.predict(features))
    rows = rows_for(study, table[:1])
    np.testing.assert_allclose(study.model.predict(rows)[0], model.predict(features[:1]))


def test_a_level_without_a_dummy_is_reported():
    model = Ridge().fit(pd.get_dummies(RAW), SPEND)
    assert "all its dummies to 0: zinc" in notes(load(model, RAW.replace("pro", "zinc")))


@pytest.mark.parametrize("name", ["plan_length", "income_log", "visits_1", "age_40"])
def test_an_engineered_column_is_never_taken_for_a_dummy(name):
    model = Ridge().fit(RAW[["visits"]].assign(**{name: RAW.income}), SPEND)
    with pytest.raises(InputError, match=f"lacks.*{name}"):
        load(model, TABLE)


def test_a_lacking_column_is_named_with_near_matches():
    with pytest.raises(InputError, match="income → incomes"):
        load(fitted(), clean().rename(columns={"income": "incomes"}))


@pytest.mark.parametrize("named", [True, False])
def test_dummies_in_the_table_are_one_column_until_undone(named):
    table = pd.get_dummies(RAW, drop_first=True, dtype=int)
    table = table.assign(owns_car=np.arange(120) % 2, owns_home=np.arange(120) % 3 // 2)
    features = table if named else table.to_numpy()
    model = Ridge().fit(features, SPEND)
    study = load(model, table)
    assert study.columns == [*INPUTS, "owns_car", "owns_home"]
    assert study.table.plan.tolist() == RAW.plan.replace("basic", "(other)").tolist()
    assert_predicts(study, model.predict(features))
    pd.testing.assert_frame_equal(rows_for(study, table), study.table)
    assert load(model, table, merge_dummies=False).columns == list(table)


def test_a_nameless_model_takes_columns_in_order_only_if_exactly_enough_remain(tmp_path):
    model = Ridge().fit(RAW[NUMBERS].to_numpy(), SPEND)
    expected = model.predict(RAW[NUMBERS].to_numpy())
    TABLE[["spend", *NUMBERS]].to_csv(tmp_path / "indexed.csv")
    study = load(model, tmp_path / "indexed.csv", "spend")
    assert_predicts(study, expected)
    assert "in this order: age, income, visits" in notes(study)
    for data, target in ((TABLE, "spend"), (tmp_path / "indexed.csv", None)):
        with pytest.raises(InputError, match=r"no column names\. It takes 3"):
            load(model, data, target)
    assert_predicts(load(model, TABLE[TABLE.columns[::-1]], order=NUMBERS), expected)


def test_category_codes_are_never_guessed_but_saved_encoders_are_used():
    encoders = {name: LabelEncoder().fit(RAW[name]) for name in CATEGORIES}
    coded = RAW.assign(**{name: each.transform(RAW[name]) for name, each in encoders.items()})
    model = Ridge().fit(coded, SPEND)
    with pytest.raises(InputError, match=r"text in plan .* and region"):
        load(model, TABLE)
    study = load({"model": model, "encoders": encoders}, TABLE)
    assert_predicts(study, model.predict(coded))
    assert study.column("plan").levels == ("basic", "plus", "pro")


def test_codes_in_the_table_are_refused_by_a_model_that_knows_words():
    with pytest.raises(InputError, match=r"plan.*basic.*before encoding"):
        load(fitted(), clean().assign(plan=1))


def test_swapped_files_are_named_as_such(tmp_path):
    joblib.dump(fitted(), tmp_path / "model.pkl")
    clean().to_csv(tmp_path / "table.csv")
    for pair in ((tmp_path / "table.csv", tmp_path / "model.pkl"), (clean(), fitted())):
        with pytest.raises(InputError, match="swapped"):
            load(*pair)
    with pytest.raises(InputError, match="is a preprocessor"):
        load(fitted()[0], clean(), preprocessor=fitted()[-1])


def own_function(rows):
    return rows


def test_own_code_is_refused_in_a_file_and_works_live(tmp_path):
    model = pipeline(Ridge())
    model.steps.insert(0, ("own", FunctionTransformer(own_function)))
    joblib.dump(model.fit(RAW, SPEND), tmp_path / "own.pkl")
    with pytest.raises(InputError, match=r"own_function.*explain_core\.load"):
        load(tmp_path / "own.pkl", TABLE)
    assert_predicts(load(model, TABLE), model.predict(RAW))
    ec.save(ec.load(model, TABLE), tmp_path / "own.why")
    saved = ec.predictions(ec.load(tmp_path / "own.why")).to_frame()
    np.testing.assert_allclose(saved["prediction"], model.predict(RAW))


def test_a_lost_missing_marker_is_asked_where_the_table_suggests_one(tmp_path):
    table = customers(200)[NUMBERS].fillna(-999)
    model = xgboost.XGBRegressor(n_estimators=5, missing=-999).fit(table, table.age.replace(-999, 200))
    model.save_model(tmp_path / "native.json")
    with pytest.raises(InputError, match="age holds -999"):
        load(tmp_path / "native.json", table)
    study = load(tmp_path / "native.json", table, missing=-999)
    assert_predicts(study, model.predict(table))
    assert study.table.age.isna().equals(table.age == -999) and rows_for(study, table).age.hasnans
    assert not np.allclose(answers(load(tmp_path / "native.json", table, missing=np.nan)), answers(study))


@pytest.mark.parametrize("kind", ["labels", "probabilities", "rounded"])
def test_saved_predictions_confirm_the_model_or_name_a_row(kind):
    chances = fitted().predict_proba(clean())[:, 1]
    saved = {"labels": fitted().predict(clean()), "probabilities": chances, "rounded": chances.round(3)}[kind]
    assert "reproduces" in notes(load(fitted(), clean().assign(saved=saved), predictions="saved"))
    with pytest.raises(InputError, match=r"does not reproduce saved.*row \d"):
        load(fitted(), clean().assign(saved=saved[::-1]), predictions="saved")


def test_an_unverified_model_opens_only_once_confirmed(tmp_path, monkeypatch):
    model = LinearRegression().fit(RAW[NUMBERS], SPEND)
    joblib.dump(model, tmp_path / "old.pkl")
    monkeypatch.setattr(parts, "read_model", lambda path: replace(read_model(path), unverified=("Old",)))
    table = TABLE.assign(saved=model.predict(RAW[NUMBERS]), constant=1.0)
    with pytest.raises(InputError, match=r"Old.*saved predictions"):
        load(tmp_path / "old.pkl", table)
    for wrong in ("spend", "constant"):
        with pytest.raises(InputError, match=wrong):
            load(tmp_path / "old.pkl", table, predictions=wrong)
    assert load(tmp_path / "old.pkl", table, predictions="saved").target == "spend"


def test_loading_predicts_only_a_sample():
    class Counting(LogisticRegression):
        most = 0

        def decision_function(self, rows):
            Counting.most = max(Counting.most, len(rows))
            return super().decision_function(rows)

    model = pipeline(Counting()).fit(clean()[INPUTS], clean().left == "yes")
    assert load(model, clean(20_000)).target == "left"
    assert 0 < Counting.most <= 2_000


def test_thousands_of_columns_and_levels_load(tmp_path):
    random = np.random.default_rng(0)
    wide = pd.DataFrame(random.normal(size=(30, 2_000)).round(4)).add_prefix("x")
    model = RandomForestRegressor(2, random_state=0).fit(wide, wide.x0)
    wide.to_csv(tmp_path / "wide.csv", index=False)
    assert_predicts(load(model, tmp_path / "wide.csv"), model.predict(wide))
    table = customers(10_000).assign(region=[f"r{n}" for n in range(10_000)])
    model = pipeline(Ridge()).set_params(columntransformer__levels__sparse_output=True)
    study = load(
        model.fit(table[INPUTS], table.spend), table.assign(region=table.region.str.upper()), "spend"
    )
    assert len(study.column("region").levels) == 10_000
    assert_predicts(study, model.predict(table))


def without_its_levels(model):
    """As XGBoost saved a model of pandas categories before 3.1."""
    document = json.loads(model.get_booster().save_raw("json"))
    del document["learner"]["gradient_booster"]["model"]["cats"]
    return xgboost.Booster(model_file=bytearray(json.dumps(document).encode()))


@pytest.mark.parametrize("levels", [["b", " c", "a"], [10, 1, 2]])
def test_levels_that_xgboost_did_not_keep_are_numbered_as_pandas_does(levels, tmp_path):
    table = pd.DataFrame({"kind": levels * 10, "size": np.arange(30) % 2})
    typed = table.astype({"kind": "category"})
    model = xgboost.XGBRegressor(n_estimators=9, enable_categorical=True).fit(typed, [9, 0, 3] * 10)
    table.to_csv(tmp_path / "table.csv", index=False)
    for data in (tmp_path / "table.csv", table, typed):
        study = load(without_its_levels(model), data)
        assert_predicts(study, model.predict(typed))
        assert "did not keep the levels of kind" in notes(study)
    assert_predicts(rebind(study, table[:2]), model.predict(typed[:2]))
    with pytest.raises(InputError, match=r"levels of kind.*too few"):
        load(without_its_levels(model), table[:2])
