"""Checks LightGBM's text model, and writes it out again so that LightGBM parses exactly what was checked."""

import re
from collections.abc import Callable

import numpy as np

from .problems import require
from .trees import check_splits, within
from .ubjson import unique

Fields = dict[str, str]

# LightGBM reads no more lines of a tree than this.
_MOST_FIELDS = 22
_PER_SPLIT = ("split_feature", "threshold", "decision_type", "left_child", "right_child")
_CATEGORIES = "pandas_categorical:"


def checked_model(text: str, keep: Callable[[Fields], Fields]) -> tuple[str, str]:
    """The model's text with only the parameters that `keep` passes, and the version of its format."""
    # A copy that passed through Windows has longer lines than the recorded `tree_sizes` say.
    text = text.replace("\r\n", "\n")
    body, ended, tail = text.partition("\nend of trees\n")
    whole = _CATEGORIES in tail or tail.rstrip().endswith(("end of parameters", "end of parser"))
    require(ended and whole and "\0" not in text and "\r" not in text, "the text is cut or garbled")
    first, *blocks = re.split(r"\nTree=\d+\n", body)
    header, trees = _fields(first), [_fields(block) for block in blocks]
    require(len(header.pop("tree_sizes", "").split()) in (0, len(trees)), "trees are miscounted")
    features, classes = int(header["max_feature_idx"]) + 1, int(header["num_class"])
    require(len(header["feature_names"].split(" ")) == features, "names disagree with features")
    require(classes == int(header["num_tree_per_iteration"]) > 0, "classes are miscounted")
    require(trees and len(trees) % classes == 0 and "Tree" not in header, "trees disagree with classes")
    stated = re.findall(r"num_class:(\S*)", header.get("objective", ""))
    require(all(count == str(classes) for count in stated), "the objective disagrees with the classes")
    for tree in trees:
        _check_tree(tree, features)

    parameters = keep(dict(re.findall(r'^\[(\w+): ([^\n"\\\[\]]*)\]$', tail, re.MULTILINE)))
    parts = [_written(header), *(f"Tree={number}\n{_written(tree)}\n" for number, tree in enumerate(trees))]
    parts += ["end of trees\n", "parameters:", *(f"[{key}: {value}]" for key, value in parameters.items())]
    levels = tail.rpartition(_CATEGORIES)[2].strip() if _CATEGORIES in tail else "null"
    require("\n" not in levels, "the levels are garbled")
    return "\n".join([*parts, "\nend of parameters\n", f"{_CATEGORIES}{levels}\n"]), header["version"]


def _fields(block: str) -> Fields:
    return unique([line.partition("=")[::2] for line in block.split("\n") if line])


def _written(fields: Fields) -> str:
    bare = ("tree", "average_output")
    return "".join(f"{key}\n" if key in bare else f"{key}={value}\n" for key, value in fields.items())


def _whole_numbers(text: str) -> np.ndarray:
    require(re.fullmatch(r"[-\d ]*", text, re.ASCII), "an index is not a whole number")
    return np.array(text.split(), dtype=np.int64)


def _check_tree(tree: Fields, features: int) -> None:
    (leaves,) = _whole_numbers(tree["num_leaves"])
    require(
        len(tree) <= _MOST_FIELDS and len(tree["leaf_value"].split()) == leaves > 0, "leaves are miscounted"
    )
    if tree.get("is_linear", "0") != "0":
        counts, used = _whole_numbers(tree["num_features"]), _whole_numbers(tree["leaf_features"])
        require(len(counts) == leaves == len(tree["leaf_const"].split()), "linear leaves are miscounted")
        require(counts.sum() == len(used) == len(tree["leaf_coeff"].split()), "linear leaves are miscounted")
        require(within(counts, features + 1) and within(used, features), "a leaf names a missing feature")
    if leaves == 1:
        return
    splits = leaves - 1
    require(all(len(tree[key].split()) == splits for key in _PER_SPLIT), "splits are miscounted")
    children = (_whole_numbers(tree[key]) for key in ("left_child", "right_child"))
    # A leaf is written as the complement of its number. Here leaves are numbered after the splits.
    left, right = (np.where(side < 0, splits + ~side, np.where(side < splits, side, -1)) for side in children)
    check_splits(left, right, _whole_numbers(tree["split_feature"]), splits + leaves, features)
    by_category = _whole_numbers(tree["decision_type"]) & 1 == 1
    if by_category.any() or tree["num_cat"] != "0":
        bounds, words = _whole_numbers(tree["cat_boundaries"]), len(tree["cat_threshold"].split())
        ordered = bounds[0] == 0 and bounds[-1] == words and (np.diff(bounds) >= 0).all()
        require(
            ordered and [len(bounds) - 1] == list(_whole_numbers(tree["num_cat"])),
            "categories are miscounted",
        )
        sets = _whole_numbers(" ".join(np.array(tree["threshold"].split())[by_category]))
        require(within(sets, len(bounds) - 1), "a split's categories are outside the tree")
