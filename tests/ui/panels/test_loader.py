from dataclasses import replace

import joblib
import numpy as np
import pandas as pd
import pytest
import xgboost
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from explain_core.loading import load
from explain_core.workspace import ReportItem
from tests.loading.helpers import assert_predicts, clean, fitted, written
from tests.samples import INPUTS, NUMBERS, customers, pipeline


class Loader:
    def __init__(self, app, folder):
        self.app, self.folder = app, folder

    @property
    def panel(self):
        self.app.until(
            lambda: self.app.window.opener.loader and not self.app.window.opener.loader.busy.isVisible()
        )
        return self.app.window.opener.loader

    @property
    def problem(self):
        return self.panel.understood.problem.text()

    def drop(self, **things):
        """The files have no suffix, so only their content tells them apart."""
        for name, thing in things.items():
            path = self.folder / name
            thing.to_csv(path, index=False) if hasattr(thing, "to_csv") else joblib.dump(thing, path)
        self.app.drop(*(self.folder / name for name in things))
        self.app.settle()

    def choose(self, name, text):
        self.app.choose(self.panel.form.choosers[name], text)

    def accept(self):
        assert not self.problem
        self.app.click(self.panel.accept_button)
        self.app.until(lambda: self.app.window.opener.loader is None)
        return self.app.window.session.study


@pytest.fixture
def loader(app, views, tmp_path):
    return Loader(app, tmp_path)


def test_files_are_told_apart_in_any_order_and_over_several_drops(loader):
    loader.drop(first=fitted()[0])
    loader.drop(second=clean().assign(**{"<b>x</b>": 1}), third=fitted()[-1])
    slots, understood = loader.panel.slots, loader.panel.understood
    assert [slots[role].file_name.text() for role in ("preprocessor", "table", "model")] == [
        "first",
        "second",
        "third",
    ]
    assert "Rows: 120" in understood.heading.text() and "(1): <b>x</b>" in understood.facts.text()
    assert understood.preview.item(0, 3).text() == clean().plan[0]
    assert not any(loader.panel.form.choosers[name].isVisible() for name in ("sheet", "encoding", "part"))
    loader.app.choose(loader.panel.form.label_chooser, "no")
    study = loader.accept()
    assert_predicts(study, fitted().predict_proba(clean()))
    assert study.target == "left" and loader.app.window.session.selection.label == "no"


def test_the_chosen_class_outlasts_the_question_about_unsaved_work(loader):
    app = loader.app
    app.open(load(fitted(), clean(), "left"))
    app.session.update(report=(ReportItem("score"),))
    loader.drop(first=fitted()[0], second=clean(), third=fitted()[-1])
    app.choose(loader.panel.form.label_chooser, "no")
    app.click(loader.panel.accept_button)
    assert app.session.selection.label != "no"
    app.click(app.dialog(QMessageBox).button(QMessageBox.StandardButton.Discard))
    app.until(lambda: not app.session.workspace.report)
    assert app.session.selection.label == "no"


def test_a_problem_is_named_until_a_slot_gets_the_right_file(loader):
    loader.drop(model=fitted(), table=clean().drop(columns="plan"))
    assert "plan" in loader.problem and not loader.panel.accept_button.isEnabled()
    clean().to_csv(loader.folder / "whole.csv")
    pick(loader, "table", loader.folder / "whole.csv")
    assert loader.accept().columns == INPUTS


def test_a_nameless_models_part_target_order_and_gaps_are_settled_by_controls(loader):
    table = customers(100)[[*NUMBERS, "spend"]]
    features = table.dropna()[["income", "age", "visits"]].to_numpy()
    model = Ridge().fit(features, table.dropna().spend)
    loader.drop(model={"ridge": model, "other": fitted()}, table=table)
    assert "ridge" in loader.problem
    loader.choose("part", "ridge (Ridge)")
    assert "no column names" in loader.problem
    loader.app.click(loader.panel.form.proposal)
    assert "missing values in age" in loader.problem
    loader.app.qtbot.keyClick(loader.panel.form.ticks["drop_unusable"], Qt.Key.Key_Space)
    loader.panel.form.order.columns.setCurrentRow(0)
    loader.app.click(loader.panel.form.order.down)
    study = loader.accept()
    assert study.target == "spend"
    assert_predicts(study, model.predict(features))


def test_the_targets_values_are_mapped_one_by_one(loader):
    table = clean().replace({"yes": "gone", "no": "stayed"})
    loader.drop(model=pipeline(DummyClassifier()).fit(table[INPUTS], (table.left == "gone") * 1), table=table)
    loader.choose("target", "left")
    assert "gone and stayed" in loader.problem
    loader.app.choose(loader.panel.form.mapping.choosers["gone"], "1")
    loader.app.choose(loader.panel.form.mapping.choosers["stayed"], "0")
    assert np.array_equal(loader.accept().truth, table.left == "gone")


