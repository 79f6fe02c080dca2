import functools
import multiprocessing
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import pytest

from explain_core.blocks import Monitor, monitored
from explain_core.columns import with_values
from explain_core.errors import Cancelled, InputError
from explain_core.loading import load
from explain_core.methods.performance import performance
from explain_core.methods.predictions import predictions
from explain_core.methods.shap import shap_values
from explain_core.reading.models import write_model
from explain_core.training import KINDS, kind_like, train, train_beside
from tests.oracles import brute_shap
from tests.samples import INPUTS, customers, study_of

OFFERS = {"ebm": "additive", "linear": "linear", "svm": "kernel"}


def plain(target="left", count=300):
    return customers(count)[[*INPUTS, target]]


def notes(study):
    return " ".join(map(str, study.notes))


@functools.cache
def awkward(target):
    """Missing numbers, levels and dates; text with many levels; true/false; an identifier."""
    table, random = customers(400), np.random.default_rng(1)
    days = pd.Series(random.integers(0, 900, 400)).where(random.random(400) > 0.1)
    return table[["age", "income", "plan", target]].assign(
        plan=table["plan"].where(random.random(400) > 0.1),
        joined=pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D"),
        street=[f"길 {number}" for number in random.integers(0, 90, 400)],
        member=table["visits"] > 2,
        customer_id=np.arange(400) + 1000,
    )


@functools.cache
def trained(kind, target):
    return train(awkward(target), target, kind)


