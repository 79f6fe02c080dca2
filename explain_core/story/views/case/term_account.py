"""An EBM's own sum for one case."""

from dataclasses import replace

from ....language import N_, _
from ....methods.term_account import TermAccount, term_account
from ...charts import Chart
from ...findings.case import case_finding
from ...scene import Scene, footnote
from ...view import View
from ..lines import LINES
from ..obstacles import needs_terms
from .steps import case_cells, steps_body


def compute(scene: Scene) -> TermAccount:
    return scene.study.recall(term_account, row=scene.selection.row, label=scene.label)


def describe(scene: Scene, result: TermAccount) -> Chart:
    study, words = scene.study, replace(scene.words, unit="raw")
    cells = dict(zip(study.columns, case_cells(words, study.frame([result.row])), strict=True))
    names = [" × ".join(cells[column] for column in term) for term in result.terms]
    columns = [term[0] for term in result.terms]
    response = replace(words, unit="response")
    as_response = _(
        "that makes the {outcome} {amount}",
        outcome=response.outcome,
        amount=response.amount(result.prediction),
    )
    return Chart(
        case_finding(words, scene.case_name(), result.intercept, names, result.scores),
        _("The EBM's own sum, term by term"),
        steps_body(scene, words, _("Intercept"), result.intercept, names, columns, result.scores),
        footnote(
            _("The terms add up to the {outcome}", outcome=words.outcome),
            as_response if words.in_raw_unit else None,
            _("exact"),
        ),
    )


VIEW = View(
    "term_account",
    "case",
    N_("EBM sum"),
    N_(
        "An EBM makes its prediction by looking up one score for each term and adding them to an intercept. "
        "This is that very sum for the case, with nothing estimated. A term with × belongs to a pair of "
        "columns. It differs from the SHAP waterfall, which shares each pair's score between its columns "
        "and compares the case with rows of your table."
    ),
    compute,
    describe,
    frozenset({"row", "label"}),
    needs_terms,
    (LINES,),
    about_case=True,
)
