"""Waiting as a user feels it, with XGBoost, 300 trees of depth 6, on 10,000 rows of 20 columns."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import joblib
import numpy as np
from sklearn.neighbors import KNeighborsRegressor

import explain_core as ec
from explain_core.kernels.warm import warm_up

from .stage import Stage
from .timing import header, line, seconds
from .work import boosted, bound, made_up

_EMPTY_WINDOW = """
import os, PySide6.QtCore, pyqtgraph as pg
app = pg.mkQApp(); plot = pg.PlotWidget(); plot.show(); app.processEvents(); plot.repaint()
print("window", flush=True); os._exit(0)"""
_PLAIN_SCRIPT = """
import os, sys, joblib, pandas
joblib.load(sys.argv[1]).predict_proba(pandas.read_csv(sys.argv[2]).drop(columns="truth"))
print("chart", flush=True); os._exit(0)"""


def time_to(word, *arguments, fresh_cache=False):
    """From launch until the program prints `word`."""
    with tempfile.TemporaryDirectory() as folder:
        # Some build machines forbid bytecode, so that every launch would compile the source again.
        settings = {"XDG_CONFIG_HOME": folder, "PYTHONDONTWRITEBYTECODE": ""}
        settings |= {"NUMBA_CACHE_DIR": folder} if fresh_cache else {}
        command, started = [sys.executable, *map(str, arguments)], time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | settings) as run:
            assert any(word in printed for printed in run.stdout), f"{word} never came"
            taken = time.perf_counter() - started
            run.kill()
    return taken


def launches():
    model, _inputs, _truth, study = boosted()
    warm_up()
    with tempfile.TemporaryDirectory() as folder:
        files, why = [Path(folder, "model.joblib"), Path(folder, "table.csv")], Path(folder, "delivered.why")
        joblib.dump(model, files[0])
        study.table.to_csv(files[1], index=False)
        ec.save(study, why)
        program, opened = ["-m", "tests.benchmarks.launch"], [*files, "--target", "truth"]
        runs = (
            partial(time_to, "window", "-c", _EMPTY_WINDOW),
            partial(time_to, "window", *program),
            partial(time_to, "chart", *program, why),
            partial(time_to, "chart", *program, *opened),
            partial(time_to, "chart", "-c", _PLAIN_SCRIPT, *files),
            partial(time_to, "chart", *program, *opened, fresh_cache=True),
            partial(time_to, "9999,", "main.py", "table", "shap", *opened),
        )
        # In turns, so that a busy moment on the machine slows them all alike.
        rounds = [[run() for run in runs] for _round in range(5)]
    empty, window, summary, chart, script, first_ever, table = np.median(rounds, axis=0).tolist()
    basis = "an empty pyqtgraph window"
    yield "The window appears", window, 2 * empty, f"2 × {basis}"
    yield "The first chart", chart, 2 * script, "2 × a script that imports, loads and predicts"
    yield "The same, with no kernel compiled", first_ever, 2 * script, "the same"
    yield "A delivered file's summary", summary, 3 * empty, f"3 × {basis}"
    yield "`whyfor table shap`, all 10,000 rows", table, None, ""


def interactions():
    study, stage = replace(boosted()[3]), Stage()
    yield "The GUI thread's longest stall, as the chart library loads", stage.longest_stall, 0.1, ""
    stage.watch_stalls()
    stage.open(study, "matters")
    for page in ("matters", "good", "acts", "what_if", "case"):
        stage.window.workbench.show_page(page)
        stage.settle()
    picks = [stage.redraw_time("waterfall", partial(stage.session.select, row=row)) for row in range(1, 30)]
    yield "Selecting another case (median)", statistics.median(picks), 0.1, ""
    stage.window.workbench.show_page("what_if")
    stage.settle()
    slider = next(iter(stage.page.docks["what_if_editor"].content.editors.values())).value.slider
    drags = [stage.redraw_time("what_if", partial(slider.setValue, stop)) for stop in range(10, 300, 10)]
    yield "A step of a what-if slider (median)", statistics.median(drags), 0.1, ""
    stage.settle()
    yield "The GUI thread's longest stall, over all five pages", stage.longest_stall, 0.1, ""
    inputs, truth = made_up(5_000)
    stage.open(bound(KNeighborsRegressor().fit(inputs, truth), inputs, truth)[3], "matters")
    stage.until(lambda: (dock := stage.page.docks.get("shap_importance")) and dock.content)
    bars = stage.page.docks["shap_importance"].content
    yield "Nearest neighbours: a first rough SHAP chart", stage.until(lambda: bars.chart), None, ""
    for dock in stage.page.docks.values():
        if dock.content:
            dock.content.progress.cancel_button.click()
    yield "Cancelling it", stage.until(lambda: not stage.session.pool.busy), 0.5, ""
    stage.window.close()


def run(only):
    header("Wait", "Takes", "Limit")
    met = True
    for part in (launches, interactions):
        for name, taken, limit, basis in part() if only in part.__name__ else ():
            missed = limit is not None and taken > limit
            met &= not missed
            stated = "" if limit is None else seconds(limit) + (basis and f": {basis}")
            line(name, seconds(taken) + " (missed)" * missed, stated)
    return met
