"""Which charts make the standard report, and a report's items drawn as charts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from ..errors import InputError
from ..language import N_, _, ngettext
from ..methods.predictions import predictions
from ..story.charts import Chart
from ..story.pages import PAGES
from ..story.scene import Scene, footnote
from ..story.scoring import target_words
from ..story.views import VIEWS
from ..workspace import ReportItem, Selection, Workspace
from .steps import in_steps

_TOP_COLUMNS = _MOST_CLASSES = 3
_WORTH_A_CHART = 0.05  # of the top column's effect
_OWN_SECTIONS = ("summary", "limits")
_SECTIONS = ("summary", "good", "compare", "matters", "acts", "case", "what_if", "limits")

# Items keep these in English, so that a saved report follows the reader's language.
_HIGHEST = N_("Of the cases examined, this one has the highest prediction.")
_LOWEST = N_("Of the cases examined, this one has the lowest prediction.")
_SUREST = N_("Of the cases examined, this is the clearest example of its predicted class.")
_WORST = N_("Of the cases examined, this is the one that the model gets most wrong.")


@dataclass(frozen=True, eq=False)
class Entry:
    chart: Chart  # with the edited title
    comment: str = ""
    question: str = ""  # the section that it belongs to
    method: str = ""  # how to read it


@dataclass(frozen=True, eq=False)
class Report:
    title: str
    subtitle: str
    entries: tuple[Entry, ...]


def standard_report(workspace: Workspace, selection: Selection | None = None) -> tuple[ReportItem, ...]:
    """For the selection's model, label and sample size. What does not apply, or cannot run, is left out."""
    chosen = selection or Selection()
    scene = Scene(workspace, Selection(model=chosen.model, label=chosen.label, sample=chosen.sample))

    def drawable(item: ReportItem) -> bool:
        with suppress(InputError):
            draw_item(workspace, item)
            return True
        return False

    items = list(_candidates(scene))
    return tuple(item for item, fit in zip(items, in_steps(drawable, items), strict=True) if fit)


def merged(collected: Sequence[ReportItem], standard: Sequence[ReportItem]) -> tuple[ReportItem, ...]:
    """The standard report, around the collected charts. Those keep their order, and none is repeated."""
    views = [item.view for item in standard]

    def rank(item: ReportItem) -> tuple[int, int]:
        section = item.view if item.view in _OWN_SECTIONS else VIEWS[item.view].page
        return _SECTIONS.index(section), views.index(item.view) if item.view in views else len(views)

    def subject(item: ReportItem) -> tuple[object, ...]:
        follows, chosen = VIEWS[item.view].follows, item.selection
        # No column stands for the most important, which the standard report has first.
        top = next((each.selection.column for each in standard if each.view == item.view), None)
        return (
            item.view,
            None if VIEWS[item.view].page == "compare" else chosen.model,
            chosen.label,
            chosen.filter if "filter" in follows else None,
            chosen.row if "row" in follows else None,
            chosen.column or top if "column" in follows else None,
        )

    items = list(collected)
    present = [subject(item) for item in collected if item.view in VIEWS]
    for item in standard:
        if subject(item) not in present:
            later = (at for at, other in enumerate(items) if other.view in VIEWS and rank(other) > rank(item))
            items.insert(next(later, len(items)), item)
    return tuple(items)


def draw_item(workspace: Workspace, item: ReportItem) -> Entry:
    view, selection = VIEWS.get(item.view), item.selection
    if view is None:
        raise InputError(_("This version of Whyfor has no view “{view}”.", view=item.view))
    if selection.model >= len(workspace.studies):
        raise InputError(_("Its model is no longer open."))
    scene = Scene(workspace, selection, item.options)
    # A scene would quietly put the top column in the place of one that is gone, under the old title.
    if "column" in view.follows and selection.column is not None:
        scene.study.column(selection.column)
    if obstacle := view.obstacle(scene):
        raise InputError(obstacle)
    chart = view.draw(scene)
    if len(workspace.studies) > 1 and view.page != "compare":
        chart = replace(chart, footnote=footnote(scene.study.name, chart.footnote))
    question = _(view.name if view.key in _OWN_SECTIONS else PAGES[view.page])
    comment = comment_of(item)
    if item.comment == _WORST and (actual := _actual_outcome(scene)):
        comment += " " + _("What really happened: {outcome}.", outcome=actual)
    return Entry(replace(chart, title=item.title or chart.title), comment, question, _(view.help))


