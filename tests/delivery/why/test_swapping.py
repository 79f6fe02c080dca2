import numpy as np
import pytest

import explain_core as ec
from explain_core.delivery.report import draw_report
from explain_core.delivery.why import open_why, save_workspace
from explain_core.delivery.why.new_rows import with_new_rows
from explain_core.delivery.why.swapping import with_model, with_table
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.workspace import Naming, ReportItem, Selection, Workspace
from tests.samples import INPUTS, customers, study_of

REPORT = (ReportItem("score", comment="Mine"), ReportItem("waterfall", Selection(row=7)))
NAMES = Naming({"income": "Yearly income"})


@pytest.fixture
def saved(tmp_path):
    workspace = Workspace((study_of("spend"),), NAMES, REPORT)
    draw_report(workspace)
    save_workspace(workspace, tmp_path / "a.why")
    return open_why(tmp_path / "a.why").workspace


def predicted(rows, family="boosted"):
    return study_of("spend", family).recipe.estimator.predict(rows[INPUTS])


def case_in_report(workspace):
    return draw_report(workspace).entries[1].chart.body.end


def test_a_retrained_model_keeps_the_report_and_none_of_the_old_results(saved):
    swapped = with_model(saved, 0, study_of("spend", "forest").recipe.estimator)
    assert (swapped.workspace.report, swapped.workspace.naming) == (REPORT, NAMES)
    assert case_in_report(swapped.workspace) == pytest.approx(predicted(customers(), "forest")[7])
    assert "Check that they still hold" in swapped.notes[0]


def test_in_a_new_table_the_reports_case_is_found_again(saved):
    swapped = with_table(saved, customers()[::-1][100:])
    assert swapped.workspace.report[1].selection.row == 192
    assert case_in_report(swapped.workspace) == pytest.approx(predicted(customers())[7])


def test_a_case_that_the_new_table_lacks_is_named(saved):
    assert "now show others: 2" in with_table(saved, customers(50, seed=3)).notes[0]


def test_a_table_that_lacks_a_column_is_refused(saved):
    with pytest.raises(ec.InputError, match="visits"):
        with_table(saved, customers().drop(columns="visits"))


def test_new_rows_are_explained_against_the_delivered_ones(saved):
    rows = customers(3, seed=8)[INPUTS]
    new = with_new_rows(Scene(saved), rows)
    chart = VIEWS["waterfall"].draw(Scene(new.workspace, new.selection))
    assert chart.body.end == pytest.approx(predicted(rows)[0])
    assert chart.body.start == pytest.approx(VIEWS["waterfall"].draw(Scene(saved)).body.start)
    assert np.array_equal(
        new.workspace.studies[0].positions(Scene(new.workspace, new.selection).everyone), [0, 1, 2]
    )


def test_the_client_is_told_where_new_rows_differ(saved):
    alike = customers()[INPUTS].sample(100, random_state=0)
    assert "look like" in with_new_rows(Scene(saved), alike).comparison.title
    unlike = alike.assign(income=alike.income * 10, region="abroad")
    said = with_new_rows(Scene(saved), unlike).comparison
    text = " ".join(item.text for item in said.body.items)
    assert "in 2 columns" in said.title
    assert all(part in text for part in ("abroad", "Yearly income is outside", "Yearly income averages"))
