"""A table saved in any everyday form gives the clean result, or a message that names the cause."""

import csv
import unicodedata

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

from explain_core.errors import InputError
from explain_core.loading import load, load_table
from tests.loading.helpers import assert_predicts, clean, fitted, notes, written
from tests.samples import INPUTS


def text(table, **settings):
    return table.to_csv(**{"index": False, "lineterminator": "\n", **settings})


def grouped(table, pattern, sign=","):
    return table.assign(income=[pattern.format(each).replace(",", sign) for each in table.income])


FORMS = {
    "tabs": lambda t: text(t, sep="\t"),
    "bars": lambda t: text(t, sep="|"),
    "semicolons": lambda t: text(t, sep=";"),
    "stated separator": lambda t: "sep=;\n" + text(t, sep=";"),
    "decimal commas": lambda t: text(t, sep=";", decimal=","),
    "quoted decimal commas": lambda t: text(t, decimal=","),
    "thousands": lambda t: text(grouped(t, "{:,.0f}")),
    "thousands and cents": lambda t: text(grouped(t, "${:,.2f}")),
    "thousands points": lambda t: text(grouped(t, "{:,.0f}", "."), sep=";", decimal=","),
    "thousands spaces": lambda t: text(grouped(t, "{:,.0f}", "\u202f")),
    "title rows": lambda t: "Customers, 2024\n\nExported today\n" + text(t),
    "footnote": lambda t: text(t) + "\nSource: made up\n",
    "totals": lambda t: text(t) + f"Total,{t.income.sum()},{t.visits.sum()},,,\n",
    "units": lambda t: text(t).replace("\n", "\nyears,USD,-,-,-,-\n", 1),
    "no units": lambda t: text(t).replace("\n", "\n-,-,-,,,\n", 1),
    "empty rows": lambda t: text(t).replace("\n", "\n\n,,,,,\n"),
    "trailing columns": lambda t: text(t).replace("\n", ",,\n"),
    "saved index": lambda t: text(t, index=True),
    "byte-order mark": lambda t: "\ufeff" + text(t),
    "windows lines": lambda t: text(t, lineterminator="\r\n"),
    "old mac lines": lambda t: text(t, lineterminator="\r"),
    "all quoted": lambda t: text(t, quoting=csv.QUOTE_ALL),
    "spaces": lambda t: text(t).replace(",", " , "),
    "upper case": lambda t: text(t).upper(),
    "other order": lambda t: text(t[t.columns[::-1]]),
    **{
        f"missing as {mark!r}": lambda t, m=mark: text(t, na_rep=m) for mark in ("?", "-", " ", "N/A", "#N/A")
    },
    "Yes and No": lambda t: text(t.assign(left=t.left.str.title())),
    "TRUE and FALSE": lambda t: text(t.assign(left=t.left.map({"yes": "TRUE", "no": "FALSE"}))),
    "1 and 0": lambda t: text(t.assign(left=(t.left == "yes") * 1)),
}


def assert_clean(study):
    assert [name.lower() for name in sorted(study.columns)] == sorted(INPUTS)
    assert_predicts(study, fitted().predict_proba(clean()))
    assert np.array_equal(study.truth, clean().left == "yes")


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_result(form, tmp_path):
    assert_clean(load(fitted(), written(tmp_path, FORMS[form](clean())), "left"))


def test_content_decides_the_format(tmp_path):
    clean().set_index(np.arange(120) * 3).to_parquet(tmp_path / "parquet.csv")
    assert_clean(load(fitted(), tmp_path / "parquet.csv", "left"))
    assert_clean(load(fitted(), written(tmp_path, text(clean(), sep="\t"), "utf-16", "text.xls"), "left"))


def test_the_sheet_with_the_models_names_is_read_unless_another_is_chosen(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"about": ["made up", "rows"]}).to_excel(book, sheet_name="Notes")
        clean().to_excel(book, sheet_name="All", startrow=3, startcol=1, index=False)
        clean()[:10].to_excel(book, sheet_name="Few", index=False)
    assert_clean(load(fitted(), tmp_path / "book.xlsx", "left"))
    assert len(load(fitted(), tmp_path / "book.xlsx", sheet="Few").table) == 10
    with pytest.raises(InputError, match="Notes, All and Few"):
        load(fitted(), tmp_path / "book.xlsx", sheet="Other")


def by_levels(table, **settings):
    encoder = make_column_transformer(
        (OneHotEncoder(**settings), [table.columns[0]]), remainder="passthrough"
    )
    return make_pipeline(encoder, LinearRegression()).fit(table, np.arange(len(table)) ** 2)


@pytest.mark.parametrize(
    ("names", "encoding", "form"),
    [
        (("지역", "서울", "부산"), "cp949", "NFC"),
        (("지역", "서울", "부산"), "utf-8", "NFD"),
        (("Région", "Zürich", "Genève"), "cp1252", "NFC"),
    ],
)
def test_names_and_levels_match_in_any_encoding(names, encoding, form, tmp_path):
    table = pd.DataFrame({names[0]: names[1:] * 4, "size": range(8)})
    study = load(by_levels(table), written(tmp_path, unicodedata.normalize(form, text(table)), encoding))
    assert study.columns[0] == names[0]
    assert_predicts(study, by_levels(table).predict(table))


def test_garbled_names_point_to_the_encoding(tmp_path):
    table = pd.DataFrame({"город": ["Омск", "Тула"] * 4, "size": range(8)})
    path = written(tmp_path, text(table), "cp1251")
    with pytest.raises(InputError, match="encoding"):
        load(by_levels(table), path)
    assert_predicts(load(by_levels(table), path, encoding="cp1251"), by_levels(table).predict(table))


