import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from explain_core.errors import InputError
from explain_core.methods.counterfactuals import counterfactuals
from tests.formulas import formula_study, plain_table
from tests.samples import fit, study_of


@pytest.mark.parametrize(
    ("estimator", "target"),
    [(GradientBoostingClassifier(n_estimators=20), "left"), (LogisticRegression(), "tier"), (SVC(), "left")],
)
def test_every_proposal_flips_the_models_own_decision_and_needs_all_its_changes(estimator, target):
    model, table, study = fit(estimator, target)
    for row in (0, 3, 7):
        case, result = table.iloc[[row]], counterfactuals(study, row, locked=["region"])
        wanted = study.card.outputs[result.wanted]
        assert result.proposals and model.predict(case)[0] != wanted
        for proposal in result.proposals:
            changes = {name: new for name, _old, new in proposal.changes}
            assert "region" not in changes and model.predict(case.assign(**changes))[0] == wanted
            for left_out in changes:
                fewer = {name: new for name, new in changes.items() if name != left_out}
                assert model.predict(case.assign(**fewer))[0] != wanted


def test_the_change_is_round_and_hardly_larger_than_it_must_be():
    study = formula_study(lambda rows: 10 * rows.x)
    row = int(study.table.x.idxmin())
    (proposal,) = counterfactuals(study, row, goal=2.5).proposals
    assert proposal.changes[0][0] == "x" and 0.25 <= proposal.changes[0][2] <= 0.28
    assert proposal.changes[0][2] == round(proposal.changes[0][2], 2)
    assert proposal.response == pytest.approx(10 * proposal.changes[0][2])


@pytest.mark.parametrize("column", ["c0", "c151", "c299"])
def test_the_one_column_that_helps_is_found_among_hundreds(column):
    table = pd.DataFrame(np.random.default_rng(0).uniform(-1, 1, (400, 300))).add_prefix("c")
    study = formula_study(lambda rows: rows[column], table)
    (proposal,) = counterfactuals(study, int(table[column].idxmin()), goal=0.5).proposals
    assert [name for name, _old, _new in proposal.changes] == [column]


def test_no_value_is_taken_from_outside_the_table():
    assert counterfactuals(formula_study(lambda rows: rows.x), 0, goal=1.5).proposals == ()


def test_values_that_never_occur_together_are_not_proposed():
    table = plain_table()
    table["backup"] = np.where((table.side == "left") & (table.w > 0), "on", "off")
    table = table.drop(columns="w")
    study = formula_study(lambda rows: 1.0 * (rows.backup == "on"), table)
    row = int((table.side == "right").argmax())
    assert counterfactuals(study, row, goal=0.5, locked=["side"]).proposals == ()


def test_the_search_starts_from_the_edited_values():
    study = formula_study(lambda rows: rows.x + rows.z)
    result = counterfactuals(study, 0, goal=0.5, edits=(("x", -0.25), ("z", 0.0)), locked=["x"])
    assert result.response == pytest.approx(-0.25)
    assert result.proposals[0].changes[0][:2] == ("z", 0.0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"goal": 1.5}, "between 0%"), ({"goal": np.nan}, "a number"), ({"locked": ["agee"]}, "age")],
)
def test_a_bad_request_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        counterfactuals(study_of(), 0, **arguments)


def test_locking_every_column_is_refused():
    with pytest.raises(InputError, match="Every column is locked"):
        counterfactuals(study_of(), 0, locked=study_of().columns)
