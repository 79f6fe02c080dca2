"""What a .why file holds, once it is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...errors import InputError
from ...workspace import Selection, Workspace

if TYPE_CHECKING:
    from ...study import Study


@dataclass(frozen=True)
class Document:
    workspace: Workspace
    selection: Selection = field(default_factory=Selection)
    layout: Mapping[str, str] = field(default_factory=dict)  # the window's own notes on its pages and docks
    delivered: bool = False  # made for a client, and not saved by the analyst

    @property
    def study(self) -> Study:
        return self.workspace.studies[self.selection.model]


class ModelOff(InputError):
    """Something needs the model of a saved file, and that model cannot be used."""
