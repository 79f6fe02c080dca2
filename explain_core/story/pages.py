"""The pages are questions."""

from ..language import N_

PAGES = {
    "good": N_("Is it good?"),
    "matters": N_("What matters?"),
    "acts": N_("How does it act?"),
    "case": N_("Why this case?"),
    "what_if": N_("What if?"),
    "compare": N_("Compare"),
}
