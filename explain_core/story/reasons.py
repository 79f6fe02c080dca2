"""The reasons for a prediction: as sentences for one case, and as a table for many."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..language import speaking
from ..methods.predictions import predictions
from ..methods.shap import ShapValues, shap_blocks, shap_values
from ..methods.typical import TypicalValues, typical_values
from ..models.card import Label
from ..scope import Condition, Rows, Scope
from ..study import Study
from ..workspace import Naming, Selection, Workspace
from .findings.case import effect_sentence, value_sentence
from .findings.rounding import without_rounding
from .scene import Scene
from .words import Words

_TYPICAL_ROWS = 20_000


@dataclass(frozen=True)
class Reasons:
    row: int
    label: Label
    columns: tuple[str, ...]  # the largest effect first
    effects: tuple[float, ...]  # SHAP values, in the response unit
    sentences: tuple[str, ...]

    def to_frame(self) -> pd.DataFrame:
        ranks = np.arange(1, len(self.columns) + 1)
        return pd.DataFrame({"rank": ranks, "column": list(self.columns), "sentence": list(self.sentences)})


def reasons(
    study: Study, row: int, language: str = "en", label: Label | None = None, naming: Naming | None = None
) -> Reasons:
    """A sentence for each column. With three or more classes, the default label is the predicted class."""
    with speaking(language):
        row = int(study.positions([row])[0])
        scene = Scene(Workspace((study,), naming or Naming()), Selection(row=row, label=label)).for_case()
        shap = shap_values(study, rows=(row,), label=scene.label)
        effects = without_rounding(shap.values[0], shap.base)
        order = np.argsort(-np.abs(effects), kind="stable")
        words, typical, values = scene.words, typical_among(study), case_values(study.frame([row]))
        sentences = tuple(
            f"{value_sentence(words, typical, place, values[place])} {effect_sentence(words, effects[place])}"
            for place in order
        )
    columns = tuple(study.inputs[place].name for place in order)
    return Reasons(row, scene.label, columns, tuple(effects[order].tolist()), sentences)


def typical_among(study: Study, conditions: tuple[Condition, ...] = ()) -> TypicalValues:
    return study.recall(typical_values, rows=Scope(conditions, _TYPICAL_ROWS))


def case_values(case: pd.DataFrame) -> list[object]:
    """The cells of a one-row frame, each in its own column's type."""
    return case.to_numpy(dtype=object)[0].tolist()


def top_reasons(
    study: Study, rows: Rows = None, count: int = 3, label: Label | None = None, naming: Naming | None = None
) -> pd.DataFrame:
    """Every row's prediction and its `count` largest reasons, in the current language.

    The index is `row`. A classifier has `decision`, the predicted class, and `label`, the class explained.
    Then come `prediction`, `base`, and for each reason `reason_1` ("Sex = female") and `effect_1`, in the
    response unit. Both are missing where fewer columns have any effect.
    """
    positions, naming = study.positions(rows), naming or Naming()
    outputs = np.full(len(positions), study.output(label))
    classes = {}
    if study.card.is_classifier:
        decided = predictions(study, positions).decided
        outputs = decided if label is None and len(study.card.outputs) > 2 else outputs
        words = Words(study, naming, 0)
        names = np.array(
            [words.class_name(output) for output in range(len(study.card.outputs))], dtype=object
        )
        classes = {"decision": names[decided], "label": names[outputs]}
    parts, order = [], np.argsort(outputs, kind="stable")
    for output in np.unique(outputs).tolist():
        blocks = shap_blocks(study, positions[outputs == output], label=study.card.outputs[output])
        parts += [_largest(Words(study, naming, output), block, count) for block in blocks]
    table = pd.concat(parts).set_axis(order).sort_index()
    table = pd.concat([pd.DataFrame(classes, index=table.index), table], axis=1)
    return table.set_axis(pd.Index(positions, name="row"))


def _largest(words: Words, explained: ShapValues, count: int) -> pd.DataFrame:
    values = without_rounding(explained.values, explained.base)
    order = np.argsort(-np.abs(values), axis=1, kind="stable")[:, :count]
    effects = np.take_along_axis(values, order, axis=1)
    cells = np.full(order.shape, None, dtype=object)
    for place in np.unique(order):
        name = explained.columns[place]
        lines, ranks = np.nonzero((order == place) & (effects != 0))
        cells[lines, ranks] = words.cells(name, words.study.table[name].iloc[explained.rows[lines]])
    table = {"prediction": explained.prediction, "base": explained.base}
    for rank in range(order.shape[1]):
        table[f"reason_{rank + 1}"] = cells[:, rank]
        table[f"effect_{rank + 1}"] = np.where(effects[:, rank] != 0, effects[:, rank], np.nan)
    return pd.DataFrame(table)
