import numpy as np
import pytest

from explain_core.errors import InputError
from explain_core.examples import EXAMPLES, open_example
from explain_core.methods.shap import shap_values

OUTPUTS = {"loans": 2, "diabetes": 1, "wine": 3}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: each.name)
def test_an_example_is_credited_beats_a_guess_on_unseen_rows_and_is_explained(example):
    (study,) = open_example(example.name).studies
    assert len(study.card.outputs) == OUTPUTS[example.name] and str(study.notes[0]) == example.credit
    rows = np.flatnonzero(study.held_out)
    assert 0.2 < len(rows) / len(study.table) < 0.4
    answers, truth = study.model.predict(study.frame(rows)), study.truth[rows]
    actual = np.eye(answers.shape[1])[truth.astype(int)] if study.card.is_classifier else truth[:, None]
    assert ((actual - answers) ** 2).sum() < 0.9 * ((actual - actual.mean(axis=0)) ** 2).sum()
    values = shap_values(study, rows[:3], background=10).to_frame()
    np.testing.assert_allclose(values.iloc[:, :-1].sum(axis=1), answers[:3, study.output()], atol=1e-5)
    if example.name == "loans":
        assert any(each.is_category for each in study.inputs) and any(
            each.has_missing for each in study.inputs
        )


def test_an_unknown_example_names_the_others():
    with pytest.raises(InputError, match="loans, diabetes and wine"):
        open_example("iris")
