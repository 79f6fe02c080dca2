"""Names for the array types used throughout."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# The element type is for the reader: numpy's own hints lose it in ordinary arithmetic.
type Floats = NDArray[np.floating[Any]] | NDArray[Any]
type Ints = NDArray[np.integer[Any]] | NDArray[Any]
type Bools = NDArray[np.bool_] | NDArray[Any]


def joined(parts: list[Floats]) -> Floats:
    """`np.concatenate`, without its copy of a lone part."""
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
