"""Names, options and the report, fitted to another table so that none quotes what is gone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ...errors import InputError
from ...scope import DECISION, Condition, Scope
from ...story.views import VIEWS
from ...study import Study
from ...workspace import Naming, ReportItem, Selection, Workspace
from .trimming import values_in

_ABOUT_SENSITIVE = ("sensitive", "groups")  # with no column chosen, these show the first sensitive one


class _Gone(Exception):
    """A setting is about a row, a column or a level that is no longer there."""


def report_columns(workspace: Workspace) -> set[str]:
    """The columns that the report shows, groups by or filters on."""
    return {name for item in workspace.report for name in _columns_of(item, workspace)}


def about_a_case(item: ReportItem) -> bool:
    return item.view in VIEWS and VIEWS[item.view].about_case


def _columns_of(item: ReportItem, workspace: Workspace) -> Iterator[str]:
    settings = _settings(item, workspace)
    follows = VIEWS[item.view].follows if item.view in VIEWS else frozenset()
    conditions = list(item.selection.filter if "filter" in follows else ())
    conditions += [each for value in settings.values() if _is_conditions(value) for each in value]
    yield from (condition.column for condition in conditions)
    choices = {key: value for key, value in settings.items() if _names_a_column(key, value)}
    yield from choices.values()
    if item.view in _ABOUT_SENSITIVE and "column" not in choices:
        yield from workspace.sensitive[:1]


def _settings(item: ReportItem, workspace: Workspace) -> dict[str, Any]:
    return {**workspace.options.get(item.view, {}), **item.options}


def _is_conditions(value: Any) -> bool:
    return isinstance(value, tuple | list) and bool(value) and isinstance(value[0], Condition)


def _names_a_column(key: str, value: Any) -> bool:
    return key in ("column", "other_column", "second", "colour") and isinstance(value, str)


@dataclass(frozen=True)
class Fitting:
    """`rows` and `models` give the new position of each one that stays."""

    before: Workspace
    studies: tuple[Study, ...]
    rows: Mapping[int, int]
    models: Mapping[int, int]

    def workspace(self, case_column: str | None) -> Workspace:
        """Built field by field, so that a field added later stays at home until it is named here."""
        before = self.before
        return Workspace(
            studies=self.studies,
            naming=self._naming(),
            report=tuple(item for item in map(self.item, before.report) if item),
            options={view: self._lenient_options(options) for view, options in before.options.items()},
            case_column=case_column,
            sensitive=tuple(name for name in before.sensitive if name in self._table),
            locked=tuple(name for name in before.locked if name in self._table),
        )

    def item(self, item: ReportItem) -> ReportItem | None:
        """None where it is about something that is gone."""
        selection, view = item.selection, VIEWS.get(item.view)
        if view is None or selection.model not in self.models:
            return None
        if view.about_case and selection.row not in self.rows:
            return None
        try:
            fitted = replace(
                self.selection(selection),
                filter=self._conditions(selection.filter) if "filter" in view.follows else (),
                edits=self._edits(selection.edits) if "edits" in view.follows else (),
            )
            settings = _settings(item, self.before)
            options = {key: self._option(key, value) for key, value in settings.items()}
        except _Gone:
            return None
        return replace(item, selection=fitted, options=options)

    def selection(self, selection: Selection) -> Selection:
        """Without its filter and its what-if changes."""
        model = self.models.get(selection.model, 0)
        study = self.studies[model]
        return Selection(
            model=model,
            row=self.rows.get(selection.row, 0),
            column=selection.column if selection.column in study.columns else None,
            label=selection.label if selection.label in study.card.outputs else None,
            unit=selection.unit,
            sample=selection.sample,
        )

    @property
    def _table(self) -> pd.DataFrame:
        return self.studies[0].table

    def _naming(self) -> Naming:
        naming, levels = self.before.naming, {}
        known = {name for study in self.studies for name in study.table.columns}
        for column in naming.levels.keys() & set(self._table.columns):
            present = set(map(str, values_in(self._table[column])))
            levels[column] = {
                level: name for level, name in naming.levels[column].items() if level in present
            }
        return Naming(
            columns={column: name for column, name in naming.columns.items() if column in known},
            units={column: unit for column, unit in naming.units.items() if column in known},
            levels=dict(sorted(levels.items())),
            classes=naming.classes,
        )

    def _lenient_options(self, options: Mapping[str, Any]) -> dict[str, Any]:
        kept = {}
        for key, value in options.items():
            try:
                kept[key] = self._option(key, value)
            except _Gone:
                continue
        return kept

    def _option(self, key: str, value: Any) -> Any:
        if _is_conditions(value):
            return self._conditions(tuple(value))
        was_a_column = _names_a_column(key, value) and value in self.before.studies[0].table
        if was_a_column and value not in self._table:
            raise _Gone
        return value

    def _conditions(self, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
        fitted = tuple(map(self._condition, conditions))
        try:
            if on_cells := tuple(each for each in fitted if each.column != DECISION):
                self.studies[0].positions(Scope(on_cells))
        except (InputError, TypeError) as error:  # no row passes, or the column now holds another type
            raise _Gone from error
        return fitted

    def _condition(self, condition: Condition) -> Condition:
        if condition.column == DECISION:
            return condition
        if condition.column not in self._table:
            raise _Gone
        if condition.test not in ("in", "!="):
            return condition  # it passes a row that stays, or else it goes whole
        present = values_in(self._table[condition.column])
        if condition.test == "in":
            return replace(condition, value=tuple(value for value in condition.value if value in present))
        return condition if condition.value in present else Condition(condition.column, "present")

    def _edits(self, edits: tuple[tuple[str, Any], ...]) -> tuple[tuple[str, Any], ...]:
        for name, value in edits:
            if name not in self._table:
                raise _Gone
            column = self.studies[0].column(name)
            if column.is_category and not pd.isna(value) and value not in column.levels:
                raise _Gone
        return edits
