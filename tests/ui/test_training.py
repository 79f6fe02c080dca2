import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from explain_core.loading import load
from explain_core.methods.predictions import predictions
from tests.samples import INPUTS, customers, study_of
from ui.training.dialog import TrainingDialog


@pytest.fixture
def table(tmp_path):
    customers(300)[[*INPUTS, "left"]].assign(customer_id=range(1000, 1300)).to_csv(
        tmp_path / "customers.csv", index=False
    )
    return tmp_path / "customers.csv"


def form_for(app, table):
    app.drop(table)
    app.until(lambda: (loader := app.window.opener.loader) and loader.train_button.isEnabled())
    app.click(app.window.opener.loader.train_button)
    dialog = app.dialog(TrainingDialog)
    app.until(lambda: dialog.form)
    return dialog


def test_a_table_alone_becomes_a_model_that_can_be_saved_and_opened_again(app, table, tmp_path):
    dialog = form_for(app, table)
    assert dialog.form.items["customer_id"].checkState() == Qt.CheckState.Unchecked
    app.choose(dialog.form.target, "left")
    app.choose(dialog.form.kind, "Decision tree")
    app.click(dialog.train_button)
    app.until(lambda: app.session.is_open)
    study = app.session.study
    assert study.columns == list(INPUTS) and study.held_out.sum() == pytest.approx(60, abs=2)
    assert app.window.filing.has_unsaved_work and app.chart("shap_importance")
    app.menu("Model", "Save this model")
    saving = app.dialog(QFileDialog)
    saving.selectFile(str(tmp_path / "tree.joblib"))
    saving.accept()
    app.until((tmp_path / "tree.joblib").exists)
    again = load(tmp_path / "tree.joblib", table, "left")
    assert predictions(again).response == pytest.approx(predictions(study).response)


def test_stopping_midway_keeps_the_choices_and_opens_nothing(app, table):
    dialog = form_for(app, table)
    app.choose(dialog.form.target, "left")
    app.choose(dialog.form.kind, "Random forest")
    dialog.form.tune.setChecked(True)
    app.click(dialog.train_button)
    app.until(lambda: dialog.bar.value() > 0)
    app.click(dialog.cancel_button)
    app.settle()
    assert dialog.isVisible() and dialog.form.kind.value == "forest" and not app.session.is_open


def test_a_refusal_shows_in_the_dialog(app, table):
    dialog = form_for(app, table)
    app.click(dialog.form.none_button)
    app.click(dialog.train_button)
    app.until(dialog.problem.isVisible)
    assert "No column is left" in dialog.problem.text() and dialog.train_button.isEnabled()


def test_another_model_is_of_another_kind_by_default(app):
    app.open(study_of("left", "forest"))
    app.menu("Model", "Train another")
    dialog = app.dialog(TrainingDialog)
    app.until(lambda: dialog.form)
    assert dialog.form.kind.value == "ebm" and "Nothing records which rows" in dialog.remark.text()


def test_one_click_trains_a_glass_box_and_later_models_share_its_split(app):
    app.open(study_of("left", "forest"))
    app.menu("Model", "Train a glass box")
    app.until(lambda: len(app.session.workspace.studies) == 2)
    assert app.bench.page.key == "compare" and app.chart("compare_scores")
    assert app.bench.tabs.tabRect(0).left() == 0
    app.menu("Model", "Retrain without some columns")
    dialog = app.dialog(TrainingDialog)
    app.until(lambda: dialog.form)
    assert dialog.form.kind.value == "forest"
    dialog.form.items["age"].setCheckState(Qt.CheckState.Unchecked)
    app.click(dialog.train_button)
    app.until(lambda: len(app.session.workspace.studies) == 3)
    _loaded, glass, retrained = app.session.workspace.studies
    assert "additive" in glass.card.offers and "age" not in retrained.columns
    assert (glass.held_out == retrained.held_out).all()
