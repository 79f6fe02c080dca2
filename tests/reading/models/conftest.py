import importlib

import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """The models are tiny, and on a busy machine native threads spend their time waiting for each other."""
    for library in ("lightgbm", "sklearn.ensemble", "xgboost"):
        importlib.import_module(library)  # Only libraries that are loaded can be limited.
    with threadpool_limits(1):
        yield
