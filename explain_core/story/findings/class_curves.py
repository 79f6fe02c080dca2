"""What a classifier's curves say."""

import numpy as np

from ...language import _
from ...methods.calibration import Calibration
from ...methods.ranking import Ranking
from ..numbers import fixed, percent
from ..words import Words

_NOTABLE_GAP = 0.03


def precision_finding(words: Words, ranks: Ranking) -> str:
    step = int(np.argmax(ranks.recall >= 0.5))
    return _(
        "When it finds {found} of the real cases of {label}, {right} of its flags are right; chance gives "
        "{chance}",
        found=percent(ranks.recall[step]),
        label=words.class_name(),
        right=percent(ranks.precision[step]),
        chance=percent(ranks.base_rate),
    )


def top_share(ranks: Ranking) -> float:
    """The share of cases worth quoting: a tenth for a rare label, more for a common one."""
    return 0.1 if ranks.base_rate <= 0.1 else 0.2


def lift_finding(words: Words, ranks: Ranking) -> str:
    top = top_share(ranks)
    return _(
        "The {top} of cases that it ranks highest hold {found} of the real cases of {label}, {lift} times "
        "what chance gives",
        top=percent(top),
        found=percent(ranks.found_in_top(top)),
        label=words.class_name(),
        lift=fixed(ranks.found_in_top(top) / top, 1),
    )


def calibration_finding(words: Words, result: Calibration) -> str:
    """A bin is called off only where its interval leaves out the predicted probability by a margin."""
    seen = result.observed
    beyond = np.maximum(seen.low - result.predicted, result.predicted - seen.high)
    worst = int(beyond.argmax())
    if beyond[worst] < _NOTABLE_GAP:
        return _(
            "Its probabilities are not clearly off: they miss what happens by {gap} on average",
            gap=words.change(result.mean_gap, signed=False),
        )
    return _(
        "Its probabilities are off: where it says {said} for {label}, that happens {happens} of the time",
        said=percent(result.predicted[worst]),
        label=words.class_name(),
        happens=percent(seen.value[worst]),
    )