@pytest.mark.parametrize("target", ["spend", "left", "tier"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_learns_is_on_its_fast_path_and_survives_a_file(kind, target, tmp_path):
    study = trained(kind, target)
    assert len(study.table) == 400 and study.held_out.sum() == pytest.approx(80, abs=2)
    assert performance(study).has_skill and performance(study).size == study.held_out.sum()
    assert study.card.offers == (set() if (kind, target) == ("svm", "tier") else {OFFERS.get(kind, "forest")})
    assert "customer_id" not in study.columns and "customer_id" in notes(study)
    assert kind_like(study.card) == kind
    (tmp_path / "model").write_bytes(write_model(study.recipe.estimator))
    awkward(target).to_csv(tmp_path / "table.csv", index=False)
    again = load(tmp_path / "model", tmp_path / "table.csv", target)
    assert predictions(again).response == pytest.approx(predictions(study).response)
    assert again.truth == pytest.approx(study.truth)


@pytest.mark.parametrize("kind", KINDS)
def test_values_never_seen_are_explained_exactly(kind):
    study = trained(kind, "spend")
    cases = with_values(
        study.frame([0]), {"plan": "new", "street": "nowhere", "income": None, "joined": None}
    )
    found = shap_values(study, [1, 2], cases)
    background = cases.astype({"plan": object, "street": object})
    own = study.frame([1, 2]).astype({"plan": object, "street": object})
    assert found.exact
    assert found.values == pytest.approx(
        brute_shap(study.recipe.estimator.predict, own, background), abs=1e-3
    )


def test_a_date_is_learnt_from_in_any_resolution():
    days = np.random.default_rng(0).integers(0, 999, 100)
    table = pd.DataFrame({"day": pd.to_datetime(days, unit="D").as_unit("ns"), "y": days * 2.0})
    pipeline = train(table, "y", "linear").recipe.estimator
    assert pipeline.predict(table[["day"]].astype("datetime64[s]")) == pytest.approx(table["y"], abs=20)


def test_the_glass_box_finds_a_pair():
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.uniform(-1, 1, (400, 3)), columns=["a", "b", "c"])
    study = train(table.assign(y=table["a"] * table["b"]), "y")
    assert performance(study)["r2"].value > 0.8


@pytest.mark.parametrize("kind", ["ebm", "forest"])
def test_held_out_rows_do_not_touch_the_model(kind):
    first, table = trained(kind, "spend"), awkward("spend").copy()
    table.loc[first.held_out, "spend"] *= -3
    second = train(table, "spend", kind, held_out=first.held_out)
    assert np.array_equal(predictions(first).response, predictions(second).response)


@pytest.mark.parametrize(
    ("values", "task", "outputs"),
    [
        ([0, 1], None, (0, 1)),
        ([True, False], None, (False, True)),
        ([1.0, 2.0, 3.0, None], None, (1, 2, 3)),
        ([0.5, 1.5], None, (0, 1)),
        (["예", "아니요"], None, ("아니요", "예")),
        ([3, 4, 5, 6], None, ("prediction",)),
        ([3, 4, 5, 6], "classification", (3, 4, 5, 6)),
        ([0, 1, 2], "regression", ("prediction",)),
    ],
)
def test_the_target_decides_the_task(values, task, outputs):
    y = pd.Series(values * (120 // len(values)))
    table = pd.DataFrame({"x": pd.factorize(y)[0] + np.linspace(0, 0.1, 120), "y": y})
    study = train(table, "y", "tree", task=task)
    assert study.card.outputs == outputs
    assert performance(study).main.value == pytest.approx(1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_class_of_one_row_is_trained_on_and_tuned(kind):
    table = plain(count=60)[["income", "left"]]
    table.loc[7, "left"] = "maybe"
    study = train(table, "left", kind, tune=kind in ("svm", "xgboost", "linear"))
    assert len(study.card.outputs) == 3 and not study.held_out[7]


def test_a_class_that_is_only_held_out_is_said_and_not_scored():
    table = plain().assign(day=np.arange(300) // 2)
    table.loc[299, "left"] = "maybe"
    study = train(table, "left", "xgboost", split_by_time="day")
    assert np.isnan(study.truth[299]) and "not scored: maybe" in notes(study)


def test_weights_decide_whom_the_model_fits_whatever_their_unit():
    x = np.linspace(-1, 1, 200)
    table = pd.DataFrame({"x": x, "y": x * np.tile([1, -1], 100), "w": np.tile([1e-6, 1e-9], 100)})
    study = train(table, "y", "linear", weights="w")
    assert (study.columns, study.weight_column) == (["x"], "w")
    assert predictions(study).response[:, 0] == pytest.approx(x, abs=0.02)


def test_tuning_reports_progress_and_finds_the_depth_that_is_needed():
    x, steps = np.random.default_rng(0).random(1500), []
    table = pd.DataFrame({"x": x, "y": x * 100})
    with monitored(Monitor(lambda done, total, preview: steps.append((done, total)))):
        study = train(table, "y", "tree", tune=True)
    assert study.recipe.estimator[-1].max_depth == 10 and "max_depth = 10" in notes(study)
    assert steps[:15] == [(done, 16) for done in range(1, 16)]


def test_columns_can_be_left_out_or_insisted_on():
    table = awkward("left").assign(same=1)
    assert train(table, "left", "tree", columns=["age", "customer_id"]).columns == ["age", "customer_id"]
    study = train(table, "left", "tree", leave_out="street")
    assert study.columns == ["age", "income", "plan", "joined", "member"]
    assert "never vary in the training rows: same" in notes(study)


def test_a_model_beside_another_shares_its_split_and_columns():
    first = train(awkward("left"), "left", "tree", seed=5, leave_out=["street"])
    second = train_beside(first, "linear", leave_out=["age"])
    assert np.array_equal(first.held_out, second.held_out)
    assert second.columns == first.columns[1:]
    assert train_beside(study_of(), "tree").held_out.sum() == pytest.approx(60, abs=1)


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({}, {"kind": "magic"}, "not a choice for kind"),
        ({}, {"target": "lft"}, "left"),
        ({}, {"leave_out": ["agee"]}, "“agee” is not one of the columns"),
        ({}, {"columns": []}, "No column is left"),
        ({}, {"task": "regression"}, "does not hold numbers"),
        ({}, {"target": "income", "task": "classification"}, "different values"),
        ({}, {"weights": "age"}, "cannot be the weights"),
        ({}, {"test_share": 1}, "between 0 and 1"),
        ({}, {"held_out": [True]}, "one true or false"),
        ({}, {"split_by_time": "plan"}, "cannot order"),
        ({}, {"split_by_time": "age", "split_by_group": "plan"}, "one way"),
        ({"plan": "basic"}, {"split_by_group": "plan"}, "holds no rows out"),
        ({"left": "yes"}, {}, "only one value"),
        ({"left": ["yes", "no"] + [None] * 298}, {}, "at least 10 rows"),
    ],
)
def test_bad_input_is_refused_with_its_cause(changes, options, message):
    with pytest.raises(InputError, match=message):
        train(plain().assign(**changes), **{"target": "left", "kind": "tree"} | options)


def test_a_child_process_can_be_stopped_midway():
    stop = threading.Event()
    with monitored(Monitor(lambda *_progress: stop.set(), stop)), pytest.raises(Cancelled):
        train(plain(), "left", "forest", tune=True, isolated=True)
    assert not multiprocessing.active_children()


def test_a_script_needs_no_main_guard(tmp_path, pytestconfig):
    plain(count=80).to_csv(tmp_path / "table.csv", index=False)
    lines = [
        f"import sys; sys.path.insert(0, {str(pytestconfig.rootpath)!r})",
        "import explain_core as ec",
        "print(ec.train('table.csv', 'left').held_out.sum())",
    ]
    (tmp_path / "script.py").write_text("\n".join(lines))
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["16"], "")


def test_text_that_seldom_repeats_is_left_out_as_an_identifier():
    table = plain().assign(ticket=[f"T{number % 240}" for number in range(300)])
    study = train(table, "left", "tree")
    assert "ticket" not in study.columns and "ticket" in notes(study)
