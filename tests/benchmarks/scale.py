"""Large tables and large models.

Each runs in a fresh process, from files, so that its peak memory is its own.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import joblib
import numpy as np
import pandas as pd

from .timing import header, line, seconds


def case(name):
    """(model, table)"""
    from sklearn.ensemble import RandomForestRegressor
    from xgboost import XGBClassifier, XGBRegressor

    from .work import made_up, pipeline

    rows, columns, trees = {
        "1,000,000 rows × 50 columns": (1_000_000, 50, 300),
        "100,000 rows × 50 columns": (100_000, 50, 300),
        "2,000 columns": (5_000, 2_000, 300),
        "5,000 trees": (10_000, 20, 5_000),
        "A 500 MB forest": (40_000, 20, 100),
    }.get(name, (20_000, 20, 300 if "levels" in name else 100 if "classes" in name else 500))
    inputs, truth = made_up(rows, columns)
    if "forest" in name:
        model = RandomForestRegressor(trees, max_features=4, n_jobs=-1).fit(inputs, truth)
    elif "classes" in name:
        truth = pd.qcut(truth, 50, labels=False)
        model = XGBClassifier(n_estimators=trees).fit(inputs, truth)
    elif "levels" in name:
        codes = np.random.default_rng(0).permutation(rows) % 10_000
        inputs, truth = inputs.assign(shop=[f"shop {code}" for code in codes]), truth + codes % 3
        model = pipeline(XGBRegressor(n_estimators=trees), inputs[:1], truth[:1])
        model.set_params(columntransformer__onehotencoder__sparse_output=True).fit(inputs, truth)
    else:
        truth = (truth > 0).astype(int)
        model = XGBClassifier(n_estimators=trees, learning_rate=30 / trees, max_bin=64)
        model.fit(inputs[:20_000], truth[:20_000])
    return model, inputs.assign(truth=truth)


CASES = (
    "100,000 rows × 50 columns",
    "1,000,000 rows × 50 columns",
    "2,000 columns",
    "500 trees",
    "5,000 trees",
    "A 500 MB forest",
    "50 classes",
    "A column with 10,000 levels",
)


def use_window(model, table):
    """Prints the seconds to open, to draw every page's front views, and to sort, filter and scroll."""
    from PySide6.QtCore import Qt

    from explain_core.scope import Condition

    from .stage import Stage

    stage = Stage()
    stage.watch_stalls()
    stage.window.opener.open_files([Path(model), Path(table)], "truth", confirm=False)
    marks = [stage.until(lambda: stage.window.workbench), time.perf_counter()]
    for page in ("matters", "good", "acts", "what_if", "case"):
        stage.window.workbench.show_page(page)
        stage.settle()
        assert all(dock.content.chart for dock in stage.page.docks.values() if hasattr(dock.content, "chart"))
    marks[1], started = time.perf_counter() - marks[1], time.perf_counter()
    cases = stage.page.docks["case_table"].content.table
    cases.horizontalHeader().setSortIndicator(6, Qt.SortOrder.DescendingOrder)
    stage.session.select(filter=(Condition("x0", ">", 0),))
    stage.settle()
    cases.scrollToBottom()
    stage.settle()
    print(*marks, time.perf_counter() - started, stage.longest_stall)
    stage.window.close()


def measured(*arguments, output=subprocess.PIPE):
    """(what it printed, seconds, peak bytes)"""
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=output, stderr=subprocess.DEVNULL
    ) as run:
        printed = run.stdout.read() if run.stdout else b""
        _pid, status, usage = os.wait4(run.pid, 0)
    assert status == 0, arguments
    return printed, time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def run(only):
    names = (
        "Opens",
        "Five pages",
        "Sort, filter, scroll",
        "Longest stall",
        "SHAP, every row",
        "Peak memory",
        "Limit",
    )
    header("Case", *names)
    met = True
    for name in (name for name in CASES if only in name):
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, "model.joblib"), Path(folder, "table.parquet")]
            size = int(measured("-m", __name__, "make", *files, name)[0])
            printed, _seconds, in_window = measured("-m", __name__, "use", *files)
            rows = ["--rows", "0-1999"] if "forest" in name or "classes" in name else []
            command = ["main.py", "table", "shap", *files, "--target", "truth", *rows]
            _nothing, streamed, in_command = measured(*command, output=subprocess.DEVNULL)
            limit = 3 * (size + files[0].stat().st_size) + 2**30
        peak = max(in_window, in_command)
        met &= peak <= limit
        memory = f"{peak / 2**30:.2f} GB" + " (missed)" * (peak > limit), f"{limit / 2**30:.2f} GB"
        line(
            name,
            *(seconds(float(each)) for each in printed.split()),
            seconds(streamed) + "‡" * bool(rows),
            *memory,
        )
    return met


if __name__ == "__main__":
    if sys.argv[1] == "use":
        use_window(*sys.argv[2:])
    else:
        fitted, frame = case(sys.argv[4])
        joblib.dump(fitted, sys.argv[2])
        frame.to_parquet(sys.argv[3])
        print(frame.memory_usage(deep=True).sum())
