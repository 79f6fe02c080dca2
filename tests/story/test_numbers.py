import pytest

from explain_core.language import _
from explain_core.story.findings.score import of_100
from explain_core.story.numbers import number, percent


@pytest.mark.parametrize(
    ("share", "decimals", "text"),
    [
        (0.995, 0, ">99%"),
        (0.994, 0, "99%"),
        (0.9995, 1, ">99.9%"),
        (0.005, 0, "<1%"),
        (0.0, 0, "0%"),
        (1.0, 0, "100%"),
        (1 - 1e-16, 1, "100.0%"),
        (-0.2, 0, "−20%"),
        (float("nan"), 0, "–"),
    ],
)
def test_only_none_and_all_are_written_as_none_and_all(share, decimals, text):
    assert percent(share, decimals) == text


def test_nearly_all_of_100_keeps_a_decimal():
    assert [of_100(share) for share in (0.997, 0.72, 0.002, 1)] == ["99.7", "72", "0.2", "100"]


def test_numbers_keep_every_digit_before_the_point():
    assert [number(value) for value in (158_049.2, 0.012345, -38.0)] == ["158,049", "0.0123", "−38"]


@pytest.mark.parametrize(
    "expected",
    [
        "나이|는|가|를|로",
        "소득|은|이|을|으로",
        "서울|은|이|을|로",
        "1|은|이|을|로",
        "2|는|가|를|로",
        "3|은|이|을|으로",
        "0.5|는|가|를|로",
        "158,000|은|이|을|으로",
        "72%|는|가|를|로",
        "3.1%p|는|가|를|로",
        "전용면적(㎡)|은|이|을|으로",
        "Churn|은|이|을|으로",
        "Sex = female|은|이|을|로",
        "work_type|은|이|을|으로",
        "age|는|가|를|로",
    ],
)
def test_korean_particles_agree_with_the_last_sound(expected):
    word, *particles = expected.split("|")
    assert _("{w:은/는} {w:이/가} {w:을/를} {w:으로/로}", w=word) == " ".join(
        word + each for each in particles
    )
