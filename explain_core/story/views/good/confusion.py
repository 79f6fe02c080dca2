"""Right and wrong decisions, class by class."""

import numpy as np

from ....language import N_, _
from ....methods.confusion import Confusion, confusion
from ...charts import Axis, Chart, HeatMap
from ...findings.score import confusion_finding
from ...numbers import number, percent
from ...scene import Scene
from ...scoring import scored, target_words
from ...view import View
from ..obstacles import needs_classes
from .shared import FOLLOWS, rows_note

_MOST_CLASSES = 10
_CLASSES_WITH_SHARES = 4


def _describe(scene: Scene, result: Confusion) -> Chart:
    words, counts = target_words(scene), result.counts
    names = [words.class_name(output) for output in range(len(counts))]
    pooled = len(counts) > _MOST_CLASSES
    if pooled:
        largest = np.sort(np.argsort(-counts.sum(axis=1), kind="stable")[: _MOST_CLASSES - 1])
        merge = np.eye(len(counts))[largest]
        merge = np.vstack([merge, 1 - merge.sum(axis=0)])
        names = [
            *(names[output] for output in largest),
            _("{count} other classes", count=len(counts) - len(largest)),
        ]
        counts = merge @ counts @ merge.T
    totals = counts.sum(axis=1, keepdims=True)
    shares = counts / np.where(totals > 0, totals, np.nan)

    def text(count: float, share: float) -> str:
        return (
            f"{number(count)} ({percent(share)})"
            if count and len(counts) <= _CLASSES_WITH_SHARES
            else number(count)
        )

    edges = np.arange(len(counts) + 1) - 0.5
    body = HeatMap(
        Axis(_("The model says"), levels=tuple(names)),
        Axis(_("Actual"), levels=tuple(names)),
        edges,
        edges,
        shares,
        Axis(_("Share of the actual class"), "percent", limits=(0, 1)),
        texts=tuple(tuple(map(text, *line, strict=True)) for line in zip(counts, shares, strict=True)),
    )
    corner = _("the last cell includes mix-ups among the other classes") if pooled else None
    cut = _("at the model's own threshold") if len(counts) == 2 else None
    return Chart(
        confusion_finding(words, result),
        _("Confusion matrix"),
        body,
        rows_note(scene, result.size, cut, corner),
    )


CONFUSION = View(
    key="confusion",
    page="good",
    name=N_("Right and wrong"),
    help=N_(
        "Each line is what really happened and each column is what the model said, so the diagonal holds "
        "the right decisions. Shares and colours are within each line. The counts depend on the model's own "
        "threshold: another threshold trades misses for false alarms."
    ),
    compute=lambda scene: scene.study.recall(confusion, rows=scored(scene)),
    describe=_describe,
    follows=FOLLOWS,
    obstacle=needs_classes,
    plain=True,
    concerns=frozenset({"leak", "training", "unbalanced"}),
)
