"""LIME's weights for one case, with their fit and their spread over seeds."""

import numpy as np

from ....language import N_, _
from ....methods.lime import NEIGHBOURS, Lime, lime
from ....scope import Condition
from ...charts import Bars, BarSeries, Body, Chart, Sentence, Sentences
from ...findings.local_fit import lime_finding, lime_notes
from ...numbers import fixed, number
from ...scene import Scene, footnote
from ...view import Option, View
from ...words import Words
from ..lines import DEFAULT_LINES, LINES
from ..shap_footnote import outcome_and_unit


def compute(scene: Scene) -> Lime:
    options = scene.options
    return scene.study.recall(
        lime,
        row=scene.selection.row,
        label=scene.label,
        unit=scene.unit,
        seed=int(options["seed"] or 0),
        kernel_width=options["kernel_width"],
        most=int(options[LINES.key] or DEFAULT_LINES),
    )


def describe(scene: Scene, result: Lime) -> Chart:
    words = scene.words
    names = tuple(_condition(words, tests) for tests in result.conditions)
    body: Body = Sentences((Sentence(_("There are no weights to show.")),))
    if names:
        texts = tuple(words.change(weight) for weight in result.weights)
        low, high = np.min(result.by_seed, axis=0), np.max(result.by_seed, axis=0)
        series = BarSeries(_("Weight"), result.weights, texts, "signed", low, high)
        body = Bars(names, (series,), words.change_axis(), result.columns)
    return Chart(
        lime_finding(words, scene.case_name(), names, result),
        _("A simple model fitted around this case (LIME)"),
        body,
        footnote(
            outcome_and_unit(scene),
            _("local fit R² = {fit}", fit=fixed(result.fit, 2)),
            _("estimated from {count:,} made-up neighbours", count=NEIGHBOURS),
            _("kernel width {width}", width=number(result.kernel_width)),
            _("whiskers span {count} seeds", count=len(result.by_seed)) if len(result.by_seed) > 1 else None,
        ),
        lime_notes(names, result),
    )


def _condition(words: Words, tests: tuple[Condition, ...]) -> str:
    last = words.condition(tests[-1])
    return f"{words.value(tests[0].column, tests[0].value)} < {last}" if len(tests) == 2 else last


VIEW = View(
    "lime",
    "case",
    N_("LIME"),
    N_(
        "LIME makes up thousands of cases by mixing values from the table, gives more weight to those like "
        "this one, and fits a simple model to their predictions. Each bar is how much higher or lower the "
        "prediction is when the condition holds than when it does not. The bars do not add up to the "
        "prediction. Trust them only where the local fit is high and the whiskers, which span five seeds, "
        "are short. A smaller kernel width looks closer to the case, but leaves fewer neighbours to learn "
        "from."
    ),
    compute,
    describe,
    frozenset({"row", "label", "unit"}),
    options=(
        Option("kernel_width", N_("Kernel width"), "number", None, limits=(0.25, 100), step=0.25),
        Option("seed", N_("Seed"), "number", 0, limits=(0, 999_999)),
        LINES,
    ),
    previews=Lime,
    about_case=True,
)
