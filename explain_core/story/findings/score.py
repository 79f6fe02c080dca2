"""How good a model is, in words."""

import numpy as np

from ...language import _
from ...methods.confusion import Confusion
from ...methods.performance import Performance
from ..numbers import percent
from ..scoring import naive_guess_text, score_text
from ..words import Words

_FEW_FOUND = 0.1  # below this recall, precision rests on a handful of flags and would mislead


def of_100(share: float) -> str:
    """A share that is not quite none or all is never rounded to 0 or 100."""
    text = percent(share).removesuffix("%")
    return text if text.isdigit() else percent(share, 1).removesuffix("%")


def verdict(scores: Performance) -> str:
    main = scores.main
    if main.beats_naive and main.metric == "roc_auc" and not scores["accuracy"].beats_naive:
        return _("Ranks cases better than a naive guess")
    if main.beats_naive:
        return _("Better than a naive guess")
    if scores.has_skill:
        if main.metric == "accuracy":
            return _("Ranks cases better than chance, but is not clearly right more often than a naive guess")
        return _("Right more often than a naive guess, but does not clearly rank cases better than chance")
    if main.high < main.naive:
        return _("Worse than a naive guess")
    return (
        _("Not clearly better than a naive guess")
        if main.value > main.naive
        else _("No better than a naive guess")
    )


def score_sentence(words: Words, scores: Performance) -> str:
    """The main score in everyday words."""
    if not words.study.card.is_classifier:
        return error_sentence(words, scores)
    if scores.main_metric == "roc_auc" and len(words.study.card.outputs) == 2:
        return roc_finding(words, scores.main.value)
    return accuracy_sentence(words, scores)


def roc_finding(words: Words, area: float) -> str:
    return _(
        "It ranks a case of {label} above another case {count} times in 100; chance gives 50",
        label=words.class_name(),
        count=of_100(area),
    )


def error_sentence(words: Words, scores: Performance) -> str:
    error = scores["mae"]
    return _(
        "It is off by {error} on average; always guessing the mean is off by {naive}",
        error=score_text(words, "mae", error.value),
        naive=score_text(words, "mae", error.naive),
    )


def accuracy_sentence(words: Words, scores: Performance) -> str:
    return _(
        "Of 100 cases it gets {right} right; always answering {guess} gets {naive}",
        right=of_100(scores["accuracy"].value),
        guess=naive_guess_text(words, scores),
        naive=of_100(scores["accuracy"].naive),
    )


def flag_sentence(words: Words, counts: Confusion) -> str:
    """Precision and recall for the label. Each hides what the other shows, so they go together."""
    output, label = words.output, words.class_name()
    hits, flagged, real = (
        counts.counts[output, output],
        counts.counts[:, output].sum(),
        counts.counts[output].sum(),
    )
    if not flagged:
        return _("At its own threshold it flags no case as {label}", label=label)
    if real and hits / real < _FEW_FOUND:
        return _(
            "At its own threshold it finds only {found} of the real cases of {label}",
            found=percent(hits / real),
            label=label,
        )
    if not real:
        return _("None of these rows is really {label}, yet it flags some", label=label)
    return _(
        "Of 100 cases it flags as {label}, {right} really are; it finds {found} of all such cases",
        label=label,
        right=of_100(hits / flagged),
        found=percent(hits / real),
    )


def confusion_finding(words: Words, counts: Confusion) -> str:
    mistakes = counts.counts * (1 - np.eye(len(counts.labels)))
    if not mistakes.any():
        return _("It gets every case right")
    if len(counts.labels) == 2:
        return flag_sentence(words, counts)
    right = percent(np.trace(counts.counts) / counts.counts.sum())
    actual, decided = np.unravel_index(mistakes.argmax(), mistakes.shape)
    if np.count_nonzero(mistakes == mistakes.max()) > 1:
        return _("It gets {share} right, and no one kind of mistake leads", share=right)
    return _(
        "It gets {share} right; its commonest mistake is to take {actual} for {decided}",
        share=right,
        actual=words.class_name(int(actual)),
        decided=words.class_name(int(decided)),
    )
