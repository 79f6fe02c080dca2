import subprocess
import sys
from pathlib import Path

import joblib
import pytest
from PySide6.QtCore import QObject
from sklearn.ensemble import RandomForestClassifier

from explain_core.blocks import current_monitor
from tests.samples import INPUTS, customers, pipeline
from ui import head_start, opener, startup
from ui.startup import Need, Startup
from ui.workers.pool import Pool

_LAUNCH = """
import os, sys
from ui import cli, head_start, startup
from ui.charts.widget import ChartWidget

def painted(widget, event, paint=ChartWidget.paintEvent):
    paint(widget, event)
    if widget.chart:
        late = {"pyqtgraph", "numba", "numpy.f2py.f2py2e", "explain_core.story.views.acts"}
        print(widget.chart.subtitle, sorted(late & set(sys.modules)), flush=True)
        os._exit(0)

head_start._LONGEST_MS = head_start._PAINTING_MS = 600_000
startup._IDLE_TICKS = 10**6
ChartWidget.paintEvent = painted
cli.main(sys.argv[1:])
"""


@pytest.fixture
def files(tmp_path):
    table = customers()
    table[[*INPUTS, "left"]].to_csv(tmp_path / "customers.csv", index=False)
    forest = pipeline(RandomForestClassifier(5, max_depth=3, random_state=0)).fit(table[INPUTS], table.left)
    joblib.dump(forest, tmp_path / "forest.joblib")
    return [tmp_path / "forest.joblib", tmp_path / "customers.csv"]


def test_the_first_chart_waits_for_nothing_that_it_does_not_need(files, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    command = [sys.executable, "-c", _LAUNCH, *files, "--target", "left"]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=120)
    assert run.stdout.strip().endswith("against a naive guess []"), run.stderr


def test_the_other_charts_are_held_back_and_then_follow_the_score(app, files, monkeypatch):
    monkeypatch.setattr(head_start, "_LONGEST_MS", 600_000)
    monkeypatch.setattr(head_start, "_PAINTING_MS", 600_000)
    app.window.opener.open_files(files, "left", confirm=False)
    app.until(lambda: app.bench)
    assert app.chart("score")
    assert app.bench.page.docks["beeswarm"].content is None
    app.session.end_lead()
    assert app.chart("beeswarm") and app.chart("shap_importance")


@pytest.mark.parametrize("trouble", ["fails", "never ends"])
def test_the_other_charts_come_whatever_becomes_of_the_score(app, files, monkeypatch, trouble):
    def score(study):
        if trouble == "never ends":
            current_monitor().stop.wait()
        raise ValueError

    monkeypatch.setattr(head_start, "_score", score)
    app.window.opener.open_files(files, "left", confirm=False)
    app.until(lambda: app.bench)
    assert app.chart("beeswarm")


def test_a_model_that_fails_on_the_whole_table_still_opens(app, files, monkeypatch):
    monkeypatch.setattr(opener, "predict", lambda study: 1 / 0)
    app.window.opener.open_files(files, "left", confirm=False)
    app.until(lambda: app.bench)
    assert app.chart("beeswarm")


def test_stages_load_once_each_and_those_asked_for_go_first(qtbot, monkeypatch):
    log, owner = [], QObject()

    def stage(need):
        def steps():
            yield lambda: log.append(need)
            yield None

        return steps

    monkeypatch.setattr(startup, "_STAGES", {need: stage(need) for need in Need})
    monkeypatch.setattr(startup, "_warm_up", lambda: log.append("kernels"))
    pool = Pool(owner)
    loading = Startup(pool, owner)
    loading.when_ready(lambda: log.append("read"), Need.MODELS)
    qtbot.waitUntil(lambda: "kernels" in log)
    pool.close()
    assert log == [Need.TABLES, Need.MODELS, "read", Need.PAGES, Need.CURVES, "kernels"]
