"""ROC, precision-recall, lift and calibration, for the selected label against the rest."""

import numpy as np

from ....arrays import Floats
from ....language import N_, _
from ....methods.calibration import Calibration, calibration
from ....methods.ranking import Ranking, ranking
from ...charts import Axis, Chart, Curve, Guide, Plot
from ...findings.class_curves import (
    calibration_finding,
    lift_finding,
    precision_finding,
    top_share,
)
from ...findings.score import roc_finding
from ...numbers import fixed
from ...scene import Scene
from ...scoring import scored, target_words
from ...view import View
from ..obstacles import needs_classes
from .shared import FOLLOWS, label_note, rows_note, thinned

_ENDS = np.array([0.0, 1.0])


def _ranking(scene: Scene) -> Ranking:
    return scene.study.recall(ranking, rows=scored(scene), label=scene.label)


def _share_axis(label: str) -> Axis:
    return Axis(label, "percent", limits=(0, 1))


def _model(x: Floats, y: Floats) -> Curve:
    kept = thinned(x, y)
    return Curve(_("This model"), x[kept], y[kept])


def _chance(y: Floats = _ENDS) -> Curve:
    return Curve(_("Chance"), _ENDS, y, "muted", "dashed")


def _own_threshold(x: float, y: float) -> Curve:
    return Curve(_("Its own threshold"), np.array([x]), np.array([y]), "ink", "markers")


def _describe_roc(scene: Scene, ranks: Ranking) -> Chart:
    own = _own_threshold(ranks.own_false_alarms / ranks.false_alarms[-1], ranks.own_hits / ranks.hits[-1])
    curves = (_model(ranks.false_alarm_rate, ranks.recall), _chance(), own)
    return Chart(
        roc_finding(target_words(scene), ranks.roc_auc),
        _("ROC curve, area {area}", area=fixed(ranks.roc_auc, 3)),
        Plot(_share_axis(_("Other cases flagged by mistake")), _share_axis(_("Real cases found")), curves),
        rows_note(scene, ranks.size, label_note(scene)),
    )


def _describe_precision(scene: Scene, ranks: Ranking) -> Chart:
    curves = [
        _model(ranks.recall, np.append(ranks.precision[1], ranks.precision[1:])),
        _chance(np.full(2, ranks.base_rate)),
    ]
    if flagged := ranks.own_hits + ranks.own_false_alarms:
        curves.append(_own_threshold(ranks.own_hits / ranks.hits[-1], ranks.own_hits / flagged))
    return Chart(
        precision_finding(target_words(scene), ranks),
        _("Precision-recall curve, average precision {area}", area=fixed(ranks.average_precision, 3)),
        Plot(_share_axis(_("Real cases found")), _share_axis(_("Flags that are right")), tuple(curves)),
        rows_note(scene, ranks.size, label_note(scene)),
    )


def _describe_lift(scene: Scene, ranks: Ranking) -> Chart:
    perfect = Curve(_("Perfect"), np.array([0, ranks.base_rate, 1]), np.array([0.0, 1, 1]), "ink", "dashed")
    body = Plot(
        _share_axis(_("Cases taken, from the highest ranked down")),
        _share_axis(_("Real cases found")),
        (_model(ranks.flagged, ranks.recall), _chance(), perfect),
        guides=(Guide("x", top_share(ranks)),),
    )
    note = rows_note(scene, ranks.size, label_note(scene))
    return Chart(lift_finding(target_words(scene), ranks), _("Lift (cumulative gains)"), body, note)


def _describe_calibration(scene: Scene, result: Calibration) -> Chart:
    seen = result.observed
    top = min(1.1 * float(np.max([seen.high, result.predicted])), 1.0)
    curves = (
        Curve(_("This model"), result.predicted, seen.value, style="markers", low=seen.low, high=seen.high),
        Curve(_("Perfect"), _ENDS * top, _ENDS * top, "muted", "dashed"),
    )
    axes = (
        Axis(label, "percent", limits=(0, top))
        for label in (_("Predicted probability"), _("How often it happens"))
    )
    return Chart(
        calibration_finding(target_words(scene), result),
        _("Calibration"),
        Plot(next(axes), next(axes), curves),
        rows_note(scene, int(result.sizes.sum()), label_note(scene), _("lines are 95% intervals")),
    )


def _needs_probabilities(scene: Scene) -> str | None:
    if scene.study.card.response != "probability":
        return _("This is for models that give probabilities.")
    return needs_classes(scene)


ROC = View(
    key="roc",
    page="good",
    name=N_("ROC"),
    help=N_(
        "Lowering the threshold finds more of the real cases and raises more false alarms; the curve shows "
        "that trade. The nearer it runs to the top left, the better the model ranks cases. With a rare "
        "label it can look good while most flags are still wrong, so read the precision-recall curve too."
    ),
    compute=_ranking,
    describe=_describe_roc,
    follows=FOLLOWS,
    obstacle=needs_classes,
)

PRECISION_RECALL = View(
    key="precision_recall",
    page="good",
    name=N_("Precision-recall"),
    help=N_(
        "For each share of the real cases that you want to find, the curve shows how many of the flags are "
        "right. The left end rests on very few cases and jumps about. The curve falls when the label "
        "becomes rarer, so it holds only for cases mixed like these."
    ),
    compute=_ranking,
    describe=_describe_precision,
    follows=FOLLOWS,
    obstacle=needs_classes,
)

LIFT = View(
    key="lift",
    page="good",
    name=N_("Lift"),
    help=N_(
        "If you can follow up only some cases and take those that the model ranks highest, the curve shows "
        "how many of the real cases you reach. The diagonal is picking at random. It shows who has the "
        "label, and not who would respond to your action."
    ),
    compute=_ranking,
    describe=_describe_lift,
    follows=FOLLOWS,
    obstacle=needs_classes,
    plain=True,
)

CALIBRATION = View(
    key="calibration",
    page="good",
    name=N_("Calibration"),
    help=N_(
        "Cases are grouped by their predicted probability, and each dot shows how often the label really "
        "happens in a group. On the diagonal, 30% means 30 in 100. Below it the model overstates, as models "
        "trained on rebalanced classes do. A model can rank cases well and still be off here."
    ),
    compute=lambda scene: scene.study.recall(calibration, rows=scored(scene), label=scene.label),
    describe=_describe_calibration,
    follows=FOLLOWS,
    obstacle=_needs_probabilities,
)
