import numpy as np
import pandas as pd
import pytest

from explain_core.blocks import Monitor, monitored
from explain_core.delivery import spreadsheet
from explain_core.delivery.case_reasons import reason_sheet, reason_table, write_reason_table
from explain_core.errors import Cancelled, InputError
from explain_core.scope import Condition
from explain_core.story.scene import Scene
from explain_core.workspace import Selection, Workspace
from tests.sample_reports import awkward_workspace, cells_of, switched_off
from tests.samples import study_of


@pytest.mark.parametrize(("target", "scale"), [("left", 100), ("tier", 100), ("spend", 1)])
def test_each_line_holds_the_models_prediction_and_effects_that_add_up_to_it(target, scale):
    study = study_of(target)
    table = reason_table(Scene(Workspace((study,))), count=5)
    response = study.model.predict(study.frame(slice(None)))
    expected = scale * (response.max(axis=1) if target == "tier" else response[:, -1])
    prediction, average = table.iloc[:, -12], table.iloc[:, -11]
    effects = table.filter(like="Effect").fillna(0).to_numpy()
    assert np.allclose(prediction, expected) and np.allclose(average + effects.sum(axis=1), expected)
    assert (np.diff(np.abs(effects)) <= 0).all()


def test_the_table_follows_the_filter_and_names_cases_by_the_chosen_column():
    study = study_of()
    scene = Scene(Workspace((study,)), Selection(filter=(Condition("plan", "=", "pro"),)))
    table = reason_table(scene, "income")
    assert table["income"].tolist() == study.table.income[study.table.plan == "pro"].tolist()


def test_names_stay_text_in_both_kinds_of_file(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheet, "_ROWS_PER_STEP", 70)
    for name in ("reasons.csv", "reasons.xlsx"):
        write_reason_table(Scene(awkward_workspace()), tmp_path / name, "age")
    written = pd.read_csv(tmp_path / "reasons.csv", encoding="utf-8-sig")
    assert len(written) == 300 and written.columns[0] == "'=1+1"
    assert written["Reason 1"].str.startswith("'=1+1").any()
    assert not written["Reason 1"].str.startswith("=").any()
    cells = cells_of(tmp_path / "reasons.xlsx")
    assert "=1+1" in [cell.value for cell in cells] and all(cell.data_type != "f" for cell in cells)
    assert cells[-1].row == 305


def test_what_cannot_be_saved_is_refused_before_the_model_is_asked(tmp_path, monkeypatch):
    scene = Scene(Workspace((switched_off(study_of(), keep_results=False),)))
    monkeypatch.setattr(spreadsheet, "_MOST_ROWS", 100)
    for name, cause in (("a.txt", "End the name"), ("a.xlsx", "too large"), ("no/a.csv", "does not exist")):
        with pytest.raises(InputError, match=cause):
            write_reason_table(scene, tmp_path / name)


@pytest.mark.parametrize("name", ["reasons.csv", "reasons.xlsx"])
def test_stopping_in_the_middle_of_writing_keeps_the_earlier_file(tmp_path, monkeypatch, name):
    monkeypatch.setattr(spreadsheet, "_ROWS_PER_STEP", 70)
    (tmp_path / name).write_text("earlier")
    monitor = Monitor(lambda done, total, preview: total == 100 and monitor.stop.set())
    with monitored(monitor), pytest.raises(Cancelled):
        write_reason_table(Scene(Workspace((study_of(),))), tmp_path / name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_the_sheet_of_a_changed_case_shows_it_before_and_after():
    study = study_of("spend")
    sheet = reason_sheet(Scene(Workspace((study,)), Selection(row=7, edits=(("age", 99.0),))), 7)
    expected = [
        study.model.predict(rows)[0, 0] for rows in (study.frame([7]), study.frame([7]).assign(age=99.0))
    ]
    assert [entry.chart.body.end for entry in sheet.entries[1:]] == pytest.approx(expected)


def test_a_sheet_explains_its_own_row_without_the_what_if_changes():
    study = study_of("spend")
    sheet = reason_sheet(Scene(Workspace((study,)), Selection(row=1, edits=(("age", 99.0),))), 7)
    assert "Row 7" in sheet.title
    assert sheet.entries[1].chart.body.end == pytest.approx(study.model.predict(study.frame([7]))[0, 0])


def test_a_sheet_says_what_each_changed_value_was():
    study = study_of()
    scene = Scene(Workspace((study,)), Selection(row=3, edits=(("plan", "gold"), ("income", None))))
    comment = reason_sheet(scene, 3).entries[-1].comment
    assert comment.startswith(f"Changed: plan from {study.table.plan.iloc[3]} to gold and income from ")
    assert comment.endswith("to missing")
