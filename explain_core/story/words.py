"""The user's own names, values and units, for one model, label and unit."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from ..language import _, current_language, listed
from ..models.card import Unit
from ..scope import DECISION, Condition
from ..study import Study
from ..workspace import Naming
from .charts import Axis
from .numbers import fixed, number, percent

_SYMBOLS = {"=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}


@dataclass(frozen=True)
class Words:
    study: Study
    naming: Naming
    output: int
    unit: Unit = "response"

    def name(self, column: str) -> str:
        return _("Prediction") if column == DECISION else self.naming.columns.get(column, column)

    def name_with_unit(self, column: str) -> str:
        unit = self.naming.units.get(column)
        return f"{self.name(column)} ({unit})" if unit else self.name(column)

    def value(self, column: str, value: Any, digits: int = 6) -> str:
        """A cell as the user would write it: "38 years", "S", "missing"."""
        if column == DECISION:
            return self.class_name(self.study.output(value))
        if pd.isna(value):
            return _("missing")
        described = self.study.column(column)
        if described.kind == "date":
            return str(pd.Timestamp(value)).removesuffix(" 00:00:00")
        if described.is_category:
            return _level_name(value, self.naming.levels.get(column, {}))
        text = number(float(value), digits, grouped=not self._is_code(column))
        return _with_unit(text, self.naming.units.get(column))

    def levels(self, column: str) -> list[tuple[Any, str]]:
        """Each level of a category, with its `value`."""
        names = self.naming.levels.get(column, {})
        return [(level, _level_name(level, names)) for level in self.study.column(column).levels]

    def cell(self, column: str, value: Any) -> str:
        """Such as "Age = 38" or "Age = missing (filled with 28)"."""
        filled = self.study.card.filled
        if pd.isna(value) and column in filled:
            filling = self.value(column, filled[column], 4)
            return _("{column} = missing (filled with {value})", column=self.name(column), value=filling)
        return f"{self.name(column)} = {self.value(column, value)}"

    def cells(self, column: str, values: pd.Series) -> list[str]:
        """`cell` for each value, with each distinct value written only once."""
        codes, distinct = pd.factorize(values, use_na_sentinel=False)
        texts = [self.cell(column, value) for value in distinct]
        return [texts[code] for code in codes.tolist()]

    def condition(self, condition: Condition) -> str:
        column, name = condition.column, self.name(condition.column)
        match condition.test:
            case "missing":
                return _("{column} is missing", column=name)
            case "present":
                return _("{column} is not missing", column=name)
            case "contains":
                return _("{column} contains “{text}”", column=name, text=condition.value)
            case "in":
                values = listed(self.value(column, value) for value in condition.value)
                return _("{column} is one of {values}", column=name, values=values)
        return f"{name} {_SYMBOLS[condition.test]} {self.value(column, condition.value)}"

    def class_name(self, output: int | None = None) -> str:
        """A bare 1 or Yes says nothing, so it comes with the target, as in Churn = Yes."""
        study, output = self.study, self.output if output is None else output
        label = str(study.card.outputs[output])
        if label in self.naming.classes:
            return self.naming.classes[label]
        word = (study.class_names[output] if study.class_names else label).strip()
        bare = (
            word.lower() in ("yes", "no", "y", "n", "true", "false")
            or word.lstrip("-").replace(".", "").isdigit()
        )
        if not bare:
            return word
        return f"{self.name(study.target)} = {word}" if study.target else _("class {label}", label=word)

    @property
    def in_probability(self) -> bool:
        return self.study.card.response == "probability" and not self.in_raw_unit

    @property
    def in_raw_unit(self) -> bool:
        return self.unit == "raw" and self.study.card.raw_unit is not None

    @property
    def outcome(self) -> str:
        """What is explained, to stand inside a sentence: "probability of Churn = Yes", "predicted price"."""
        card = self.study.card
        if card.is_classifier:
            if self.in_probability:
                return _("probability of {label}", label=self.class_name())
            if self.in_raw_unit and card.raw_unit == "log-odds":
                return _("log-odds of {label}", label=self.class_name())
            return _("decision score for {label}", label=self.class_name())
        target = self.name(self.study.target) if self.study.target else _("value")
        if len(card.outputs) > 1:
            target = self.naming.classes.get(str(card.outputs[self.output]), str(card.outputs[self.output]))
        if not self.in_raw_unit:
            return _("predicted {target}", target=target)
        if card.raw_unit == "log":
            return _("log of predicted {target}", target=target)
        return _("raw score for {target}", target=target)

    def amount(self, value: float) -> str:
        """A prediction: "72.4%", "158,000 won"."""
        if self.in_probability:
            return percent(value, 1)
        return _with_unit(number(self._tidy(value), 4), self._outcome_unit)

    def change(self, value: float, *, signed: bool = True) -> str:
        """A difference between predictions: "+3.2 pp", "−1,200 won"."""
        if self.in_probability:
            # For a rare outcome every effect is small, and one decimal would show them all as 0.0.
            small = 1e-6 < abs(value) < 0.0005
            size = number(value * 100, 1, signed=signed) if small else fixed(value * 100, 1, signed=signed)
            return _("{size} pp", size=size)
        return _with_unit(number(self._tidy(value), signed=signed), self._outcome_unit)

    def outcome_axis(self) -> Axis:
        label = f"{self.outcome} ({self._outcome_unit})" if self._outcome_unit else self.outcome
        return Axis(sentence_case(label), "percent" if self.in_probability else "number")

    def change_axis(self) -> Axis:
        unit = _("percentage points") if self.in_probability else self._outcome_unit
        label = _("Effect on the {outcome}", outcome=self.outcome)
        return Axis(f"{label} ({unit})" if unit else label, "points" if self.in_probability else "number")

    def column_axis(self, column: str) -> Axis:
        """An axis for `Column.positions`."""
        described, label = self.study.column(column), self.name_with_unit(column)
        if described.is_category:
            return Axis(label, levels=tuple(self.value(column, level) for level in described.levels))
        return Axis(
            label, "date" if described.kind == "date" else "plain" if self._is_code(column) else "number"
        )

    @property
    def _outcome_unit(self) -> str | None:
        if self.study.card.is_classifier or self.in_raw_unit:
            return None
        return self.naming.units.get(self.study.target or "")

    def _tidy(self, value: float) -> float:
        return 0.0 if abs(value) < self._rounding_error else value

    @cached_property
    def _rounding_error(self) -> float:
        """What is lost in the last digits of the target's values."""
        study = self.study
        if study.card.is_classifier or self.in_raw_unit or study.target not in study.table.columns:
            return 0.0
        target = study.column(str(study.target))
        return 1e-13 * max(abs(target.low), abs(target.high))

    def _is_code(self, column: str) -> bool:
        """Years, and year-months such as 202304, are written without a thousands separator."""
        described = self.study.column(column)
        ranges = ((1800, 2200), (180001, 220012), (18000101, 22001231))
        return described.whole and any(
            low <= described.low and described.high <= high for low, high in ranges
        )


def sentence_case(text: str) -> str:
    """A Korean sentence may start with one of the user's own names, which stays as it is."""
    return text[:1].upper() + text[1:] if current_language() == "en" else text


def _level_name(level: Any, names: Mapping[str, str]) -> str:
    text = number(level, 12, grouped=False) if isinstance(level, float) else str(level)
    return names.get(str(level), text.strip() or f"“{text}”")


def _with_unit(text: str, unit: str | None) -> str:
    if not unit:
        return text
    if unit in ("$", "€", "£", "¥", "₩"):
        sign = text[0] if text[0] in "+−" else ""
        return f"{sign}{unit}{text.removeprefix(sign)}"
    return f"{text} {unit}" if unit[0].isascii() and unit[0].isalpha() else f"{text}{unit}"
