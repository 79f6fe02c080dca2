import numpy as np
import pandas as pd
import pytest

from explain_core.errors import NotApplicable
from explain_core.methods.shapes import shapes
from explain_core.methods.term_account import term_account
from tests.models.zoo import ADDITIVE, case_named


def bin_on(axis, value):
    if pd.isna(value):
        return -1
    return (
        axis.levels.index(value) if axis.edges is None else np.searchsorted(axis.edges[1:-1], value, "right")
    )


@pytest.mark.parametrize("name", ADDITIVE)
def test_shapes_read_at_a_rows_raw_values_add_up_to_its_prediction(name):
    case = case_named(name)
    rows, outputs = case.table.head(60), case.study.card.outputs
    scores = []
    for label in outputs[-1:] if len(outputs) == 2 else outputs:
        result = shapes(case.study, label)
        scores.append(
            [
                result.intercept
                + sum(
                    each.scores[tuple(bin_on(axis, row[axis.column]) for axis in each.axes)]
                    for each in result.terms
                )
                for _index, row in rows.iterrows()
            ]
        )
    assert case.model.link.response(np.transpose(scores)) == pytest.approx(case.own(rows))


def test_shapes_are_the_librarys_own_with_the_missing_bin_last():
    case = case_named("EBM with missing values")
    ebm, result = case.estimator, shapes(case.study)
    found = {shape.name: shape for shape in result.terms}
    assert {name: shape.importance for name, shape in found.items()} == pytest.approx(
        dict(zip(ebm.term_names_, ebm.term_importances(), strict=True))
    )
    debt = found["debt"]
    assert debt.axes[0].edges[1:-1] == pytest.approx(ebm.bins_[1][0])
    assert debt.scores == pytest.approx(np.roll(ebm.term_scores_[1][:-1], -1))
    assert debt.spread == pytest.approx(np.roll(ebm.standard_deviations_[1][:-1], -1))
    assert debt.counts[-1] == case.table["debt"].isna().sum()
    assert not found["size"].axes[0].has_missing
    frame = result.to_frame()
    assert list(frame.columns) == ["term", "bin", "score"]
    assert frame.query("term == 'debt'")["bin"].iloc[-1] == "(missing)"


def test_a_one_hot_group_is_one_shape():
    names = [shape.name for shape in shapes(case_named("EBM in a pipeline").study).terms]
    assert names.count("town") == 1


@pytest.mark.parametrize("name", ADDITIVE)
def test_an_account_adds_up_to_the_prediction(name):
    case = case_named(name)
    for output, label in enumerate(case.study.card.outputs):
        account = term_account(case.study, 7, label)
        assert account.to_frame()["score"].sum() == pytest.approx(account.raw)
        assert account.prediction == pytest.approx(case.own(case.table.iloc[[7]])[0, output])


def test_an_account_has_the_librarys_own_terms():
    case = case_named("EBM with missing values")
    expected = case.estimator.eval_terms(case.table[case.columns].iloc[[3]])[0]
    assert term_account(case.study, 3).scores == pytest.approx(expected)


def test_other_models_have_no_terms():
    study = case_named("forest").study
    with pytest.raises(NotApplicable, match="EBM"):
        shapes(study)
    with pytest.raises(NotApplicable, match="EBM"):
        term_account(study, 0)
