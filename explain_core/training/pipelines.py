"""Pipelines of scikit-learn's own parts, each acting on one column, so that the exact fast paths apply."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler, TargetEncoder

from .kinds import Kind, Problem

MOST_ONE_HOT_LEVELS = 50
_NO_DATE = float(np.iinfo(np.int64).min)  # a missing date, as a number


def pipeline_for(kind: Kind, problem: Problem, rows: pd.DataFrame, settings: Any) -> Pipeline:
    """An unfitted pipeline for these columns."""
    dates = [name for name in rows if rows[name].dtype.kind == "M"]
    numbers = [name for name in rows if rows[name].dtype.kind in "biuf"]
    texts = [name for name in rows if rows[name].dtype.kind == "O"]
    few = [name for name in texts if rows[name].nunique() <= MOST_ONE_HOT_LEVELS]
    many = [name for name in texts if name not in few]

    def steps(*parts: Any) -> Any:
        parts += (StandardScaler(),) if kind.takes == "scaled" else ()
        return make_pipeline(*parts) if parts else "passthrough"

    filling = [SimpleImputer(strategy="median", add_indicator=True)] if kind.takes == "scaled" else []
    one_hot = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    branches = [
        ("numbers", steps(*filling), numbers),
        ("levels", "passthrough" if kind.takes == "raw" else one_hot, few),
        ("many_levels", steps(_target_encoder(problem)), many),
        *((f"date_{place}", steps(*_seconds()), [name]) for place, name in enumerate(dates)),
    ]
    columns = ColumnTransformer([branch for branch in branches if branch[2]])
    # Numbers and text stay apart only in a frame.
    columns.set_output(transform="pandas" if kind.takes == "raw" else "default")
    return Pipeline([("columns", columns), ("model", kind.build(problem, **settings))])


def _target_encoder(problem: Problem) -> TargetEncoder:
    """A level becomes its mean outcome, found from other rows than the one that is encoded."""
    target = {0: "continuous", 2: "binary"}.get(problem.classes, "multiclass")
    return TargetEncoder(target_type=target, cv=KFold(5, shuffle=True, random_state=problem.seed))


def _seconds() -> list[Any]:
    casts = [
        FunctionTransformer(np.asarray, kw_args={"dtype": dtype}, feature_names_out="one-to-one")
        for dtype in ("datetime64[s]", "float64")
    ]
    return [*casts, SimpleImputer(missing_values=_NO_DATE, strategy="median", keep_empty_features=True)]
