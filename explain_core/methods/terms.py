"""An additive model's terms, by the columns that they come from."""

from ..errors import NotApplicable
from ..language import _
from ..models.capabilities import Additive, Term
from ..study import Study
from .column_features import feature_sources


def additive_of(study: Study) -> Additive:
    structure = study.model.structure
    if not isinstance(structure, Additive):
        raise NotApplicable(
            _(
                "Only an EBM whose preprocessing keeps columns apart is a sum of terms. "
                "Use partial dependence or SHAP."
            )
        )
    return structure


def terms_by_columns(study: Study) -> dict[tuple[str, ...], list[Term]]:
    """Terms on the same columns, such as those of a one-hot group, count as one."""
    terms, sources, names = additive_of(study).terms, feature_sources(study), study.columns
    orders: dict[frozenset[str], tuple[str, ...]] = {}
    groups: dict[tuple[str, ...], list[Term]] = {}
    for term in terms:
        columns = tuple(dict.fromkeys(names[sources[feature]] for feature in term.features))
        groups.setdefault(orders.setdefault(frozenset(columns), columns), []).append(term)
    return groups


def term_name(columns: tuple[str, ...]) -> str:
    return " & ".join(columns)