def _actual_outcome(scene: Scene) -> str | None:
    study, row = scene.study, scene.selection.row
    if study.target is None or np.isnan(truth := study.needed_truth[row]):
        return None
    if study.card.is_classifier:
        return scene.words.class_name(int(truth))
    return scene.words.cell(study.target, study.table[study.target].iloc[row])


def draw_report(workspace: Workspace, selection: Selection | None = None) -> Report:
    """The collected items, or else the standard report."""
    items = workspace.report or standard_report(workspace, selection)

    def draw(place: int) -> Entry:
        try:
            return draw_item(workspace, items[place])
        except InputError as error:
            problem = _(
                "Chart {number} of the report cannot be drawn. {reason} Remove it from the report and try "
                "again.",
                number=place + 1,
                reason=error,
            )
            raise InputError(problem) from error

    if not items:
        raise InputError(_("There is nothing to report: the model is off, and no results were saved."))
    scene = Scene(workspace, Selection(model=min(items[0].selection.model, len(workspace.studies) - 1)))
    return Report(_title(scene), about_model(scene), tuple(in_steps(draw, range(len(items)))))


def comment_of(item: ReportItem) -> str:
    return _(item.comment) if item.comment in (_HIGHEST, _LOWEST, _SUREST, _WORST) else item.comment


def about_model(scene: Scene) -> str:
    study = scene.study
    rows = ngettext("{count} row", "{count} rows", len(study.table))
    columns = ngettext("{count} column", "{count} columns", len(study.inputs))
    return footnote(_(study.card.family), rows, columns, date.today().isoformat())


def _title(scene: Scene) -> str:
    if scene.study.target is None:
        return _("How the model makes its predictions")
    return _("How the model predicts {target}", target=scene.words.name(scene.study.target))


def _candidates(scene: Scene) -> Iterator[ReportItem]:
    workspace, base, card = scene.workspace, scene.selection, scene.study.card
    keys = ["summary", "score", "confusion" if card.is_classifier else "predicted_actual"]
    if card.is_classifier and len(card.outputs) == 2:
        keys.append("lift")
    # These two rest on the analyst's own amounts, so their defaults would say nothing.
    keys += [key for key in ("business_value", "tolerance") if workspace.options.get(key)]
    keys += [view.key for view in VIEWS.values() if view.page == "compare"][: len(workspace.studies) > 1]
    yield from (ReportItem(key, base) for key in (*keys, "sensitive", "shap_importance"))
    with suppress(InputError):
        yield from (ReportItem("pdp", replace(base, column=column)) for column in _top_columns(scene))
    with suppress(InputError):
        for row, why in _cases(scene):
            yield ReportItem("waterfall", replace(base, row=row), comment=why)
    yield ReportItem("limits", base)


def _top_columns(scene: Scene) -> list[str]:
    shap = scene.shap()
    sizes, order = shap.mean_size, shap.ranking[:_TOP_COLUMNS]
    return [shap.columns[place] for place in order if sizes[place] > _WORTH_A_CHART * sizes.max()]


def _cases(scene: Scene) -> list[tuple[int, str]]:
    """The two ends of the predictions, or a clear case of each common class, and the worst miss."""
    study = scene.study
    made = study.recall(predictions, rows=scene.sample)
    if study.card.is_classifier and len(made.outputs) > 2 and scene.selection.label is None:
        common = np.argsort(-np.bincount(made.decided), kind="stable")[:_MOST_CLASSES]
        found = [
            (np.where(made.decided == output, made.response[:, output], -np.inf).argmax(), _SUREST)
            for output in common
            if output in made.decided
        ]
    else:
        values = made.response[:, target_words(scene).output]
        found = [(values.argmax(), _HIGHEST), (values.argmin(), _LOWEST)]
    if study.truth is not None:
        truth = study.truth[made.rows]
        if study.card.is_classifier:
            lines, actual = np.arange(len(truth)), np.nan_to_num(truth).astype(int)
            misses = made.response[lines, made.decided] - made.response[lines, actual]
        else:
            misses = np.abs(made.response[:, study.target_output] - truth)
        misses = np.where(np.isnan(truth), 0, misses)
        if misses.max() > 0:
            found.append((misses.argmax(), _WORST))
    chosen: dict[int, str] = {}
    for place, why in found:
        chosen.setdefault(int(made.rows[place]), why)
    return list(chosen.items())
