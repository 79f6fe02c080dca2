"""CatBoost, where it is installed."""

import json
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from ...arrays import Floats
from ..capabilities import Forest
from ..card import Label
from ..forests.catboost import read_catboost
from ..lineage import Demands, Strand
from ..links import Link
from .base import Estimator, as_columns, several_targets

_CLASS_LINKS = {
    "Logloss": "logit",
    "CrossEntropy": "logit",
    "MultiClass": "softmax",
    "MultiClassOneVsAll": "sigmoid",
}


class CatBoost(Estimator):
    family = "CatBoost"

    @cached_property
    def _loss(self) -> str:
        return str(self.fitted.get_all_params().get("loss_function", "")).partition(":")[0]

    @cached_property
    def _coded(self) -> list[int]:
        """The features that CatBoost hashes. It keeps no list of their levels."""
        return [*self.fitted.get_cat_feature_indices(), *self.fitted.get_text_feature_indices()]

    @cached_property
    def names(self) -> tuple[str, ...] | None:
        names = tuple(self.fitted.feature_names_)
        return None if names == tuple(map(str, range(len(names)))) else names

    @cached_property
    def count(self) -> int | None:
        return len(self.fitted.feature_names_)

    @cached_property
    def classes(self) -> tuple[Label, ...] | None:
        if self._loss in ("MultiLogloss", "MultiCrossEntropy"):
            raise several_targets()
        return (
            (tuple(np.asarray(self.fitted.classes_).tolist()) or (0, 1))
            if self._loss in _CLASS_LINKS
            else None
        )

    @property
    def response(self) -> Literal["value", "probability", "score"]:
        return "value" if self.classes is None else "probability"

    @property
    def links(self) -> tuple[Link, ...]:
        name: Any = (
            "log" if self._loss in ("Poisson", "Tweedie") else _CLASS_LINKS.get(self._loss, "identity")
        )
        return (Link(name),)

    def demand(self, features: list[Strand], demands: Demands) -> None:
        demands.read.update(strand.source for strand in features)
        demands.want_numbers(strand for place, strand in enumerate(features) if place not in self._coded)
        demands.want_complete(features[place] for place in self._coded)
        for place in self._coded:
            demands.want_levels(features[place], ())

    def predict(self, given: Any) -> Floats:
        kind = (
            "Probability" if self.classes else "Exponent" if self.links[0].name == "log" else "RawFormulaVal"
        )
        return self._ask(given, kind)

    @property
    def own_cut(self) -> float | None:
        return self._threshold if self._threshold != 0.5 and self.links[0].name == "logit" else None

    decide = Estimator.decide_by_response

    @cached_property
    def _threshold(self) -> float:
        return float(dict(self.fitted.get_metadata()).get("binclass_probability_threshold", 0.5))

    def scores(self, given: Any) -> Floats:
        return self._ask(given, "RawFormulaVal")

    def raw(self, features: Floats) -> Floats:
        return self.scores(features)

    def structure(self) -> Forest | None:
        if self._coded:
            return None
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.json")
            self.fitted.save_model(str(path), format="json")
            return read_catboost(json.loads(path.read_bytes()), len(self.fitted.feature_names_))

    def _ask(self, given: Any, kind: str) -> Floats:
        if self._coded:
            # CatBoost refuses a level such as 3.0, as a whole number comes out of an array of floats.
            given = pd.DataFrame(given).copy(deep=False)
            for place in self._coded:
                if given.dtypes.iloc[place].kind == "f":
                    given.isetitem(place, given.iloc[:, place].astype(np.int64))
        elif isinstance(given, np.ndarray):
            given = given.view()  # CatBoost marks the array that it is handed as read-only
        return as_columns(self.fitted.predict(given, prediction_type=kind, thread_count=1))
