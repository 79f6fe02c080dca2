"""Columns that a straight line through other columns can almost replace."""

import numpy as np

from ..arrays import Floats, Ints

_INFLATION = 10  # the usual bar for a variance inflation factor
_PARTNER = 0.5  # the partial correlation that ties two columns into one group


def collinear_groups(numbers: Floats) -> list[Ints]:
    """Groups of the columns of (rows, columns), the most inflated first. Finds sums as well as pairs."""
    from scipy.sparse.csgraph import connected_components

    known = np.isfinite(numbers)
    means = np.where(known, numbers, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    centred = np.where(known, numbers - means, 0)
    lengths = np.linalg.norm(centred, axis=0)
    varying = np.flatnonzero(lengths > 1e-12 * np.abs(means))
    if not 2 <= len(varying) < len(numbers):
        return []
    units = centred[:, varying] / lengths[varying]
    precision = np.linalg.inv(units.T @ units + 1e-8 * np.eye(len(varying)))
    inflation = np.diag(precision)
    partial = np.abs(precision) / np.sqrt(np.outer(inflation, inflation)) - np.eye(len(varying))
    is_partner = partial >= np.minimum(partial.max(axis=1, keepdims=True), _PARTNER)
    labels = connected_components(is_partner & (inflation > _INFLATION)[:, None], directed=False)[1]
    groups = [np.flatnonzero(labels == label) for label in np.flatnonzero(np.bincount(labels) > 1)]
    return [varying[group] for group in sorted(groups, key=lambda group: -inflation[group].max())]