@pytest.mark.parametrize(
    ("known", "saved"),
    [
        (["NA", "None", "?"], ["NA", "None", "?"]),
        ([" Private", " State", " ?"], ["Private", " state ", "?"]),
        (["0450", "0451", "12"], ["450", "0451", "12"]),
        (["a", "A", "a "], ["a", "A", "a "]),
        ([1, 2, 3], ["1.0", "2", " 3"]),
        ([True, False, True], ["TRUE", "false", "True"]),
        (["2024-01-02", "2024-01-03", "2024-03-04"], ["02/01/2024", "03/01/2024", "04/03/2024"]),
    ],
)
def test_the_model_gets_its_own_levels(known, saved, tmp_path):
    table = pd.DataFrame({"kind": known * 3, "size": range(9)})
    study = load(by_levels(table), written(tmp_path, text(table.assign(kind=saved * 3))))
    assert_predicts(study, by_levels(table).predict(table))
    assert study.column("kind").is_category and not study.notes


def test_a_model_that_states_no_needs_gets_text_as_it_was_written(tmp_path):
    table = pd.DataFrame({"kind": [" a", " bbb", "cc"] * 3, "day": ["01/02/2024"] * 9})
    lengths = FunctionTransformer(lambda rows: rows.map(len))
    model = make_pipeline(lengths, LinearRegression()).fit(table, np.arange(9) % 3)
    assert_predicts(load(model, written(tmp_path, text(table))), model.predict(table))


@pytest.mark.parametrize("mark", ["?", " ", "NA"])
def test_cells_read_as_missing_are_counted(mark, tmp_path):
    study = load(fitted(), written(tmp_path, text(clean(), na_rep=mark)))
    count = clean().age.isna().sum()
    assert f"“{mark}” were read as missing: {count}, in age ({count})" in notes(study)


def test_a_stray_word_among_numbers_is_named_with_its_row(tmp_path):
    table = clean().astype({"income": object})
    table.loc[7, "income"] = "about 5000"
    for data in (table, written(tmp_path, text(table))):
        with pytest.raises(InputError, match=r"income.*row 7.*about 5000"):
            load(fitted(), data)


def test_negatives_may_be_written_as_in_accounts(tmp_path):
    table = load_table(written(tmp_path, 'gain,code\n"($1,200.50)",(1)\n3.5-,(2)\n7,(1)\n')).frame
    assert table.gain.tolist() == [-1200.5, -3.5, 7] and table.code[0] == "(1)"


def test_an_ambiguous_decimal_sign_is_asked(tmp_path):
    path = written(tmp_path, "name;size\na;1.234\nb;12.500\n")
    with pytest.raises(InputError, match=r"size.*1\.234"):
        load_table(path)
    assert load_table(path, decimal=",").frame["size"].tolist() == [1234, 12500]
    assert load_table(path, decimal=".").frame["size"].tolist() == [1.234, 12.5]


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y. %m. %d.", "%d %b %Y"])
def test_dates_are_read_in_the_one_order_that_fits(form, tmp_path):
    days = pd.date_range("2024-01-05", periods=9, freq="4D")
    path = written(tmp_path, text(pd.DataFrame({"day": days.strftime(form), "size": range(9)})))
    assert load_table(path).frame.day.tolist() == days.tolist()


def test_ambiguous_dates_are_asked(tmp_path):
    path = written(tmp_path, "day,size\n01/02/2024,1\n03/04/2024,2\n")
    with pytest.raises(InputError, match=r"day.*01/02/2024"):
        load_table(path)
    assert load_table(path, date_order="mdy").frame.day[0] == pd.Timestamp("2024-01-02")


def test_an_unseen_level_is_reported_though_the_encoder_ignores_it():
    table = clean()
    table.loc[:2, "plan"] = "gold"
    study = load(fitted(), table)
    assert "plan has levels that the model never saw: gold. Rows affected: 3." in notes(study)
    assert_predicts(study, fitted().predict_proba(table))


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("kind", "z", "“z” in kind"),
        ("size", np.nan, "missing values in size"),
        ("size", np.inf, "“inf” in size"),
    ],
)
def test_rows_that_the_model_refuses_are_named_and_left_out_only_on_request(column, cell, cause):
    table = pd.DataFrame({"kind": ["a", "b"] * 4, "size": np.arange(8.0)})
    model = by_levels(table)
    table.loc[[2, 5], column] = cell
    with pytest.raises(InputError, match=f"{cause}, such as in row 2"):
        load(model, table)
    study = load(model, table, drop_unusable=True)
    assert_predicts(study, model.predict(table.drop([2, 5])))
    assert "left out: 2" in notes(study)


def test_two_different_columns_of_one_name_are_refused(tmp_path):
    table = clean()
    table.insert(0, "visits", 1, allow_duplicates=True)
    with pytest.raises(InputError, match="two different columns named visits"):
        load(fitted(), written(tmp_path, text(table)))


def test_a_frame_is_left_alone_and_its_index_is_ignored():
    table = clean().convert_dtypes().set_index(pd.Index(np.arange(120)[::-1] // 2, name="key"))
    before = table.copy(deep=True)
    study = load(fitted(), table, "left")
    assert_clean(study)
    pd.testing.assert_frame_equal(table, before)
    assert study.table.index.equals(pd.RangeIndex(120)) and "key" not in study.table
    table.iloc[0, 1] = 1
    assert_clean(study)
