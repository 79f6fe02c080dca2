"""The rows that the window scores, and the scores' names."""

from dataclasses import replace

from ..language import N_, _
from ..methods.metrics import METRICS
from ..methods.performance import Performance
from ..scope import Scope
from .numbers import fixed, number, percent
from .scene import LARGE_SAMPLE_ROWS, Scene
from .words import Words, sentence_case

WHOLE_TABLE = Scope(limit=LARGE_SAMPLE_ROWS, scored=True)

_SHARES = ("accuracy", "balanced_accuracy", "precision", "recall")
_OTHER_NAMES = {"precision": N_("precision"), "recall": N_("recall")}


def scored(scene: Scene) -> Scope:
    return replace(scene.large_sample, scored=scene.study.truth is not None)


def metric_name(metric: str) -> str:
    return sentence_case(_(METRICS[metric].name if metric in METRICS else _OTHER_NAMES[metric]))


def score_text(words: Words, metric: str, value: float) -> str:
    if metric in _SHARES:
        return percent(value, 1)
    if metric in ("mae", "rmse"):
        return words.change(value, signed=False)
    return number(value) if abs(value) >= 10 else fixed(value, 3)


def naive_guess_text(words: Words, scores: Performance) -> str:
    if words.study.card.is_classifier:
        return words.class_name(int(scores.naive_guess))
    return words.amount(scores.naive_guess)


def target_words(scene: Scene) -> Words:
    """Scores are about the response, and a regression's about its target, whatever is selected."""
    study = scene.study
    output = scene.output if study.card.is_classifier else study.target_output
    return Words(study, scene.workspace.naming, output)
