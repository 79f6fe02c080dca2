"""Everything that a view draws from: the workspace, the selection and the view's own options."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd

from ..columns import with_values
from ..language import _, ngettext
from ..methods.predictions import predictions
from ..methods.shap import ShapValues, shap_values, top_column
from ..models.card import Label, Unit
from ..scope import Scope
from ..study import Study
from ..workspace import Selection, Workspace
from .words import Words

LARGE_SAMPLE_ROWS = 50_000


@dataclass(frozen=True)
class Scene:
    """`column`, `shap` and `for_case` may compute, so the window uses them on workers only."""

    workspace: Workspace
    selection: Selection = field(default_factory=Selection)
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def study(self) -> Study:
        return self.workspace.studies[self.selection.model]

    @property
    def output(self) -> int:
        return self.study.output(self.selection.label)

    @property
    def label(self) -> Label:
        return self.study.card.outputs[self.output]

    @property
    def unit(self) -> Unit:
        return self.selection.unit if self.study.card.raw_unit else "response"

    @property
    def words(self) -> Words:
        return Words(self.study, self.workspace.naming, self.output, self.unit)

    @property
    def everyone(self) -> Scope:
        """Every row that passes the filter."""
        return Scope(self.selection.filter)

    @property
    def sample(self) -> Scope:
        """The rows for a view that is slow on many."""
        return Scope(self.selection.filter, self.selection.sample)

    @property
    def large_sample(self) -> Scope:
        """The rows for a view that is quick on many."""
        limit = self.selection.sample
        return Scope(self.selection.filter, None if limit is None else max(limit, LARGE_SAMPLE_ROWS))

    def in_unit(self, unit: Unit) -> Scene:
        return replace(self, selection=replace(self.selection, unit=unit))

    @cached_property
    def column(self) -> str:
        if self.selection.column in self.study.columns:
            return str(self.selection.column)
        return self.study.recall(top_column)

    def shap(self) -> ShapValues:
        """SHAP values for the sample, shared by every view that needs them."""
        return self.study.recall(shap_values, rows=self.sample, unit=self.unit, label=self.label)

    def for_case(self) -> Scene:
        """With three or more classes and no label chosen, a case is explained for its predicted class."""
        card = self.study.card
        if self.selection.label is not None or not card.is_classifier or len(card.outputs) < 3:
            return self
        decided = self.study.recall(predictions, rows=(self.selection.row,)).decided[0]
        return replace(self, selection=replace(self.selection, label=card.outputs[decided]))

    @property
    def edits(self) -> dict[str, Any]:
        """The what-if edits to this model's columns."""
        return {column: value for column, value in self.selection.edits if column in self.study.columns}

    def edited_case(self) -> pd.DataFrame:
        """The selected row with the what-if edits made."""
        return with_values(self.study.frame([self.selection.row]), self.edits)

    def case_name(self, row: int | None = None) -> str:
        row, column = self.selection.row if row is None else row, self.workspace.case_column
        if column is None or pd.isna(name := self.study.table[column].iloc[row]):
            return _("Row {row}", row=row)
        return name if isinstance(name, str) else f"{self.words.name(column)} {name}"

    def rows_used(self, count: int, scope: Scope) -> str:
        """For a footnote: which rows a result is about."""
        total = len(self.study.positions(replace(scope, limit=None)))
        held_out = scope.scored and self.study.held_out is not None
        if count < total:
            rows = _("a sample of {count:,} of {total:,} rows", count=count, total=total)
        else:
            rows = ngettext("{count} row", "{count} rows", count)
        parts = [_("{rows}, held out from training", rows=rows) if held_out else rows]
        parts += [self.words.condition(condition) for condition in scope.conditions]
        if self.study.weight_column:
            parts.append(_("weighted by {column}", column=self.words.name(self.study.weight_column)))
        return ", ".join(parts)


def footnote(*parts: str | None) -> str:
    return " · ".join(part for part in parts if part)
