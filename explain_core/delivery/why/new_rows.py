"""A client's own rows, set beside the delivered ones and explained against them."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ...language import _, ngettext
from ...loading import rebind
from ...scope import Condition
from ...story.charts import Chart, Sentence, Sentences
from ...story.scene import Scene
from ...story.views import VIEWS
from ...story.views.case.steps import COMPARED_WITH
from ...workspace import Selection, Workspace
from .differences import differences


@dataclass(frozen=True)
class NewRows:
    workspace: Workspace  # the new rows, then the delivered ones
    selection: Selection  # of the new rows only
    count: int
    comparison: Chart


def with_new_rows(scene: Scene, data: Any) -> NewRows:
    """The delivered rows stay the basis: compared with each other, a few new ones would look average."""
    delivered = scene.study
    delivered.model  # noqa: B018  # a saved model is checked on its own rows before it is trusted with others
    new = rebind(delivered, data)
    marker, fresh, old = _("Origin"), _("new"), _("delivered")
    while marker in delivered.table:
        marker += "*"
    rows = new.table[[name for name in delivered.table if name in new.table]].assign(**{marker: fresh})
    if delivered.weight_column and delivered.weight_column not in rows:
        rows[delivered.weight_column] = 1.0
    both = pd.concat([rows, delivered.table.assign(**{marker: old})], ignore_index=True)
    study = rebind(delivered, both[[*delivered.table.columns, marker]])
    options = dict(scene.workspace.options)
    for key in (key for key, view in VIEWS.items() if view.about_case):
        basis = (*options.get(key, {}).get(COMPARED_WITH.key, ()), Condition(marker, "=", old))
        options[key] = {**options.get(key, {}), COMPARED_WITH.key: basis}
    return NewRows(
        replace(scene.workspace, studies=(study,), report=(), options=options),
        Selection(label=scene.selection.label, filter=(Condition(marker, "=", fresh),)),
        len(rows),
        _comparison(scene, rows, tuple(map(str, new.notes))),
    )


def _comparison(scene: Scene, rows: pd.DataFrame, notes: tuple[str, ...]) -> Chart:
    items = differences(scene.words, rows)
    if columns := {item.column for item in items} - {None}:
        title = ngettext(
            "The new rows differ from the delivered ones in {count} column",
            "The new rows differ from the delivered ones in {count} columns",
            len(columns),
        )
        advice = _("The model was checked on the delivered rows. Trust it less where yours differ.")
    else:
        title = _("The new rows look like the delivered ones")
        advice = _("No column has new values, and none has clearly shifted.")
    if notes:
        items += (Sentence(_("Notes on loading"), "heading"), *map(Sentence, notes))
    subtitle = ngettext("{count} new row", "{count} new rows", len(rows))
    return Chart(title, subtitle, Sentences((Sentence(advice), *items)))
