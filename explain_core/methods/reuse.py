"""For methods that build on another method's result."""

from collections.abc import Callable, Hashable

import numpy as np

from ..arrays import Floats, Ints
from ..scope import Rows, Scope
from ..study import Study


def reuse[Result](study: Study, method: Callable[..., Result], rows: Rows, **arguments: Hashable) -> Result:
    """A scope's result is shared with the views. Any other may be huge, and is not kept."""
    if isinstance(rows, Scope):
        return study.recall(method, rows=rows, **arguments)
    return method(study, rows=rows, **arguments)


def row_weights(study: Study, positions: Ints) -> Floats:
    """The rows' weights, or ones."""
    weights = study.weights_of(positions)
    return np.ones(len(positions)) if weights is None else weights
