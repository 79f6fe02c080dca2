"""The names, defaults and table shapes that users' programs rely on."""

import inspect
import subprocess
import sys

import pytest

import explain_core as ec
from tests.samples import INPUTS, study_of

DEFAULTS = {
    "predictions": {"rows": None},
    "importance": {"kind": None},
    "coefficients": {"label": None},
    "permutation_importance": {"repeats": 10, "metric": None, "seed": 0},
    "partial_dependence": {"column": ..., "grid": 100, "rows": None, "unit": "response", "label": None},
    "shap_values": {
        "rows": None,
        "background": 100,
        "unit": "response",
        "method": "interventional",
        "label": None,
        "seed": 0,
    },
    "coalitions": {"row": ..., "background": 100, "unit": "response", "label": None},
    "lime": {"row": ..., "label": None, "seed": 0},
    "shapes": {"label": None},
    "surrogate": {"kind": "tree", "label": None},
    "reasons": {"row": ..., "language": "en"},
    "train": {"target": ..., "kind": "ebm", "seed": 0},
}


@pytest.mark.parametrize("name", DEFAULTS)
def test_arguments_keep_their_order_and_defaults(name):
    parameters = list(inspect.signature(getattr(ec, name)).parameters.values())[1:]
    found = [(each.name, ... if each.default is each.empty else each.default) for each in parameters]
    assert found[: len(DEFAULTS[name])] == list(DEFAULTS[name].items())


@pytest.mark.parametrize(
    ("call", "index", "columns"),
    [
        (ec.predictions, "row", ["no", "yes"]),
        (ec.performance, None, ["metric", "value"]),
        (ec.importance, None, ["column", "importance"]),
        (
            lambda _study: ec.coefficients(study_of("left", "linear")),
            None,
            ["column", "level", "per_unit", "per_sd"],
        ),
        (ec.permutation_importance, None, ["column", "repeat", "drop"]),
        (lambda study: ec.partial_dependence(study, "age"), None, ["value", "average"]),
        (
            lambda study: ec.partial_dependence(study, ("age", "plan"), 5),
            None,
            ["value_1", "value_2", "average"],
        ),
        (ec.shap_values, "row", [*INPUTS, "(base)", "(prediction)"]),
        (lambda study: ec.coalitions(study, 0), None, ["members", "value"]),
        (lambda study: ec.lime(study, 0), None, ["column", "condition", "weight"]),
        (lambda study: ec.reasons(study, 0), None, ["rank", "column", "sentence"]),
    ],
)
def test_results_are_frozen_and_give_their_documented_frames(call, index, columns):
    result = call(study_of())
    frame = result.to_frame()
    assert (frame.index.name, list(frame.columns)) == (index, columns)
    with pytest.raises(AttributeError):
        result.rows = None


def test_the_package_loads_no_library_until_used_and_never_qt():
    script = """
import sys, explain_core as ec
loaded = lambda *names: [name for name in names if name in sys.modules]
print(loaded("pandas"), ec.shap_values.__name__, loaded("PySide6", "sklearn", "numba"), hasattr(ec, "no"))
"""
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed.strip() == "[] shap_values [] False"


def test_every_call_has_a_signature_that_a_notebook_can_show():
    for call in filter(inspect.isfunction, (getattr(ec, name) for name in ec.__all__)):
        assert inspect.signature(call).parameters, call


def test_a_model_without_a_table_is_refused():
    with pytest.raises(ec.InputError, match="a model and a table"):
        ec.load(study_of().recipe.estimator)
