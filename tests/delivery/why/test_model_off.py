import pickle

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import explain_core as ec
from explain_core.delivery.why import ModelOff, open_why, save_workspace
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.workspace import Selection, Workspace
from tests.delivery.why.archives import members_of, rewrite, shown
from tests.samples import NUMBERS, customers, study_of

MODEL = "models/0/estimator"


def assert_stored_results_show_and_what_if_says_why(path, study, reason):
    workspace, selection = open_why(path).workspace, Selection(row=42)
    for key in ("summary", "score", "shap_importance", "pdp", "reasons"):
        stored, live = (VIEWS[key].draw(Scene(each, selection)) for each in (workspace, Workspace((study,))))
        assert shown(stored) == shown(live)
    steps = VIEWS["waterfall"].draw(Scene(workspace, selection)).body.steps
    assert sorted(steps) == sorted(ec.shap_values(study).values[42])
    with pytest.raises(ModelOff, match=reason):
        VIEWS["what_if"].draw(Scene(workspace, Selection(edits=(("visits", 9),))))


@pytest.fixture(scope="module")
def delivered(tmp_path_factory):
    path = tmp_path_factory.mktemp("delivered") / "a.why"
    ec.save(study_of(), path)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: None, "damaged"),
        (lambda: pickle.dumps(study_of().recipe.estimator)[:500], "The saved model"),
        (lambda: pickle.dumps(study_of(family="forest").recipe.estimator), "no longer gives the predictions"),
    ],
)
def test_a_model_that_cannot_load_or_disagrees_is_off(tmp_path, delivered, content, reason):
    path = tmp_path / "a.why"
    path.write_bytes(delivered)
    rewrite(path, {MODEL: content()})
    assert_stored_results_show_and_what_if_says_why(path, study_of(), reason)


def test_the_saved_model_goes_through_the_guarded_loader(tmp_path, delivered):
    class MakesFolder:
        def __reduce__(self):
            import os

            return os.mkdir, (str(tmp_path / "made"),)

    path = tmp_path / "a.why"
    path.write_bytes(delivered)
    rewrite(path, {MODEL: pickle.dumps(MakesFolder())})
    assert_stored_results_show_and_what_if_says_why(path, study_of(), "mkdir")
    assert not (tmp_path / "made").exists()


def test_saving_again_keeps_the_bytes_of_a_model_that_is_off(tmp_path, delivered):
    path = tmp_path / "a.why"
    path.write_bytes(delivered)
    rewrite(path, {MODEL: b"from a later library"})
    save_workspace(open_why(path).workspace, tmp_path / "b.why")
    assert members_of(tmp_path / "b.why")[MODEL] == b"from a later library"
    assert_stored_results_show_and_what_if_says_why(tmp_path / "b.why", study_of(), "which is off")


def test_a_live_model_with_custom_code_is_saved_as_its_results(tmp_path):
    table = customers(80).dropna()[[*NUMBERS, "left"]]
    model = make_pipeline(FunctionTransformer(lambda rows: np.log1p(rows)), LogisticRegression())
    study = ec.load(model.fit(table[NUMBERS], table.left), table, "left")
    assert "custom code" in str(ec.save(study, tmp_path / "a.why"))
    assert MODEL not in members_of(tmp_path / "a.why")
    assert_stored_results_show_and_what_if_says_why(tmp_path / "a.why", study, "custom code")
    opened = ec.load(tmp_path / "a.why")
    assert np.array_equal(ec.predictions(opened).response, model.predict_proba(table[NUMBERS]))
    assert np.array_equal(ec.shap_values(opened).values, ec.shap_values(study).values)
