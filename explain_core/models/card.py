"""What can be said of a model without running it. Plain data, which a saved file can store."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

type Label = str | int | float | bool
type Unit = Literal["response", "raw"]
type Capability = Literal["forest", "linear", "additive", "kernel", "layers"]


@dataclass(frozen=True)
class Card:
    family: str  # a catalogue template, such as "Random forest"
    task: Literal["regression", "classification"]
    outputs: tuple[Label, ...]  # the classes; for regression "prediction", or a name per target or quantile
    response: Literal["value", "probability", "score"]
    raw_unit: Literal["log-odds", "log", "margin"] | None = None  # None where there is no link
    offers: frozenset[Capability] = frozenset()
    importance_kinds: tuple[str, ...] = ()  # built-in importances, the default first
    threshold: float | None = None  # with two classes, the response above which the model picks the last
    # Column -> what an imputer puts for a missing value.
    filled: Mapping[str, Any] = field(default_factory=dict)
    holds_rows: bool = False  # training rows are stored in the model, as in nearest neighbours and SVMs

    @property
    def is_classifier(self) -> bool:
        return self.task == "classification"
