"""A simple model fitted to the model's own answers, and how well it imitates them on unseen rows."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..columns import Column
from ..errors import InputError
from ..language import _
from ..models.card import Label
from ..scope import Rows
from ..study import Study
from .arguments import check_choice, check_count
from .predictions import predictions
from .reuse import row_weights
from .rules import Branch, grow_tree

_MOST_ROWS, _MOST_CELLS = 40_000, 4_000_000
_FEWEST_ROWS = 8
_MOST_LEVELS = 20
_SECONDS_PER_DAY = 86_400


@dataclass(frozen=True)
class Slope:
    column: str
    role: Literal["number", "level", "other levels", "missing"]
    per_unit: float  # of a date, per day; of a level, against `reference`
    per_sd: float
    level: Any = None
    reference: Any = None


@dataclass(frozen=True, eq=False)
class Surrogate:
    kind: Literal["tree", "linear", "logistic"]
    fidelity: float  # R² against the model's answers, on the checked rows
    fitted_rows: Ints
    checked_rows: Ints
    tree: Branch | None = None
    slopes: tuple[Slope, ...] = ()  # the largest first; in log-odds for "logistic"
    intercept: float = 0.0  # with every number at zero and every category at its reference

    def to_frame(self) -> pd.DataFrame:
        if self.tree is not None:
            leaves = [
                (" & ".join(map(str, path)), leaf.share, leaf.mean[0]) for path, leaf in self.tree.leaves()
            ]
            return pd.DataFrame(leaves, columns=["rule", "share", "prediction"])
        named = {"number": None, "other levels": "(other)", "missing": "(missing)"}
        lines = [
            (each.column, named.get(each.role, each.level), each.per_unit, each.per_sd)
            for each in self.slopes
        ]
        lines.append(("(intercept)", None, self.intercept, np.nan))
        return pd.DataFrame(lines, columns=["column", "level", "per_unit", "per_sd"])


def surrogate(
    study: Study, kind: str = "tree", label: Label | None = None, rows: Rows = None, depth: int = 3
) -> Surrogate:
    """A tree, or a linear model that is logistic for probabilities. A large table is sampled."""
    check_choice("kind", kind, ("tree", "linear", "logistic"))
    check_count("depth", depth, 1, 10)
    output = study.output(label)
    positions, checked = _split(study, study.positions(rows))
    frame, weights = study.frame(positions), row_weights(study, positions)
    answers, fitted = predictions(study, positions).response[:, output], slice(checked, None)

    def fidelity(imitation: Floats) -> float:
        from sklearn.metrics import r2_score

        if np.allclose(answers[:checked], imitation[:checked], rtol=1e-12, atol=0):
            return 1.0
        return float(r2_score(answers[:checked], imitation[:checked], sample_weight=weights[:checked]))

    used = np.sort(positions[fitted]), np.sort(positions[:checked])
    if kind == "tree":
        least_gain = max(1e-3 * answers.var(), (1e-9 * np.abs(answers).max()) ** 2)
        tree = grow_tree(
            frame.iloc[fitted],
            study.inputs,
            answers[fitted, None],
            weights[fitted],
            depth=depth,
            least_gain=float(least_gain),
            least_share=0.01,
        )
        means = np.array([leaf.mean[0] for _path, leaf in tree.leaves()])
        return Surrogate("tree", fidelity(means[tree.leaf_of(frame)]), *used, tree)

    logistic = study.card.response == "probability"
    terms = [term for column in study.inputs for term in _terms(column, frame[column.name], fitted)]
    terms = [(slope, values) for slope, values in terms if np.ptp(values[fitted]) > 0]
    if not terms:
        raise InputError(_("Every column is constant in these rows. Choose other rows."))
    design = np.column_stack([values for _slope, values in terms])
    means, deviations = design[fitted].mean(axis=0), design[fitted].std(axis=0)
    per_sd, base, imitation = _fit_line((design - means) / deviations, answers, weights, fitted, logistic)
    per_unit = per_sd / deviations
    slopes = [
        Slope(term.column, term.role, float(unit), float(sd), term.level, term.reference)
        for (term, _values), unit, sd in zip(terms, per_unit, per_sd, strict=True)
    ]
    slopes.sort(key=lambda slope: -abs(slope.per_sd))
    intercept = base - float(per_unit @ means)
    return Surrogate(
        "logistic" if logistic else "linear", fidelity(imitation), *used, None, tuple(slopes), intercept
    )


def _split(study: Study, positions: Ints) -> tuple[Ints, int]:
    """The rows to use, and how many at their head are for checking: the test rows, or else a quarter."""
    if len(positions) < _FEWEST_ROWS:
        raise InputError(_("A surrogate needs at least {count} rows. Choose more rows.", count=_FEWEST_ROWS))
    positions = np.random.default_rng(0).permutation(positions)[
        : min(_MOST_ROWS, _MOST_CELLS // len(study.inputs))
    ]
    if study.held_out is not None:
        test = study.held_out[positions]
        if min(test.sum(), (~test).sum()) >= _FEWEST_ROWS:
            return np.concatenate([positions[test], positions[~test]]), int(test.sum())
    return positions, len(positions) // 4


def _terms(column: Column, values: pd.Series, fitted: slice) -> list[tuple[Slope, Floats]]:
    """A column's inputs to the linear model, each with a slope that is yet to be filled in."""
    places = column.positions(values)
    present = np.isfinite(places)
    seen = places[fitted][present[fitted]]
    if len(seen) == 0:
        return []
    if not column.is_category:
        numbers = np.where(present, places, seen.mean()) / (_SECONDS_PER_DAY if column.kind == "date" else 1)
        return [
            (Slope(column.name, "number", 0, 0), numbers),
            (Slope(column.name, "missing", 0, 0), 1.0 * ~present),
        ]
    counts = np.bincount(seen.astype(int))
    first, *others = np.argsort(-counts, kind="stable")[:_MOST_LEVELS]
    named, reference = [place for place in others if counts[place] > 1], column.levels[first]
    return [
        *(
            (Slope(column.name, "level", 0, 0, column.levels[at], reference), 1.0 * (places == at))
            for at in named
        ),
        (
            Slope(column.name, "other levels", 0, 0, None, reference),
            1.0 * (present & ~np.isin(places, [first, *named])),
        ),
        (Slope(column.name, "missing", 0, 0, None, reference), 1.0 * ~present),
    ]


def _fit_line(
    design: Floats, answers: Floats, weights: Floats, fitted: slice, logistic: bool
) -> tuple[Floats, float, Floats]:
    """Coefficients, intercept and every row's imitation. The slight penalty settles twin columns."""
    from sklearn.linear_model import LogisticRegression, Ridge

    inputs, targets, weights = design[fitted], answers[fitted], weights[fitted] / weights[fitted].mean()
    if not logistic:
        line = Ridge(alpha=1e-3).fit(inputs, targets, weights)
        return line.coef_, float(line.intercept_), line.predict(design)
    # A probability p is a row of the label with weight p and a row of the rest with weight 1 - p.
    targets = targets.clip(1e-6, 1 - 1e-6)
    solver = "newton-cholesky" if design.shape[1] <= 500 else "lbfgs"
    line = LogisticRegression(alpha=1e-3, solver=solver, max_iter=300, tol=1e-6).fit(
        np.vstack([inputs, inputs]),
        np.repeat([1, 0], len(inputs)),
        np.concatenate([weights * targets, weights * (1 - targets)]),
    )
    return line.coef_[0], float(line.intercept_[0]), line.predict_proba(design)[:, 1]
