"""A model and a table -> a Study. Importing this loads neither pandas nor an ML library; calling it does.

`choices` are the fields of `Choices`. `data` is a path or a DataFrame, which is left as it is.
"""

from typing import TYPE_CHECKING, Any

from .findings import Findings
from .recipe import NO_TARGET, Choices, Recipe

if TYPE_CHECKING:
    import pandas as pd

    from ..study import Study
    from .table import Table

__all__ = [
    "NO_TARGET",
    "Choices",
    "Recipe",
    "identifiers",
    "load",
    "load_beside",
    "load_table",
    "propose_target",
    "rebind",
    "rows_for",
]


def load(model: Any, data: Any, target: Any = None, preprocessor: Any = None, **choices: Any) -> Study:
    """`model` and `preprocessor` are paths or fitted objects."""
    from .loader import first_load

    return first_load(model, data, preprocessor, Choices(target=target, **choices), Findings())


def load_table(data: Any, **choices: Any) -> Table:
    """A table with its types and notes, where there is no model yet."""
    from .table import table_alone

    return table_alone(data, Choices(**choices), Findings())


def rows_for(study: Study, data: Any, **choices: Any) -> pd.DataFrame:
    """Raw rows in the study's own input columns and dtypes. The model is not run."""
    from .again import rows_in

    return rows_in(study, data, choices)


def rebind(study: Study, data: Any, **choices: Any) -> Study:
    """The same model and columns on a new table. The target and the weights stay if it has them."""
    from .again import on_new_table

    return on_new_table(study, data, choices)


def load_beside(study: Study, model: Any, preprocessor: Any = None, **choices: Any) -> Study:
    """Another model on the study's table, with its target, weights and test rows."""
    from .again import with_other_model

    return with_other_model(study, model, preprocessor, choices)


def propose_target(table: pd.DataFrame) -> str | None:
    """A guess at the target of a table that has no model, for the user to confirm."""
    from . import roles

    return roles.propose_target(table)


def identifiers(table: pd.DataFrame) -> list[str]:
    """The columns that name rows rather than describe them."""
    from . import roles

    return roles.identifiers(table)
