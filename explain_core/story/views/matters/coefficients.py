"""A linear model's coefficients, in the table's own units."""

from dataclasses import replace

import numpy as np

from ....language import N_, _, listed
from ....methods.coefficients import Coefficients, coefficients
from ...charts import Bars, BarSeries, Chart
from ...findings.coefficients import coefficients_finding, line_name
from ...numbers import number
from ...scene import Scene, footnote
from ...trust import PAGE_CONCERNS
from ...view import Option, View
from ...words import Words
from ..lines import LINES, largest_of_others, top_lines


def compute(scene: Scene) -> Coefficients:
    return scene.study.recall(coefficients, label=scene.label)


def describe(scene: Scene, result: Coefficients) -> Chart:
    words, per_unit = replace(scene.words, unit="raw"), scene.options["scale"] == "unit"
    lines = [line for line in result.lines if line.level is None or line.level != line.reference]
    shown, others = top_lines(scene, np.abs([line.per_sd for line in lines]))
    names = [line_name(words, lines[place]) for place in shown] + (
        [largest_of_others(others)] if len(others) else []
    )
    drawn = [lines[place] for place in (*shown, *others[:1])]
    values = np.array([line.per_unit if per_unit else line.per_sd for line in drawn])
    # Beside a level, an odds ratio would be read as the level's own, which it is only per unit.
    scaled = [line.level is not None and not per_unit for line in drawn]
    texts = tuple(
        words.change(value) if bare else _written(words, value)
        for value, bare in zip(values, scaled, strict=True)
    )
    series = BarSeries(_("Coefficient"), values, texts, "signed")
    columns = (*(lines[place].column for place in shown), None)[: len(names)]
    return Chart(
        coefficients_finding(words, lines, per_unit=per_unit),
        _("Coefficients per unit") if per_unit else _("Coefficients per standard deviation"),
        Bars(tuple(names), (series,), words.change_axis(), columns),
        footnote(
            _("The change in the {outcome} with the other columns held still", outcome=words.outcome),
            _("in order of size per standard deviation") if per_unit else None,
            _("a level's bar is scaled by its share of the rows: “Per unit” gives its whole effect")
            if any(scaled)
            else None,
            _("exact"),
        ),
        _notes(words, result),
    )


def _written(words: Words, value: float) -> str:
    card, change = words.study.card, words.change(value)
    factor = number(float(np.exp(min(value, 700))), 3 if abs(value) > 0.01 else 6)
    # With three or more classes the exponential is not the odds ratio of one class against the rest.
    if card.raw_unit == "log-odds" and len(card.outputs) == 2:
        return _("{change} (odds ×{factor})", change=change, factor=factor)
    return f"{change} (×{factor})" if card.raw_unit == "log" else change


def _notes(words: Words, result: Coefficients) -> tuple[str, ...]:
    notes = []
    if result.collinear:
        groups = [listed((words.name(column) for column in group), most=3) for group in result.collinear[:2]]
        notes.append(
            _(
                "Some columns are collinear, so their separate coefficients are unstable and may even have "
                "the wrong sign: {groups}.",
                groups="; ".join(groups + ["…"] * (len(result.collinear) > 2)),
            )
        )
    if result.curved:
        curved = listed((words.name(column) for column in result.curved), most=3)
        notes.append(
            _("Preprocessing bends the effect of {columns}, so the bar is an average slope.", columns=curved)
        )
    return tuple(notes)


def _obstacle(scene: Scene) -> str | None:
    return (
        None
        if "linear" in scene.study.card.offers
        else _("Only linear and logistic models have coefficients.")
    )


def _scales(scene: Scene) -> list[tuple[str, str]]:
    return [("sd", _("Per standard deviation")), ("unit", _("Per unit"))]


VIEW = View(
    "coefficients",
    "matters",
    N_("Coefficients"),
    N_(
        "A coefficient is how much the model's score changes when one column goes up and the others stay as "
        "they are. Per unit, it is in the column's own unit, such as one year; per standard deviation, "
        "columns can be compared. A category's level is set against the reference level named beside it. "
        "For a logistic model, “odds ×2” means that the odds double. Where columns move together, each "
        "one's coefficient can be large, small or of either sign while the predictions stay the same."
    ),
    compute,
    describe,
    frozenset({"label"}),
    _obstacle,
    (Option("scale", N_("Scale"), "choice", "sd", _scales), LINES),
    concerns=PAGE_CONCERNS["matters"] - {"correlated"},  # it has its own note
)
