"""ONNX graphs as skl2onnx, Keras and PyTorch export them, and their answers straight from onnxruntime."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper


def exported(name):
    return onnx.load(Path(__file__).parent / "exported" / f"{name}.onnx")


def keras_style(ending, units):
    """Normalisation, then MatMul and Add for each layer."""
    steps = [("Sub", [(3,)]), ("Mul", [(3,)]), ("MatMul", [(3, 5)]), ("Add", [(5,)]), ("Relu", [])]
    return _graph([*steps, ("MatMul", [(5, units)]), ("Add", [(units,)]), (ending, [])], "batch", units)


def torch_style(ending, units):
    """Gemm layers and batch normalisation, for a batch fixed at one row."""
    steps = [("Gemm", [(5, 3), (5,)]), ("BatchNormalization", [(5,)] * 4), ("Tanh", [])]
    return _graph([*steps, ("Gemm", [(units, 5), (units,)]), (ending, [])], 1, units)


def _graph(steps, batch, units):
    random, nodes, constants = np.random.default_rng(0), [], []
    for place, (operator, shapes) in enumerate(steps):
        names = [f"w{place}_{number}" for number in range(len(shapes))]
        for name, shape in zip(names, shapes, strict=True):
            values = random.normal(0, 0.1, shape) if len(shape) == 2 else random.uniform(0.2, 1, shape)
            constants.append(numpy_helper.from_array(values.astype(np.float32), name))
        settings = {"transB": 1} if operator == "Gemm" else {}
        nodes.append(helper.make_node(operator, [f"x{place}", *names], [f"x{place + 1}"], **settings))
    first, last = (
        helper.make_tensor_value_info(f"x{place}", onnx.TensorProto.FLOAT, [batch, width])
        for place, width in ((0, 3), (len(steps), units))
    )
    graph = helper.make_graph(nodes, "dense", [first], [last], constants)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


def answers_of(model):
    """rows -> (rows, outputs), with both classes' probabilities where the graph gives one."""
    session = onnxruntime.InferenceSession(model.SerializeToString())
    ports, ending = session.get_inputs(), model.graph.node[-1].op_type

    def run(rows):
        if len(ports) == 1:
            return session.run(None, {ports[0].name: rows.to_numpy(np.float32)})[-1]
        dtypes = {"tensor(string)": object, "tensor(float)": np.float32}
        return session.run(None, {p.name: rows[[p.name]].to_numpy(dtypes[p.type]) for p in ports})[-1]

    def answers(rows):
        batches = [rows[n : n + 1] for n in range(len(rows))] if ports[0].shape[0] == 1 else [rows]
        lines = [line for batch in batches for line in run(batch)]
        found = np.array(
            [[*map(each.get, sorted(each))] if isinstance(each, dict) else each for each in lines]
        )
        found = np.exp(found) if ending == "LogSoftmax" else found
        return np.c_[1 - found, found] if ending == "Sigmoid" else found

    return answers
