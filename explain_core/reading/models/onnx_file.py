"""ONNX files: a graph that is whole in itself, using only the standard operators."""

from collections.abc import Iterator
from typing import Any

import onnx

from ...isolation import run_isolated
from .. import limits
from .probe import try_onnx
from .problems import Foreign, ReachesOut, require
from .saved import SavedModel

_DOMAINS = {"", "ai.onnx", "ai.onnx.ml", "com.microsoft"}
# These name a file or a compiled library to load.
_LOADERS = {"EPContext", "Snpe"}


def read_onnx(data: bytes) -> SavedModel:
    model = onnx.ModelProto.FromString(data)
    domains = _DOMAINS | {function.domain for function in model.functions}
    require(model.graph.input and model.graph.output and model.opset_import, "the graph is cut")
    for part in _parts(model):
        if isinstance(part, onnx.TensorProto) and (part.external_data or part.data_location):
            raise ReachesOut("ONNX external data")
        if isinstance(part, onnx.NodeProto) and (part.domain not in domains or part.op_type in _LOADERS):
            raise Foreign(f"{part.domain}.{part.op_type}")
    run_isolated(try_onnx, data, timeout=limits.NATIVE_PARSE_SECONDS)
    return SavedModel(
        model, "onnx", {model.producer_name: model.producer_version} if model.producer_name else {}
    )


def _parts(message: Any) -> Iterator[Any]:
    """Every message inside this one: tensors also hide in attributes, subgraphs and functions."""
    yield message
    for field, value in message.ListFields():
        if field.message_type is not None:
            for child in [value] if hasattr(value, "ListFields") else value:
                yield from _parts(child)
