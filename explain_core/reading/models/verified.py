"""Which classes have been shown to give their original predictions, and from which versions."""

import functools
import json
import re
from pathlib import Path
from typing import Any

from .problems import require

Version = tuple[int, ...]

TODAY = (1, 10)
XGBOOST_CHECKED = ((1, 5), (3, 5))
LIGHTGBM_CHECKED = ("v3", "v4")
# Written by the script that records old models: each class, with the minor versions in which it matched.
TABLE = Path(__file__).with_name("verified.json")


def sklearn_version(text: str) -> Version:
    found = re.match(r"(\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?", text)
    require(found or text == "pre-0.18", "a version is not a number")
    return tuple(int(part or 0) for part in found.groups()) if found else (0, 17, 0)


def unverified_name(part: Any, version: Version | None) -> str | None:
    """The part's class, unless it is known to match in that version of scikit-learn."""
    kind = type(part)
    if kind.__module__.startswith("interpret."):
        # interpret records no version. Its fitted state has had this shape since 0.4.
        return None if {"term_scores_", "bins_", "link_"} <= vars(part).keys() else kind.__name__
    if not kind.__module__.startswith("sklearn.") or not hasattr(part, "get_params"):
        return None
    if version is not None and version[:2] == TODAY:
        return None
    checked = _table().get(kind.__name__, "").split()
    matched = bool(checked) if version is None else f"{version[0]}.{version[1]}" in checked
    return None if matched else kind.__name__


@functools.cache
def _table() -> dict[str, str]:
    return json.loads(TABLE.read_text("utf-8"))
