"""The 151 models that libraries of 2021, 2023 and 2025 saved, each beside its own predictions."""

import numpy as np
import pandas as pd
import pytest

from explain_core.loading import load
from explain_core.methods.predictions import predictions
from explain_core.methods.shap import shap_values
from tests.conftest import SHARED

FOLDER = SHARED / "old-models"
MODELS = list(pd.read_csv(FOLDER / "manifest.csv").itertuples()) if FOLDER.is_dir() else []
ROWS = np.arange(4)


@pytest.mark.parametrize("entry", MODELS, ids=lambda entry: entry.file)
def test_an_old_model_predicts_as_it_did_and_its_shap_values_add_up(entry):
    path = FOLDER / entry.file
    expected = pd.read_csv(path.with_suffix(".expected.csv")).to_numpy()
    table = pd.read_csv(FOLDER / "loans.csv")[[*entry.inputs.split(), entry.target]]
    study = load(path, table, entry.target)
    found = predictions(study)
    np.testing.assert_allclose(found.response, expected, rtol=0, atol=1e-5)
    label = found.outputs[-1] if study.card.is_classifier else None
    explained = shap_values(study, ROWS, background=5, label=label)
    total = explained.base + explained.values.sum(axis=1)
    np.testing.assert_allclose(total, expected[ROWS, -1], rtol=0, atol=1e-5)
