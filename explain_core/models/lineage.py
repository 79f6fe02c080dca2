"""Which input each feature comes from, and what the steps on the way demand of that input."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from .chain import OnColumns, is_a, steps_of

# A function of the values, and its other arguments.
type Operation = tuple[Callable[..., Any], tuple[Any, ...]]


@dataclass(frozen=True)
class Strand:
    """One feature at some point of the preprocessing."""

    source: int  # the position of the model's input
    intact: bool = True  # still the input's own values, apart from filling
    may_be_missing: bool = True
    operations: tuple[Operation, ...] | None = ()  # arithmetic that repeats the steps exactly, where known

    def then(self, *operations: Operation) -> Strand:
        known = None if self.operations is None else self.operations + operations
        return replace(self, intact=False, operations=known)

    def recoded(self, may_be_missing: bool = False) -> Strand:
        return Strand(self.source, False, may_be_missing and self.may_be_missing, None)


type Strands = list[Strand] | None  # None once a step has mixed columns, or is not known


@dataclass
class Demands:
    """What the steps ask of the model's inputs, by position."""

    read: set[int] = field(default_factory=set)
    numbers: set[int] = field(default_factory=set)
    dates: set[int] = field(default_factory=set)
    levels: dict[int, tuple[Any, ...]] = field(default_factory=dict)
    categorical: set[int] = field(default_factory=set)  # wanted in pandas' category dtype
    complete: set[int] = field(default_factory=set)
    filled: dict[int, Any] = field(default_factory=dict)

    def want_numbers(self, strands: Iterable[Strand]) -> None:
        self.numbers.update(strand.source for strand in strands if strand.intact)

    def want_complete(self, strands: Iterable[Strand]) -> None:
        self.complete.update(strand.source for strand in strands if strand.may_be_missing)

    def want_levels(self, strand: Strand, levels: Iterable[Any]) -> None:
        if strand.intact:
            seen = tuple(level for level in pd.Index(list(levels), dtype=object).dropna())
            self.levels.setdefault(strand.source, tuple(_plain(level) for level in seen))


def follow(steps: Iterable[Any], strands: Strands, demands: Demands) -> Strands:
    for step in steps:
        if strands is None:
            break
        rule = next(
            (_RULES[kind.__name__] for kind in type(step).__mro__ if kind.__name__ in _RULES), _unknown
        )
        if _overrides_transform(step):
            rule = _unknown
        if rule not in (_side_by_side, _union, _function):
            demands.read.update(strand.source for strand in strands)
        strands = rule(step, strands, demands)
    return strands


def allows_missing(estimator: Any) -> bool:
    try:
        return bool(estimator.__sklearn_tags__().input_tags.allow_nan)
    except AttributeError:
        return True


def _overrides_transform(step: Any) -> bool:
    """A user's subclass may do anything, whatever its base class does."""
    owner = next((kind for kind in type(step).__mro__ if "transform" in vars(kind)), type(step))
    return owner is not OnColumns and not owner.__module__.startswith("sklearn.")


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.number | np.bool_ | np.str_) else value


def fill(values: Any, marker: float, filling: float) -> Any:
    return np.where(is_marked(values, marker), filling, values)


def is_marked(values: Any, marker: float) -> Any:
    return (values == marker) | (np.isnan(values) & np.isnan(marker))


def _unknown(step: Any, strands: list[Strand], demands: Demands) -> Strands:
    if not _overrides_transform(step) and not is_a(
        step, "_VectorizerMixin", "DictVectorizer", "FeatureHasher"
    ):
        demands.want_numbers(strands)
        if not allows_missing(step):
            demands.want_complete(strands)
    return None


