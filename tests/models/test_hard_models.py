"""Explanations of every hard model, against brute force on the library's own predictions."""

import numpy as np
import pytest

from explain_core.methods.partial_dependence import partial_dependence
from explain_core.methods.shap import shap_values
from tests.models.zoo import OFFERS, case_named
from tests.oracles import brute_ice, brute_shap

ROWS = [0, 1, 5]


def scores_behind(case):
    """The raw scores, from the library's own response by undoing the link."""
    link = case.model.link

    def scores(rows):
        response = case.own(rows).astype(float)
        if link.name in ("log", "softmax"):
            return np.log(response)
        if link.name == "ovr":
            return case.estimator.decision_function(rows.astype({"town": object}))
        odds = np.log(response / (1 - response)) / link.scale
        return odds[:, 1:] if link.name == "logit" else odds

    return scores


@pytest.mark.parametrize("name", OFFERS)
def test_shap_values_equal_brute_force(name):
    case = case_named(name)
    study, link = case.study, case.model.link
    cases, background = study.frame(ROWS), study.frame(slice(10, 22))
    output = len(study.card.outputs) - 1
    result = shap_values(study, ROWS, background, label=study.card.outputs[output])
    assert result.base + result.values.sum(axis=1) == pytest.approx(case.own(cases)[:, output], abs=1e-4)
    if OFFERS[name] == "layers" and not result.exact:
        return
    if link.is_linear:
        expected = brute_shap(lambda rows: case.own(rows)[:, output], cases, background)
    else:
        expected = brute_shap(
            scores_behind(case), cases, background, lambda raw: link.response(raw)[:, output]
        )
    assert result.values == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", OFFERS)
def test_partial_dependence_is_the_mean_prediction(name):
    case = case_named(name)
    study = case.study
    output = len(study.card.outputs) - 1
    for column in study.columns:
        result = partial_dependence(study, column, 5, range(20), label=study.card.outputs[output])
        curves = brute_ice(
            lambda rows: case.own(rows)[:, output], study.frame(slice(20)), column, result.values
        )
        assert result.average == pytest.approx(curves.mean(axis=0), abs=1e-4)
