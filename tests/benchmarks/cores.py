"""Two cores against one."""

from functools import partial

import numpy as np

import explain_core as ec
from explain_core.blocks import Monitor, monitored

from .timing import afresh, header, line, rounds_of, seconds
from .work import boosted, forest, svr

FLOOR = 1.7
WORK = (
    ("SHAP in probability, boosted", boosted, ec.shap_values),
    ("SHAP, forest", forest, partial(ec.shap_values, rows=range(1_000))),
    ("Path-dependent SHAP, forest", forest, partial(ec.shap_values, method="path")),
    ("SHAP, RBF SVR", svr, ec.shap_values),
    ("PDP and ICE, 10,000 rows, boosted", boosted, partial(ec.partial_dependence, column="x0")),
    ("Permutation importance, boosted", boosted, ec.permutation_importance),
    ("Permutation importance, forest", forest, ec.permutation_importance),
)


def on_threads(count, study, call):
    with monitored(Monitor(threads=count)):
        afresh(study, call)


def run(only):
    header("Work", "One thread", "Two threads", "Faster by", "Median of the rounds")
    gains = []
    for name, work, call in WORK:
        if only in name:
            runs = (partial(on_threads, count, work()[3], call) for count in (1, 2))
            rounds = rounds_of(*runs, budget=10, fewest=5)
            taken, usual = rounds.min(axis=0).tolist(), np.median(rounds[:, 0] / rounds[:, 1])
            gains.append(taken[0] / taken[1])
            verdict = f"{gains[-1]:.2f}×" + " (missed)" * (gains[-1] < FLOOR)
            line(name, *map(seconds, taken), verdict, f"{usual:.2f}×")
    return all(gain >= FLOOR for gain in gains)
