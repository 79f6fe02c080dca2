import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsRegressor

import explain_core as ec
from explain_core.models import pace


class Clocked(KNeighborsRegressor):
    """Moves a clock of its own by a cost for each call and each row."""

    def predict(self, rows):
        self.calls.append(len(rows))
        self.now += self.per_call + self.per_row * len(rows)
        return super().predict(rows)


def studied(monkeypatch, per_call, per_row):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(3_000, 5))).add_prefix("x")
    model = Clocked().fit(table[:50], table.x0[:50] * table.x1[:50])
    vars(model).update(calls=[], now=0.0, per_call=per_call, per_row=per_row)
    monkeypatch.setattr(pace, "perf_counter", lambda: model.now)
    return model, ec.load(model, table)


CALLS = {
    "predictions": lambda study: ec.predictions(study).response,
    "shap": lambda study: ec.shap_values(study, [0, 1]).values,
    "curves": lambda study: ec.partial_dependence(study, "x0", 10, range(300)).ice,
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_slow_model_gets_short_calls_and_the_same_answers(monkeypatch, call):
    quick, study = studied(monkeypatch, 0.001, 1e-7)
    expected = call(study)
    slow, study = studied(monkeypatch, 0.001, 3e-4)
    slow.calls.clear()
    np.testing.assert_array_equal(call(study), expected)
    assert max(slow.calls) <= 510 < 1_500 <= max(quick.calls)


def test_a_model_that_is_slow_even_for_one_row_still_gets_many(monkeypatch):
    model, study = studied(monkeypatch, 1.0, 3e-4)
    ec.predictions(study)
    assert model.calls[-2:] == [1_500, 1_500]
