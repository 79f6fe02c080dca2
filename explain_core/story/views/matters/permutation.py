"""How much worse the model scores when a column is shuffled."""

from dataclasses import replace

from ....language import N_, _, ngettext
from ....methods.correlation import correlated_groups
from ....methods.metrics import METRICS, default_metric, metrics_for
from ....methods.permutation import PermutationImportance, permutation_importance
from ....scope import Scope
from ...charts import Axis, Chart, Distributions
from ...findings.shuffling import negative_note, shuffling_finding
from ...numbers import number
from ...scene import Scene, footnote
from ...trust import PAGE_CONCERNS, trust_notes
from ...view import Option, View
from ...words import Words
from ..lines import LINES, largest_of_others, top_lines
from ..obstacles import needs_target


def _scored(scene: Scene) -> Scope:
    return replace(scene.sample, scored=True)


def _groups(scene: Scene) -> tuple[tuple[str, ...], ...] | None:
    return scene.study.recall(correlated_groups).groups or None if scene.options["together"] else None


def compute(scene: Scene) -> PermutationImportance:
    study, metric = scene.study, scene.options["metric"]
    return study.recall(
        permutation_importance,
        repeats=int(scene.options["repeats"] or 10),
        metric=metric if metric in metrics_for(study) else default_metric(study),
        rows=_scored(scene),
        groups=_groups(scene),
    )


def describe(scene: Scene, result: PermutationImportance) -> Chart:
    names = [_group_name(scene.words, members) for members in result.groups]
    shown, others = top_lines(scene, result.mean)
    lines = [(names[place], result.groups[place][0], result.drops[place]) for place in shown]
    if len(others):
        lines.append((largest_of_others(others), None, result.drops[others[0]]))
    line_names, columns, samples = zip(*lines, strict=True)
    metric = _(METRICS[result.metric].name)
    axis = Axis(_("How much worse {metric} gets", metric=metric))
    nothing_to_group = scene.options["together"] and _groups(scene) is None
    focus = [column for column in columns if column]
    twins = () if scene.options["together"] else trust_notes(scene, {"correlated"}, focus)
    return Chart(
        shuffling_finding(names, result.drops),
        _("The loss of score when a column is shuffled (permutation importance)"),
        Distributions(line_names, samples, axis, scene.options["style"], columns),
        footnote(
            _("{metric} before shuffling: {score}", metric=metric, score=number(result.baseline)),
            ngettext("{count} random shuffle", "{count} random shuffles", result.drops.shape[1]),
            scene.rows_used(len(result.rows), _scored(scene)),
            _("no columns are correlated enough to shuffle together") if nothing_to_group else None,
        ),
        (*negative_note(names, result.drops, shown), *twins),
    )


def _group_name(words: Words, members: tuple[str, ...]) -> str:
    if len(members) > 3:
        return _("{column} + {count:,} more", column=words.name(members[0]), count=len(members) - 1)
    return " + ".join(words.name(member) for member in members)


def _metrics(scene: Scene) -> list[tuple[str | None, str]]:
    default = default_metric(scene.study)
    others = [(key, _(METRICS[key].name)) for key in metrics_for(scene.study) if key != default]
    return [(None, _(METRICS[default].name)), *others]


VIEW = View(
    "permutation",
    "matters",
    N_("Shuffle test"),
    N_(
        "Each column in turn is shuffled among the rows, and the model is scored again. The more the score "
        "suffers, the more the model needs that column to be right. The spread shows how the result varies "
        "from one shuffle to the next. Near or below zero, the column does not help. Two columns that carry "
        "the same information can cover for each other, so shuffle correlated columns together. On the rows "
        "that the model was trained on, memorised noise looks important too."
    ),
    compute,
    describe,
    frozenset({"filter"}),
    needs_target,
    (
        Option(
            "style",
            N_("Draw as"),
            "choice",
            "box",
            lambda scene: [("box", _("Boxes")), ("density", _("Curves"))],
        ),
        Option("metric", N_("Score"), "choice", None, _metrics),
        Option("repeats", N_("Repeats"), "number", 10, limits=(2, 200)),
        Option("together", N_("Shuffle correlated columns together"), "toggle", False),
        LINES,
    ),
    previews=PermutationImportance,
    concerns=PAGE_CONCERNS["matters"] - {"correlated"},  # only while they are shuffled apart
)
