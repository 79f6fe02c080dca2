import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeRegressor

from explain_core.errors import InputError
from explain_core.loading import load, load_table
from tests.loading.helpers import assert_predicts, notes

# How pandas reads each rightly, once it is told everything.
SETTINGS = {
    **{
        name: {}
        for name in ("boston", "titanic", "adult", "german_credit", "california", "ames", "bike_hour")
    },
    **{name: {} for name in ("penguins", "stroke")},
    "telco": {"na_values": [" "]},
    "wine_red": {"sep": ";"},
    "seoul_bike_latin1": {"encoding": "latin-1"},
    "seoul_bike_cp949": {"encoding": "cp949"},
    "kr_apt_trades": {"encoding": "cp949", "skiprows": 15, "thousands": ","},
}
# Its bytes are good text in two encodings. The model's names settle which; with no model, the user does.
IN_DOUBT = {"seoul_bike_cp949": "cp949"}


@pytest.mark.parametrize("name", SETTINGS)
def test_a_real_table_opens_as_pandas_reads_it_when_told_how(name, shared):
    path = shared / "data" / f"{name}.csv"
    expected = pd.read_csv(path, **SETTINGS[name])
    table = load_table(path, encoding=IN_DOUBT.get(name)).frame
    assert list(table) == [each.strip() for each in expected] and len(table) == len(expected)
    for column in expected.select_dtypes("number"):
        np.testing.assert_allclose(table[column.strip()].astype(float), expected[column])
    encoder = make_column_transformer(
        (OrdinalEncoder(), make_column_selector(dtype_exclude="number")), remainder="passthrough"
    )
    model = make_pipeline(encoder, DecisionTreeRegressor(max_depth=8, max_features=3, random_state=0))
    model.fit(expected, np.arange(len(expected)) % 97)
    assert_predicts(load(model, path), model.predict(expected))


def test_an_encoding_in_doubt_is_named_and_changes_no_value(shared):
    path = shared / "data" / "seoul_bike_cp949.csv"
    guessed, stated = load_table(path), load_table(path, encoding="cp949")
    assert "If names look garbled, choose another encoding" in notes(guessed)
    pd.testing.assert_frame_equal(guessed.frame.set_axis(stated.frame.columns, axis=1), stated.frame)


def test_a_merged_header_and_group_labels_are_filled_in(shared):
    table = load_table(shared / "data" / "kr_population.xlsx").frame
    assert table.shape == (846, 16) and not table.iloc[:, :3].isna().any().any()
    assert all(kind.kind in "if" for kind in table.dtypes[3:])


def test_a_table_without_a_header_says_so(shared):
    with pytest.raises(InputError, match="has no header"):
        load_table(shared / "data" / "air_quality_eu.csv")
