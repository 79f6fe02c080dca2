"""No file runs code, imports a module, reads another file or has native code walk bad arrays."""

import io
import json
import pickle
import re
import sys
import zipfile
from pathlib import Path

import cloudpickle
import dill
import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier, StackingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC

from explain_core.errors import InputError
from explain_core.reading.models import read_model
from explain_core.reading.models.xgboost_file import checked_model

from .samples import CLASSES, ROWS, dumped, file_of, forest, onnx_model, xgboost_model


class Calls:
    def __init__(self, function, *arguments):
        self.call = function, arguments

    def __reduce__(self):
        return self.call


def in_array(value):
    return np.array([value, None], dtype=object)


def on_model(value):
    model = forest()
    model.extra_ = value
    return model


@pytest.mark.parametrize("save", [pickle.dumps, dumped, dill.dumps, lambda value: dumped(value, compress=3)])
@pytest.mark.parametrize("place", [lambda value: value, in_array, on_model])
def test_a_call_is_refused_wherever_it_is(save, place, tmp_path):
    mark = tmp_path / "ran"
    for call in (Calls(open, str(mark), "w"), Calls(np.save, str(mark), 1), Calls(Path.touch, mark)):
        with pytest.raises(InputError, match="never run its code"):
            read_model(save(place(call)))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("module", ["planted", "sklearn.planted", "sklearn.svm.planted", "numpy.lib.planted"])
def test_a_named_module_is_not_imported(module, tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("class Model: pass")
    monkeypatch.syspath_prepend(tmp_path)
    skops = io.BytesIO()
    with zipfile.ZipFile(skops, "w") as members:
        node = {"__loader__": "ObjectNode", "__module__": module, "__class__": "Model"}
        members.writestr("schema.json", json.dumps(node))
    for data in (f"\x80\x02c{module}\nModel\n.".encode("latin1"), skops.getvalue()):
        with pytest.raises(InputError, match=rf"{module}\.Model.*explain_core\.load"):
            read_model(data)
    assert module not in sys.modules


@pytest.mark.parametrize("save", [dill.dumps, cloudpickle.dumps])
def test_saved_code_is_refused_by_its_own_name(save):
    def halve(values):
        return values / 2

    with pytest.raises(InputError, match="halve"):
        read_model(save(FunctionTransformer(halve)))


def test_a_step_that_opens_files_is_refused():
    with pytest.raises(InputError, match="reads other files"):
        read_model(dumped(CountVectorizer(input="filename")))
    with pytest.raises(InputError, match="load"):
        read_model(dumped(FunctionTransformer(np.load)))
    with pytest.raises(InputError, match="tofile"):
        read_model(dumped(StackingClassifier([], stack_method="tofile")))


def test_a_cache_folder_and_a_device_are_forgotten(tmp_path):
    booster = xgboost_model()
    booster.device = "cuda"
    pipeline, booster = read_model(dumped([forest().set_params(memory=str(tmp_path)), booster])).content
    assert (pipeline.memory, booster.device) == (None, None)


def test_onnx_external_data_is_refused(tmp_path):
    model = onnx_model()
    tensor = model.graph.node[0].attribute.add().t
    tensor.external_data.add(key="location", value=str(tmp_path / "weights"))
    with pytest.raises(InputError, match="ONNX external data"):
        read_model(model.SerializeToString())


def test_an_onnx_graph_that_cannot_run_gives_the_reason():
    model = onnx_model()
    model.graph.node[0].op_type = "Unheard"
    with pytest.raises(InputError, match=r"cannot run.*Unheard"):
        read_model(model.SerializeToString())


def assert_damaged(data):
    with pytest.raises(InputError, match="damaged"):
        read_model(data)


@pytest.mark.parametrize(
    ("field", "value"),
    [("children_left", 999), ("children_left", 0), ("children_right", -1), ("feature", 3), ("feature", -2)],
)
def test_a_damaged_tree_is_refused(field, value):
    model = forest()
    getattr(model[-1][0].tree_, field)[0] = value
    assert_damaged(dumped(model))


@pytest.mark.parametrize(("field", "value"), [("left", 999), ("right", 0), ("feature_idx", 3)])
def test_a_damaged_histogram_tree_is_refused(field, value):
    model = HistGradientBoostingClassifier(max_iter=1, min_samples_leaf=5).fit(ROWS, CLASSES)
    model._predictors[0][0].nodes[field][0] = value
    assert_damaged(dumped(model))


def test_other_arrays_that_native_code_trusts_are_checked():
    machine = SVC().fit(ROWS, CLASSES)
    machine._n_support[0] += 500
    assert_damaged(dumped(machine))
    neighbours = KNeighborsClassifier(algorithm="kd_tree").fit(ROWS, CLASSES)
    neighbours._tree.get_arrays()[1][0] = 10**6
    assert_damaged(dumped(neighbours))


@pytest.mark.parametrize(
    ("form", "field"),
    [
        *(("json", rf'"{name}":\[') for name in ("left_children", "split_indices", "tree_info")),
        *(("txt", f"{name}=") for name in ("left_child", "right_child", "split_feature", "num_leaves")),
    ],
)
def test_a_damaged_booster_is_refused(form, field):
    assert_damaged(re.sub(rf"({field})-?\d+".encode(), rb"\g<1>777", file_of(form), count=1))


@pytest.mark.parametrize("tree", [0, 1])
@pytest.mark.parametrize("field", ["left_children", "right_children", "parents"])
def test_an_xgboost_index_may_not_reach_another_tree(field, tree):
    document = json.loads(file_of("json"))
    indexes = document["learner"]["gradient_booster"]["model"]["trees"][tree][field]
    place = int(field == "parents")
    for value in (len(indexes), len(indexes) + 1, -2, 1 if place else 0):
        indexes[place] = value
        with pytest.raises(Exception, match=r"outside the tree|disagrees with its parent"):
            checked_model(json.dumps(document).encode())


def test_a_method_cannot_be_replaced():
    model = LogisticRegression().fit(ROWS, CLASSES)
    model.predict_proba = np.exp
    assert_damaged(dumped(model))


def test_a_small_file_cannot_describe_an_endless_model():
    nest = []
    for _ in range(40):
        nest = [nest, nest]
    assert_damaged(pickle.dumps(nest))
    cycle = []
    cycle.append(cycle)
    assert_damaged(pickle.dumps(cycle))
    make, (data, *rest) = np.zeros(10**5, ">f8").__reduce_ex__(5)
    block = bytes(data)
    assert_damaged(pickle.dumps([Calls(make, block, *rest) for _ in range(100)]))
    assert_damaged(b"\x80\x04\x8e" + (2**50).to_bytes(8, "little"))
