"""The features that a model makes of each column's values, for reading its terms in the table's own units."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..columns import Column, like
from ..models.encoding import encode_apart
from ..study import Study


def feature_sources(study: Study) -> Ints:
    features = study.model.features
    assert features is not None
    return features.sources


def features_of_values(study: Study, values: Mapping[str, list]) -> dict[str, Floats]:
    """For each column named: (its values, its features), the features in the model's order."""
    features = study.model.features
    assert features is not None
    typed = {name: like(study.table[name], pd.Series(each, dtype=object)) for name, each in values.items()}
    return encode_apart(features.encode, features.sources, study.frame([0]), typed)


def spread_values(values: pd.Series, most: int) -> list:
    """Values that the column holds, in order, at even steps through its rows."""
    present = values.dropna().sort_values()
    return present.iloc[np.linspace(0, len(present) - 1, min(most, len(present))).astype(int)].tolist()


def level_positions(column: Column, values: pd.Series) -> Ints:
    """Each value's place among the column's levels. Missing values come after the last."""
    given = values.astype("category").cat
    places = np.append(column.positions(given.categories), np.nan)
    return np.nan_to_num(places, nan=len(column.levels)).astype(np.int64)[given.codes]
