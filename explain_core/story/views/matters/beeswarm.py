"""Every case's SHAP value for each column, coloured by the case's own value."""

import numpy as np
import pandas as pd

from ....arrays import Floats
from ....columns import Column
from ....language import N_, _
from ....methods.shap import ShapValues
from ...charts import Chart, Swarm
from ...findings.direction import swarm_finding
from ...scene import Scene, footnote
from ...view import View
from ..lines import LINES, others_together, top_lines
from ..shap_footnote import shap_basis


def describe(scene: Scene, shap: ShapValues) -> Chart:
    study, words = scene.study, scene.words
    shown, others = top_lines(scene, shap.mean_size)
    columns = [shap.columns[place] for place in shown]
    cases = study.table[columns].iloc[shap.rows]
    names = [words.name(column) for column in columns]
    values = list(shap.values[:, shown].T)
    shades = [_shades(study.column(column), cases[column]) for column in columns]
    cells = [tuple(words.cells(column, cases[column])) for column in columns]
    if len(others):
        names.append(others_together(others))
        values.append(shap.values[:, others].sum(axis=1))
        shades.append(np.full(len(cases), np.nan))
        cells.append((names[-1],) * len(cases))
    clicks = (*columns, None)[: len(names)]
    return Chart(
        swarm_finding(words, shap),
        _("Each dot is one case (SHAP beeswarm)"),
        Swarm(
            tuple(names),
            np.array(values),
            np.array(shades),
            tuple(cells),
            shap.rows,
            words.change_axis(),
            clicks,
        ),
        footnote(shap_basis(scene, shap), scene.rows_used(len(shap.rows), scene.sample)),
    )


def _shades(column: Column, values: pd.Series) -> Floats:
    """From 0 to 1 by rank, so that one extreme value does not wash out the rest. Levels have no order."""
    if column.is_category:
        return np.full(len(values), np.nan)
    ranks = values.rank()
    spread = ranks.max() - ranks.min()
    return ((ranks - ranks.min()) / spread if spread > 0 else ranks * 0 + 0.5).to_numpy(dtype=float)


VIEW = View(
    "beeswarm",
    "matters",
    N_("Every case"),
    N_(
        "Each line is a column and each dot is a case. Dots to the right of zero had their prediction "
        "raised by that column, and dots to the left had it lowered. The colour is the case's own value, "
        "from low to high; categories and missing values are grey. Colours that change steadily along a "
        "line show a steady effect. Mixed colours mean that the effect bends or depends on other columns. "
        "Click a dot to see that case."
    ),
    Scene.shap,
    describe,
    frozenset({"label", "unit", "filter"}),
    options=(LINES,),
    previews=ShapValues,
)
