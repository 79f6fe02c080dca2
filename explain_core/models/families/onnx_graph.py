"""What can be read from the nodes of an ONNX graph."""

import copy
from dataclasses import replace
from typing import Any

import numpy as np

from ...arrays import Floats
from ..capabilities import Layer, Network
from ..card import Label

_PASSING = ("Identity", "Cast", "Flatten", "Reshape", "Squeeze", "Dropout")
_ACTIVATIONS: dict[str, Any] = {"Relu": "relu", "Tanh": "tanh", "Sigmoid": "logistic"}


def with_free_batch(model: Any) -> Any:
    """A copy that takes any number of rows. Exporters often fix the number at that of their example."""
    freed = copy.deepcopy(model)
    del freed.graph.value_info[:]
    constants = {tensor.name for tensor in freed.graph.initializer}
    for port in (*freed.graph.input, *freed.graph.output):
        if port.name not in constants and port.type.tensor_type.shape.dim:
            port.type.tensor_type.shape.dim[0].dim_param = "rows"
    return freed


def last_operator(graph: Any, output: str) -> str:
    makers = {name: node for node in graph.node for name in node.output}
    while output in makers and makers[output].op_type in _PASSING:
        output = makers[output].input[0]
    return makers[output].op_type if output in makers else ""


def class_labels(graph: Any) -> tuple[Label, ...] | None:
    stored = [
        values
        for node in reversed(graph.node)
        for name, values in _attributes(node).items()
        if name.startswith("classlabels_")
    ]
    if not stored:
        constants = _constants(graph)
        pickers = [node for node in reversed(graph.node) if node.op_type == "ArrayFeatureExtractor"]
        stored = [constants[node.input[0]].ravel().tolist() for node in pickers if node.input[0] in constants]
    return (
        tuple(label.decode() if isinstance(label, bytes) else label for label in stored[0])
        if stored
        else None
    )


def encoded_levels(graph: Any, source: str) -> tuple[Any, ...]:
    """The levels of the one-hot encoder that an input of one column leads to, if there is one."""
    reached = {source}
    for node in graph.node:
        if reached.isdisjoint(node.input):
            continue
        if node.op_type == "OneHotEncoder":
            settings = _attributes(node)
            texts = [level.decode() for level in settings.get("cats_strings", ())]
            return tuple(texts or settings.get("cats_int64s", ()))
        if node.op_type in (*_PASSING, "Gather"):
            reached.update(node.output)
    return ()


def read_network(graph: Any, source: str, width: int) -> Network | None:
    """The dense layers that lead from the input, without a last softmax or sigmoid.

    The walk stops at the first node of another kind. Whether that left anything out shows in the predictions.
    """
    constants = _constants(graph)
    layers: list[Layer] = []
    scale, shift = np.ones(width), np.zeros(width)  # waiting to be folded into the next layer
    for node in graph.node:
        if source not in node.input:
            continue
        is_open = bool(layers) and layers[-1].activation == "identity"
        if (dense := _dense(node, source, constants)) is not None and len(dense[0]) == len(scale):
            weights, bias = dense
            layers.append(Layer(scale[:, None] * weights, shift @ weights + bias, "identity"))
            scale, shift = np.ones(weights.shape[1]), np.zeros(weights.shape[1])
        elif (affine := _affine(node, source, constants)) is not None and _fits(affine, len(scale)):
            if layers and layers[-1].activation == "logistic" and np.array_equal(affine, (-1, 1)):
                break  # 1 - p, for the first of two classes
            if is_open:
                layers[-1] = Layer(
                    layers[-1].weights * affine[0], layers[-1].bias * affine[0] + affine[1], "identity"
                )
            else:
                scale, shift = scale * affine[0], shift * affine[0] + affine[1]
        elif node.op_type in _ACTIVATIONS and is_open:
            layers[-1] = replace(layers[-1], activation=_ACTIVATIONS[node.op_type])
        elif node.op_type not in _PASSING:
            break
        source = node.output[0]
    if not layers:
        return None
    if layers[-1].activation == "logistic":
        layers[-1] = replace(layers[-1], activation="identity")
    elif layers[-1].activation != "identity":
        layers.append(Layer(np.diag(scale), shift, "identity"))
    return Network(tuple(layers))


def _dense(node: Any, source: str, constants: dict[str, Any]) -> tuple[Floats, Floats] | None:
    if node.op_type not in ("MatMul", "Gemm") or node.input[0] != source:
        return None
    if any(name not in constants for name in node.input[1:]) or constants[node.input[1]].ndim != 2:
        return None
    settings, weights = _attributes(node), constants[node.input[1]].astype(float)
    weights = settings.get("alpha", 1.0) * (weights.T if settings.get("transB") else weights)
    bias = constants[node.input[2]].ravel() if len(node.input) > 2 else 0.0
    return np.ascontiguousarray(weights), settings.get("beta", 1.0) * bias + np.zeros(weights.shape[1])


def _affine(node: Any, source: str, constants: dict[str, Any]) -> tuple[Any, Any] | None:
    """The scale and shift of a node that treats each unit alone."""
    others = [np.squeeze(constants[name]).astype(float) for name in node.input if name in constants]
    if len(others) != len(node.input) - 1:
        return None
    settings, is_first = _attributes(node), node.input[0] == source
    match node.op_type:
        case "Add":
            return 1.0, others[0]
        case "Sub":
            return (1.0, -others[0]) if is_first else (-1.0, others[0])
        case "Mul":
            return others[0], 0.0
        case "Div" if is_first:
            return 1 / others[0], 0.0
        case "Scaler":
            scale = np.array(settings.get("scale", 1.0))
            return scale, -scale * np.array(settings.get("offset", 0.0))
        case "BatchNormalization":
            gain, bias, mean, variance = others
            scale = gain / np.sqrt(variance + settings.get("epsilon", 1e-5))
            return scale, bias - mean * scale
    return None


def _fits(affine: tuple[Any, Any], units: int) -> bool:
    return all(np.shape(part) in ((), (1,), (units,)) for part in affine)


def _attributes(node: Any) -> dict[str, Any]:
    from onnx.helper import get_attribute_value

    return {attribute.name: get_attribute_value(attribute) for attribute in node.attribute}


def _constants(graph: Any) -> dict[str, Any]:
    from onnx.numpy_helper import to_array

    tensors = {tensor.name: tensor for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "Constant" and node.attribute[0].name == "value":
            tensors[node.output[0]] = node.attribute[0].t
    return {name: to_array(tensor) for name, tensor in tensors.items()}
