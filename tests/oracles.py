"""Brute force on a model's own predictions. Nothing here uses the code under test."""

import itertools
import math

import numpy as np
import pandas as pd


def sigmoid(score):
    return 1 / (1 + np.exp(-score))


def softmax(scores):
    shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return shares / shares.sum(axis=-1, keepdims=True)


def pair_shapley(function, case, background):
    """Shapley values of `function(frame)` for a one-row frame against each background row.

    Returns (background, columns), or (background, columns, scores) where the function gives several scores.
    """
    columns, size = list(background.columns), len(background)
    pool = pd.concat([case[columns], background], ignore_index=True)
    subsets = list(itertools.product([False, True], repeat=len(columns)))
    picks = np.where(np.array(subsets)[:, None], 0, np.arange(1, size + 1)[:, None]).reshape(-1, len(columns))
    spliced = pd.DataFrame(
        {name: pool[name].iloc[picks[:, j]].reset_index(drop=True) for j, name in enumerate(columns)}
    )
    outputs = np.asarray(function(spliced), dtype=float)
    worth = dict(zip(subsets, outputs.reshape(len(subsets), size, *outputs.shape[1:]), strict=True))
    values = np.zeros((size, len(columns), *outputs.shape[1:]))
    for subset in subsets:
        for j in np.flatnonzero(~np.array(subset)):
            weight = 1 / (len(columns) * math.comb(len(columns) - 1, sum(subset)))
            values[:, j] += weight * (worth[(*subset[:j], True, *subset[j + 1 :])] - worth[subset])
    return values


def brute_shap(function, cases, background, link=None):
    """SHAP values, (cases, columns).

    With no link, `function` gives the response. With one, it gives the raw score(s), and `link` maps those to
    one output's response: each pair's values are weighted by the link's mean gradient between the two rows.
    """
    values = []
    for position in range(len(cases)):
        case = cases.iloc[[position]]
        pairs = pair_shapley(function, case, background)
        if link is not None:
            slopes = _mean_gradient(
                link, np.asarray(function(case), float), np.asarray(function(background), float)
            )
            pairs = pairs * slopes[:, None] if pairs.ndim == 2 else np.einsum("bjk,bk->bj", pairs, slopes)
        values.append(pairs.mean(axis=0))
    return np.array(values)


def _mean_gradient(link, end, starts, step=1e-5):
    nodes, weights = np.polynomial.legendre.leggauss(200)
    shifts = [step] if starts.ndim == 1 else step * np.eye(starts.shape[1])
    total = 0
    for node, weight in zip((nodes + 1) / 2, weights / 2, strict=True):
        point = starts + node * (end - starts)
        total += weight * np.array(
            [(link(point + shift) - link(point - shift)) / (2 * step) for shift in shifts]
        )
    return total[0] if starts.ndim == 1 else total.T


def brute_ice(function, rows, column, values):
    """`function` of the rows with the column set to each value: (rows, values)."""
    curves = []
    for value in values:
        numeric = pd.api.types.is_numeric_dtype(rows[column]) and not pd.api.types.is_bool_dtype(rows[column])
        changed = rows.copy()
        changed[column] = pd.Series(
            [value] * len(rows), index=rows.index, dtype=None if numeric else rows[column].dtype
        )
        curves.append(np.asarray(function(changed), dtype=float))
    return np.column_stack(curves)
