"""One case's SHAP values as steps from the average to the prediction: what the case views share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from ....arrays import Floats
from ....blocks import stoppable
from ....language import N_, _
from ....methods.predictions import predictions
from ....methods.shap import ShapValues, shap_values
from ....methods.shap.background import DEFAULT_SIZE
from ....scope import Condition, Scope
from ...charts import Waterfall
from ...findings.rounding import without_rounding
from ...reasons import case_values
from ...scene import Scene
from ...view import Option
from ...words import Words
from ..lines import others_together, top_lines

COMPARED_WITH = Option("background", N_("Compared with"), "conditions", ())


def compared_with(scene: Scene) -> tuple[Condition, ...]:
    return tuple(scene.options.get(COMPARED_WITH.key) or ())


def background_of(scene: Scene) -> int | Scope:
    conditions = compared_with(scene)
    return Scope(conditions) if conditions else DEFAULT_SIZE


def case_shap(scene: Scene) -> ShapValues:
    """The selected case's values against the chosen background."""
    rows, background = (scene.selection.row,), background_of(scene)
    study = scene.study
    shap = study.recall(shap_values, rows=rows, background=background, unit=scene.unit, label=scene.label)
    if study.card.is_classifier or scene.unit == "raw":
        return shap
    return ending_at(shap, float(study.recall(predictions, rows=rows).response[0, scene.output]))


def ending_at(shap: ShapValues, own: float) -> ShapValues:
    """A library that sums in float32 can differ from the exact sum in the last digit that is shown.

    The gap is shared among the values, so that every view quotes the model's `own` prediction.
    """
    sizes = np.abs(shap.values)
    if not sizes.any():
        return shap
    values = shap.values + (own - shap.prediction[0]) * sizes / sizes.sum()
    return replace(shap, values=values, prediction=np.array([own]))


def case_cells(words: Words, case: pd.DataFrame) -> list[str]:
    """ "Age = 38" for each column of a one-row frame."""
    cells = zip(case.columns.tolist(), case_values(case), strict=True)
    return [words.cell(str(name), value) for name, value in stoppable(cells)]


def waterfall_body(
    scene: Scene, shap: ShapValues, case: pd.DataFrame, style: Literal["steps", "force"] = "steps"
) -> Waterfall:
    """The first row of `shap`, named by the values in `case`, a one-row frame of the model's columns."""
    cells = case_cells(scene.words, case[list(shap.columns)])
    return steps_body(scene, scene.words, _("Average"), shap.base, cells, shap.columns, shap.values[0], style)


def steps_body(
    scene: Scene,
    words: Words,
    start_name: str,
    start: float,
    names: Sequence[str],
    columns: Sequence[str | None],
    effects: Floats,
    style: Literal["steps", "force"] = "steps",
) -> Waterfall:
    effects = without_rounding(effects, start)
    shown, others = top_lines(scene, np.abs(effects))
    lines = [(names[place], columns[place], float(effects[place])) for place in shown]
    if len(others):
        lines.append((others_together(others), None, float(effects[others].sum())))
    line_names, line_columns, steps = zip(*lines, strict=True)
    return Waterfall(
        start_name,
        start,
        words.amount(start),
        line_names,
        np.array(steps),
        tuple(words.change(step) for step in steps),
        _("This case"),
        words.amount(start + sum(steps)),
        words.outcome_axis(),
        line_columns,
        style,
    )
