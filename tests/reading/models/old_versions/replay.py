"""Opens recorded models with today's libraries and compares their answers with the recorded ones."""

import functools
import io
import json
import pickle
import tarfile
import warnings
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.frozen import FrozenEstimator
from sklearn.gaussian_process.kernels import Kernel

from explain_core.reading.models import boosters, read_model

from .fit_models import answers, write_archive

FIXTURES = Path(__file__).with_name("fixtures.tar.xz")
TOLERANCE = 1e-5


def recorded(archive):
    """Yield each file's name, its bytes and its record."""
    with tarfile.open(archive) as members:
        files = {member.name: members.extractfile(member).read() for member in members}
    for name, record in json.loads(files["index.json"])["files"].items():
        yield name, files[name], record


@functools.cache
def fixtures():
    return {name: (data, record) for name, data, record in recorded(FIXTURES)}


def read_here(data):
    """These files are whole, so their first native parse needs no process of its own. That would be slow."""
    child = SimpleNamespace(run=lambda parse, jobs, timeout: parse(jobs))
    here = mock.patch.object(boosters, "Child", lambda *_modules: nullcontext(child))
    with here, warnings.catch_warnings(action="ignore"):
        return read_model(data)


def replay(data, record):
    """Return the model as read, or raise if any of its answers differs."""
    saved = read_here(data)
    check_answers(saved.content, record)
    return saved


def check_answers(model, record):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        found = answers(model, record["input"])
    for method, expected in record["answers"].items():
        np.testing.assert_allclose(found[method], expected, rtol=0, atol=TOLERANCE, err_msg=method)


def class_names(model):
    """The model's class, and those of its parts that took part in its answers."""
    names = {type(model).__name__}

    class Collecting(pickle.Pickler):
        def reducer_override(self, part):
            if isinstance(part, Kernel) or (isinstance(part, BaseEstimator) and _is_fitted(part)):
                names.add(type(part).__name__)
            return NotImplemented

    Collecting(io.BytesIO()).dump(model)
    return names


def _is_fitted(part):
    return isinstance(part, FrozenEstimator) or any(key.endswith("_") for key in vars(part))


def write_fixtures(files):
    # The same recipe's files from successive versions are nearly alike, so side by side they pack well.
    names = sorted(files, key=lambda name: name.split("/")[::-1])
    write_archive(FIXTURES, {name: files[name] for name in names})
