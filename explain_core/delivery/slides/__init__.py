"""A report as a PowerPoint deck with native, editable charts."""

from .deck import write_deck
from .template import open_template

__all__ = ["open_template", "write_deck"]
