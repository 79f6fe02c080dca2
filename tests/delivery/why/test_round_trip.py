import datetime
import decimal
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge

import explain_core as ec
from explain_core.delivery.why import open_why, save_workspace
from explain_core.delivery.why.codec import Decoder, Encoder
from explain_core.scope import Condition
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.workspace import Naming, ReportItem, Selection, Workspace
from tests.delivery.why.archives import draw_all, everything_in, rewrite
from tests.sample_reports import AWKWARD, workspaces_for_every_view
from tests.samples import INPUTS, NUMBERS, customers, study_of

ML_LIBRARIES = {"sklearn", "xgboost", "lightgbm", "catboost", "interpret", "shap", "lime", "onnxruntime"}


@pytest.mark.parametrize("place", range(3))
def test_every_view_shows_identical_numbers_from_stored_results_alone(tmp_path, place):
    workspace, path = workspaces_for_every_view()[place], tmp_path / "a.why"
    selection = Selection(row=3, column="age", edits=(("age", 30.0),), sample=60)
    before = draw_all(workspace, selection)
    save_workspace(workspace, path, selection)
    rewrite(path, {"models/0/estimator": None, "models/1/estimator": None})
    opened = open_why(path)
    assert draw_all(opened.workspace, opened.selection) == before


@pytest.mark.parametrize(("target", "family"), [("left", "boosted"), ("tier", "forest"), ("spend", "linear")])
def test_the_saved_model_gives_identical_numbers_to_new_questions(tmp_path, target, family):
    study = study_of(target, family)
    save_workspace(Workspace((study,)), tmp_path / "a.why")
    opened = ec.load(tmp_path / "a.why")
    pd.testing.assert_frame_equal(opened.table, study.table, check_exact=True)
    for ask in (
        ec.predictions,
        ec.performance,
        lambda each: ec.shap_values(each, rows=[5, 6], background=17),
        lambda each: ec.partial_dependence(each, "income", grid=7),
    ):
        pd.testing.assert_frame_equal(ask(opened).to_frame(), ask(study).to_frame(), check_exact=True)


def test_save_keeps_the_whole_workspace(tmp_path):
    table = customers().assign(name=[*AWKWARD, "김하늘"] * 75)
    studies = tuple(
        ec.load(study_of(family=family).recipe.estimator, table, "left") for family in ("boosted", "linear")
    )
    selection = Selection(
        1, 7, "age", "no", "raw", (Condition("plan", "in", ("pro",)),), None, (("age", None),)
    )
    workspace = Workspace(
        studies,
        Naming({"age": "=1+1"}, {"income": "원"}, {"plan": {"pro": "<b>x</b>"}}, {"yes": "../x"}),
        (ReportItem("pdp", selection, {"centred": True}, "제목", "a note\nof two lines"),),
        {"business_value": {"hit": 40.0}},
        "name",
        ("region",),
        ("age",),
    )
    save_workspace(workspace, tmp_path / "a.why", selection, {"page": "acts"})
    opened = open_why(tmp_path / "a.why")
    assert replace(opened.workspace, studies=studies) == workspace
    assert (opened.selection, opened.layout, opened.delivered) == (selection, {"page": "acts"}, False)
    for study, saved in zip(studies, opened.workspace.studies, strict=True):
        pd.testing.assert_frame_equal(saved.table, study.table, check_exact=True)
        assert (saved.card, saved.name) == (study.card, study.name)
        assert list(map(str, saved.notes)) == list(map(str, study.notes))


def test_a_file_can_be_saved_over_itself_and_then_asked_again(tmp_path):
    path = tmp_path / "a.why"
    save_workspace(Workspace((study_of(),)), path)
    opened = open_why(path)
    save_workspace(opened.workspace, path)
    again = ec.load(path)
    path.unlink()
    for study in (opened.study, again):
        assert np.array_equal(ec.predictions(study).response, ec.predictions(study_of()).response)


def test_a_separate_preprocessor_is_kept_and_the_folder_of_the_files_is_not(tmp_path):
    study = study_of("spend", "linear")
    whole = study.recipe.estimator
    study.table.to_csv(tmp_path / "rows.csv", index=False)
    split = ec.load(whole[-1], tmp_path / "rows.csv", "spend", whole[0])
    save_workspace(Workspace((split,)), tmp_path / "a.why")
    assert tmp_path.name.encode() not in everything_in(tmp_path / "a.why")
    answers = ec.load(tmp_path / "a.why").model.predict(split.table[INPUTS])
    assert np.allclose(answers[:, 0], whole.predict(customers()[INPUTS]))


def test_a_delivered_file_shows_its_first_pages_before_any_ml_library_is_imported(tmp_path):
    ec.save(study_of(), tmp_path / "a.why")
    program = """
import sys
from dataclasses import replace
from explain_core.delivery.why import open_why
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
opened = open_why(sys.argv[1])
for key in "summary limits score confusion lift shap_importance pdp actual reasons waterfall".split():
    row = 123 if VIEWS[key].about_case else opened.selection.row
    VIEWS[key].draw(Scene(opened.workspace, replace(opened.selection, row=row)))
print(*sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", program, tmp_path / "a.why"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert not ML_LIBRARIES & set(ran.stdout.split())


def test_what_if_stays_live_in_a_delivered_file(tmp_path):
    table = customers().dropna()[[*NUMBERS, "spend"]]
    model = Ridge().fit(table[NUMBERS], table.spend)
    ec.save(ec.load(model, table, "spend"), tmp_path / "a.why")
    scene = Scene(open_why(tmp_path / "a.why").workspace, Selection(row=4, edits=(("visits", 11),)))
    expected = model.predict(table[NUMBERS].iloc[[4]].assign(visits=11))[0]
    assert VIEWS["what_if"].draw(scene).body.end == pytest.approx(expected)


def test_a_table_of_every_kind_of_column_comes_back_the_same():
    days = pd.to_datetime(["2024-03-01 12:30", None])
    table = pd.DataFrame(
        {
            "float": [np.inf, np.nan],
            "small": np.array([0.1, 2], np.float32),
            "large": np.array([2**63 + 1, 0], np.uint64),
            "bool": [True, False],
            "nullable": pd.array([1, None], "Int64"),
            "text": ["=1+1", None],
            "levels": pd.Categorical(["나", None], ["다", "나"], ordered=True),
            "bins": pd.cut([1, 5], [0, 2, 9]),
            "day": days,
            "zoned": days.tz_localize("Asia/Seoul"),
            "wait": days - days[0],
            "month": days.to_period("M"),
            "mixed": [decimal.Decimal("1.10"), datetime.date(2024, 1, 2)],
            "other": [b"\x00", datetime.time(9, 5)],
        }
    )
    encoder = Encoder()
    text = json.dumps(encoder.encode(table), allow_nan=False)
    decoded = Decoder(bytearray(b"".join(map(bytes, encoder.buffers)))).decode(json.loads(text))
    pd.testing.assert_frame_equal(decoded, table, check_exact=True)
