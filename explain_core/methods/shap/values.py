"""SHAP values for rows of the table, or for an edited case."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...blocks import run_blocks, spans, stream_blocks
from ...columns import with_values
from ...errors import NotApplicable
from ...language import _
from ...models.card import Label, Unit
from ...scope import Rows, Scope
from ...study import Study
from ...table_rows import TableRows
from ..arguments import check_choice, check_seed, check_unit
from ..stored_cases import case_shap_key, stored_cases
from .background import DEFAULT_SIZE, Background, choose_background
from .paths import choose_path
from .question import Question

type Method = Literal["interventional", "path"]


@dataclass(frozen=True, eq=False)
class ShapValues:
    rows: Ints
    columns: tuple[str, ...]
    values: Floats  # (rows, columns)
    base: float
    prediction: Floats  # (rows,): the base plus the row's values
    label: Label
    unit: Unit
    exact: bool
    error: Floats | None  # (rows, columns) the standard error, where the values were sampled
    rescaled: bool  # from the raw unit
    path: str  # tree, tree-path, linear, additive, radial, deep, coalitions or sampling
    background_size: int  # 0 for path-dependent values
    weights: Floats | None = None  # of the rows

    @property
    def mean_size(self) -> Floats:
        """Mean |SHAP| of each column."""
        return np.average(np.abs(self.values), axis=0, weights=self.weights)

    @property
    def ranking(self) -> Ints:
        """The columns' places, from the largest mean |SHAP| down. Ties keep the table's order."""
        return np.argsort(-self.mean_size, kind="stable")

    def to_frame(self) -> pd.DataFrame:
        cells = np.column_stack([self.values, np.full(len(self.rows), self.base), self.prediction])
        names = [*self.columns, "(base)", "(prediction)"]
        return pd.DataFrame(cells, index=pd.Index(self.rows, name="row"), columns=names, copy=False)


def shap_values(
    study: Study,
    rows: Rows = None,
    background: Background = 100,
    unit: Unit = "response",
    method: Method = "interventional",
    label: Label | None = None,
    seed: int = 0,
) -> ShapValues:
    """How far each column moves each row's prediction from the background's mean prediction."""
    positions = study.positions(rows)
    if stored := _stored(study, positions, background, unit, method, label, seed):
        return stored
    run = _run(study, background, unit, method, label, seed)
    return run.explain(study, positions, study.input_rows[slice(None) if rows is None else positions])


def shap_blocks(
    study: Study,
    rows: Rows = None,
    background: Background = 100,
    unit: Unit = "response",
    method: Method = "interventional",
    label: Label | None = None,
    seed: int = 0,
) -> Iterator[ShapValues]:
    """As `shap_values`, a block of rows at a time, so that memory does not grow with the table."""
    positions = study.positions(rows)
    if stored := _stored(study, positions, background, unit, method, label, seed):
        return iter([stored])
    run = _run(study, background, unit, method, label, seed)
    blocks = [positions[span] for span in run.blocks(len(positions))]
    return stream_blocks(lambda block: run.explain(study, block, study.input_rows[block]), blocks)


def shap_for_edits(
    study: Study,
    row: int,
    edits: tuple[tuple[str, Any], ...] = (),
    background: Background = 100,
    unit: Unit = "response",
    label: Label | None = None,
) -> ShapValues:
    """SHAP values for one row with some of its values replaced."""
    positions = study.positions([row])
    run = _run(study, background, unit, "interventional", label, 0)
    changes = {column: value for column, value in edits if column in study.columns}
    edited = with_values(study.frame(positions), changes)
    return run.explain(study, positions, TableRows.of(edited))


def _stored(
    study: Study,
    positions: Ints,
    background: Background,
    unit: Unit,
    method: Method,
    label: Label | None,
    seed: int,
) -> ShapValues | None:
    """What a saved file holds for these rows, if the settings are the usual ones."""
    usual = (DEFAULT_SIZE, "response", "interventional", 0)
    if not isinstance(background, int) or (background, unit, method, seed) != usual:
        return None
    return stored_cases(study, case_shap_key(study.output(label)), positions)


def _run(
    study: Study, background: Background, unit: Unit, method: Method, label: Label | None, seed: int
) -> _Run:
    """Preparing the background can cost more than explaining a case, so the next case reuses it."""
    check_unit(unit)
    check_choice("method", method, ("interventional", "path"))
    check_seed(seed)
    settings = (background, unit, method, study.output(label), seed)
    if isinstance(background, int | Scope):
        return study.derived.get(("shap", *settings), lambda: _Run(study, *settings))
    if not isinstance(background, pd.DataFrame):
        return _Run(study, *settings)
    key = ("shap", id(background), *settings[1:])
    seen, run = study.derived.get(key, lambda: (None, None))
    if seen is None or run is None or not seen.equals(background):  # the caller may have changed it
        seen = background.copy()
        run = _Run(study, seen, *settings[1:])
        study.derived.put(key, (seen, run))
    return run


class _Run:
    """The study keeps this, so it does not keep the study."""

    def __init__(
        self, study: Study, background: Background, unit: Unit, method: Method, output: int, seed: int
    ) -> None:
        self._method = method
        self._question = Question(study.model, choose_background(study, background, seed), output, unit, seed)
        if method == "path" and "forest" not in study.card.offers:
            raise NotApplicable(
                _("Path-dependent SHAP needs a tree model whose preprocessing treats each column alone.")
            )
        if method == "path" and self._question.rescaled:
            raise NotApplicable(
                _("For this model, path-dependent SHAP exists only in the raw unit. Choose that unit.")
            )
        self._path = choose_path(self._question, method)

    def blocks(self, count: int) -> list[slice]:
        return spans(count, self._path.block_rows)

    def explain(self, study: Study, positions: Ints, rows: TableRows) -> ShapValues:
        cells, blocks = np.empty((len(study.inputs) + 1, len(rows))).T, self.blocks(len(rows))

        def fill(span: slice) -> Floats | None:
            return self._path.explain(rows[span], cells[span, :-1], cells[span, -1])

        def merge(errors: list[Floats | None]) -> ShapValues:
            done = slice(blocks[len(errors) - 1].stop)
            return self._result(
                study, positions[done], cells[done], [each for each in errors if each is not None]
            )

        return run_blocks(fill, blocks, merge, previews=True)

    def _result(self, study: Study, done: Ints, cells: Floats, errors: list[Floats]) -> ShapValues:
        question, path = self._question, self._path
        return ShapValues(
            rows=done,
            columns=question.model.columns,
            values=cells[:, :-1],
            base=path.base,
            prediction=cells[:, -1],
            label=question.model.card.outputs[question.output],
            unit=question.unit,
            exact=path.exact,
            error=np.concatenate(errors) if errors else None,
            rescaled=question.rescaled,
            path=path.name,
            background_size=0 if self._method == "path" else len(question.background),
            weights=study.weights_of(done),
        )
