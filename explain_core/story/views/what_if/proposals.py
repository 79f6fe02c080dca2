"""The smallest changes that flip the decision or reach a value."""

from ....language import N_, _, listed
from ....methods.counterfactuals import Counterfactuals, counterfactuals
from ...charts import Chart, Sentence, Sentences
from ...findings.what_if import proposal_sentence, proposals_finding
from ...scene import Scene, footnote
from ...view import Option, View
from ...words import Words


def _start(scene: Scene) -> dict[str, object]:
    return scene.edits if scene.options["from_edits"] else {}


def _locked(scene: Scene) -> tuple[str, ...]:
    return tuple(name for name in scene.study.columns if name in scene.workspace.locked)


def _goal_caption(scene: Scene) -> str:
    return (
        _("Probability to reach (%)") if scene.study.card.response == "probability" else _("Value to reach")
    )


def _compute(scene: Scene) -> Counterfactuals:
    goal = scene.options["goal"]
    if goal is not None and scene.study.card.response == "probability":
        goal /= 100
    return scene.study.recall(
        counterfactuals,
        row=scene.selection.row,
        goal=goal,
        label=scene.label,
        locked=_locked(scene),
        edits=tuple(_start(scene).items()),
    )


def _describe(scene: Scene, result: Counterfactuals) -> Chart:
    words, start = Words(scene.study, scene.workspace.naming, result.output), _start(scene)
    now = _("The {outcome} is now {value}.", outcome=words.outcome, value=words.amount(result.response))
    items = [Sentence(now, "heading")]
    for proposal in result.proposals:
        edits = start | {name: new for name, _old, new in proposal.changes}
        text, rises = proposal_sentence(words, proposal), proposal.response > result.response
        items.append(Sentence(text, "raises" if rises else "lowers", edits=tuple(edits.items())))
    if not result.proposals and result.goal != result.response:
        items.append(Sentence(_("Enter a nearer value to reach.")))
        items += [Sentence(_("Unlocking columns may also help."))] * bool(_locked(scene))
    locked = listed(map(words.name, _locked(scene)), most=4)
    return Chart(
        proposals_finding(words, result),
        _("Smallest changes found for {case}", case=scene.case_name()),
        Sentences(tuple(items)),
        footnote(
            _("Values are like the table's, and the model confirmed each change"),
            _("starting from the edited values") if start else None,
            _("locked: {columns}", columns=locked) if locked else None,
        ),
    )


PROPOSALS = View(
    key="proposals",
    page="what_if",
    name=N_("What would it take?"),
    help=N_(
        "Small changes that flip the model's decision, or that bring its prediction to the value you enter. "
        "Click one to try it. They use values like the table's and avoid pairs of values that never occur "
        "together. Lock the columns that cannot change, such as age. The search is quick, so a smaller "
        "change may exist, and changing the model's answer is not the same as changing the real outcome."
    ),
    compute=_compute,
    describe=_describe,
    follows=frozenset({"row", "label", "edits"}),
    options=(
        Option("goal", N_("Value to reach"), "number", caption=_goal_caption),
        Option("from_edits", N_("Start from the edited values"), "toggle", False),
    ),
    plain=True,
    about_case=True,
    concerns=frozenset({"naive"}),
)
