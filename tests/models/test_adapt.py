import numpy as np
import pytest

from explain_core.models.evaluation import evaluate
from explain_core.table_rows import TableRows
from tests.models.zoo import OFFERS, case_named

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def shuffled(case):
    """Rows that no check has seen: each column in an order of its own."""
    random = np.random.default_rng(1)
    rows = case.table[case.columns]
    return rows.assign(**{name: rows[name].array.take(random.permutation(len(rows))) for name in rows})


@pytest.mark.parametrize("name", OFFERS)
def test_every_route_gives_the_librarys_own_answer(name):
    case = case_named(name)
    model, rows = case.model, shuffled(case)
    close = pytest.approx(case.own(rows), abs=2e-5)
    assert model.predict(rows) == close
    assert model.link.response(model.raw(rows)) == close
    assert model.card.offers == {OFFERS[name]} - {None}
    if model.structure is not None:
        assert model.link.response(evaluate(model.structure, model.features.encode(rows))) == close


@pytest.mark.parametrize("name", OFFERS)
def test_one_column_alone_is_encoded_as_among_the_others(name):
    case = case_named(name)
    features, rows = case.model.features, shuffled(case)
    if features is None:
        assert not case.model.card.offers
        return
    whole = features.encode(rows)
    for place in range(len(case.columns)):
        own = np.flatnonzero(features.sources == place)
        for some in (own, own[1::2]):
            np.testing.assert_array_equal(features.encode.of_column(TableRows.of(rows), some), whole[:, some])
