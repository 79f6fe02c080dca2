import gzip
import io
import pickle
import sys
import tracemalloc
import zipfile

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV

from explain_core.errors import InputError
from explain_core.reading import limits
from explain_core.reading.models import looks_like_model, read_model

from .samples import CLASSES, FORMS, ROWS, dumped, file_of, forest, probability


@pytest.mark.parametrize("form", FORMS)
def test_the_content_decides_the_format_and_predictions_survive(form, tmp_path):
    path = tmp_path / "모델 1.csv"
    path.write_bytes(file_of(form))
    saved = read_model(path)
    assert looks_like_model(path)
    assert (saved.format, saved.unverified) == (FORMS[form][0], ())
    np.testing.assert_allclose(probability(saved.content), probability(FORMS[form][1]()), atol=1e-6)


@pytest.mark.parametrize("form", FORMS)
def test_a_cut_file_is_refused_by_name(form):
    data = file_of(form)
    for size in (0, 1, 20, len(data) // 2):
        with pytest.raises(InputError, match=r"cut\.bin"):
            read_model(data[:size], "cut.bin")


@pytest.mark.parametrize("form", ["txt", "json"])
def test_a_text_model_that_passed_through_windows_is_the_same(form):
    changed = b"\xef\xbb\xbf" + file_of(form).replace(b"\n", b"\r\n") + b"\r\n"
    np.testing.assert_allclose(probability(read_model(changed).content), probability(FORMS[form][1]()))


def test_a_bundle_keeps_its_parts():
    bundle = {"model": forest(), "columns": ROWS.columns, "levels": np.array(["x", None]), "cut": (0.4,)}
    found = read_model(dumped(bundle)).content
    assert (list(found["columns"]), list(found["levels"]), found["cut"]) == ([*"abc"], ["x", None], (0.4,))
    np.testing.assert_array_equal(probability(found["model"]), probability(forest()))


def own_score(truth, predicted):
    return (truth == predicted).mean()


def test_a_search_opens_without_its_own_scoring_function():
    search = GridSearchCV(forest(), {}, scoring=make_scorer(own_score), cv=2).fit(ROWS, CLASSES)
    np.testing.assert_array_equal(probability(read_model(dumped(search)).content), probability(search))


def archive(member, data=b""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as members:
        members.writestr(member, data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a,b\n1,2\n", "is a table"),
        (pickle.dumps(ROWS), "is a table"),
        (archive("net/data.pkl"), "Export it to ONNX"),
        (b"\x89HDF\r\n", "Export it to ONNX"),
        (b"\x04\x22\x4d\x18", "LZ4"),
        (b"\x00\x01\x02", "not a model file"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "Git LFS"),
    ],
    ids=range(7),
)
def test_another_kind_of_file_is_named_for_what_it_is(data, cause):
    with pytest.raises(InputError, match=cause):
        read_model(data)


def test_a_wrong_path_is_named(tmp_path):
    with pytest.raises(InputError, match="not found"):
        read_model(tmp_path / "absent")
    with pytest.raises(InputError, match="is a folder"):
        read_model(tmp_path)


def test_catboost_without_the_extra_says_how_to_install_it(monkeypatch):
    files = [file_of("cbm"), file_of("catboost pickle")]
    monkeypatch.setitem(sys.modules, "catboost", None)
    for data in files:
        with pytest.raises(InputError, match=r"whyfor\[catboost\]"):
            read_model(data)


def test_files_past_a_limit_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    for data in (gzip.compress(bytes(2000)), archive("schema.json", bytes(2000))):
        with pytest.raises(InputError, match="unpacks to more"):
            read_model(data)
    monkeypatch.setattr(limits, "MAX_MODEL_BYTES", 10)
    with pytest.raises(InputError, match="larger than"):
        read_model(file_of("joblib"))


@pytest.mark.parametrize(("save", "copies"), [(dumped, 1), (pickle.dumps, 2)])
def test_a_forest_opens_without_spare_copies(save, copies, tmp_path):
    random = np.random.default_rng(0)
    model = RandomForestRegressor(20, random_state=0).fit(random.random((2000, 1)), random.random(2000))
    path = tmp_path / "forest"
    path.write_bytes(save(model))
    read_model(path)
    tracemalloc.start()
    read_model(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    # The trees' own copy is native, and is not traced.
    assert peak < (copies - 1 + 0.4) * path.stat().st_size
