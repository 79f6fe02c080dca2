"""How much each of an EBM's terms adds or takes off, on average."""

from dataclasses import replace

import numpy as np

from ....language import N_, _
from ....methods.shapes import Shapes, shapes
from ...charts import Chart
from ...findings.ranking import ranking_finding
from ...scene import Scene, footnote
from ...view import View
from ..lines import LINES
from ..obstacles import needs_terms
from .bars import average_size_axis, ranked_bars


def compute(scene: Scene) -> Shapes:
    return scene.study.recall(shapes, label=scene.label)


def describe(scene: Scene, result: Shapes) -> Chart:
    words = replace(scene.words, unit="raw")
    names = [" × ".join(words.name(column) for column in term.columns) for term in result.terms]
    columns = [term.columns[0] for term in result.terms]
    sizes = np.array([term.importance for term in result.terms])
    return Chart(
        ranking_finding(names, sizes),
        _("The average size of each of the EBM's own terms"),
        ranked_bars(
            scene,
            names,
            columns,
            sizes,
            average_size_axis(words),
            lambda size: words.change(size, signed=False),
        ),
        footnote(
            _("Effects on the {outcome}, averaged over the training rows", outcome=words.outcome), _("exact")
        ),
    )


VIEW = View(
    "term_importance",
    "matters",
    N_("EBM terms"),
    N_(
        "An EBM adds up one score for each column and for a few pairs of columns, written with ×. Each bar "
        "is the average size of a term's score over the training rows. This is the model itself, not an "
        "approximation of it. A term that is large for only a few cases has a short bar."
    ),
    compute,
    describe,
    frozenset({"label"}),
    needs_terms,
    (LINES,),
)
