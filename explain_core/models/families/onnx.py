"""ONNX graphs, run by onnxruntime."""

import re
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...errors import InputError
from ...language import N_, _
from ..capabilities import Network
from ..card import Label
from ..evaluation import evaluate
from ..lineage import Demands, Strand
from ..links import Link
from .base import Estimator, Hints, as_columns
from .onnx_graph import class_labels, encoded_levels, last_operator, read_network, with_free_batch

_DTYPES = {"float": np.float32, "double": np.float64, "string": np.object_}


class Onnx(Estimator):
    """The graph takes one tensor, or one for each column. It gives values, or labels and their scores."""

    family = N_("ONNX model")

    def __init__(self, fitted: Any, hints: Hints | None) -> None:
        super().__init__(fitted, hints)
        self._session = _open(with_free_batch(fitted))
        self._inputs = self._session.get_inputs()
        self._widths = [_width(each.shape) for each in self._inputs]
        self._levels = [
            encoded_levels(fitted.graph, each.name) if width == 1 else ()
            for each, width in zip(self._inputs, self._widths, strict=True)
            for _place in range(width)
        ]
        kinds = {each.name: each.type for each in self._session.get_outputs()}
        answers = [name for name, kind in kinds.items() if "float" in kind or "double" in kind]
        self._answer = answers[0] if answers else next(iter(kinds))
        self._label = next((name for name in kinds if name not in answers), None)
        self._ending = last_operator(fitted.graph, self._answer)
        try:
            self._one_at_a_time = len(self._run(self._blank_rows(3), self._answer)) != 3
        except Exception:  # onnxruntime's errors share no base class
            self._one_at_a_time = True

    @staticmethod
    def rewrite(name: str) -> str:
        return re.sub(r"[^\w+]", "_", name)

    @cached_property
    def names(self) -> tuple[str, ...] | None:
        by_column = len(self._inputs) > 1 and set(self._widths) == {1}
        return tuple(each.name for each in self._inputs) if by_column else None

    @cached_property
    def count(self) -> int | None:
        return sum(self._widths)

    @cached_property
    def classes(self) -> tuple[Label, ...] | None:
        labels = class_labels(self.fitted.graph) if self._label else None
        if labels:
            return labels
        if self._ending not in ("Softmax", "LogSoftmax", "Sigmoid") and self._label is None:
            return None
        width = self._answers(self._blank_rows(1)).shape[1]
        return None if self._ending == "Sigmoid" and width > 1 else tuple(range(max(width, 2)))

    @cached_property
    def response(self) -> Literal["value", "probability", "score"]:
        if self.classes is None:
            return "value"
        if self._label is None:
            return "probability"
        answers = self._answers(self._blank_rows(1))
        return "probability" if answers.min() >= 0 and abs(answers.sum() - 1) < 1e-3 else "score"

    @cached_property
    def _network(self) -> Network | None:
        is_one_tensor = len(self._inputs) == 1
        return (
            read_network(self.fitted.graph, self._inputs[0].name, self._widths[0]) if is_one_tensor else None
        )

    @property
    def links(self) -> tuple[Link, ...]:
        if self._network is None:
            return ()
        return (Link(), Link("sigmoid")) if self.classes is None else (Link("logit"), Link("softmax"))

    def demand(self, features: list[Strand], demands: Demands) -> None:
        demands.read.update(strand.source for strand in features)
        dtypes = np.repeat(self._dtypes, self._widths)
        for strand, dtype, levels in zip(features, dtypes, self._levels, strict=True):
            if dtype is np.object_:
                demands.want_levels(strand, levels)
            else:
                demands.want_numbers([strand])
                if self._network is not None or np.dtype(dtype).kind != "f":
                    demands.want_complete([strand])

    def predict(self, given: Any) -> Floats:
        return self.for_each_class(self._answers(given))

    @property
    def own_rule(self) -> bool:
        return self._label is not None

    def decide(self, given: Any) -> Ints:
        if self._label is None:
            return self.predict(given).argmax(axis=1)
        return pd.Index(self.classes).get_indexer(np.ravel(self._batched(given, self._label)))

    def raw(self, features: Floats) -> Floats:
        # The graph has no output before its last activation.
        return self.respond(features) if self._network is None else evaluate(self._network, features)

    def structure(self) -> Network | None:
        return self._network

    @cached_property
    def _dtypes(self) -> list[Any]:
        kinds = [each.type.removeprefix("tensor(").removesuffix(")") for each in self._inputs]
        return [_DTYPES.get(kind) or np.dtype(kind).type for kind in kinds]

    def _blank_rows(self, count: int) -> Any:
        """Zeros, but for a known level where the graph may refuse any other."""
        return np.array([[levels[0] if levels else 0 for levels in self._levels]] * count, dtype=object)

    def _answers(self, given: Any) -> Floats:
        answers = self._batched(given, self._answer)
        if isinstance(answers[0], dict):
            labels = class_labels(self.fitted.graph) or sorted(answers[0])
            answers = [[row[label] for label in labels] for row in answers]
        return np.exp(as_columns(answers)) if self._ending == "LogSoftmax" else as_columns(answers)

    def _batched(self, given: Any, output: str) -> Any:
        given = np.asarray(given.toarray() if hasattr(given, "toarray") else given)
        if self._one_at_a_time:
            answers = [self._run(row[None], output) for row in given]
            return [answer[0] if isinstance(answer, list) else np.ravel(answer) for answer in answers]
        return self._run(given, output)

    def _run(self, rows: Any, output: str) -> Any:
        tensors = {}
        blocks = np.split(rows, np.cumsum(self._widths)[:-1], axis=1)
        for each, dtype, block in zip(self._inputs, self._dtypes, blocks, strict=True):
            typed = np.where(pd.isna(block), "", block.astype(str)) if dtype is np.object_ else block
            tensors[each.name] = typed.astype(dtype).reshape(len(rows), *each.shape[1:])
        return self._session.run([output], tensors)[0]


def _open(model: Any) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )
    except Exception as error:  # onnxruntime's errors share no base class
        raise InputError(_("onnxruntime cannot run this graph: {cause}", cause=error)) from error


def _width(shape: list[Any]) -> int:
    if not all(isinstance(size, int) for size in shape[1:]):
        raise InputError(
            _("This ONNX graph does not say how many columns it takes. Export it with a fixed width.")
        )
    return int(np.prod(shape[1:]))
