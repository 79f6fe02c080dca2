"""The tree and SVM kernels beside the fastest peer for each job, on made-up numeric tables."""

from functools import partial

import shap
import shapiq
from sklearn import inspection
from woodelf import WoodelfExplainer

import explain_core as ec

from .timing import Race, run_races
from .work import boosted, forest, svr


def shap_race(work, sampled, **settings):
    model, inputs, _truth, study = work()
    background = inputs[-100:]
    peer = shap.TreeExplainer(model, background, feature_perturbation="interventional", **settings)
    explain = partial(peer.shap_values, inputs[:sampled], check_additivity=False)
    return Race(study, partial(ec.shap_values, background=background), "shap", explain, sampled / len(inputs))


def woodelf_race(method):
    model, inputs, _truth, study = boosted()
    background = inputs[-100:]
    peer = WoodelfExplainer(model, background if method == "interventional" else None)
    ours = partial(ec.shap_values, background=background, unit="raw", method=method)
    return Race(study, ours, "Woodelf", partial(peer.shap_values, inputs, verbose=False))


def shapiq_race():
    model, inputs, _truth, study = forest()
    explain = partial(shapiq.TreeExplainer(model).explain_X, inputs[:100].to_numpy())
    return Race(study, partial(ec.shap_values, method="path"), "shapiq", explain, 100 / len(inputs))


def curves_race(work, sampled):
    model, inputs, _truth, study = work()

    def ours(study):
        for column in inputs:
            ec.partial_dependence(study, column, 100, range(1_000))

    def peer():
        for column in inputs.columns[:: inputs.shape[1] // sampled]:
            inspection.partial_dependence(model, inputs[:1_000], [column], grid_resolution=100, kind="both")

    return Race(study, ours, "scikit-learn", peer, sampled / inputs.shape[1])


def permutation_race(work):
    model, inputs, truth, study = work()
    peer = partial(inspection.permutation_importance, model, inputs, truth, n_repeats=10, random_state=0)
    return Race(study, ec.permutation_importance, "scikit-learn", peer)


def svr_race():
    model, inputs, _truth, study = svr()
    background = inputs[-100:]
    explain = partial(shap.KernelExplainer(model.predict, background).shap_values, inputs[:1], silent=True)
    return Race(
        study, partial(ec.shap_values, background=background), "KernelExplainer", explain, 1 / len(inputs)
    )


RACES = (
    (
        "SHAP in probability, boosted, 10,000 rows",
        40,
        100,
        partial(shap_race, boosted, 200, model_output="probability"),
    ),
    ("SHAP in log-odds, boosted, 10,000 rows", 7, 20, partial(woodelf_race, "interventional")),
    ("SHAP, forest, 2,000 rows", 10, 30, partial(shap_race, forest, 60)),
    ("Path-dependent SHAP, boosted, 10,000 rows", 5, 15, partial(woodelf_race, "path")),
    ("Path-dependent SHAP, forest, 2,000 rows", 12, 40, shapiq_race),
    (
        "PDP and ICE, 20 columns × 100 points × 1,000 rows, boosted",
        30,
        100,
        partial(curves_race, boosted, 20),
    ),
    ("PDP and ICE, the same, forest", 80, 300, partial(curves_race, forest, 2)),
    ("Permutation importance, 10 repeats, boosted, 10,000 rows", 5, 15, partial(permutation_race, boosted)),
    ("Permutation importance, forest, 2,000 rows", 15, 40, partial(permutation_race, forest)),
    ("SHAP, RBF SVR, 400 rows × 13 columns", 500, 2_000, svr_race),
)


def run(only):
    return run_races(RACES, only)
