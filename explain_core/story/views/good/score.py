"""The main score beside a naive guess, and the table of all scores."""

import numpy as np

from ....language import N_, _
from ....methods.performance import Performance, performance
from ...charts import Axis, Bars, BarSeries, Chart, Table
from ...findings.score import score_sentence, verdict
from ...scene import Scene
from ...scoring import metric_name, naive_guess_text, score_text, scored, target_words
from ...view import View
from ..obstacles import needs_target
from .shared import FOLLOWS, rows_note

_MEANINGS = {
    "r2": N_("Share of the variation explained"),
    "mae": N_("Average size of an error"),
    "rmse": N_("The same, with large errors counting more"),
    "accuracy": N_("Share of cases it gets right"),
    "balanced_accuracy": N_("The same, with each class counting equally"),
    "precision": N_("Share of its flags that are right"),
    "recall": N_("Share of the real cases that it finds"),
    "f1": N_("Precision and recall in one; 1 is best"),
    "roc_auc": N_("How well it ranks cases; 0.5 is chance, 1 is best"),
    "log_loss": N_("Error of the probabilities; lower is better"),
}


def scores_of(scene: Scene) -> Performance:
    return scene.study.recall(performance, rows=scored(scene))


def _describe_main(scene: Scene, scores: Performance) -> Chart:
    # A regression's title speaks of the average error, in the target's unit, so the bars do too.
    words, is_classifier = target_words(scene), scene.study.card.is_classifier
    main = scores.main if is_classifier else scores["mae"]
    texts = tuple(score_text(words, main.metric, value) for value in (main.value, main.naive))
    series = BarSeries(
        "",
        np.array([main.value, main.naive]),
        texts,
        low=np.array([main.low, np.nan]),
        high=np.array([main.high, np.nan]),
        muted=(1,),
    )
    names = (_("This model"), _("Always guessing {guess}", guess=naive_guess_text(words, scores)))
    if is_classifier:
        axis = Axis(
            _(_MEANINGS[main.metric]), "percent" if main.metric == "accuracy" else "number", limits=(0, 1)
        )
        r2 = None
    else:
        axis = Axis(_("Average size of an error; shorter is better"))
        r2 = f"{metric_name('r2')} {score_text(words, 'r2', scores['r2'].value)}"
    interval = _(
        "95% interval {low} to {high}",
        low=score_text(words, main.metric, main.low),
        high=score_text(words, main.metric, main.high),
    )
    return Chart(
        f"{verdict(scores)}. {score_sentence(words, scores)}",
        _("{metric} against a naive guess", metric=metric_name(main.metric)),
        Bars(names, (series,), axis),
        rows_note(scene, scores.size, interval, r2),
    )


def _describe_all(scene: Scene, scores: Performance) -> Chart:
    words = target_words(scene)
    shown = sorted(scores.scores, key=lambda score: list(_MEANINGS).index(score.metric))
    cells = []
    for score in shown:
        value, low, high, naive = (
            score_text(words, score.metric, number)
            for number in (score.value, score.low, score.high, score.naive)
        )
        interval = _("{low} to {high}", low=low, high=high) if np.isfinite(score.low) else "–"
        cells.append((metric_name(score.metric), value, interval, naive, _(_MEANINGS[score.metric])))
    headers = (_("Score"), _("Model"), _("95% interval"), _("Naive guess"), _("Meaning"))
    if not scene.study.card.is_classifier:
        basis = None
    elif len(scene.study.card.outputs) == 2:
        basis = _("precision, recall and F1 are for {label}", label=words.class_name(1))
    else:
        basis = _("F1 and ROC AUC are averaged over the classes")
    guess = _("the naive guess is always {guess}", guess=naive_guess_text(words, scores))
    return Chart(
        verdict(scores),
        _("All scores"),
        Table(headers, tuple(cells), (False, True, True, True, False), (shown.index(scores.main),)),
        rows_note(scene, scores.size, guess, basis),
    )


SCORE = View(
    key="score",
    page="good",
    name=N_("Score"),
    help=N_(
        "The model's main score beside a naive guess, which always answers the commonest class or the mean. "
        "The thin line is a 95% interval: where the score could lie on other rows like these. If it reaches "
        "the naive guess, the model has not shown that it knows anything. Scores on the rows that a model "
        "learnt from are too good."
    ),
    compute=scores_of,
    describe=_describe_main,
    follows=FOLLOWS,
    obstacle=needs_target,
    plain=True,
    concerns=frozenset({"naive", "leak", "training"}),
)

SCORES = View(
    key="scores",
    page="good",
    name=N_("All scores"),
    help=N_(
        "Each score with its 95% interval, beside what a naive guess gets. No one score tells all: accuracy "
        "looks good whenever one class is rare, and ROC AUC ignores where the threshold stands. The "
        "intervals assume that rows are independent, and are too narrow where many rows come from the same "
        "person or day."
    ),
    compute=scores_of,
    describe=_describe_all,
    follows=frozenset({"filter"}),
    obstacle=needs_target,
    concerns=frozenset({"naive", "leak", "training", "unbalanced"}),
)