def _side_by_side(step: Any, strands: list[Strand], demands: Demands) -> Strands:
    branches = []
    for name, transformer, _columns in step.transformers_:
        taken = [strands[place] for place in step._transformer_to_input_indices[name]]
        if not taken or (isinstance(transformer, str) and transformer == "drop"):
            continue
        branch = follow(steps_of(transformer), taken, demands)
        if branch is None and len({strand.source for strand in taken}) == 1:
            # Whatever is done to a single column is done to it alone.
            span = step.output_indices_[name]
            branch = [taken[0].recoded()] * (span.stop - span.start)
        branches.append((name, branch))
    return _joined(branches, step.transformer_weights, demands)


def _in_place(step: OnColumns, strands: list[Strand], demands: Demands) -> Strands:
    changed = follow(step.steps, [strands[place] for place in step.places], demands)
    if changed is None:
        return None
    replaced = dict(zip(step.places, changed, strict=True))
    return [replaced.get(place, strand) for place, strand in enumerate(strands)]


def _union(step: Any, strands: list[Strand], demands: Demands) -> Strands:
    branches = [
        (name, follow(steps_of(transformer), strands, demands))
        for name, transformer in step.transformer_list
        if not (isinstance(transformer, str) and transformer == "drop")
    ]
    return _joined(branches, step.transformer_weights, demands)


def _joined(
    branches: Sequence[tuple[str, Strands]], weights: dict[str, float] | None, demands: Demands
) -> Strands:
    joined = []
    for name, branch in branches:
        weight = (weights or {}).get(name)
        joined += [
            strand if weight is None else strand.then((np.multiply, (weight,))) for strand in branch or ()
        ]
    if all(branch is not None for _name, branch in branches):
        return joined
    demands.read.update(strand.source for strand in joined)
    return None


def _function(step: Any, strands: list[Strand], demands: Demands) -> Strands:
    if step.func is None:
        return strands
    demands.read.update(strand.source for strand in strands)
    if isinstance(step.func, np.ufunc) and step.func.nin == 1 and not step.kw_args:
        demands.want_numbers(strands)
        return [strand.then((step.func, ())) for strand in strands]
    if step.func is np.asarray and step.kw_args and "dtype" in step.kw_args:
        if np.dtype(step.kw_args["dtype"]).kind == "M":
            demands.dates.update(strand.source for strand in strands if strand.intact)
        return [strand.recoded(True) for strand in strands]
    if step.func in (np.clip, np.nan_to_num, np.round):
        demands.want_numbers(strands)
        return [strand.recoded(step.func is not np.nan_to_num) for strand in strands]
    return None


def _scaler(step: Any, strands: list[Strand], demands: Demands) -> Strands:
    demands.want_numbers(strands)
    stages: list[tuple[Any, Any]]
    if is_a(step, "MinMaxScaler"):
        stages = [(np.multiply, step.scale_), (np.add, step.min_)]
    elif is_a(step, "StandardScaler"):
        stages = [(np.subtract, step.mean_ if step.with_mean else None), (np.divide, step.scale_)]
    else:
        stages = [(np.subtract, getattr(step, "center_", None)), (np.divide, step.scale_)]
    clipping = [(np.clip, getattr(step, "feature_range", (-1, 1)))] if getattr(step, "clip", False) else []
    return [
        strand.then(*[(function, (by[place],)) for function, by in stages if by is not None], *clipping)
        for place, strand in enumerate(strands)
    ]


def _curve(step: Any, strands: list[Strand], demands: Demands) -> Strands:
    """Steps that turn each number into one or more numbers."""
    _unknown(step, strands, demands)
    widths: Any = 1
    if is_a(step, "KBinsDiscretizer") and step.encode != "ordinal":
        widths = step.n_bins_
    elif is_a(step, "SplineTransformer"):
        widths = step.n_features_out_ // len(strands)
    keeps_missing = is_a(step, "PowerTransformer", "QuantileTransformer")
    return _widened([strand.recoded(keeps_missing) for strand in strands], widths)


