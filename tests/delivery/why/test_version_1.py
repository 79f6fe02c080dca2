"""What was saved in version 1 opens, whole. When one of these fails, mend the reader and not the files."""

import dataclasses
import json

import numpy as np

from explain_core.delivery.report import draw_report
from explain_core.delivery.why import open_why
from explain_core.delivery.why.records import MODULES, record_class
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.workspace import Selection, Workspace
from tests.delivery.why.archives import members_of
from tests.delivery.why.version_1 import FOLDER, LAYOUT, SELECTION, WORK, names_in_use

EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
PROMISED = set((FOLDER / "names.txt").read_text().splitlines())


def test_a_saved_workspace_opens_whole_with_live_models():
    opened = open_why(FOLDER / "workspace.why")
    assert opened.workspace == Workspace(opened.workspace.studies, **WORK)
    assert (opened.selection, opened.layout) == (SELECTION, LAYOUT)
    for study, probabilities in zip(opened.workspace.studies, EXPECTED["probabilities"], strict=True):
        assert study.table.to_csv(index=False, lineterminator="\n") == EXPECTED["table"]
        assert np.allclose(study.model.predict(study.frame(slice(None)))[:, 1], probabilities)
    assert len(draw_report(opened.workspace).entries) == len(WORK["report"])


def test_a_file_without_its_model_still_shows_every_view_that_it_did():
    opened = open_why(FOLDER / "without_model.why")
    stored = json.loads(members_of(FOLDER / "without_model.why")["results.json"])
    assert [len(study.stored) for study in opened.workspace.studies] == list(map(len, stored))
    scene = Scene(opened.workspace, opened.selection)
    assert all(VIEWS[key].draw(scene).title for key in EXPECTED["views"])
    assert np.array_equal(scene.shap().values, EXPECTED["shap"])
    assert "Case 33" in VIEWS["reasons"].draw(Scene(opened.workspace, Selection(row=33))).title
    assert len(draw_report(opened.workspace).entries) == len(WORK["report"])


def test_no_name_that_a_file_may_hold_is_gone():
    assert PROMISED - names_in_use() == set(), "see “Changing the format” in docs/why-format.md"


def test_a_field_that_older_files_lack_has_a_default():
    older = [name for name in MODULES if any(line.startswith(f"record {name}.") for line in PROMISED)]
    required = {
        f"record {name}.{each.name}"
        for name in older
        for each in dataclasses.fields(record_class(name))
        if each.init and each.default is each.default_factory is dataclasses.MISSING
    }
    assert required - PROMISED == set()


def test_every_new_name_is_promised():
    assert names_in_use() - PROMISED == set(), "run python -m tests.delivery.why.version_1"
