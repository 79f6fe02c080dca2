"""What loading learnt on the way, whether or not it came to a study. The loader panel shows it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

    from ..models.card import Label


@dataclass
class Findings:
    parts: Mapping[str, str] = field(default_factory=dict)  # each model that was saved -> its class
    preprocessor_parts: Mapping[str, str] = field(default_factory=dict)
    classes: tuple[Label, ...] = ()
    rows: int = 0
    head: pd.DataFrame | None = None  # the first rows, as read
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    nameless_inputs: int = 0  # how many inputs the model takes, where it has no names for them
    order: tuple[str, ...] = ()
    target_values: tuple[str, ...] = ()  # where they are not the model's classes as they stand
    target_mapping: Mapping[str, Label | None] = field(default_factory=dict)  # of those that are settled
    proposed_target: str | None = None
    open_choices: set[str] = field(default_factory=set)  # further fields of Choices that would matter here

    @property
    def columns(self) -> list[str]:
        return [] if self.head is None else list(self.head.columns)
