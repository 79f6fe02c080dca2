import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explain_core.language import speaking
from explain_core.story.findings.ranking import ranking_finding
from explain_core.story.findings.shuffling import negative_note, shuffling_finding

NAMES = ["A", "B", "C", "D", "E", "F"]


def in_both_languages(say):
    with speaking("ko"):
        korean = say()
    return say(), korean


@pytest.mark.parametrize(
    ("sizes", "english", "korean"),
    [
        ([1, 3, 2, 0.5], "B matters most, then C and A", "B가 가장 중요하고, 그다음은 C"),
        ([3, 2, 1, 1], "A matters most, then B", "A가 가장 중요하고, 그다음은 B입니다"),
        ([3, 1, 1, 1, 1], "A matters most", "A가 가장 중요합니다"),
        ([3, 2.99, 1], "A and B matter most, about equally", "비슷한 정도로 가장 중요합니다"),
        ([2, 2, 2], "All 3 columns matter about equally", "3개 열의 중요도가 모두 비슷합니다"),
        ([0, 2, 1e-17], "Only B matters", "B만 중요합니다"),
        ([0, 0, 0], "No column matters by this measure", "중요한 열이 없습니다"),
        ([-1, 0, -2], "No column matters by this measure", "중요한 열이 없습니다"),
    ],
)
def test_the_title_claims_only_the_order_that_the_sizes_show(sizes, english, korean):
    said = in_both_languages(lambda: ranking_finding(NAMES[: len(sizes)], np.array(sizes, dtype=float)))
    assert said[0] == english
    assert korean in said[1]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 4), min_size=1, max_size=6), st.sampled_from(["en", "ko"]))
def test_a_named_column_matters_and_is_never_behind_an_unnamed_one(sizes, language):
    with speaking(language):
        title = ranking_finding([f"<{place}>" for place in range(len(sizes))], np.array(sizes, dtype=float))
    named = sorted(
        (title.index(f"<{place}>"), size) for place, size in enumerate(sizes) if f"<{place}>" in title
    )
    in_order = [size for _at, size in named]
    assert in_order == sorted(sizes, reverse=True)[: len(named)]
    assert all(in_order)


@pytest.mark.parametrize(
    ("means", "noise", "english", "korean"),
    [
        ([0.3, 0.2, 0.1], [0.01] * 3, "A matters most, then B and C", "A가 가장 중요하고"),
        ([0.3, 0.27, 0.1], [0.08] * 3, "A and B matter most, about equally", "비슷한 정도로"),
        ([0.3, 0.001, -0.01], [0.01] * 3, "Only A clearly matters to the score", "A뿐입니다"),
        (
            [0.001, 0, -0.01],
            [0.01, 0, 0.01],
            "No column clearly lowers the score when shuffled",
            "열이 없습니다",
        ),
        (
            [0.3, 0.1, 0],
            [2, 0, 0],
            "The shuffles vary too much to say which column matters most",
            "가릴 수 없습니다",
        ),
    ],
)
def test_shuffles_are_ranked_only_beyond_their_own_noise(means, noise, english, korean):
    drops = np.array(means)[:, None] + np.outer(noise, [1, -1] * 5)
    said = in_both_languages(lambda: shuffling_finding(NAMES[:3], drops))
    assert said[0] == english
    assert korean in said[1]


def test_a_negative_drop_is_explained_only_where_there_is_one():
    assert negative_note(["X1", "X2"], np.array([[0.1, 0.2], [0.0, 0.0]]), [0, 1]) == ()
    assert negative_note(["X1", "X2"], np.array([[0.1, 0.2], [-0.02, 0.01]]), [0]) == ()
    assert negative_note(["X1", "X2"], np.array([[0.1, 0.2], [-0.05, -0.03]]), [0])
    for (note,) in in_both_languages(
        lambda: negative_note(["X1", "X2"], np.array([[0.1, 0.2], [-0.02, 0.01]]), [0, 1])
    ):
        assert "X2" in note and "X1" not in note
