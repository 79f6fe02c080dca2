from ...view import View
from .business_value import BUSINESS_VALUE
from .confusion import CONFUSION
from .curves import CALIBRATION, LIFT, PRECISION_RECALL, ROC
from .errors import PREDICTED_ACTUAL, RESIDUALS, TOLERANCE, WORST_ERRORS
from .groups import GROUPS
from .score import SCORE, SCORES
from .sensitive import SENSITIVE
from .summary import LIMITS, SUMMARY

VIEWS: tuple[View, ...] = (
    SCORE,
    CONFUSION,
    PREDICTED_ACTUAL,
    BUSINESS_VALUE,
    TOLERANCE,
    GROUPS,
    SENSITIVE,
    SCORES,
    WORST_ERRORS,
    ROC,
    PRECISION_RECALL,
    CALIBRATION,
    LIFT,
    RESIDUALS,
    SUMMARY,
    LIMITS,
)
