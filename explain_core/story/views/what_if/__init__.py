from ...view import View
from .edited import NEW_REASONS, WHAT_IF
from .proposals import PROPOSALS

VIEWS: tuple[View, ...] = (WHAT_IF, PROPOSALS, NEW_REASONS)
