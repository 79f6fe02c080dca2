"""The ready arrangement of each page, made to read well at 1366×768."""

from dataclasses import dataclass

from .catalogue import is_known, keys_on

type _Place = tuple[float, str]  # its share of the height, and the views that stand there as tabs
type _Column = tuple[float, list[_Place]]  # its share of the width, and its places from the top

_HALVES: list[_Column] = [(1, [(1, "")]), (1, [(1, "")])]

_PLANS: dict[str, list[_Column]] = {
    "good": [
        (6, [(2, "score"), (3, "summary scores worst_errors sensitive limits")]),
        (7, [(1, "confusion predicted_actual business_value tolerance groups")]),
    ],
    # The score needs no compiled kernel, so something is on screen at once, even on the very first run.
    "matters": [
        (1, [(3, "shap_importance"), (2, "score")]),
        (1, [(1, "beeswarm permutation importance coefficients term_importance agreement")]),
    ],
    "acts": [
        (1, [(1, "pdp shape ice_groups ale shap_dependence")]),
        (1, [(1, "actual pair_pdp pair_shape")]),
    ],
    "case": [(1, [(4, "case_table"), (5, "reasons")]), (1, [(1, "waterfall")])],
    "what_if": [(4, [(1, "what_if_editor")]), (7, [(3, "what_if"), (2, "proposals")])],
    "compare": [
        (1, [(2, "compare_scores"), (3, "compare_importance")]),
        (1, [(1, "compare_pdp compare_cases compare_scatter")]),
    ],
}


@dataclass(frozen=True)
class Arrangement:
    columns: list[list[list[str]]]  # columns of places of tabs, the front one first
    widths: list[float]
    heights: list[list[float]]


def belonging(page: str) -> list[str]:
    """A page's own views, and any that its plan borrows from another."""
    planned = " ".join(keys for _width, places in _PLANS.get(page, []) for _height, keys in places).split()
    return list(dict.fromkeys([*keys_on(page), *filter(is_known, planned)]))


def arrangement(page: str, applying: set[str]) -> Arrangement:
    """A view that the plan does not name fills an empty place, or else becomes a tab in the last."""
    plan = _PLANS.get(page, _HALVES)
    columns = [
        [[key for key in keys.split() if key in applying] for _height, keys in places]
        for _width, places in plan
    ]
    places = [tabs for column in columns for tabs in column]
    for key in belonging(page):
        if key in applying and not any(key in tabs for tabs in places):
            next((tabs for tabs in places if not tabs), places[-1]).append(key)
    widths = [width for (width, _places), column in zip(plan, columns, strict=True) if any(column)]
    heights = [
        [height for (height, _keys), tabs in zip(planned, column, strict=True) if tabs]
        for (_width, planned), column in zip(plan, columns, strict=True)
        if any(column)
    ]
    filled = [[tabs for tabs in column if tabs] for column in columns if any(column)]
    return Arrangement(filled, _shares(widths), [_shares(column) for column in heights])


def _shares(sizes: list[float]) -> list[float]:
    return [size / sum(sizes) for size in sizes]
