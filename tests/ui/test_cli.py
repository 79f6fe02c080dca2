import io
import subprocess
import sys
from pathlib import Path

import joblib
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier

import explain_core as ec
from tests.samples import INPUTS, customers, fit
from ui.cli import main
from ui.commands import console
from ui.commands.arguments import METHODS

MAIN = Path(__file__).parents[2] / "main.py"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("표 files")
    joblib.dump(
        fit(GradientBoostingClassifier(n_estimators=20, random_state=0), "left")[0], folder / "model.pkl"
    )
    customers()[[*INPUTS, "left"]].to_csv(folder / "table.csv", index=False)
    return [str(folder / "model.pkl"), str(folder / "table.csv")]


@pytest.fixture
def whyfor(capfd):
    def run(*arguments):
        return main([str(each) for each in arguments]), *capfd.readouterr()

    return run


def as_printed(frame):
    return pd.read_csv(io.StringIO(frame.to_csv(index=bool(frame.index.name))))


CALLS = {
    "predictions": lambda study: ec.predictions(study),
    "predictions --row 3": lambda study: ec.predictions(study, [3]),
    "performance": ec.performance,
    "importance --kind mdi": ec.importance,
    "permutation --repeats 3 --metric roc_auc --seed 4": lambda study: ec.permutation_importance(
        study, 3, "roc_auc", 4
    ),
    "permutation --together": ec.permutation_importance,
    "pdp --column age --unit raw": lambda study: ec.partial_dependence(study, "age", unit="raw"),
    "pdp --column age --grid 30,45.5": lambda study: ec.partial_dependence(study, "age", [30, 45.5]),
    "pdp --column plan --grid pro,basic": lambda study: ec.partial_dependence(
        study, "plan", ["pro", "basic"]
    ),
    "pdp --column age --column plan --grid 4": lambda study: ec.partial_dependence(study, ("age", "plan"), 4),
    "shap": ec.shap_values,
    "shap --rows 5,1-2 --label no --background 20": lambda study: ec.shap_values(
        study, [5, 1, 2], 20, label="no"
    ),
    "shap --method path --unit raw": lambda study: ec.shap_values(study, unit="raw", method="path"),
    "coalitions --row 2": lambda study: ec.coalitions(study, 2),
    "lime --row 2 --seed 1": lambda study: ec.lime(study, 2, seed=1),
    "surrogate --kind linear": lambda study: ec.surrogate(study, "linear"),
    "reasons --row 2 --language ko": lambda study: ec.reasons(study, 2, "ko"),
    "agreement": ec.agreement,
    "correlated": ec.correlated_groups,
    "ale --column income": lambda study: ec.ale(study, "income"),
    "interactions": ec.interactions,
    "ice-groups --column visits": lambda study: ec.ice_clusters(study, "visits"),
    "dependence --column age": lambda study: ec.shap_dependence(study, "age"),
    "actual --column age": lambda study: ec.actual_curve(study, "age"),
    "confusion": ec.confusion,
    "calibration": ec.calibration,
    "groups --column region": lambda study: ec.group_scores(study, "region"),
    "changes --row 1": lambda study: ec.counterfactuals(study, 1),
}


@pytest.mark.parametrize("command", CALLS)
def test_a_table_is_the_frame_that_python_gives(whyfor, files, command):
    method, *settings = command.split()
    status, out, _err = whyfor("table", method, *files, "--target", "left", *settings)
    assert status == 0
    expected = as_printed(CALLS[command](ec.load(*files, "left")).to_frame())
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(out)), expected, rtol=1e-12, check_dtype=False)


def test_every_method_names_a_public_call():
    assert set(METHODS.values()) <= set(ec.__all__)


def test_shap_streams_its_blocks_under_one_header_with_progress(whyfor, files, monkeypatch):
    monkeypatch.setattr("explain_core.methods.shap.forest._MOST_BLOCK_ROWS", 64)
    monkeypatch.setattr(console, "_QUIET_SECONDS", 0)
    _status, out, err = whyfor("table", "shap", *files)
    assert pd.read_csv(io.StringIO(out)).row.tolist() == list(range(300))
    assert "%|" in err and "Label explained: yes" in err


