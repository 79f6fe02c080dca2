"""How far a surrogate can stand in for the model."""

from ...language import _, ngettext
from ...methods.surrogate import Surrogate
from ..numbers import number, percent

_POOR = 0.7


def fidelity_finding(result: Surrogate) -> str:
    if result.tree is not None and not result.tree.children:
        return _("No simple rule separates the model's predictions")
    if result.fidelity < 0.005:
        return _("A model this simple cannot imitate these predictions")
    share = percent(result.fidelity)
    if result.tree is None:
        return _(
            "One weighted sum of the columns reproduces {share} of the variation in the predictions",
            share=share,
        )
    return ngettext(
        "{count} simple rule reproduces {share} of the variation in the predictions",
        "{count} simple rules reproduce {share} of the variation in the predictions",
        sum(1 for _leaf in result.tree.leaves()),
        share=share,
    )


def fidelity_notes(result: Surrogate) -> tuple[str, ...]:
    if result.fidelity >= _POOR:
        return ()
    return (
        _(
            "This stand-in imitates the model poorly (R² = {fidelity}), so do not rely on it.",
            fidelity=number(result.fidelity, 2),
        ),
    )
