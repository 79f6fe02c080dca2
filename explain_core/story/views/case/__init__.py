from ...view import View
from . import coalitions, lime, reasons, term_account, waterfall

VIEWS: tuple[View, ...] = (
    reasons.VIEW,
    waterfall.WATERFALL,
    waterfall.FORCE,
    term_account.VIEW,
    lime.VIEW,
    coalitions.VIEW,
)
