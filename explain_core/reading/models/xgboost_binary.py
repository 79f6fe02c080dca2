"""Converts XGBoost's old binary format, which 3.1 and later no longer read, into its JSON document."""

import io
import json
import math
import struct
from typing import Any

import numpy as np

from .problems import require

# Each header is padded to a fixed size.
_LEARNER = struct.Struct("<fIiiiIII104x")
_FOREST = struct.Struct("<ii152x")
_TREE = struct.Struct("<4xii136x")
_LINEAR = struct.Struct("136x")
_LENGTH = struct.Struct("<Q")
_NODE = np.dtype([("parent", "<u4"), ("left", "<i4"), ("right", "<i4"), ("split", "<u4"), ("value", "<f4")])
_STATISTICS = np.dtype([("gain", "<f4"), ("cover", "<f4"), ("weight", "<f4"), ("leaves", "<i4")])
_LOW_BITS = 2**31 - 1


class _Records(io.BytesIO):
    def header(self, layout: struct.Struct) -> tuple[Any, ...]:
        return layout.unpack(self.read(layout.size))

    def array(self, kind: Any, count: int | None = None) -> np.ndarray:
        count = self.header(_LENGTH)[0] if count is None else count
        require(count >= 0, "a length is negative")
        return np.frombuffer(self.read(count * np.dtype(kind).itemsize), kind, count)

    def text(self) -> str:
        return self.array("u1").tobytes().decode()


def document_of(data: bytes) -> dict[str, Any]:
    file = _Records(data.removeprefix(b"binf"))
    base, features, classes, has_attributes, _metrics, major, minor, targets = file.header(_LEARNER)
    objective, kind = file.text(), file.text()
    booster = _linear(file) if kind == "gblinear" else _forest(file, features)
    if kind == "dart":
        booster = {"name": kind, "gbtree": booster, "weight_drop": file.array("<f4").tolist()}
    count = file.header(_LENGTH)[0] if has_attributes else 0
    attributes = {file.text(): file.text() for _ in range(count)}
    if major == 0:
        base = _response_of(base, objective)
    settings = {"name": objective, "softmax_multiclass_param": {"num_class": str(classes)}}
    settings |= {
        key: {} for key in ("reg_loss_param", "poisson_regression_param", "tweedie_regression_param")
    }
    sizes = {"base_score": base, "num_feature": features, "num_class": classes, "num_target": max(targets, 1)}
    learner = {
        "objective": json.loads(attributes.pop("objective")) if "objective" in attributes else settings,
        "attributes": attributes,
        "gradient_booster": booster,
        "learner_model_param": {key: str(value) for key, value in sizes.items()},
    }
    return {"learner": learner, "version": [major, minor, 0]}


def _response_of(margin: float, objective: str) -> float:
    """Before 1.0 the base score was saved after the link."""
    if objective.endswith(":logistic"):
        return 1 / (1 + math.exp(-margin))
    return math.exp(margin) if objective.endswith(("poisson", "gamma", "tweedie", "cox")) else margin


def _linear(file: _Records) -> dict[str, Any]:
    file.header(_LINEAR)
    return {"name": "gblinear", "model": {"weights": file.array("<f4").tolist(), "boosted_rounds": 1}}


def _forest(file: _Records, features: int) -> dict[str, Any]:
    count, parallel = file.header(_FOREST)
    trees = [_tree(file, number, features) for number in range(count)]
    sizes = {"num_trees": str(count)} | ({"num_parallel_tree": str(parallel)} if parallel > 1 else {})
    model = {"gbtree_model_param": sizes, "trees": trees, "tree_info": file.array("<i4", count).tolist()}
    return {"name": "gbtree", "model": model}


def _tree(file: _Records, number: int, features: int) -> dict[str, Any]:
    count, deleted = file.header(_TREE)
    nodes, statistics = file.array(_NODE, count), file.array(_STATISTICS, count)
    columns = {
        "parents": nodes["parent"] & _LOW_BITS,
        "left_children": nodes["left"],
        "right_children": nodes["right"],
        "split_indices": nodes["split"] & _LOW_BITS,
        "default_left": nodes["split"] >> 31,
        "split_conditions": nodes["value"],
        "loss_changes": statistics["gain"],
        "sum_hessian": statistics["cover"],
        "base_weights": statistics["weight"],
    }
    sizes = {"num_nodes": count, "num_deleted": deleted, "num_feature": features, "size_leaf_vector": 1}
    tree = {"id": number, "tree_param": {key: str(value) for key, value in sizes.items()}}
    return tree | {key: column.tolist() for key, column in columns.items()}
