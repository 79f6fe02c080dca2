"""`whyfor table`: one method's frame, as CSV on standard output."""

import inspect
from argparse import Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from explain_core import api, loading
from explain_core.delivery.why import Document
from explain_core.errors import InputError
from explain_core.language import _
from explain_core.study import Study

from .arguments import METHODS
from .console import open_files, print_frame, progress, say

_SETTINGS = "column row label unit kind metric repeats together grid background method kernel_width goal seed"
_ALSO_CALLED = {"row": "rows", "together": "groups"}


def run(asked: Namespace) -> int:
    method = getattr(api, METHODS[asked.table])
    parameters = inspect.signature(method).parameters
    settings = _settings(asked, parameters)
    if asked.against and asked.table != "compare":
        raise InputError(
            _("“{method}” does not take {flag}. Leave it out.", method=asked.table, flag="--against")
        )
    with progress(asked.table):
        study = (document := open_files(asked)).study
        subject = study if asked.table != "compare" else [study, *_rivals(document, asked.against)]
        answer = method(subject, **{name: _typed(study, name, given) for name, given in settings.items()})
        for place, result in enumerate(answer if isinstance(answer, Iterator) else [answer]):
            print_frame(result.to_frame(), header=place == 0)
    say([*study.notes, *_remarks(study, result)])
    return 0


def _settings(asked: Namespace, parameters: Mapping[str, inspect.Parameter]) -> dict[str, Any]:
    """The flags that were given, under the method's names for them. Checked before the files are opened."""
    settings = {"language": asked.language} if asked.language and "language" in parameters else {}
    for flag in _SETTINGS.split():
        name = flag if flag in parameters else _ALSO_CALLED.get(flag, flag)
        given, words = getattr(asked, flag), {"method": asked.table, "flag": f"--{flag.replace('_', '-')}"}
        if given is None:
            if name in parameters and parameters[name].default is inspect.Parameter.empty:
                raise InputError(_("“{method}” needs {flag}.", **words))
        elif name not in parameters:
            raise InputError(_("“{method}” does not take {flag}. Leave it out.", **words))
        elif name in ("row", "column") and len(given) == 1:
            settings[name] = given[0]
        elif name in ("row", "column") and (name, asked.table) != ("column", "pdp"):
            raise InputError(_("“{method}” takes only one {flag}.", **words))
        else:
            settings[name] = given
    return settings


def _rivals(document: Document, files: list[Path]) -> list[Study]:
    saved = [each for each in document.workspace.studies if each is not document.study]
    if not saved and not files:
        raise InputError(_("“{method}” needs {flag}.", method="compare", flag="--against"))
    return [*saved, *(loading.load_beside(document.study, file) for file in files)]


def _typed(study: Study, name: str, given: Any) -> Any:
    if name == "groups":
        return api.correlated_groups(study).groups
    if name not in ("grid", "background"):
        return given
    if given.isdecimal():
        return int(given)
    return loading.rows_for(study, Path(given)) if name == "background" else _grid_values(given)


def _grid_values(text: str) -> pd.Series:
    cells = pd.Series(text.removesuffix(",").split(","))
    numbers = pd.to_numeric(cells, errors="coerce")
    return numbers if numbers.notna().all() else cells


def _remarks(study: Study, result: Any) -> Iterator[str]:
    """What the numbers mean, where the frame itself cannot say it."""
    if study.card.is_classifier and getattr(result, "label", None) is not None:
        yield _("Label explained: {label}", label=result.label)
    if isinstance(metric := getattr(result, "metric", None), str):
        yield _("Metric: {metric}", metric=metric)
    if getattr(result, "exact", True) is False:
        yield _("These values are estimates, not exact.")
    if isinstance(fit := getattr(result, "fit", None), float):
        yield _("Local fit (R²): {fit:.3f}", fit=fit)
    if isinstance(fidelity := getattr(result, "fidelity", None), float):
        yield _("Fidelity on held-out rows: {fidelity:.3f}", fidelity=fidelity)