def test_a_trained_model_is_saved_explained_and_compared(whyfor, files, tmp_path):
    status, scores, _err = whyfor(
        "train", files[1], "--target", "left", "--kind", "linear", "--out", tmp_path / "a.why"
    )
    assert status == 0
    assert whyfor("table", "performance", tmp_path / "a.why")[1] == scores
    assert "per_unit" in whyfor("table", "coefficients", tmp_path / "a.why")[1]
    assert (
        whyfor("train", files[1], "--target", "left", "--kind", "tree", "--out", tmp_path / "tree.joblib")[0]
        == 0
    )
    out = whyfor("table", "compare", *files, "--target", "left", "--against", tmp_path / "tree.joblib")[1]
    compared = pd.read_csv(io.StringIO(out), index_col="model")
    scores = (
        ec.performance(ec.load(tmp_path / "tree.joblib", files[1], "left")).to_frame().set_index("metric")
    )
    assert list(compared.index) == ["model", "tree"]
    assert compared.accuracy["tree"] == pytest.approx(scores.value["accuracy"])


def test_a_delivery_file_gives_the_same_table_and_a_report(whyfor, files, tmp_path):
    status, out, _err = whyfor("export", *files, "--target", "left", "--out", tmp_path / "a.why")
    assert status == 0 and "300" in out
    assert whyfor("table", "shap", tmp_path / "a.why")[1] == whyfor("table", "shap", *files)[1]
    assert whyfor("table", "shap", tmp_path / "a.why", "--target", "plan")[0] == 2
    assert whyfor("export", tmp_path / "a.why", "--out", tmp_path / "a.why")[0] == 2
    assert whyfor("export", tmp_path / "a.why", "--out", tmp_path / "a.html", "--language", "ko")[0] == 0
    assert "예측" in (tmp_path / "a.html").read_text("utf-8")


def test_a_background_can_come_from_a_file(whyfor, files, tmp_path):
    rows = customers(7, seed=3)
    rows.to_csv(tmp_path / "others.csv", index=False, sep=";")
    out = whyfor("table", "shap", *files, "--row", 0, "--background", tmp_path / "others.csv")[1]
    expected = ec.shap_values(ec.load(*files), [0], rows).to_frame()
    pd.testing.assert_frame_equal(pd.read_csv(io.StringIO(out), index_col="row"), expected)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("table nothing MODEL DATA", "invalid choice"),
        ("table pdp MODEL DATA", "needs --column"),
        ("table pdp MODEL DATA --column agee", "Choose from age"),
        ("table pdp MODEL DATA --column age --grid a,b", "cannot hold"),
        ("table performance MODEL DATA --unit raw", "does not take --unit"),
        ("table lime MODEL DATA --row 1,2", "only one --row"),
        ("table shap MODEL DATA --row 300", "no row 300"),
        ("table shap MODEL DATA --row x", "not a row"),
        ("table shap MODEL DATA --label maybe", "no label"),
        ("table shap MODEL DATA --method path", "raw unit"),
        ("table shapes MODEL DATA", "EBM"),
        ("table shap MODEL", "a model and a table"),
        ("table shap MODEL absent.csv", "not found"),
        ("table shap MODEL absent.csv --language ko", "찾을 수 없습니다"),
        ("export MODEL DATA", "--out"),
        ("export MODEL DATA --out report.doc", ".pptx"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(whyfor, files, command, cause):
    paths = dict(zip(("MODEL", "DATA"), files, strict=True))
    status, out, err = whyfor(*(paths.get(word, word) for word in command.split()))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_the_program_prints_utf8_whatever_the_locale_and_stops_quietly_for_a_closed_pipe(files, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, MAIN, "table", "reasons", *files, "--row", "0", "--language", "ko"]
    assert "높입니다" in subprocess.run(command, capture_output=True, check=True).stdout.decode()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        program.stdout.close()
        assert (program.stderr.read(), program.wait()) == (b"", 0)


def test_the_version_is_printed():
    printed = subprocess.run([sys.executable, MAIN, "--version"], capture_output=True, text=True, check=True)
    assert printed.stdout == f"whyfor {ec.__version__}\n"
