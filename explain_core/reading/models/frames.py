"""Makes the pandas objects inside models (column names, masks, levels) from any version's state.

A Series becomes its values: its methods can write files, and a model calls methods on what it holds.
"""

from typing import Any

import numpy as np

from .problems import require
from .tokens import Name, Pending


def index(kind: Name, state: dict[str, Any]) -> Any:
    import pandas as pd

    if kind.text.endswith("RangeIndex"):
        return pd.RangeIndex(state["start"], state["stop"], state["step"])
    values = state.get("data")
    # Dates and hierarchies label only the rows of frames, which are not kept.
    return pd.Index(values, tupleize_cols=False) if isinstance(values, np.ndarray) else None


def series() -> Pending:
    return Pending(lambda state: state["_mgr"] if "_mgr" in state else state["_data"])


def series_values(*parts: Any) -> Any:
    """The manager inside a Series: made from its one block, or from a state that lists the blocks second."""
    return parts[0] if parts else Pending(lambda state: state[1][0])


def first(values: Any, *_rest: object) -> Any:
    return values


def category_type() -> Pending:
    import pandas as pd

    return Pending(lambda state: pd.CategoricalDtype(state["categories"], bool(state["ordered"])))


def python_strings() -> Pending:
    return Pending(lambda state: next(part for part in state if isinstance(part, np.ndarray)))


def arrow_strings() -> Pending:
    return Pending(lambda state: state["_pa_array"] if "_pa_array" in state else state["_data"])


def arrow_array(parts: tuple[Any, ...]) -> np.ndarray | None:
    import pyarrow as pa

    kind, length, nulls, offset, buffers = parts[:5]
    if kind not in ("string", "large_string"):
        return None
    require(all(isinstance(part, bytes | bytearray | None) for part in buffers), "text has no data")
    buffers = [part if part is None else pa.py_buffer(bytes(part)) for part in buffers]
    strings = pa.Array.from_buffers(pa.type_for_alias(kind), length, buffers, nulls, offset)
    strings.validate(full=True)
    return strings.to_numpy(zero_copy_only=False)
