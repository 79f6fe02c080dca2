"""What the window has open and a .why file holds. Frozen data: change it with `dataclasses.replace`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .sampling import SAMPLE_ROWS

if TYPE_CHECKING:
    from .models.card import Label, Unit
    from .scope import Condition
    from .study import Study


@dataclass(frozen=True)
class Selection:
    """The one selection that every view follows. None means the default."""

    model: int = 0  # a position in `Workspace.studies`
    row: int = 0
    column: str | None = None  # default: the column that matters most
    label: Label | None = None
    unit: Unit = "response"
    filter: tuple[Condition, ...] = ()
    sample: int | None = SAMPLE_ROWS  # the most rows that a slow view uses; None is all
    # What-if: (column, value) changes to the selected row; None is missing.
    edits: tuple[tuple[str, Any], ...] = ()


@dataclass(frozen=True)
class Naming:
    """The analyst's own words, used by every view."""

    columns: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)  # by column, the target's too
    levels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # column -> str(level) -> name
    classes: Mapping[str, str] = field(default_factory=dict)  # by str(label)


@dataclass(frozen=True)
class ReportItem:
    view: str  # a view's key
    selection: Selection = Selection()
    options: Mapping[str, Any] = field(default_factory=dict)
    title: str | None = None  # replaces the chart's own
    comment: str = ""


@dataclass(frozen=True)
class Workspace:
    studies: tuple[Study, ...]  # one or more models on the same rows
    naming: Naming = Naming()
    report: tuple[ReportItem, ...] = ()
    # View key -> the options that were set.
    options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    case_column: str | None = None  # names the cases, in place of their row numbers
    sensitive: tuple[str, ...] = ()
    locked: tuple[str, ...] = ()  # columns that a proposed change leaves alone
