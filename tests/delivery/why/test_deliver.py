import functools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor

import explain_core as ec
from explain_core.delivery.report import draw_report
from explain_core.delivery.why import deliver, open_why, save_workspace
from explain_core.delivery.why.parcel import pack
from explain_core.delivery.why.swapping import with_table
from explain_core.scope import Condition
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.workspace import Naming, ReportItem, Selection, Workspace
from tests.delivery.why.archives import draw_all, everything_in, members_of
from tests.samples import INPUTS, customers, pipeline, study_of

PRIVATE = ("ssn", "SSN-", "salary", "Monthly pay", "person-", "ledger")


@functools.cache
def analysts_work():
    """Every row has an income and a spend of its own, which show wherever the row does."""
    model = pipeline(GradientBoostingRegressor(n_estimators=10, random_state=0))
    model.fit(customers(seed=1)[INPUTS], customers(seed=1).spend)
    table, random = customers(120)[[*INPUTS, "spend"]], np.random.default_rng(0)
    table[["income", "spend"]] += random.random((120, 2))
    table["ssn"], table["name"] = (
        [f"{start}{row:04}" for row in range(120)] for start in ("SSN-", "person-")
    )
    table["salary"], table["branch"] = table.spend * 7.1, ["Busan", "Daegu"] * 60
    workspace = Workspace(
        (ec.load(model, table, "spend"),),
        Naming({"salary": "Monthly pay"}, {"salary": "ledger"}, {"ssn": {"SSN-0003": "ledger"}}),
        (ReportItem("groups", options={"column": "branch"}), ReportItem("waterfall", Selection(row=77))),
        {"groups": {"column": "salary"}, "shap_dependence": {"colour": "salary"}},
        case_column="name",
        sensitive=("salary",),
    )
    selection = Selection(row=5, filter=(Condition("ssn", "!=", "SSN-0003"),), sample=40)
    draw_all(workspace, selection)
    draw_all(workspace, Selection(row=9))
    return workspace, selection


def found_in(path, values):
    """As the bytes of an array, or as text."""
    content = everything_in(path)
    forms = {value: (np.float64(value).tobytes(), repr(value).encode()[:12]) for value in values}
    return [value for value, written in forms.items() if any(form in content for form in written)]


def words_in(path, words):
    return [word for word in words if word.encode() in everything_in(path)]


def test_save_keeps_what_deliver_leaves_out(tmp_path):
    workspace, selection = analysts_work()
    salaries = workspace.studies[0].table.salary.tolist()
    save_workspace(workspace, tmp_path / "own.why", selection)
    assert words_in(tmp_path / "own.why", PRIVATE) == list(PRIVATE)
    assert found_in(tmp_path / "own.why", salaries) == salaries
    account = deliver(workspace, tmp_path / "sent.why", selection)
    assert words_in(tmp_path / "sent.why", PRIVATE) == found_in(tmp_path / "sent.why", salaries) == []
    opened = open_why(tmp_path / "sent.why")
    assert opened.delivered and list(opened.study.table) == list(account.columns) == [
        *INPUTS,
        "spend",
        "branch",
    ]
    assert account.left_out == ("ssn", "name", "salary")


@pytest.mark.parametrize("with_model", [True, False])
def test_a_row_that_is_left_out_is_nowhere_in_the_archive(tmp_path, with_model):
    workspace, selection = analysts_work()
    study, path = workspace.studies[0], tmp_path / "sent.why"
    account = deliver(workspace, path, selection, 30, "name", with_model)
    opened = open_why(path)
    sent = study.table.name.isin(opened.study.table.name)
    assert account.rows == sent.sum() == 30
    assert found_in(path, study.table.income[sent]) == study.table.income[sent].tolist()
    assert found_in(path, [*study.table.income[~sent], *study.table.spend[~sent]]) == []
    assert words_in(path, [*study.table.name[~sent], "SSN-"]) == []
    assert draw_report(opened.workspace).entries[1].chart.title.startswith("person-0077")
    # With a background of the delivered rows alone, the base is their average prediction.
    average = study.recipe.estimator.predict(study.table[sent][INPUTS]).mean()
    assert ec.shap_values(opened.study).base == pytest.approx(average)


