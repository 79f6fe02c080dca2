import re
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVC
from xgboost import XGBClassifier

from explain_core.language import speaking
from explain_core.loading import load
from explain_core.scope import Condition
from explain_core.story.charts import Sentences, Table
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.workspace import Selection, Workspace
from tests.formulas import formula_study, guess_study
from tests.samples import INPUTS, customers, fit, study_of
from tests.story.views.test_acts import awkward_study
from tests.story.views.test_shapes_views import ebm

pytestmark = pytest.mark.filterwarnings("ignore:Missing values detected", "error::RuntimeWarning")

STUDIES = {
    "xgboost": lambda: fit(XGBClassifier(n_estimators=10, max_depth=3, n_jobs=1), "left", 120)[2],
    "three classes": lambda: study_of("tier", "forest"),
    "logistic": lambda: study_of("left", "linear"),
    "scores only": lambda: fit(SVC(), "left", 60)[2],
    "neighbours": lambda: fit(KNeighborsRegressor(), "spend", 40)[2],
    "ebm": lambda: ebm()[2],
    "dates and gaps": awkward_study,
    "constant": lambda: formula_study(lambda rows: np.full(len(rows), 7.0)),
    "no target": lambda: replace(study_of("spend", "linear"), target=None, truth=None),
    "one column, weighted": lambda: guess_study(range(12), np.arange(12) % 5, weight=np.arange(12) + 0.5),
}


def scene_for(study, **selection):
    workspace = Workspace((study,), sensitive=(study.columns[0],))
    return Scene(workspace, Selection(**{"row": 3, "sample": 30, **selection}))


def texts_of(chart):
    texts = [chart.title, chart.subtitle, chart.footnote, *chart.notes]
    if isinstance(chart.body, Sentences):
        texts += [item.text for item in chart.body.items]
    if isinstance(chart.body, Table):
        texts += [*chart.body.headers, *(cell for line in chart.body.cells for cell in line)]
    return texts + list(getattr(chart.body, "names", ()))


@pytest.mark.parametrize("name", STUDIES)
def test_every_view_draws_in_both_languages(name):
    scene = scene_for(STUDIES[name]())
    for view in [view for view in VIEWS.values() if not view.obstacle(scene)]:
        english = view.draw(scene)
        with speaking("ko"):
            korean = view.draw(scene)
        assert re.search("[가-힣]", korean.title) and not re.search("[가-힣]", "".join(texts_of(english)))
        for text in texts_of(english) + texts_of(korean):
            assert not re.search(r"\b(nan|inf|np\.)\b|[{}]|\de-\d\d", text), (view.key, text)
        for text in texts_of(korean):
            assert not re.search(r"\b(the|and|of|is|rows?)\b", text), (view.key, text)


def test_every_view_applies_to_one_of_those_models():
    scenes = [scene_for(make()) for make in STUDIES.values()]
    unused = [key for key, view in VIEWS.items() if all(view.obstacle(scene) for scene in scenes)]
    assert [key for key in unused if VIEWS[key].page != "compare"] == []


@pytest.mark.parametrize("name", ["logistic", "ebm"])
def test_every_choice_and_switch_draws_in_the_raw_unit_under_a_filter(name):
    study = STUDIES[name]()
    scene = scene_for(study, unit="raw", filter=(Condition(study.columns[1], "present"),))
    for view in [view for view in VIEWS.values() if not view.obstacle(scene)]:
        for option in [option for option in view.options if option.kind in ("choice", "toggle")]:
            values = [value for value, _text in option.choices(scene)] if option.choices else [True]
            assert all(view.draw(replace(scene, options={option.key: value})).title for value in values)


def test_no_view_of_a_long_table_asks_the_model_about_all_its_rows_or_walks_them_again():
    count, table = 400_000, customers(2_000)
    model = fit(LogisticRegression(), "left")[0]
    long = table[[*INPUTS, "left"]].astype({"plan": "category", "region": "category", "left": "category"})
    study = load(model, long.sample(count, replace=True, random_state=0).reset_index(drop=True), "left")
    scene = scene_for(study)
    views = [view for view in VIEWS.values() if not view.obstacle(scene)]
    for view in views:
        view.draw(scene)
    assert max(np.size(getattr(result, "rows", 0)) for _key, result in study.results.items()) <= 50_000
    moved = scene_for(study, row=8, edits=(("age", 40.0),))
    for key in ("reasons", "waterfall", "force", "what_if", "new_reasons"):
        tracemalloc.start()
        VIEWS[key].draw(moved)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 4 * count, key
