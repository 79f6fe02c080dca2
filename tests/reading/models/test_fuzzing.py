"""Seeded damage to every format: a file is refused with a message, or it opens; the process lives."""

import contextlib

import pytest

from explain_core.isolation import run_isolated
from explain_core.reading.models import lightgbm_file, xgboost_file

from .fuzzing import damaged, refusals_of_each
from .old_versions.replay import fixtures
from .samples import file_of


def old_binary():
    return next(data for name, (data, _record) in fixtures().items() if name.endswith(".deprecated"))


def test_damage_never_ends_the_process():
    jobs = [(file_of(form), range(150)) for form in ("pickle 2", "pickle 5", "joblib", "zlib", "skops")]
    # These start a process for each copy that our own checks pass.
    jobs += [(file_of(form), range(8)) for form in ("ubj", "json", "txt", "onnx")]
    counts = run_isolated(refusals_of_each, jobs, timeout=300)
    assert all(counts)


@pytest.mark.parametrize("form", ["ubj", "json", "txt", "binary"])
def test_whatever_our_booster_parsers_pass_they_pass_again_unchanged(form):
    def parse(data):
        if form == "txt":
            return lightgbm_file.checked_model(data.decode(), dict)[0].encode()
        return xgboost_file.checked_model(data)[0]

    whole, passed = old_binary() if form == "binary" else file_of(form), []
    for seed in range(400):
        with contextlib.suppress(Exception):
            passed.append(parse(damaged(whole, seed)))
    assert 0 < len(passed) < 400
    assert [parse(data) for data in passed] == passed
