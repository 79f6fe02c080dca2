from ...view import View
from . import cases, curves, importance, scores

VIEWS: tuple[View, ...] = (scores.VIEW, importance.VIEW, curves.VIEW, cases.TABLE, cases.SCATTER)