def _encoder(step: Any, strands: list[Strand], demands: Demands) -> Strands:
    for strand, levels in zip(strands, step.categories_, strict=True):
        demands.want_levels(strand, levels)
        if getattr(step, "handle_unknown", None) == "error" and not pd.isna(levels).any():
            demands.want_complete([strand])
    if is_a(step, "OneHotEncoder"):
        return _widened([strand.recoded() for strand in strands], step._n_features_outs)
    if is_a(step, "OrdinalEncoder"):
        return [strand.recoded(bool(pd.isna(step.encoded_missing_value))) for strand in strands]
    return _widened([strand.recoded() for strand in strands], len(step.encodings_) // len(strands))


def _widened(strands: list[Strand], widths: Any) -> list[Strand]:
    return [strands[place] for place in np.repeat(np.arange(len(strands)), widths)]


def _imputer(step: Any, strands: list[Strand], demands: Demands) -> Strands:
    if step.strategy in ("mean", "median"):
        demands.want_numbers(strands)
    fills_missing = pd.isna(step.missing_values)
    marker = np.nan if fills_missing else step.missing_values
    imputed = []
    for strand, filling in zip(strands, map(_plain, step.statistics_), strict=True):
        if pd.isna(filling) and not step.keep_empty_features:
            continue
        if fills_missing and strand.may_be_missing and (raw := _undone(strand, filling)) is not None:
            demands.filled.setdefault(strand.source, raw)
        is_arithmetic = isinstance(filling, int | float) and isinstance(marker, int | float)
        done = strand.then((fill, (marker, filling))) if is_arithmetic else strand.recoded()
        imputed.append(
            replace(done, intact=strand.intact, may_be_missing=strand.may_be_missing and not fills_missing)
        )
    return imputed + ([] if step.indicator_ is None else _indicator(step.indicator_, strands, demands))


def _undone(strand: Strand, value: Any) -> Any:
    """A value in the input's own units, or None where the steps so far cannot be run backwards."""
    if strand.intact:
        return value
    inverses: dict[Any, Any] = {
        np.add: np.subtract,
        np.subtract: np.add,
        np.multiply: np.divide,
        np.divide: np.multiply,
        np.log: np.exp,
        np.log1p: np.expm1,
        np.sqrt: np.square,
    }
    if strand.operations is None or any(function not in inverses for function, _by in strand.operations):
        return None
    for function, by in reversed(strand.operations):
        value = inverses[function](value, *by)
    return float(value)


def _indicator(step: Any, strands: list[Strand], demands: Demands) -> list[Strand]:
    marker = step.missing_values
    flags = [
        strands[place].then((is_marked, (marker,)))
        if isinstance(marker, int | float)
        else strands[place].recoded()
        for place in step.features_
    ]
    return [replace(flag, may_be_missing=False) for flag in flags]


def _selector(step: Any, strands: list[Strand], demands: Demands) -> Strands:
    _unknown(step, strands, demands)
    return [strands[place] for place in step.get_support(indices=True)]


def _polynomial(step: Any, strands: list[Strand], demands: Demands) -> Strands:
    _unknown(step, strands, demands)
    terms = []
    for powers in step.powers_:
        factors = [strands[place] for place in np.flatnonzero(powers)] or strands[:1]
        if len({factor.source for factor in factors}) > 1:
            return None
        terms.append(factors[0].recoded())
    return terms


_RULES: dict[str, Callable[[Any, list[Strand], Demands], Strands]] = {
    "ColumnTransformer": _side_by_side,
    "OnColumns": _in_place,
    "FeatureUnion": _union,
    "FunctionTransformer": _function,
    **dict.fromkeys(("StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler"), _scaler),
    **dict.fromkeys(("PowerTransformer", "QuantileTransformer", "Binarizer"), _curve),
    **dict.fromkeys(("KBinsDiscretizer", "SplineTransformer"), _curve),
    **dict.fromkeys(("OneHotEncoder", "OrdinalEncoder", "TargetEncoder"), _encoder),
    "SimpleImputer": _imputer,
    "MissingIndicator": _indicator,
    "SelectorMixin": _selector,
    "PolynomialFeatures": _polynomial,
}