def test_without_the_model_the_levels_of_rows_left_out_are_gone_too(tmp_path):
    table = customers(60).dropna()[["age", "plan", "spend"]].reset_index(drop=True)
    table.loc[0, "plan"] = "only-mine"
    dummies = pd.get_dummies(table[["age", "plan"]])
    study = ec.load(GradientBoostingRegressor(n_estimators=5).fit(dummies, table.spend), table, "spend")
    report = tuple(ReportItem("waterfall", Selection(row=row)) for row in range(1, 21))
    deliver(Workspace((study,), report=report), tmp_path / "a.why", rows=20, with_model=False)
    assert words_in(tmp_path / "a.why", ["only-mine", "basic"]) == ["basic"]


def test_with_no_rows_the_client_brings_their_own(tmp_path):
    workspace, selection = analysts_work()
    study, path = workspace.studies[0], tmp_path / "sent.why"
    account = deliver(workspace, path, selection, rows=0)
    assert found_in(path, [*study.table.income, *study.table.spend]) == words_in(path, PRIVATE) == []
    assert "No rows" in str(account)
    own = customers(20, seed=5)[INPUTS]
    [bound] = with_table(open_why(path).workspace, own).workspace.studies
    assert np.allclose(ec.predictions(bound).response[:, 0], study.recipe.estimator.predict(own))


def test_a_model_that_holds_training_rows_is_named_as_such():
    def said(family, with_model=True):
        return str(pack(Workspace((study_of(family=family),)), Selection(), 10, None, with_model).account)

    warning = "holds rows that it was trained on"
    assert warning in said("neighbours")
    assert warning not in said("boosted") and warning not in said("neighbours", with_model=False)


def test_only_the_models_that_are_shown_go_out(tmp_path):
    workspace = Workspace((study_of(family="neighbours"), study_of(family="linear")))
    deliver(workspace, tmp_path / "a.why", Selection(model=1), rows=40)
    assert [name for name in members_of(tmp_path / "a.why") if "/" in name] == ["models/0/estimator"]
    assert words_in(tmp_path / "a.why", ["KNeighbors", "LogisticRegression"]) == ["LogisticRegression"]


def test_a_model_that_stays_behind_is_named():
    def stays(report=(), with_model=True):
        studies = (replace(study_of(), name="First"), replace(study_of(family="linear"), name="Second"))
        parcel = pack(Workspace(studies, report=report), Selection(model=1), 10, None, with_model)
        return " ".join(parcel.account.stays())

    assert "Models left out: First." in stays() and "Second" not in stays()
    assert "First" not in stays(report=(ReportItem("compare_scores"),))
    assert "The model itself: Second" in stays(with_model=False)


def test_every_option_that_offers_a_column_the_model_lacks_loses_it_on_delivery():
    workspace = replace(analysts_work()[0], report=())
    options = {
        key: {
            option.key: "salary"
            for option in view.options
            if option.choices and "salary" in dict(option.choices(Scene(workspace)))
        }
        for key, view in VIEWS.items()
        if not view.obstacle(Scene(workspace))
    }
    assert any(options.values())
    sent = pack(replace(workspace, options=options), Selection(), None, None, True).document.workspace
    assert not any(sent.options.values())


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"rows": -1}, "negative"),
        ({"rows": 0, "with_model": False}, "nothing"),
        ({"case_column": "x"}, "“x”"),
    ],
)
def test_a_delivery_that_makes_no_sense_is_refused(tmp_path, choices, cause):
    with pytest.raises(ec.InputError, match=cause):
        deliver(Workspace((study_of(),)), tmp_path / "a.why", **choices)
    assert not list(tmp_path.iterdir())
