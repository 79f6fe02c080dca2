"""Every model's scores, on the same rows."""

import numpy as np

from ....language import N_, _, listed, ngettext
from ....methods.comparison import ScoreComparison, common_test_rows, compare_scores
from ....methods.metrics import METRICS
from ...charts import Chart, Table
from ...scene import Scene, footnote
from ...scoring import metric_name, score_text, target_words
from ...view import View
from ..obstacles import needs_target
from .rivals import Rival, left_out, needs_two_models, response_words, rivals, thinned

type _Result = tuple[list[Rival], ScoreComparison, int]  # and the number of rows before sampling


def _compute(scene: Scene) -> _Result:
    models = rivals(scene)
    studies = [rival.study for rival in models]
    rows = common_test_rows(studies, scene.study.positions(scene.everyone))
    most = scene.large_sample.limit or len(rows)
    return models, compare_scores(studies, thinned(rows, most), models[0].output), len(rows)


def _describe(scene: Scene, result: _Result) -> Chart:
    (models, scores, total), words = result, target_words(scene)
    lines = [
        (
            metric_name(metric),
            *("–" if np.isnan(value) else score_text(words, metric, value) for value in values),
        )
        for metric, values in zip(scores.metrics, scores.values.T, strict=True)
    ]
    is_binary = scene.study.card.is_classifier and len(scene.study.card.outputs) == 2
    lower = [_(METRICS[metric].name) for metric in scores.metrics if not METRICS[metric].higher_is_better]
    return Chart(
        _finding(scene, scores),
        _("Each model's scores on the same rows"),
        Table((_("Score"), *scores.names), tuple(lines), (False, *[True] * len(models)), marked=(0,)),
        footnote(
            _rows_used(scene, models, scores.size, total),
            _("F1 is for {label}", label=response_words(scene).class_name()) if is_binary else None,
            _("lower is better for {metrics}", metrics=listed(lower)) if lower else None,
        ),
        (*_exposure(models), *left_out(scene, models)),
    )


def _finding(scene: Scene, scores: ScoreComparison) -> str:
    metric, best = scores.metrics[0], scores.best
    values = {"metric": _(METRICS[metric].name), "model": scores.names[best]}
    if scores.tied:
        level = listed([scores.names[place] for place in (best, *scores.tied)], most=3)
        return _("{models} are too close to call on {metric}", models=level, **values)
    second, first = (
        score_text(target_words(scene), metric, each) for each in np.sort(scores.values[:, 0])[-2:]
    )
    return _("{model} has the best {metric}: {first} against {second}", first=first, second=second, **values)


def _rows_used(scene: Scene, models: list[Rival], count: int, total: int) -> str:
    rows = ngettext("{count} row", "{count} rows", count)
    rows = _("a sample of {count:,} of {total:,} rows", count=count, total=total) if count < total else rows
    if split := [rival.name for rival in models if rival.study.held_out is not None]:
        if len(split) == len(models):
            rows = _("{rows}, held out from training", rows=rows)
        else:
            rows = _("{rows}, held out from {models}", rows=rows, models=listed(split))
    parts = [rows, *(scene.words.condition(condition) for condition in scene.selection.filter)]
    if weights := models[0].study.weight_column:
        parts.append(_("weighted by {column}", column=scene.words.name(weights)))
    return ", ".join(parts)


def _exposure(models: list[Rival]) -> tuple[str, ...]:
    unknown = [rival.name for rival in models if rival.study.held_out is None]
    note = _(
        "{models} may have learnt from these rows. If so, the scores are too good and the contest is unfair.",
        models=listed(unknown, most=3),
    )
    return (note,) if unknown else ()


VIEW = View(
    "compare_scores",
    "compare",
    N_("Scores side by side"),
    N_(
        "Every model is scored on the same rows. Where models were trained here, those are the rows that "
        "were held out from them all. A model loaded from a file may have learnt from those very rows, which "
        "flatters it. The marked score decides the title, and a lead counts only if it is larger than "
        "resampling the rows can explain. Of models that are too close to call, prefer the simplest."
    ),
    _compute,
    _describe,
    frozenset({"label", "filter"}),
    obstacle=lambda scene: needs_two_models(scene) or needs_target(scene),
    plain=True,
)
