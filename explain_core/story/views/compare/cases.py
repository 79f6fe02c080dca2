"""The cases on which the models differ most."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ....arrays import Floats, Ints
from ....language import N_, _
from ....methods.predictions import predictions
from ...charts import Axis, Chart, Curve, Plot, Points, Table
from ...numbers import percent
from ...scene import Scene, footnote
from ...view import View
from ...words import sentence_case
from ..acts.curves import drawn_lines
from .rivals import Rival, left_out, needs_two_models, response_words, rivals, share_a_unit

_MOST_LINES = 20
_MOST_DOTS = 2_000


@dataclass(frozen=True, eq=False)
class _Answers:
    models: list[Rival]
    rows: Ints
    response: Floats  # (models, rows) for the selected class
    chosen: Floats  # (models, rows) whether the model decides for that class

    @property
    def comparable(self) -> Floats:
        """The response, or each case's rank within its model where the units differ."""
        if share_a_unit(self.models):
            return self.response
        return pd.DataFrame(self.response).rank(axis=1, pct=True).to_numpy()


def _compute(scene: Scene) -> _Answers:
    models = rivals(scene)
    found = [
        (each.output, each.study.recall(predictions, rows=each.rows(scene, scene.large_sample)))
        for each in models
    ]
    response = np.array([own.response[:, output] for output, own in found])
    return _Answers(
        models, found[0][1].rows, response, np.array([own.decided == output for output, own in found])
    )


def _gap_text(scene: Scene, answers: _Answers, gap: float) -> str:
    return response_words(scene).change(gap, signed=False) if share_a_unit(answers.models) else percent(gap)


def _footnote(scene: Scene, answers: _Answers, *more: str | None) -> str:
    return footnote(
        sentence_case(response_words(scene).outcome),
        None if share_a_unit(answers.models) else _("gaps are in rank, since the models' units differ"),
        scene.rows_used(len(answers.rows), scene.large_sample),
        *more,
    )


def _table(scene: Scene, answers: _Answers) -> Chart:
    words, target, gaps = response_words(scene), scene.study.target, np.ptp(answers.comparable, axis=0)
    widest = np.argsort(-gaps, kind="stable")[:_MOST_LINES]

    def line(place: int) -> tuple[str, ...]:
        row, own = int(answers.rows[place]), zip(answers.models, answers.response[:, place], strict=True)
        actual = [words.value(target, scene.study.table[target].iloc[row])] if target else []
        amounts = [rival.words(scene).amount(value) for rival, value in own]
        return (scene.case_name(row), *amounts, _gap_text(scene, answers, gaps[place]), *actual)

    headers = (
        _("Case"),
        *(each.name for each in answers.models),
        _("Gap"),
        *([_("Actual")] if target else []),
    )
    if gaps.max() <= 1e-9 * np.abs(answers.comparable).max():
        title = _("The models give the same answer for every case")
    else:
        most, usual = (_gap_text(scene, answers, gap) for gap in (float(gaps.max()), float(np.median(gaps))))
        title = _("The models differ by up to {most}, and typically by {usual}", most=most, usual=usual)
    numeric = (False, *[True] * (len(headers) - 1))
    return Chart(
        title,
        _("The cases where the models differ most"),
        Table(headers, tuple(map(line, widest)), numeric, rows=tuple(answers.rows[widest].tolist())),
        _footnote(scene, answers),
        left_out(scene, answers.models),
    )


def _scatter(scene: Scene, answers: _Answers) -> Chart:
    """The selected model against the one that is least like it."""
    words, values = response_words(scene), answers.comparable
    own = next(place for place, rival in enumerate(answers.models) if rival.place == scene.selection.model)
    distances = np.abs(values - values[own]).mean(axis=1)
    distances[own] = -1
    other = int(distances.argmax())
    names = {"model": answers.models[own].name, "other": answers.models[other].name}
    x, y = values[own], values[other]
    dots = np.union1d(drawn_lines(len(x), _MOST_DOTS), np.argsort(-np.abs(x - y))[:_MOST_LINES])
    axis = words.outcome_axis() if share_a_unit(answers.models) else Axis(style="percent")
    ends = np.array([min(x.min(), y.min()), max(x.max(), y.max())])
    if scene.study.card.is_classifier:
        share = percent(float(np.mean(answers.chosen[own] == answers.chosen[other])))
        title = _(
            "{model} and {other} decide alike on {label} for {share} of cases",
            label=words.class_name(),
            share=share,
            **names,
        )
    else:
        gap = _gap_text(scene, answers, distances[other])
        title = _("{model} and {other} differ by {gap} on average", gap=gap, **names)
    return Chart(
        title,
        _("One model's prediction against the other's, with a dot for each case"),
        Plot(
            replace(axis, label=names["model"]),
            replace(axis, label=names["other"]),
            (Curve(_("Same answer"), ends, ends, "muted", "dashed"),),
            points=(Points("", x[dots], y[dots], answers.rows[dots]),),
        ),
        _footnote(
            scene,
            answers,
            _("dots: {count:,} of these rows", count=len(dots)) if len(dots) < len(x) else None,
        ),
        left_out(scene, answers.models),
    )


TABLE = View(
    "compare_cases",
    "compare",
    N_("Where they differ"),
    N_(
        "These are the cases with the widest gap between the highest and the lowest prediction. Click one to "
        "see its reasons, and switch models to hear each side. Such cases are often unusual, or were learnt "
        "by heart by one of the models, so treat any model's answer for them with care."
    ),
    _compute,
    _table,
    frozenset({"label", "filter"}),
    obstacle=needs_two_models,
    plain=True,
)
SCATTER = View(
    "compare_scatter",
    "compare",
    N_("Model against model"),
    N_(
        "Each dot is a case, placed by the selected model's prediction and by that of the model least like "
        "it. On the dashed line the two agree. Click a dot that is far from the line to see that case."
    ),
    _compute,
    _scatter,
    frozenset({"label", "filter"}),
    obstacle=needs_two_models,
)
