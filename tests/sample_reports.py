"""Reports and workspaces for the tests of exporting, and readers for what comes out."""

import functools
import io
from dataclasses import replace

import openpyxl
from interpret.glassbox import ExplainableBoostingClassifier
from pptx import Presentation

from explain_core.delivery.report import Entry, Report
from explain_core.errors import InputError
from explain_core.loading import load
from explain_core.workspace import Naming, Workspace
from tests.samples import INPUTS, customers, study_of

AWKWARD = ("=1+1", "<b>x</b>", "../x")


def awkward_workspace():
    names = Naming(
        columns={"age": "=1+1", "income": "<b>x</b>", "plan": "../x", "left": "</style><b>x</b>\x01"},
        levels={"plan": {"pro": "{=1+1}", "plus": "<r>x</r>"}},
    )
    return Workspace((study_of(),), names)


@functools.cache
def workspaces_for_every_view():
    table = customers()[[*INPUTS, "left"]]
    ebm = ExplainableBoostingClassifier(outer_bags=1, interactions=[(0, 1)], max_rounds=30, n_jobs=1)
    additive = load(ebm.fit(table[INPUTS], table.left), table, target="left")
    models = [
        (study_of(), study_of(family="linear")),
        (study_of("spend", "linear"), study_of("spend")),
        (additive,),
    ]
    return [Workspace(studies, sensitive=("region",)) for studies in models]


def switched_off(study, *, keep_results=True):
    def refuse():
        raise InputError("The model is off.")

    off = replace(study, connect=refuse)
    for memo in ("results", "case_results") if keep_results else ():
        for key, result in getattr(study, memo).items():
            getattr(off, memo).put(key, result)
    return off


def report_of(*charts, comment=""):
    return Report(
        "A report", "A model", tuple(Entry(each, comment, "A question", "A method") for each in charts)
    )


def slides_of(path):
    """Without the cover."""
    return list(Presentation(str(path)).slides)[1:]


def charts_on(slide):
    return [shape.chart for shape in slide.shapes if shape.has_chart]


def text_on(slide):
    return "\n".join(slide.element.xpath(".//a:t/text()"))


def cells_of(workbook):
    book = openpyxl.load_workbook(io.BytesIO(workbook) if isinstance(workbook, bytes) else workbook)
    return [cell for sheet in book for line in sheet.iter_rows() for cell in line if cell.value is not None]
