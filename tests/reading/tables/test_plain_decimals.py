import itertools

import pyarrow as pa

from explain_core.reading.tables.numbers import NumberTexts, are_plain_decimals


def test_the_quick_test_for_plain_decimals_never_overrules_the_full_one():
    wholes, parts = (
        ("", "-", "0", "00", "-1", "1234", "9" * 20),
        ("", ".", ".5", ".123", ".1234", ",5", ".123.456"),
    )
    cells = ["".join(pieces) for pieces in itertools.product(wholes, parts, ("", "e-3"))]
    columns = [pa.array([cell, other]) for cell in cells for other in ("", "7", "1.250", "0.5")]
    plain = [NumberTexts.of(column) for column in columns if are_plain_decimals(column)]
    assert len(plain) > 40
    assert all(each.signs == ["."] and not each.are_codes for each in plain)
