"""Replays the models that `old_versions.record` fitted under each earlier scikit-learn."""

import json
import pickle
import sys

import numpy as np
import pandas as pd
import pytest
import sklearn.base
from sklearn.cross_decomposition import PLSRegression
from xgboost import XGBRegressor

from explain_core.errors import InputError
from explain_core.loading import load
from explain_core.reading.models import read_model, verified, write_model
from tests.loading.helpers import answers

from .old_versions.fit_models import INPUTS, TRAINING_ROWS
from .old_versions.record import STACKS
from .old_versions.replay import check_answers, class_names, fixtures, read_here, replay
from .samples import CLASSES, ROWS, file_of, forest


def files_of(version):
    return {name: each for name, each in fixtures().items() if name.startswith(f"{version}/")}


@pytest.mark.parametrize("version", STACKS)
def test_old_models_answer_as_they_did_and_back_the_verified_table(version, subtests):
    shown = set()
    for name, (data, record) in files_of(version).items():
        with subtests.test(name):
            saved = replay(data, record)
            assert saved.unverified == ()
            shown |= class_names(saved.content)
    table = json.loads(verified.TABLE.read_text())
    assert {name for name, versions in table.items() if version in versions.split()} <= shown


def test_every_minor_version_before_the_installed_one_is_recorded():
    assert verified.sklearn_version(sklearn.__version__)[:2] == verified.TODAY
    assert list(STACKS) == [f"1.{minor}" for minor in range(verified.TODAY[1])]


def test_an_upgraded_model_is_not_upgraded_again_after_saving(subtests):
    for name, (data, record) in files_of("1.0").items():
        if name.endswith(".pkl"):
            with subtests.test(name):
                again = read_here(write_model(read_here(data).content))
                check_answers(again.content, record)
                assert again.unverified == ()


def test_imbalanced_learn_is_not_needed(monkeypatch):
    monkeypatch.setitem(sys.modules, "imblearn", None)
    data, record = next(each for name, each in files_of("1.7").items() if "/imblearn" in name)
    assert b"imblearn" in data or data.startswith(b"PK")
    assert all(hasattr(step, "fit") for _name, step in replay(data, record).content.steps)


@pytest.mark.parametrize("version", ["1.2", "1.5", "1.6", "1.8", "1.9"])
def test_xgboost_levels_outside_ascii_are_matched_though_lost_or_garbled(version, tmp_path):
    table = INPUTS["levels"]
    table.to_csv(tmp_path / "table.csv", index=False)
    data, record = next(
        each for name, each in files_of(version).items() if each[1]["input"] == "levels" and ".pkl" in name
    )
    model = read_here(data).content
    found = answers(load(model, tmp_path / "table.csv"))[TRAINING_ROWS:, 0]
    assert found == pytest.approx(record["answers"]["predict"], abs=1e-5)
    if version in ("1.6", "1.8"):  # These kept at least the number of levels.
        with pytest.raises(InputError, match="too few or too many"):
            load(model, table.astype({"d": str}).assign(d=lambda rows: rows.d.mask(rows.index == 0, "new")))


@pytest.mark.filterwarnings("error")
def test_the_signed_level_names_of_xgboost_3_4_are_upgraded(tmp_path):
    levels = ["b", "z", "é", "가"]
    table = pd.DataFrame({"town": pd.Categorical(levels * 20), "rooms": range(80)})
    model = XGBRegressor(n_estimators=3, enable_categorical=True).fit(table, table.town.cat.codes**2)
    document = json.loads(model.get_booster().save_raw("json"))
    stored = document["learner"]["gradient_booster"]["model"]["cats"]
    for column in stored["enc"]:
        column["values"] = np.array(column.pop("utf8_bytes"), np.uint8).view(np.int8).tolist()
    stored["sorted_idx"], document["version"] = [2, 3, 0, 1], [3, 4, 1]
    (tmp_path / "model.json").write_text(json.dumps(document))
    reordered = table.assign(town=table.town.cat.reorder_categories(levels[::-1]))
    assert answers(load(tmp_path / "model.json", reordered))[:, 0] == pytest.approx(model.predict(table))
    assert read_model(tmp_path / "model.json").content.inplace_predict(reordered) == pytest.approx(
        model.predict(table)
    )


def saved_by(version, model, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sklearn.base, "__version__", version)
        return pickle.dumps(model)


@pytest.mark.parametrize("version", ["0.24.2", "1.11.0", "2.0.dev0"])
def test_a_version_outside_those_checked_is_not_trusted(version, monkeypatch):
    saved = read_model(saved_by(version, forest(), monkeypatch))
    assert saved.versions == {"scikit-learn": version}
    assert {"Pipeline", "StandardScaler", "RandomForestClassifier"} <= {*saved.unverified}


def test_any_patch_of_a_checked_version_is_trusted(monkeypatch):
    assert read_model(saved_by("1.8.7", forest(), monkeypatch)).unverified == ()


def test_only_the_class_never_shown_to_match_is_named(monkeypatch):
    table = verified._table() | {"StandardScaler": "1.0"}
    monkeypatch.setattr(verified, "_table", lambda: table)
    assert read_model(saved_by("1.8.0", forest(), monkeypatch)).unverified == ("StandardScaler",)


def test_a_file_with_no_version_is_judged_by_its_structure():
    def unmarked(model):
        return pickle.dumps(model).replace(b"_sklearn_version", b"_nothing_of_note")

    assert read_model(unmarked(forest())).unverified == ()
    # Its old and new coefficients look alike and mean different things.
    assert read_model(unmarked(PLSRegression().fit(ROWS, CLASSES))).unverified == ("PLSRegression",)


def test_a_booster_newer_than_any_checked_is_not_trusted():
    document = json.loads(file_of("json")) | {"version": [9, 0, 0]}
    assert read_model(json.dumps(document).encode()).unverified == ("xgboost.Booster",)