def test_a_missing_marker_is_typed_in(loader):
    table = customers(100)[NUMBERS].fillna(-999)
    model = xgboost.XGBRegressor(n_estimators=3, missing=-999).fit(table, table.age.abs())
    loader.drop(model=model.get_booster(), table=table)
    assert "-999" in loader.problem
    loader.app.type(loader.panel.form.missing, "-999")
    assert_predicts(loader.accept(), model.predict(table))


def test_a_table_alone_offers_training_with_the_proposed_target(loader):
    loader.drop(table=clean())
    assert not loader.panel.accept_button.isVisible()
    with loader.app.qtbot.waitSignal(loader.panel.train_requested) as request:
        loader.app.click(loader.panel.train_button)
    assert request.args == [loader.folder / "table", {"target": "left"}]


def test_revising_an_open_study_keeps_its_test_rows(loader):
    loader.app.open(replace(load(fitted(), clean().assign(size=2)), held_out=np.arange(120) < 30))
    loader.app.window.opener.revise()
    loader.choose("weights", "size")
    study = loader.accept()
    assert study.weight_column == "size" and study.target == "left" and study.held_out.sum() == 30


def pick(loader, role, path):
    loader.app.click(loader.panel.slots[role].choose_button)
    dialog = loader.app.dialog(QFileDialog)
    dialog.fileSelected.emit(str(path))
    dialog.close()


def test_a_wrong_table_is_called_so_and_a_mended_one_is_read_again(loader):
    loader.drop(model=fitted(), table=clean().set_axis(list("uvwxyz"), axis=1))
    assert "table may be the wrong table" in loader.problem
    (loader.folder / "table").unlink()
    loader.app.click(loader.panel.retry_button)
    assert "moved or deleted" in loader.problem
    clean().to_csv(loader.folder / "table")
    loader.app.click(loader.panel.retry_button)
    assert not loader.panel.retry_button.isVisible()
    assert loader.accept().columns == INPUTS


def test_a_model_that_cannot_be_read_does_not_displace_the_table(loader):
    loader.drop(table=clean())
    loader.app.drop(written(loader.folder, "", name="model.pkl"))
    loader.app.settle()
    assert "Save or copy the model again" in loader.problem
    assert loader.panel.slots["table"].file_name.text() == "table"


def test_files_chosen_in_each_others_slots_go_to_their_own(loader):
    loader.drop(old=clean(10))
    joblib.dump(fitted(), loader.folder / "model.pkl")
    clean().to_csv(loader.folder / "table.csv")
    pick(loader, "model", loader.folder / "table.csv")
    pick(loader, "table", loader.folder / "model.pkl")
    assert_predicts(loader.accept(), fitted().predict_proba(clean()))


def test_a_study_whose_files_are_gone_is_revised_with_its_saved_names_and_scaler(loader):
    table, names = clean().dropna().assign(size=2), NUMBERS[::-1]
    rows = table[names].to_numpy()
    scaler = StandardScaler().fit(rows)
    model = Ridge().fit(scaler.transform(rows), table.income)
    loader.drop(model={"ridge": model, "other": fitted(), "scaler": scaler, "names": names}, table=table)
    loader.choose("part", "ridge (Ridge)")
    loader.accept()
    for name in ("model", "table"):
        (loader.folder / name).unlink()
    loader.app.window.opener.revise()
    loader.choose("weights", "size")
    study = loader.accept()
    assert study.weight_column == "size"
    assert_predicts(study, model.predict(scaler.transform(rows)))


def test_the_sheet_and_the_encoding_are_chosen_where_they_matter(loader):
    with pd.ExcelWriter(loader.folder / "book.xlsx") as book:
        clean().to_excel(book, sheet_name="All")
        clean()[:10].to_excel(book, sheet_name="Few")
    loader.app.drop(loader.folder / "book.xlsx")
    loader.choose("sheet", "Few")
    assert len(loader.panel.table.frame) == 10
    loader.app.drop(written(loader.folder, "t(℃),x\n1,2\n3,4\n", "cp949"))
    loader.app.settle()
    loader.choose("encoding", "cp949")
    assert list(loader.panel.table.frame) == ["t(℃)", "x"]


def test_a_wide_preview_fills_to_its_end_and_gives_way_to_the_next_table(loader):
    wide = pd.DataFrame(np.arange(150).reshape(3, 50) + 0.5).add_prefix("c")
    loader.drop(wide=wide)
    preview = loader.panel.understood.preview
    loader.app.until(lambda: preview.columnCount() == 50)
    assert preview.item(2, 49).text() == "149.5"
    loader.drop(narrow=wide[["c7", "c8"]])
    assert [preview.horizontalHeaderItem(place).text() for place in range(preview.columnCount())] == [
        "c7",
        "c8",
    ]
