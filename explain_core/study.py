"""A model, its table, the target and the description of each column."""

import difflib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from .arrays import Bools, Floats, Ints
from .columns import Column, describe_column
from .errors import InputError, NotApplicable
from .language import N_, Message, _, listed
from .memo import Memo
from .models.card import Card, Label
from .models.model import Model
from .models.pace import in_calls
from .sampling import stratified_sample
from .scope import DECISION, Rows, Scope
from .table_rows import TableRows

if TYPE_CHECKING:
    from .loading.recipe import Recipe

NO_TARGET = N_("This needs the actual outcomes. Choose the target column.")


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """Immutable.

    Rows are named by their position in `table`, which keeps the columns that the model ignores.
    """

    name: str
    table: pd.DataFrame
    inputs: tuple[Column, ...]  # the model's columns, in table order
    card: Card
    connect: Callable[[], Model]  # a saved file loads its model only when something needs it
    target: str | None = None
    # (rows,) the target's value, or its class as a position in `card.outputs`; NaN if blank
    truth: Floats | None = None
    target_output: int = 0  # which output of a regression with several the target is
    class_names: tuple[str, ...] = ()  # the target's own words, where the model has only class numbers
    weight_column: str | None = None
    held_out: Bools | None = None  # (rows,) the test rows, where the split is known
    notes: tuple[Message, ...] = ()  # what loading understood or changed
    recipe: Recipe | None = None  # enough to save the model or bind it to new rows
    # By method, so that the many small results of a dragged slider do not push out the costly ones.
    results: Memo = field(default_factory=lambda: Memo(256, kind=lambda key: key[0]), init=False)
    # Kept apart, so that browsing cases or dragging a slider never pushes out the slow results.
    case_results: Memo = field(default_factory=lambda: Memo(256), init=False)
    derived: Memo = field(default_factory=lambda: Memo(48), init=False)  # quick to rebuild, and never saved
    # What a saved file brought, keyed as the memos are. Never pushed out, since the model may be off.
    stored: dict[Any, Any] = field(default_factory=dict, init=False)
    _connected: Memo = field(default_factory=lambda: Memo(1), init=False)

    def __repr__(self) -> str:
        size = f"{len(self.table)} rows, {len(self.inputs)} columns"
        return f"Study({self.card.family}, {size}, target={self.target!r})"

    @property
    def columns(self) -> list[str]:
        return list(self._inputs_by_name)

    @property
    def model(self) -> Model:
        return self._connected.get(None, self.connect)

    @cached_property
    def weights(self) -> Floats | None:
        return None if self.weight_column is None else self.table[self.weight_column].to_numpy(dtype=float)

    def recall[Result](self, method: Callable[..., Result], /, **arguments: Hashable) -> Result:
        """`method(self, **arguments)`, computed once.

        Saved files store these results, so views ask through here.
        """
        key = (method.__name__, tuple(sorted(arguments.items())))
        if key in self.stored:
            return self.stored[key]
        about_a_case = "row" in arguments or isinstance(arguments.get("rows"), tuple)
        return (self.case_results if about_a_case else self.results).get(
            key, lambda: method(self, **arguments)
        )

    def column(self, name: str) -> Column:
        """The description of any column of the table."""
        if name in self._inputs_by_name:
            return self._inputs_by_name[name]
        if name not in self.table.columns:
            raise self.unknown_column(name, list(self.table.columns))
        return self.derived.get(("column", name), lambda: describe_column(self.table[name]))

    def place(self, name: str) -> int:
        """The position of a column among the model's columns."""
        if name not in self._inputs_by_name:
            raise self.unknown_column(name, self.columns)
        return self.columns.index(name)

    def output(self, label: Label | None = None) -> int:
        """The position of a label among the outputs.

        A label may be given as text, or in the target's words.
        """
        outputs = self.card.outputs
        if label is None:
            return 1 if self.card.is_classifier and len(outputs) == 2 else self.target_output
        if label in outputs:
            return outputs.index(label)
        for names in ([str(output) for output in outputs], self.class_names):
            if str(label) in names:
                return names.index(str(label))
        raise InputError(
            _(
                "The model has no label “{label}”. Choose one of {labels}.",
                label=label,
                labels=listed(outputs),
            )
        )

    def positions(self, rows: Rows = None) -> Ints:
        if rows is None:
            return np.arange(len(self.table))
        if isinstance(rows, Scope):
            positions = self.derived.get(rows, lambda: self._select(rows))
        else:
            positions = self._checked(np.atleast_1d(np.asarray(rows)))
        if len(positions) == 0:
            raise InputError(_("No rows are selected. Choose other rows or clear the filter."))
        return positions

    def frame(self, positions: Ints | slice | list[int]) -> pd.DataFrame:
        """These rows of the model's columns."""
        return self.input_rows[positions].frame()

    @property
    def needed_truth(self) -> Floats:
        """`truth`, for a method that cannot do without it."""
        if self.truth is None:
            raise NotApplicable(_(NO_TARGET))
        return self.truth

    def weights_of(self, positions: Ints) -> Floats | None:
        return None if self.weights is None else self.weights[positions]

    @cached_property
    def input_rows(self) -> TableRows:
        """Every row of the model's columns. Index it with positions."""
        return TableRows.of(self.table, self.columns)

    @cached_property
    def _inputs_by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.inputs}

    def _select(self, scope: Scope) -> Ints:
        if scope.limit is not None:
            positions = self.positions(replace(scope, limit=None))
            if len(positions) <= scope.limit:
                return positions
            return stratified_sample(positions, self._strata(positions), scope.limit)
        keep = np.ones(len(self.table), dtype=bool)
        for condition in scope.conditions:
            keep &= condition.holds(self._values(condition.column))
        if scope.scored:
            keep &= ~np.isnan(self.needed_truth) & (True if self.held_out is None else self.held_out)
        return np.flatnonzero(keep)

    def _values(self, name: str) -> pd.Series:
        if name != DECISION:
            return self.table[self.column(name).name]
        decided = self.derived.get(
            DECISION, lambda: in_calls(self.model, self.model.decide, self.input_rows.frame())
        )
        return pd.Series(pd.Categorical.from_codes(decided, pd.Index(self.card.outputs)))

    def _strata(self, positions: Ints) -> Ints:
        if self.truth is None:
            return np.zeros(len(positions), dtype=np.int16)
        truth = np.nan_to_num(self.truth[positions], nan=-1)
        if self.card.is_classifier:
            return truth.astype(np.int16)
        return np.searchsorted(np.quantile(truth, np.linspace(0.1, 0.9, 9)), truth).astype(np.int16)

    def _checked(self, positions: Any) -> Ints:
        if len(positions) and (positions.dtype.kind not in "iu" or positions.ndim != 1):
            raise InputError(_("Rows are named by their position in the table: whole numbers from 0."))
        outside = positions[(positions < 0) | (positions >= len(self.table))]
        if len(outside):
            raise InputError(
                _(
                    "There is no row {row}. Rows run from 0 to {last}.",
                    row=outside[0],
                    last=len(self.table) - 1,
                )
            )
        return positions.astype(np.int64)

    @staticmethod
    def unknown_column(name: str, known: list[str]) -> InputError:
        near = difflib.get_close_matches(str(name), known) or known
        return InputError(
            _("“{name}” is not one of the columns. Choose from {columns}.", name=name, columns=listed(near))
        )
