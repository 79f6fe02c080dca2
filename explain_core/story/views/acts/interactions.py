"""The pairs of columns that interact most."""

from dataclasses import replace

from ....language import N_, _
from ....methods.interactions import Interactions, interactions
from ...charts import Bars, BarSeries, Chart, Sentence, Sentences
from ...findings.pairs import interaction_finding
from ...numbers import fixed
from ...scene import Scene, footnote
from ...view import View
from ..obstacles import needs_two_columns
from . import curves

_MOST_PAIRS = 8


def _compute(scene: Scene) -> Interactions:
    return scene.study.recall(interactions, rows=scene.sample, label=scene.label)


def _describe(scene: Scene, result: Interactions) -> Chart:
    words, count = replace(scene.words, unit=result.unit), min(result.notable, _MOST_PAIRS)
    pairs, strength = result.pairs[:count], result.strength[:count]
    texts = tuple(
        f"{words.change(size, signed=False)} (H = {fixed(h, 2)})"
        for size, h in zip(strength, result.h, strict=False)
    )
    bars = Bars(
        tuple(" × ".join(map(words.name, pair)) for pair in pairs),
        (BarSeries("", strength, texts),),
        words.change_axis(),
        tuple(pair[0] for pair in pairs),
    )
    additive = Sentence(
        _(
            "Their effects on the {outcome} roughly add up, so they can be read one at a time.",
            outcome=words.outcome,
        )
    )
    return Chart(
        interaction_finding(words, result),
        _("Interaction strength: what a pair adds to its two separate effects (Friedman's H)"),
        bars if count else Sentences((additive,)),
        footnote(
            words.outcome_axis().label,
            _("{shown} of {total} pairs", shown=count, total=len(result.pairs)) if count else None,
            _(
                "among the top {count} of {total:,} columns",
                count=len(result.columns),
                total=len(scene.study.inputs),
            )
            if len(result.columns) < len(scene.study.inputs)
            else None,
            _("estimated on {rows}", rows=scene.rows_used(len(result.rows), scene.sample)),
        ),
    )


INTERACTIONS = View(
    "interactions",
    "acts",
    N_("Interactions"),
    N_(
        "Two columns interact when the effect of one depends on the other. Each bar is the typical size of "
        "the part of their joint effect that their separate effects do not explain. H is that part as a "
        "share of the joint effect: 0 is none, and 1 or more is all of it. H can be high for two columns "
        "that hardly matter, so the bars are ranked by size. Closely related columns can seem to interact "
        "when they do not."
    ),
    _compute,
    _describe,
    frozenset({"label", "filter"}),
    needs_two_columns,
    concerns=curves.UNCORRELATED_CONCERNS,
)
