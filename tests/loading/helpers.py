import functools

import numpy as np
from sklearn.linear_model import LogisticRegression

from tests.samples import INPUTS, customers, pipeline


def clean(count=120):
    return customers(count)[[*INPUTS, "left"]]


@functools.cache
def fitted():
    return pipeline(LogisticRegression()).fit(clean()[INPUTS], clean().left)


def answers(study):
    return study.model.predict(study.frame(slice(None)))


def assert_predicts(study, expected):
    np.testing.assert_allclose(answers(study).squeeze(), expected, rtol=1e-6, atol=1e-7)


def notes(study):
    return "\n".join(map(str, study.notes))


def written(folder, text, encoding="utf-8", name="table.csv"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name
