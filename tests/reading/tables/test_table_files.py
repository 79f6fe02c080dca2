"""Whatever the bytes, reading gives a table or one plain message."""

import contextlib
import gzip
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from explain_core.errors import InputError
from explain_core.loading import load, load_table
from explain_core.reading import limits
from explain_core.reading.tables import delimited
from tests.loading.helpers import clean, fitted, written

PIECES = [
    b'"',
    b",",
    b";",
    b"\t",
    b"\n",
    b"\r",
    b"\0",
    b"\xff",
    b" ",
    b"NA",
    b"1e999",
    b"1.234",
    b"1,5",
    b"-",
]
PIECES += [b"31/02/2024", b"9" * 25, "한".encode(), b"\xef\xbb\xbf", b"TRUE", b"0000-00-00", b"inf"]


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 5)):
        at = chance.randrange(len(data))
        data[at : at + chance.choice([0, 1, 4])] = chance.choice(PIECES)
    return data[: chance.randrange(len(data))] if chance.random() < 0.2 else data


def saved(folder, form, count=8):
    table = clean(count).assign(day=pd.date_range("2024-01-10", periods=count))
    getattr(table, {"xlsx": "to_excel"}.get(form, f"to_{form}"))(folder / f"table.{form}", index=False)
    return folder / f"table.{form}"


@pytest.mark.parametrize(("form", "tries"), [("csv", 150), ("parquet", 100), ("xlsx", 4)])
def test_damaged_files_give_a_table_or_a_message(form, tries, tmp_path):
    path = saved(tmp_path, form)
    whole, refused = path.read_bytes(), 0
    for seed in range(tries):
        path.write_bytes(mutated(whole, random.Random(seed)))
        try:
            assert len(load_table(path).frame) > 0
        except InputError:
            refused += 1
        if seed % 4 == 0:
            with contextlib.suppress(InputError):
                assert len(load(fitted(), path).columns) == 5
    assert refused


def test_any_cells_give_a_table_or_a_message(tmp_path):
    for seed in range(200):
        chance = random.Random(seed)
        (tmp_path / "any.csv").write_bytes(
            b"a,b\n" * (seed % 2) + b"".join(chance.choices(PIECES, k=seed % 23))
        )
        with contextlib.suppress(InputError):
            assert load_table(tmp_path / "any.csv").frame.size > 0


@pytest.mark.parametrize("seed", range(10))
def test_numbers_are_read_exactly_in_any_dialect(seed, tmp_path):
    chance = np.random.default_rng(seed)
    table = pd.DataFrame(chance.normal(size=(30, 3)) * 10.0 ** chance.integers(-9, 9, 3), columns=list("abc"))
    table = table.mask(chance.random(table.shape) < 0.1).assign(
        note=chance.choice(['a "b"', "c;d,e", "f\ng"], 30)
    )
    table.to_csv(tmp_path / "t.csv", index=False, sep=",;\t"[seed % 3], decimal=".,"[seed % 2])
    pd.testing.assert_frame_equal(
        load_table(tmp_path / "t.csv").frame.astype({"note": "str"}), table, check_exact=True
    )


def test_a_column_may_change_its_kind_far_down(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK", 1024)
    table = load_table(written(tmp_path, "a,b,c\n" + "1,2,3\n" * 2_000 + "1.5,x,?\n")).frame
    assert table.a.tolist() == [1] * 2_000 + [1.5] and table.b.tolist() == ["2"] * 2_000 + ["x"]
    assert table.c.isna().tolist() == [False] * 2_000 + [True]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"a,b\n", "no rows"),
        (b"1.5,2\n3,4\n5,6\n", "no header"),
        (b"a,b,c\n1,2,3\n4,5,6,7\n1,2,3\n", "Line 3"),
        (b"a,b,c\n1,2,3\n4,5,6\n7,8", "Line 4"),
        (b'a,b,c\n1,2,"x\n4,5,y\n7,8,z\n', "never closed"),
        (gzip.compress(b"a,b\n1,2\n", mtime=0), "compressed"),
        (b"\0\1\2\3" * 50, "not a table"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(content, cause, tmp_path):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        load_table(tmp_path / "t.csv")


@pytest.mark.parametrize(
    ("form", "limit"),
    [(form, limit) for form in ("csv", "parquet") for limit in ("MAX_ROWS", "MAX_COLUMNS", "MAX_TABLE_BYTES")]
    + [("xlsx", "MAX_CELLS"), ("xlsx", "MAX_UNPACKED_BYTES"), ("parquet", "MAX_UNPACKED_BYTES")],
)
def test_a_table_past_a_limit_is_refused(form, limit, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, 5)
    with pytest.raises(InputError, match="limit for a table"):
        load_table(saved(tmp_path, form))


def test_a_workbook_in_the_1997_format_keeps_its_types():
    table = load_table(Path(__file__).with_name("old.xls")).frame
    assert table.to_dict("list") == {
        "지역": ["서울", "부산"],
        "size": [1.234, 158000],
        "day": [pd.Timestamp("2024-01-02"), pd.Timestamp("2024-03-04")],
        "member": [True, False],
    }
