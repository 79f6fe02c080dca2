import random
import subprocess
import sys
from pathlib import Path

import joblib
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDialogButtonBox, QLineEdit, QMessageBox, QSlider
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from explain_core.language import _
from explain_core.story.pages import PAGES
from tests.samples import INPUTS, customers, pipeline, study_of
from tests.ui.probes import Probe
from ui.panels.conditions import ConditionsDialog
from ui.theme import current_theme


@pytest.fixture
def files(tmp_path):
    table = customers()
    table[[*INPUTS, "left"]].to_csv(tmp_path / "customers.csv", index=False)
    for name, estimator in (("linear", LogisticRegression()), ("tree", DecisionTreeClassifier(max_depth=3))):
        joblib.dump(pipeline(estimator).fit(table[INPUTS], table.left), tmp_path / f"{name}.joblib")
    return tmp_path / "linear.joblib", tmp_path / "customers.csv"


def test_the_window_needs_no_heavy_library_to_appear():
    heavy = "{'pandas', 'sklearn', 'numba', 'pyqtgraph', 'explain_core.story.views'}"
    check = f"import sys, ui.app; print(sorted({heavy} & set(sys.modules)))"
    found = subprocess.run(
        [sys.executable, "-c", check], cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert found.stdout.strip() == "[]", found.stderr


@pytest.mark.usefixtures("views")
@pytest.mark.parametrize("order", [1, -1])
def test_files_dropped_in_either_order_open_and_are_remembered(app, files, order):
    for path in files[::order]:
        app.drop(path)
        app.settle()
    assert app.bench is None
    app.click(app.window.opener.loader.accept_button)
    assert app.session.study.columns == INPUTS
    app.menu("File", "Close")
    app.click(app.window.start.recent[0])
    app.until(lambda: app.bench)
    assert app.session.study.target == "left"


def test_files_given_at_launch_go_straight_to_the_score_and_the_charts(app, files):
    app.window.opener.open_files(list(files), "left", confirm=False)
    app.until(lambda: app.bench)
    assert "naive" in app.chart("score").title.lower() + app.chart("score").subtitle.lower()


@pytest.mark.usefixtures("views")
def test_files_given_at_launch_show_the_loader_when_they_need_an_answer(app, files):
    app.window.opener.open_files(list(files), "no such column", confirm=False)
    app.until(lambda: (loader := app.window.opener.loader) and loader.isVisible())
    loader = app.window.opener.loader
    app.until(lambda: loader.understood.problem.isVisible() and loader.understood.preview.columnCount())
    assert "no such column" in loader.understood.problem.text()
    app.choose(loader.form.target, "left")
    app.until(lambda: app.bench)
    assert app.session.study.target == "left"


@pytest.mark.usefixtures("views")
def test_an_example_opens_from_the_start_screen(app):
    app.click(app.window.start.examples[0])
    app.until(lambda: app.bench)
    assert app.window.screen_shown is app.bench


@pytest.mark.usefixtures("views")
def test_a_file_that_cannot_be_opened_leaves_the_open_work_alone(app, tmp_path):
    app.open(study_of())
    (tmp_path / "broken.pkl").write_bytes(b"\x80\x04broken")
    app.drop(tmp_path / "broken.pkl")
    app.settle()
    app.click(app.window.opener.screen.back_button)
    assert app.window.screen_shown is app.bench
    assert app.session.study is study_of()


@pytest.mark.usefixtures("views")
def test_a_second_model_brings_the_compare_page_and_takes_it_away(app, files):
    app.window.opener.open_files(list(files), "left", confirm=False)
    app.until(lambda: app.bench)
    app.bench.models.load([files[1]])
    app.dialog(QMessageBox).close()
    app.bench.models.load([files[0].with_name("tree.joblib")])
    app.settle()
    assert [study.name for study in app.session.workspace.studies] == ["linear", "tree"]
    assert app.bench.page.key == "compare"
    app.session.select(model=1)
    app.menu("Model", "Remove a model", "linear")
    app.settle()
    assert app.session.study.name == "tree"
    assert app.bench.page.key != "compare"


def test_language_and_theme_switch_at_once_and_are_remembered(launch, views):
    Probe(views, "probe", lambda scene: f"{scene.selection.row} {_('Automatic')}", page="case")
    app = launch()
    app.open(study_of(), page="case")
    app.session.select(row=3)
    app.menu("View", "Theme", "Dark")
    app.settle()
    app.menu("View", "Language", "한국어")
    app.settle()
    assert current_theme().dark
    assert app.chart("probe").title == "3 자동"
    app.bench.selection_bar.filter.ask()
    cancel = app.dialog(ConditionsDialog).buttons.button(QDialogButtonBox.StandardButton.Cancel)
    assert cancel.text().startswith("취소")
    app.window.close()
    assert launch(language=None).window.menuBar().actions()[0].text().startswith("파일")


def test_shortcuts_turn_the_pages_and_every_control_has_a_name(app):
    app.open(study_of("left", "linear"))
    app.window.activateWindow()
    app.until(app.window.isActiveWindow)
    for number, page in enumerate(list(PAGES)[:5], 1):
        app.qtbot.keyClick(app.window, str(number), Qt.KeyboardModifier.ControlModifier)
        app.settle()
        assert app.bench.page.key == page
        for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider):
            for control in app.bench.findChildren(kind):
                if (
                    control.isVisible()
                    and control.focusPolicy() & Qt.FocusPolicy.TabFocus
                    and not control.focusProxy()
                ):
                    assert control.accessibleName() or (kind is QAbstractButton and control.text()), control


@pytest.mark.parametrize("seed", [0, 1])
def test_random_loading_selecting_cancelling_and_closing_leaves_no_stale_chart(app, views, seed):
    def read(scene):
        return (scene.study.target, scene.selection.row, scene.selection.edits)

    probes = [
        Probe(views, f"{page}{n}", read, ("row", "edits"), page) for page in list(PAGES)[:5] for n in range(3)
    ]
    choose, cancelled = random.Random(seed), set()

    def cancel():
        for dock in app.bench.page.docks.values():
            if dock.key in views and dock.content and dock.content.runner.busy:
                dock.content.progress.cancel_button.click()
                cancelled.add(dock.content)

    def load():
        app.open(study_of(choose.choice(["left", "tier", "spend"]), "linear"))

    moves = [
        load,
        cancel,
        lambda: (app.menu("File", "Close"), load()),
        lambda: app.go(choose.choice(list(PAGES)[:5])),
        lambda: app.session.select(row=choose.randrange(300)),
        lambda: app.session.select(edits=(("age", choose.randrange(80)),)),
        lambda: [probe.gate.clear() for probe in probes],
        lambda: [probe.gate.set() for probe in probes],
    ]
    load()
    for _round in range(8):
        for _move in range(8):
            choose.choice(moves)()
            app.qtbot.wait(choose.choice([0, 1, 5]))
        moves[-1]()
        for key in app.in_front() & set(views):
            panel = app.panel(key)
            assert panel.chart.title == str(read(app.session.scene)) if panel.chart else panel in cancelled
    moves[-2]()
    app.session.select(row=299, edits=(("age", -1),))
    app.until(lambda: app.session.pool.busy)
    app.window.close()
    assert not app.session.pool.busy
