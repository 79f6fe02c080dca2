"""LightGBM: its scikit-learn wrappers and bare boosters."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal

from ...arrays import Floats, Ints
from ...errors import InputError
from ...language import _
from ..capabilities import Forest
from ..card import Label
from ..chain import is_a
from ..forests.lightgbm import read_lightgbm
from ..links import Link
from .base import Estimator, Hints, as_columns, split_importance


class LightGBM(Estimator):
    family = "LightGBM"
    allows_missing = True
    importance_kinds = ("total_gain", "weight", "gain")

    def __init__(self, fitted: Any, hints: Hints | None) -> None:
        super().__init__(fitted, hints)
        self._is_wrapper = is_a(fitted, "LGBMModel")
        self._booster = fitted.booster_ if self._is_wrapper else fitted
        self._first_round = self._booster.model_to_string(num_iteration=1)
        self._objective = self._setting("objective").partition(" ")[0]
        rounds = self._booster.best_iteration
        self._rounds = rounds if rounds > 0 else self._booster.current_iteration()
        self._scale = 1 / self._rounds if "\naverage_output\n" in self._first_round else 1.0

    @staticmethod
    def rewrite(name: str) -> str:
        return name.replace(" ", "_")

    @cached_property
    def names(self) -> tuple[str, ...] | None:
        names = tuple(self._booster.feature_name())
        made_up = [tuple(f"{prefix}{place}" for place in range(len(names))) for prefix in ("", "Column_")]
        return None if names in made_up else names

    @cached_property
    def count(self) -> int | None:
        return int(self._booster.num_feature())

    @cached_property
    def classes(self) -> tuple[Label, ...] | None:
        if self._is_wrapper:
            return super().classes
        if self._objective in ("binary", "multiclass", "multiclassova"):
            return tuple(range(max(self._booster.num_model_per_iteration(), 2)))
        return None

    @property
    def response(self) -> Literal["value", "probability", "score"]:
        if self.classes is None:
            return "value"
        return "probability" if self._objective not in ("", "custom") else "score"

    @property
    def links(self) -> tuple[Link, ...]:
        slope = re.search(r"sigmoid:(\S+)", self._setting("objective"))
        scale = float(slope[1]) if slope else 1.0
        if self._objective in ("binary", "cross_entropy", "multiclassova"):
            return (Link("logit", scale), Link("sigmoid", scale))
        if self._objective == "multiclass":
            return (Link("softmax"),)
        return (
            (Link("log"),) if self._objective in ("poisson", "gamma", "tweedie") else (Link(), Link("signed"))
        )

    @cached_property
    def categories(self) -> Mapping[int, tuple[Any, ...]]:
        places = self._category_places
        if places is None and self.hints is not None:
            raise InputError(
                _(
                    "This LightGBM model does not record which columns its ordered categories belong to. "
                    "Train it with unordered categories or with an encoder in a pipeline."
                )
            )
        return dict(zip(places or (), map(tuple, self._booster.pandas_categorical or ()), strict=False))

    @property
    def needs_numbers(self) -> bool:
        return self._category_places is not None

    @cached_property
    def _category_places(self) -> list[int] | None:
        """LightGBM lists the levels of pandas' category columns in order, but not which columns they were."""
        stored, ranges = self._booster.pandas_categorical or [], self._setting("feature_infos").split()
        listed = re.search(r"^\[categorical_feature: ([\d,]+)\]", self._first_round, re.M)
        declared = {int(place) for place in listed[1].split(",")} if listed else set()
        declared |= {
            place for place, seen in enumerate(ranges) if seen != "none" and not seen.startswith("[")
        }
        text = self.hints.text if self.hints else {}

        def could_hold(place: int, levels: Sequence[Any]) -> bool:
            if self.hints and text and (place in text) != isinstance(levels[0], str):
                return False
            if place in text:
                return not set(text[place]).isdisjoint(levels)
            return place in declared or ranges[place] in ("none", f"[0:{len(levels) - 1}]")

        if len(declared) == len(stored) and declared >= set(text):
            return sorted(declared)
        forwards = _first_fit(range(len(ranges)), stored, could_hold)
        backwards = _first_fit(range(len(ranges))[::-1], stored[::-1], could_hold)[::-1]
        return forwards if forwards == backwards and -1 not in forwards else None

    def predict(self, given: Any) -> Floats:
        return self.for_each_class(self._booster.predict(given, num_threads=1))

    decide = Estimator.decide_by_response

    def raw(self, features: Floats) -> Floats:
        return as_columns(self._booster.predict(features, raw_score=True, num_threads=1)) * self._scale

    def structure(self) -> Forest | None:
        booster = self._booster
        scores = booster.num_model_per_iteration()
        return read_lightgbm(booster.model_to_string(), scores, booster.num_feature(), self._scale)

    def importance(self, kind: str, sources: Ints, columns: int) -> Floats:
        measure = self._booster.feature_importance
        return split_importance(
            kind, sources, columns, {"weight": measure("split"), "total_gain": measure("gain")}
        )

    def _setting(self, key: str) -> str:
        found = re.search(rf"^{key}=(.*)$", self._first_round, re.M)
        return found[1] if found else ""


def _first_fit(places: range, lists: Sequence[Any], could_hold: Any) -> list[int]:
    """The earliest place for each list of levels, each after the one before; -1 where there is none."""
    remaining = iter(places)
    return [next((place for place in remaining if could_hold(place, levels)), -1) for levels in lists]
