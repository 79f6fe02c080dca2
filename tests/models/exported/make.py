"""Writes the ONNX files beside it. It needs skl2onnx and scikit-learn 1.7, in an environment apart."""

from pathlib import Path

import numpy as np
import pandas as pd
from skl2onnx import to_onnx
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

random = np.random.default_rng(0)
rows = pd.DataFrame(
    {"size": random.normal(size=200), "age": random.uniform(1, 60, 200), "rooms": random.integers(0, 4, 200)}
)
value = rows["size"] * (1 + rows["rooms"]) + rows["age"] / 30


def save(name, model, inputs, target, **options):
    model.fit(inputs, target)
    graph = to_onnx(model, inputs[:1], name=name, options={id(model[-1]): options} if options else None)
    Path(__file__).with_name(f"{name}.onnx").write_bytes(graph.SerializeToString())


def perceptron(kind):
    return make_pipeline(StandardScaler(), kind(hidden_layer_sizes=(5, 4), max_iter=60, random_state=0))


numbers = rows.to_numpy(np.float32)
save("two_classes", perceptron(MLPClassifier), numbers, (value > 1).astype(int))
save("three_classes", perceptron(MLPClassifier), numbers, np.digitize(value, [0, 2]), zipmap=False)
save("regression", perceptron(MLPRegressor), numbers, value)
steps = make_column_transformer((OneHotEncoder(), ["town"]), (StandardScaler(), ["size", "age"]))
mixed = rows[["size", "age"]].assign(town=random.choice(["Ulm", "부산", "Ayr", "Pau"], 200))
save(
    "by_column",
    make_pipeline(steps, LogisticRegression()),
    mixed.astype({"town": object, "size": np.float32, "age": np.float32}),
    np.where(value > 1, "Yes", "No"),
)
