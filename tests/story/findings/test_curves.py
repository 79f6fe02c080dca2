import re

import numpy as np
import pandas as pd
import pytest

from explain_core.language import speaking
from explain_core.story.findings.curve_shape import dense_span, read_curve
from explain_core.story.findings.curves import Effect, curve_finding
from explain_core.story.words import Words
from explain_core.workspace import Naming
from tests.formulas import formula_study, plain_table

X = np.arange(101) / 10
EVEN = np.full(101, 10)
SPARSE_TAIL = np.where(X <= 8, 100, 0) + 1


@pytest.fixture(scope="module")
def words():
    table = plain_table().assign(day=pd.date_range("2023-01-01", periods=400))
    return Words(formula_study(lambda rows: rows.x, table), Naming(), 0)


def said(words, column, values, y, counts):
    effect = Effect(words, column, pd.Series(values), np.asarray(y, dtype=float), np.asarray(counts), 10.0)
    with speaking("ko"):
        korean = curve_finding(effect)
    return curve_finding(effect), korean


def assert_same_facts(english, korean, korean_words):
    def numbers(text):
        return sorted(re.findall(r"\d+(?:\.\d+)?", text))

    assert numbers(korean) == numbers(english)
    assert korean_words in korean


@pytest.mark.parametrize(
    ("y", "counts", "english", "korean_words"),
    [
        (5 + 0.1 * np.sin(9 * X), EVEN, "barely changes with x", "거의 변하지"),
        (2 * X, EVEN, "rises by 19.2 as x goes from 0.2 to 9.8", "높아집니다"),
        (-2 * X, EVEN, "falls by 19.2 as x goes from 0.2 to 9.8", "낮아집니다"),
        (8.0 * (X > 6.75), EVEN, "jumps by 8 as x goes from 6.7 to 6.8", "뛰어오릅니다"),
        (-8.0 * (X > 6.75), EVEN, "drops by 8 as x goes from 6.7 to 6.8", "떨어집니다"),
        (
            np.interp(X, [0, 6.7, 7, 10], [0, 1, 8, 9]),
            EVEN,
            "rises steeply as x goes from 6.7 to 7",
            "가파르게 높",
        ),
        (
            np.interp(X, [0, 6.7, 7, 10], [9, 8, 1, 0]),
            EVEN,
            "falls steeply as x goes from 6.7 to 7",
            "가파르게 낮",
        ),
        (
            X - 2.0 * (X == 5),
            EVEN,
            "rises unevenly, by 9.6, as x goes from 0.2 to 9.8",
            "오르내리며 9.6만큼 높",
        ),
        (
            2.0 * (X == 5) - X,
            EVEN,
            "falls unevenly, by 9.6, as x goes from 0.2 to 9.8",
            "오르내리며 9.6만큼 낮",
        ),
        (-((X - 4) ** 2), EVEN, "rises until x is about 4, then falls", "높아지다가"),
        (abs(X - 6), EVEN, "falls until x is about 6, then rises", "낮아지다가"),
        (5 * np.sin(3 * X), EVEN, "goes up and down as x goes from 0.2 to 9.8", "오르내립니다"),
        (
            50.0 * (X > 9),
            SPARSE_TAIL,
            "barely changes as x goes from 0.1 to 7.9, where most rows lie",
            "대부분",
        ),
        (X - 50.0 * (X > 9), SPARSE_TAIL, "rises by 7.8 as x goes from 0.1 to 7.9", "높아집니다"),
    ],
)
def test_each_kind_of_curve_gets_its_sentence(words, y, counts, english, korean_words):
    found, korean = said(words, "x", X, y, counts)
    assert found == f"Predicted y {english}"
    assert_same_facts(found, korean, korean_words)


@pytest.mark.parametrize(
    ("y", "counts", "english", "korean_words"),
    [
        ([1, 9, 5, 4], [9] * 4, "Predicted y is highest for town = B, and lowest for A", "B일 때 가장 높고"),
        (
            [9, 9, 5, 1],
            [9] * 4,
            "Predicted y is highest for town = A and B, and lowest for D",
            "D일 때 가장 낮",
        ),
        ([1, 9, 1, 1], [9] * 4, "Predicted y is highest for town = B", "B일 때 가장 높습니다"),
        ([9, 9, 1, 9], [9] * 4, "Predicted y is lowest for town = C", "C일 때 가장 낮습니다"),
        (
            [1, 4, 90, 2],
            [99, 99, 1, 1],
            "Among common values, predicted y is 3 higher for town = B than for A",
            "더 높",
        ),
        (
            [1, 4, 90, 2],
            [99, 99, 1, 99],
            "Among common values, predicted y is highest for town = B, and lowest for A",
            "흔한 값",
        ),
        (
            [1, 1, 90, 1],
            [99, 99, 1, 99],
            "Predicted y barely differs among the common values of town",
            "거의",
        ),
        (
            [1, 1, 90, 1],
            [997, 1, 1, 1],
            "99.7% of rows are near town = A; elsewhere the predicted y differs by up to 89",
            "최대",
        ),
    ],
)
def test_levels_that_tie_are_named_together_and_rare_ones_make_no_finding(
    words, y, counts, english, korean_words
):
    found, korean = said(words, "town", list("ABCD"), y, counts)
    assert found == english
    assert_same_facts(found, korean, korean_words)


@pytest.mark.parametrize(
    ("apart", "english", "korean"), [(40, "highest", "가장 높"), (-40, "lowest", "가장 낮")]
)
def test_a_missing_value_that_stands_apart_is_the_finding(words, apart, english, korean):
    found = said(words, "x", [*X, np.nan], [*X, apart], [*EVEN, 200])
    assert found[0] == f"Predicted y is {english} where x is missing"
    assert korean in found[1]


def test_dates_are_written_as_dates(words):
    days = pd.date_range("2023-01-01", periods=101, freq="3D")
    found, _korean = said(words, "day", days, 5.0 * (days > "2023-03-03"), EVEN)
    assert found == "Predicted y jumps by 5 as day goes from 2023-03-02 to 2023-03-05"


def test_a_column_with_one_number_and_missing_values_is_read_as_two_levels(words):
    assert said(words, "x", [1, np.nan], [2, 5], [50, 50])[0].endswith("3 higher for x = missing than for 1")


@pytest.mark.parametrize("seed", range(300))
def test_what_is_read_from_any_curve_is_true_of_it(seed):
    random = np.random.default_rng(seed)
    count = random.integers(3, 60)
    x, counts = (
        np.cumsum(random.lognormal(0, 1, count)),
        random.poisson(random.choice([0.5, 20]), count) + 0.0,
    )
    y = np.cumsum(random.standard_t(2, count) + random.normal(0, 1)).round(seed % 2)
    shape, inside = read_curve(x, y, counts, 0.5), y[dense_span(counts)]
    assert (shape.kind == "flat") == (np.ptp(inside) <= 0.5)
    if shape.trend:
        assert shape.change == y[shape.end] - y[shape.start] and shape.start < shape.end
        assert shape.trend == np.sign(inside[-1] - inside[0])
        assert abs(shape.change) >= 0.3 * np.ptp(inside)
    if shape.kind in ("steep", "jump"):
        mean_slope = np.ptp(inside) / np.ptp(x[dense_span(counts)])
        assert abs(shape.change) / (x[shape.end] - x[shape.start]) > 2 * mean_slope
    if shape.kind == "turn":
        signed = np.sign(shape.change) * inside
        assert np.sign(shape.change) * y[shape.start] == signed.max() > max(signed[0], signed[-1])
