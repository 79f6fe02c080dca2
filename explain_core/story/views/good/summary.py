"""The model in a few sentences, and its limits. The report and client mode open with these."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ....errors import NotApplicable
from ....language import N_, _, listed, ngettext
from ....methods.confusion import Confusion, confusion
from ....methods.group_gap import GroupGap
from ....methods.performance import Performance
from ....methods.shap import ShapValues
from ...charts import Chart, Sentence, Sentences
from ...findings.direction import direction
from ...findings.groups import gap_finding
from ...findings.ranking import ranking_finding
from ...findings.rounding import mean_sizes
from ...findings.score import confusion_finding, score_sentence, verdict
from ...scene import Scene, footnote
from ...scoring import scored, target_words
from ...trust import CHECKS, trust_notes
from ...view import View
from .score import scores_of
from .sensitive import gap_for, sensitive_columns
from .shared import FOLLOWS


@dataclass(frozen=True)
class _Facts:
    scores: Performance | None
    counts: Confusion | None
    shap: ShapValues


def _facts(scene: Scene) -> _Facts:
    study = scene.study
    if study.truth is None:
        return _Facts(None, None, scene.shap())
    counts = study.recall(confusion, rows=scored(scene)) if study.card.is_classifier else None
    return _Facts(scores_of(scene), counts, scene.shap())


def _task_sentence(scene: Scene) -> str:
    study, words = scene.study, target_words(scene)
    if not study.card.is_classifier or len(study.card.outputs) == 2:
        return ngettext(
            "The model reads {count} column and gives the {outcome}.",
            "The model reads {count} columns and gives the {outcome}.",
            len(study.inputs),
            outcome=words.outcome,
        )
    return ngettext(
        "The model reads {count} column and chooses among {classes}.",
        "The model reads {count} columns and chooses among {classes}.",
        len(study.inputs),
        classes=listed([words.class_name(output) for output in range(len(study.card.outputs))], most=5),
    )


def _ranked(shap: ShapValues) -> list[int]:
    return shap.ranking[: np.count_nonzero(mean_sizes(shap))].tolist()


def _directions(scene: Scene, shap: ShapValues) -> list[Sentence]:
    ways = {shap.columns[place]: direction(scene.words, shap, place) for place in _ranked(shap)[:3]}
    return [Sentence(f"{scene.words.name(name)}: {way}.", column=name) for name, way in ways.items() if way]


def _describe_summary(scene: Scene, facts: _Facts) -> Chart:
    words, scores, shap = target_words(scene), facts.scores, facts.shap
    if scores is None:
        good = [_("To tell, open a table with the actual outcomes, and choose them as the target")]
    else:
        good = [score_sentence(words, scores)]
    if facts.counts is not None:
        good.append(confusion_finding(words, facts.counts))
    matters = ranking_finding([words.name(name) for name in shap.columns], mean_sizes(shap))
    items = (
        Sentence(_("What it predicts"), "heading"),
        Sentence(_task_sentence(scene)),
        Sentence(_("How good it is"), "heading"),
        *(Sentence(f"{text}.") for text in good),
        Sentence(_("What matters"), "heading"),
        Sentence(f"{matters}."),
        *_directions(scene, shap),
    )
    basis = _("columns are ranked by their average effect on the {outcome}", outcome=scene.words.outcome)
    rows = (
        scene.rows_used(len(shap.rows), scene.sample)
        if scores is None
        else scene.rows_used(scores.size, scored(scene))
    )
    return Chart(
        matters if scores is None else verdict(scores), _("Summary"), Sentences(items), footnote(rows, basis)
    )


def _limits(scene: Scene) -> tuple[tuple[str, ...], list[GroupGap]]:
    gaps = []
    for name in sensitive_columns(scene):
        with suppress(NotApplicable):
            gaps.append(gap_for(scene, name))
    shap = scene.shap()
    # The columns that matter most come first, so that the notes are about them.
    focus = dict.fromkeys([*(shap.columns[place] for place in _ranked(shap)), *shap.columns])
    notes = trust_notes(scene, CHECKS.keys() - {"outside"}, focus)
    return notes, [gap for gap in gaps if gap.drives or gap.clear]


def _describe_limits(scene: Scene, found: tuple[tuple[str, ...], list[GroupGap]]) -> Chart:
    notes, gaps = found
    items = [Sentence(note) for note in notes]
    items += [Sentence(f"{gap_finding(scene.words, gap)}.", column=gap.column) for gap in gaps]
    if scene.study.truth is None:
        items.insert(
            0, Sentence(_("The table has no actual outcomes, so the model's quality was not checked."))
        )
    if items:
        title = ngettext(
            "{count} thing to keep in mind about this model",
            "{count} things to keep in mind about this model",
            len(items),
        )
    else:
        title = _("None of the checks found a warning sign")
    always = (
        Sentence(_("True of any model"), "heading"),
        Sentence(_("The charts show what the model does, not what causes the outcome in the real world.")),
        Sentence(_("It may do worse on cases that are unlike the rows of this table.")),
    )
    return Chart(title, _("Limits"), Sentences((*items, *always)))


SUMMARY = View(
    key="summary",
    page="good",
    name=N_("Summary"),
    help=N_(
        "What the model predicts, how it does against a naive guess, and which columns move its predictions "
        "most. Every sentence is made from the numbers in the other charts. They describe the model on "
        "these rows, and not causes in the real world."
    ),
    compute=_facts,
    describe=_describe_summary,
    follows=frozenset({*FOLLOWS, "unit"}),
    plain=True,
    concerns=frozenset({"naive", "leak", "identifier", "training"}),
)

LIMITS = View(
    key="limits",
    page="good",
    name=N_("Limits"),
    help=N_(
        "Every warning that applies to this model and table, in one place. The checks look for common signs "
        "of trouble. A warning is a reason to look closer, and finding none does not prove that the model "
        "is sound."
    ),
    compute=_limits,
    describe=_describe_limits,
    follows=frozenset({*FOLLOWS, "unit"}),
    plain=True,
    concerns=frozenset(),
)
