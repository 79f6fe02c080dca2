"""Scores and rates for each group of rows."""

from typing import Any

import numpy as np

from ....language import N_, _
from ....methods.groups import GroupScores, group_scores
from ...charts import Axis, Bars, BarSeries, Chart, Guide, Table
from ...findings.groups import (
    FEWEST_ROWS,
    MEASURES,
    group_name,
    groups_finding,
    measure_subject,
    measure_text,
)
from ...scene import Scene
from ...scoring import scored, target_words
from ...view import Option, View
from ...words import Words, sentence_case
from .shared import label_note, rows_note

_TABLE = "table"
_UNSORTED_LEVELS = 4
_FEW_LEVELS = range(2, 11)


def _columns(scene: Scene) -> list[tuple[Any, str]]:
    names = [(name, scene.words.name(name)) for name in scene.study.table.columns]
    return [(None, _("Automatic")), *names]


def _measures(scene: Scene) -> list[tuple[Any, str]]:
    study, keys = scene.study, list(MEASURES)
    keys = keys[: keys.index("mae")] if study.card.is_classifier else keys[keys.index("mae") :]
    choices = (
        []
        if study.truth is None
        else [*((key, _(MEASURES[key])) for key in keys), (_TABLE, _("All, as a table"))]
    )
    return [(None, _("Automatic")), *choices]


def _column(scene: Scene) -> str:
    """The option; else a sensitive column, the selected one, or the first with a few levels."""
    study = scene.study
    few_levels = [column.name for column in study.inputs if len(column.levels) in _FEW_LEVELS]
    wishes = (
        scene.options["column"],
        *scene.workspace.sensitive,
        scene.selection.column,
        *few_levels,
        *study.columns,
    )
    return next(str(name) for name in wishes if name in study.table.columns)


def _compute(scene: Scene) -> GroupScores:
    return scene.study.recall(group_scores, column=_column(scene), rows=scored(scene), label=scene.label)


def _bars(words: Words, result: GroupScores, measure: str, names: list[str]) -> Bars:
    each, enough = result.measures[measure], result.sizes >= FEWEST_ROWS
    order = np.arange(len(names))
    if len(names) > _UNSORTED_LEVELS and words.study.column(result.column).is_category:
        pooled = np.array([group.kind != "level" for group in result.groups])
        order = np.lexsort((-each.value, pooled, ~enough))
    # The interval of a tiny group would take up the whole axis.
    known = enough & ~np.isnan(each.value)
    value, low, high = (np.where(known, part, np.nan)[order] for part in (each.value, each.low, each.high))
    texts = tuple(
        _("too few rows") if np.isnan(mean) else measure_text(words, measure, mean) for mean in value
    )
    return Bars(
        tuple(_("{group} (n = {size:,})", group=names[at], size=result.sizes[at]) for at in order),
        (BarSeries("", value, texts, low=low, high=high),),
        Axis(
            sentence_case(measure_subject(words, measure)),
            "percent" if words.study.card.is_classifier else "number",
        ),
        guides=(Guide("x", result.overall[measure], _("Overall")),)
        if np.isfinite(result.overall[measure])
        else (),
    )


def _describe(scene: Scene, result: GroupScores) -> Chart:
    words, classifies, wish = target_words(scene), scene.study.card.is_classifier, scene.options["measure"]
    measure = wish if wish in result.measures else next(iter(result.measures))
    names = [group_name(words, result.column, group) for group in result.groups]
    body: Bars | Table
    if wish == _TABLE:
        cells = tuple(
            (
                name,
                f"{size:,}",
                *(measure_text(words, key, each.value[at]) for key, each in result.measures.items()),
            )
            for at, (name, size) in enumerate(zip(names, result.sizes, strict=True))
        )
        headers = (words.name(result.column), _("Rows"), *(_(MEASURES[key]) for key in result.measures))
        body = Table(headers, cells, (False, *[True] * (len(headers) - 1)))
    else:
        body = _bars(words, result, measure, names)
    label = label_note(scene) if classifies and (wish == _TABLE or measure != "error_rate") else None
    return Chart(
        groups_finding(words, result, measure),
        _("Groups by {column}", column=words.name(result.column)),
        body,
        rows_note(
            scene, int(result.sizes.sum()), label, None if wish == _TABLE else _("lines are 95% intervals")
        ),
    )


GROUPS = View(
    key="groups",
    page="good",
    name=N_("Groups"),
    help=N_(
        "Compares groups of rows by any column, even one that the model does not use. Numbers are cut into "
        "bands, and n is the size of each group. Where the thin lines overlap, a difference may be chance, "
        "and among many groups one can stand out by luck. Groups in which the label is commoner get "
        "different rates even from a sound model, so a gap is a reason to look closer and not proof of "
        "unfairness."
    ),
    compute=_compute,
    describe=_describe,
    follows=frozenset({"label", "filter", "column"}),
    options=(
        Option("column", N_("Group by"), "choice", choices=_columns),
        Option(
            "measure",
            N_("Show"),
            "choice",
            choices=_measures,
            shown=lambda scene: scene.study.truth is not None,
        ),
    ),
    plain=True,
    concerns=frozenset({"training"}),
)
