"""What changing a case does, and what would have to change."""

from collections.abc import Mapping
from typing import Any

from ...language import _, listed, ngettext
from ...methods.counterfactuals import MOST_CHANGES, Counterfactuals, Proposal
from ...methods.edited_prediction import EditedPrediction
from ..words import Words


def edit_finding(words: Words, edits: Mapping[str, Any], result: EditedPrediction) -> str:
    before, after = map(words.amount, result.values)
    facts = {"outcome": words.outcome, "before": before, "after": after}
    if not edits:
        return _("The {outcome} is {before}. Change a value to see what happens", **facts)
    if len(edits) > 2:
        facts["changes"] = _("{count} changes", count=len(edits))
    else:
        facts["changes"] = listed(words.cell(*edit) for edit in edits.items())
    if before == after:
        finding = _("With {changes}, the {outcome} stays at {before}", **facts)
    elif result.values[1] > result.values[0]:
        finding = _("With {changes}, the {outcome} rises from {before} to {after}", **facts)
    else:
        finding = _("With {changes}, the {outcome} falls from {before} to {after}", **facts)
    if len(set(result.decided)) < 2:
        return finding
    return _(
        "{finding}. The model's answer flips to {label}",
        finding=finding,
        label=words.class_name(result.decided[1]),
    )


def proposals_finding(words: Words, result: Counterfactuals) -> str:
    """`words` are for `result.output`, in the response unit."""
    fewest = len(result.proposals[0].changes) if result.proposals else 0
    if result.goal is None:
        facts = {"before": words.class_name(result.decided), "after": words.class_name(result.wanted)}
        if not fewest:
            return _(
                "No plausible change of up to {most} columns was found that turns the model's answer "
                "from {before} to {after}",
                most=MOST_CHANGES,
                **facts,
            )
        return ngettext(
            "Changing one column can turn the model's answer from {before} to {after}",
            "Changing {count} columns can turn the model's answer from {before} to {after}",
            fewest,
            **facts,
        )
    facts = {
        "outcome": words.outcome,
        "before": words.amount(result.response),
        "goal": words.amount(result.goal),
    }
    if result.goal == result.response:
        return _("The {outcome} is already {goal}", **facts)
    if not fewest:
        return _(
            "No plausible change of up to {most} columns was found that takes the {outcome} from {before} "
            "to {goal}",
            most=MOST_CHANGES,
            **facts,
        )
    return ngettext(
        "Changing one column can take the {outcome} from {before} to {goal} or beyond",
        "Changing {count} columns can take the {outcome} from {before} to {goal} or beyond",
        fewest,
        **facts,
    )


def proposal_sentence(words: Words, proposal: Proposal) -> str:
    changes = listed(
        _(
            "{column} from {old} to {new}",
            column=words.name(name),
            old=words.value(name, old),
            new=words.value(name, new),
        )
        for name, old, new in proposal.changes
    )
    return _("Change {changes}: it becomes {after}.", changes=changes, after=words.amount(proposal.response))
