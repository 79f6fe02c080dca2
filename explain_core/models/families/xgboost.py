"""XGBoost: its scikit-learn wrappers and bare boosters."""

import json
import sys
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...reading.models import ubjson
from ...reading.models.xgboost_file import LEVELS_ATTRIBUTE
from ..capabilities import Forest
from ..card import Label
from ..chain import is_a
from ..forests.xgboost import read_xgboost
from ..links import Link
from .base import SPLIT_IMPORTANCES, Estimator, Hints, as_columns, several_targets, split_importance

_LOG_OBJECTIVES = ("count:poisson", "reg:gamma", "reg:tweedie", "survival:cox", "survival:aft")
_LOGISTIC_OBJECTIVES = ("binary:logistic", "reg:logistic")


class XGBoost(Estimator):
    family = "XGBoost"
    absent_is_missing = True
    allows_missing = True

    def __init__(self, fitted: Any, hints: Hints | None) -> None:
        super().__init__(fitted, hints)
        self._is_wrapper = is_a(fitted, "XGBModel")
        self._whole = fitted.get_booster() if self._is_wrapper else fitted
        self._settings = json.loads(self._whole.save_config())["learner"]
        self._objective = self._settings["objective"]["name"]
        self._has_trees = self._settings["gradient_booster"]["name"] != "gblinear"
        self.lost_missing_marker = not self._is_wrapper
        stated = hints.missing if hints else None
        marker = getattr(fitted, "missing", None) if stated is None else stated
        self._marker = np.nan if marker is None else float(marker)

    @cached_property
    def serial(self) -> Any:
        """A private booster, on one thread, that ends at the best round where training stopped early."""
        best = self._whole.attr("best_iteration")
        rounds = min(np.inf if best is None else int(best) + 1, self._whole.num_boosted_rounds())
        booster = self._whole[: int(rounds)] if self._has_trees and rounds else self._whole.copy()
        booster.set_param({"nthread": 1, "device": "cpu"})
        return booster

    @cached_property
    def names(self) -> tuple[str, ...] | None:
        names = tuple(self._whole.feature_names or ())
        made_up = [tuple(f"{prefix}{place}" for place in range(len(names))) for prefix in ("", "f")]
        return None if names in made_up else names

    @cached_property
    def count(self) -> int | None:
        return int(self._whole.num_features())

    @cached_property
    def classes(self) -> tuple[Label, ...] | None:
        shape = self._settings["learner_model_param"]
        has_targets = int(shape.get("num_target", 1)) > 1
        if is_a(self.fitted, "XGBClassifier"):
            if has_targets:
                raise several_targets()
        elif self._is_wrapper or has_targets or not self._objective.startswith(("binary:", "multi:")):
            return None
        # Old wrappers encoded the labels themselves and kept them.
        kept = vars(self.fitted).get("classes_", range(max(int(shape["num_class"]), 2)))
        return tuple(np.asarray(kept).tolist())

    @property
    def response(self) -> Literal["value", "probability", "score"]:
        if self.classes is None:
            return "value"
        return "score" if self._objective in ("binary:logitraw", "binary:hinge") else "probability"

    @property
    def links(self) -> tuple[Link, ...]:
        if self._objective in _LOGISTIC_OBJECTIVES:
            return (Link("sigmoid" if self.classes is None else "logit"),)
        if self._objective.startswith("multi:"):
            return (Link("softmax"),)
        if self.response == "score":
            return (Link("signed"),)
        return (Link("log" if self._objective in _LOG_OBJECTIVES else "identity"),)

    @cached_property
    def categories(self) -> Mapping[int, tuple[Any, ...]]:
        """Boosters from before 3.1 keep no levels."""
        return {place: levels for place, levels in enumerate(map(_levels, self._stored_levels)) if levels}

    @cached_property
    def _stored_levels(self) -> list[dict[str, Any]]:
        if "c" not in (self._whole.feature_types or ()) or not self._has_trees:
            return []
        if set_aside := self._whole.attr(LEVELS_ATTRIBUTE):
            return json.loads(set_aside)
        return _trees_of(self._whole[:1]).get("cats", {}).get("enc", [])

    def lost_levels(self) -> Mapping[int, range]:
        if stored := self._stored_levels:
            counts = {place: each["count"] for place, each in enumerate(stored) if "count" in each}
            return {place: range(count, count + 1) for place, count in counts.items()}
        fewest = {place: 0 for place, kind in enumerate(self._whole.feature_types or ()) if kind == "c"}
        # Without names, or with types stated by hand, it was given plain codes and not pandas categories.
        if not (fewest and self.names and self._has_trees) or vars(self.fitted).get("feature_types"):
            return {}
        for tree in _trees_of(self._whole)["trees"]:
            spans = (tree[f"categories_{key}"] for key in ("nodes", "segments", "sizes"))
            for node, start, size in zip(*spans, strict=True):
                if (place := int(tree["split_indices"][node])) in fewest:
                    highest = np.max(tree["categories"][start : start + size], initial=-1)
                    fewest[place] = max(fewest[place], int(highest) + 1)
        return {place: range(count, sys.maxsize) for place, count in fewest.items()}

    def outputs(self, count: int) -> tuple[Label, ...]:
        if self._objective == "reg:normal":
            return ("mean", "log variance")
        quantiles = self._settings["objective"].get("quantile_loss_param", {}).get("quantile_alpha", "")
        shares = _numbers(quantiles)
        if count > 1 and len(shares) == count:
            return tuple(f"quantile {share:g}" for share in shares)
        return super().outputs(count)

    def predict(self, given: Any) -> Floats:
        if self._objective == "multi:softmax":
            return Link("softmax").response(self._ask(given, self._marker, margin=True))
        return self.for_each_class(self._ask(given, self._marker, margin=self.response == "score"))

    @property
    def own_cut(self) -> float | None:
        # The wrapper cuts this objective's score where it would cut a probability.
        return 0.5 if self._is_wrapper and self._objective == "binary:logitraw" else None

    decide = Estimator.decide_by_response

    def raw(self, features: Floats) -> Floats:
        return self._ask(features, np.nan, margin=True)

    def unmarked(self, features: Floats) -> Floats:
        if np.isnan(self._marker):
            return features
        return np.where(features.astype(np.float32) == np.float32(self._marker), np.nan, features)

    def structure(self) -> Forest | None:
        if not self._has_trees or not self.serial.num_boosted_rounds():
            return None
        base = np.array(_numbers(self._settings["learner_model_param"]["base_score"]), np.float32).astype(
            float
        )
        if self._objective in _LOGISTIC_OBJECTIVES:
            base = np.log(base / (1 - base))
        elif self._objective in _LOG_OBJECTIVES:
            base = np.log(base)
        features = self._whole.num_features()
        scores = self.raw(np.full((1, features), np.nan)).shape[1]
        return read_xgboost(_dump(self.serial), np.broadcast_to(base, scores).copy(), features)

    @property
    def importance_kinds(self) -> tuple[str, ...]:
        return SPLIT_IMPORTANCES if self._has_trees else ()

    def importance(self, kind: str, sources: Ints, columns: int) -> Floats:
        names = self.serial.feature_names or [f"f{place}" for place in range(len(sources))]
        totals = {}
        for total in ("weight", "total_gain", "total_cover"):
            scores = self.serial.get_score(importance_type=total)
            totals[total] = np.array([scores.get(name, 0.0) for name in names])
        return split_importance(kind, sources, columns, totals)

    def _ask(self, given: Any, marker: float, *, margin: bool) -> Floats:
        given = given.tocsr() if hasattr(given, "tocsr") else given
        if isinstance(given, pd.DataFrame) and set(given.dtypes) == {np.dtype(float)}:
            given = given.to_numpy()  # XGBoost would go through a frame column by column
        if self._has_trees:
            kind = "margin" if margin else "value"
            answers = self.serial.inplace_predict(
                given, predict_type=kind, missing=marker, validate_features=False
            )
        else:
            import xgboost

            matrix = xgboost.DMatrix(given, missing=marker, nthread=1)
            answers = self.serial.predict(matrix, output_margin=margin, validate_features=False)
        return as_columns(answers)


def _dump(booster: Any) -> dict[str, Any]:
    return ubjson.members(bytes(booster.save_raw("ubj")))["learner"][0]["gradient_booster"]


def _trees_of(booster: Any) -> dict[str, Any]:
    dump = _dump(booster)
    return dump.get("gbtree", dump)["model"]


def _numbers(text: str) -> list[float]:
    return [float(number) for number in text.strip("[]()").split(",") if number.strip()]


def _levels(entry: dict[str, Any]) -> tuple[Any, ...]:
    if "offsets" not in entry:
        return tuple(np.asarray(entry["values"]).tolist())
    # Levels that were set aside keep the key that their version of XGBoost used.
    text = np.asarray(entry.get("utf8_bytes", entry.get("values"))).astype(np.uint8).tobytes()
    return tuple(text[start:end].decode() for start, end in pairwise(entry["offsets"]))
