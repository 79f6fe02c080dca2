import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from explain_core.blocks import Monitor, monitored
from explain_core.errors import InputError
from explain_core.loading import load
from explain_core.methods.lime import lime
from tests.samples import INPUTS, customers, pipeline, study_of


def linear_study(slopes, scale=1.0):
    rows = pd.DataFrame(np.random.default_rng(0).normal(size=(400, len(slopes)))).add_prefix("x")
    return load(LinearRegression().fit(rows, scale * (rows @ slopes)), rows)


def holds(study, tests):
    return np.logical_and.reduce([test.holds(study.table[test.column]) for test in tests])


@pytest.mark.parametrize("scale", [1e-8, 1.0, 1e8])
def test_a_weight_is_the_mean_gap_between_meeting_the_condition_and_not(scale):
    slopes = {"x0": 3.0, "x1": -2.0, "x2": 1.0}
    study = linear_study(list(slopes.values()), scale)
    result = lime(study, 7)
    assert set(result.columns) == set(slopes)
    for column, tests, weights in zip(result.columns, result.conditions, result.by_seed.T, strict=True):
        inside, values = holds(study, tests), study.table[column]
        gap = slopes[column] * (values[inside].mean() - values[~inside].mean())
        assert weights.mean() / scale == pytest.approx(gap, abs=0.15)


def test_weights_agree_with_limes_own_tabular_explainer():
    from lime.lime_tabular import LimeTabularExplainer

    # On columns of a few levels both draw the same neighbours; on others lime invents values.
    rows = pd.DataFrame(np.random.default_rng(0).integers(0, 3, (400, 3))).add_prefix("x")
    model = DecisionTreeRegressor().fit(rows.to_numpy(), (rows.x0 == 1) * (2 + rows.x1**2) - rows.x2)
    explainer = LimeTabularExplainer(
        rows.to_numpy(), mode="regression", categorical_features=[0, 1, 2], kernel_width=0.8, random_state=0
    )
    theirs = explainer.explain_instance(rows.to_numpy()[7], model.predict, num_samples=50_000)
    ours = lime(load(model, rows), 7, kernel_width=0.8)
    weights = dict(zip(ours.columns, ours.by_seed.mean(axis=0), strict=True))
    assert weights == pytest.approx({f"x{place}": weight for place, weight in theirs.local_exp[1]}, abs=0.08)
    assert ours.fit == pytest.approx(theirs.score, abs=0.03)


def test_missing_values_and_categories_are_perturbed_as_columns():
    table = customers()
    answer = 10.0 * table.age.isna() + 4.0 * (table.plan == "pro")
    steps = pipeline(DecisionTreeRegressor(random_state=0))
    steps.set_params(columntransformer__numbers__simpleimputer__add_indicator=True)
    study = load(steps.fit(table[INPUTS], answer), table[INPUTS])
    result = lime(study, int(answer.idxmax()))
    frame = result.to_frame()
    assert frame.columns.tolist() == ["column", "condition", "weight"]
    assert frame["condition"][:2].tolist() == ["age is missing", "plan = pro"]
    assert frame["weight"][:2].tolist() == pytest.approx([10, 4], abs=0.05)
    assert result.fit > 0.999


def test_the_same_seed_gives_the_same_answer_on_any_number_of_threads():
    study = study_of("left")
    first = lime(study, 3, seed=5)
    with monitored(Monitor(threads=1)):
        again = lime(study, 3, seed=5)
    np.testing.assert_array_equal(first.by_seed, again.by_seed)
    assert first.weights[0] != lime(study, 3, seed=6).weights[0]
    assert np.ptp(first.by_seed[:, 0]) > 0


@pytest.mark.parametrize("row", [0, 1, 2, 3])
def test_every_condition_holds_for_the_case(row):
    study = study_of("spend", "linear")
    assert all(holds(study, tests)[row] for tests in lime(study, row).conditions)


def test_the_two_classes_have_opposite_weights():
    study = study_of("left", "linear")
    np.testing.assert_allclose(lime(study, 3, "yes").weights, -lime(study, 3, "no").weights, atol=1e-9)


def test_the_lasso_keeps_the_real_effects_of_a_wide_table():
    slopes = np.zeros(130)
    slopes[[5, 120]] = 4, -4
    study = linear_study(slopes)
    row = int(study.table[["x5", "x120"]].min(axis=1).idxmax())
    assert set(lime(study, row, most=2).columns) == {"x5", "x120"}


def test_a_narrower_kernel_counts_fewer_neighbours():
    study = study_of("spend", "linear")
    assert lime(study, 3, kernel_width=0.3).effective_neighbours < lime(study, 3).effective_neighbours / 10


def test_a_constant_model_has_no_weights():
    table = customers()
    study = load(pipeline(DummyRegressor()).fit(table[INPUTS], table.spend), table[INPUTS])
    assert lime(study, 0).to_frame().empty


@pytest.mark.parametrize(
    "bad", [{"row": 300}, {"kernel_width": 0}, {"seed": -1}, {"label": "maybe"}, {"most": 0}]
)
def test_bad_arguments_are_refused(bad):
    with pytest.raises(InputError):
        lime(study_of("left"), **{"row": 0, **bad})


def test_no_plotting_or_image_library_is_imported(pytestconfig):
    program = (
        "import sys; from explain_core.methods.lime import lime; from tests.samples import study_of;"
        "lime(study_of('spend', 'linear'), 0); assert 'lime.lime_base' in sys.modules;"
        "assert not {'matplotlib', 'skimage'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, cwd=pytestconfig.rootpath)
