"""The .why file, described in docs/why-format.md. Importing this loads neither pandas nor an ML library."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ...workspace import Selection, Workspace
from .archive import SUFFIX, looks_like_why
from .document import Document, ModelOff

if TYPE_CHECKING:
    from .account import Account

__all__ = ["SUFFIX", "Document", "ModelOff", "deliver", "looks_like_why", "open_why", "save_workspace"]


def open_why(path: str | Path) -> Document:
    """What a file holds. Its models stay packed until something needs a result that is not stored."""
    from .reader import read_document

    return read_document(Path(path))


def save_workspace(
    workspace: Workspace,
    path: str | Path,
    selection: Selection | None = None,
    layout: Mapping[str, str] | None = None,
) -> None:
    """Keep everything: every model, row and column, and the results computed so far."""
    from .writer import write_document

    write_document(Document(workspace, selection or Selection(), layout or {}), Path(path))


def deliver(
    workspace: Workspace,
    path: str | Path,
    selection: Selection | None = None,
    rows: int | None = None,
    case_column: str | None = None,
    with_model: bool = True,
) -> Account:
    """Write a file for a client, with only the columns in use and at most `rows` rows. Says what went out."""
    from .parcel import pack

    return pack(workspace, selection or Selection(), rows, case_column, with_model).send(Path(path))
