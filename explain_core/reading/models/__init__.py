"""Model files to objects, without running anything that a file holds. Importing this loads no ML library."""

from .formats import looks_like_model
from .reader import read_model
from .saved import SavedModel
from .writer import write_model

__all__ = ["SavedModel", "looks_like_model", "read_model", "write_model"]
