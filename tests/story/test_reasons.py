import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explain_core.errors import InputError
from explain_core.methods.predictions import predictions
from explain_core.methods.shap import shap_values
from explain_core.methods.typical import typical_values
from explain_core.story.reasons import reasons, top_reasons
from explain_core.workspace import Naming
from tests.samples import INPUTS, study_of

WORDS = {
    "en": {
        "up": "raises",
        "down": "lowers",
        "above": "above",
        "below": "below",
        "points": r"([\d.]+) percentage",
    },
    "ko": {
        "up": "높입니다",
        "down": "낮춥니다",
        "above": "큽니다",
        "below": "작습니다",
        "points": r"([\d.]+)%p",
    },
}


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("row", [0, 3, 9])
def test_each_sentence_has_the_direction_and_size_of_its_shap_value(language, row):
    study, words = study_of("left", "linear"), WORDS[language]
    shap = shap_values(study, [row]).to_frame().iloc[0][INPUTS]
    frame = reasons(study, row, language).to_frame()
    assert frame["rank"].tolist() == [1, 2, 3, 4, 5]
    assert frame["column"].tolist() == shap.abs().sort_values(ascending=False).index.tolist()
    for column, sentence in zip(frame["column"], frame["sentence"], strict=True):
        assert words["up" if shap[column] > 0 else "down"] in sentence
        assert float(re.search(words["points"], sentence)[1]) == pytest.approx(
            abs(shap[column]) * 100, abs=0.051
        )
        assert "left = yes" in sentence


@pytest.mark.parametrize("language", WORDS)
def test_a_value_is_set_against_the_median_or_its_share(language):
    study, words = study_of("spend", "linear"), WORDS[language]
    table, median = study.table, study.table.income.quantile(0.5, interpolation="lower")
    for row in (table.income.idxmin(), table.income.idxmax()):
        sentences = reasons(study, row, language).to_frame().set_index("column")["sentence"]
        assert words["above" if table.income[row] > median else "below"] in sentences["income"]
        assert f"{table.income[row]:,.0f}" in sentences["income"]
        assert f"{median:,.0f}" in sentences["income"]
        assert f"{(table.plan == table.plan[row]).mean():.0%}" in sentences["plan"]


def test_a_missing_value_says_what_the_model_uses():
    study = study_of("spend", "linear")
    sentences = reasons(study, study.table.age.isna().idxmax()).to_frame().set_index("column")["sentence"]
    assert sentences["age"].startswith(f"age is missing, so the model uses {study.table.age.median():g}.")


def test_three_classes_are_explained_for_the_predicted_one():
    study = study_of("tier", "linear")
    decided = predictions(study).decided
    for output, label in enumerate(study.card.outputs):
        result = reasons(study, int(np.argmax(decided == output)))
        assert result.label == label
        assert all(f"probability of {label}" in sentence for sentence in result.sentences)


def test_display_names_and_units_are_used():
    naming = Naming(columns={"visits": "Shop visits"}, units={"spend": "$", "visits": "times"})
    result = reasons(study_of("spend", "linear"), 3, naming=naming)
    assert re.fullmatch(
        r"Shop visits is 1 times, .* by \$[\d.]+\.", result.sentences[result.columns.index("visits")]
    )


def test_typical_values_honour_weights():
    study = study_of("spend", "linear")
    weights = np.where(np.arange(len(study.table)) == 3, 1000.0, 1.0)
    weighted = replace(study, table=study.table.assign(weight=weights), weight_column="weight")
    assert list(typical_values(weighted).values) == study.table[INPUTS].iloc[3].tolist()


@pytest.mark.parametrize("target", ["spend", "left", "tier"])
def test_many_rows_get_the_same_reasons_as_one(target):
    study, rows = study_of(target, "linear"), [9, 1, 5, 3, 1]
    table = top_reasons(study, rows, count=2)
    assert table.index.tolist() == rows
    for row, line in table.iterrows():
        one = reasons(study, row)
        assert [line.effect_1, line.effect_2] == pytest.approx(one.effects[:2])
        assert line.reason_1.startswith(f"{one.columns[0]} = ")
        assert line.prediction == pytest.approx(line.base + sum(one.effects))
        assert target != "tier" or line.decision == line.label == one.label


def test_a_column_without_effect_is_no_reason():
    from sklearn.tree import DecisionTreeRegressor

    from tests.samples import fit

    study = fit(DecisionTreeRegressor(max_depth=1), "spend")[2]
    line = top_reasons(study, [0]).iloc[0]
    assert line.reason_1.startswith("age")
    assert pd.isna(line.reason_2) and pd.isna(line.effect_2)
    assert all(sentence.endswith("unchanged.") for sentence in reasons(study, 0).sentences[1:])


@pytest.mark.parametrize("bad", [{"row": -1}, {"row": 1.5}, {"row": 0, "language": "fr"}])
def test_bad_arguments_are_refused(bad):
    with pytest.raises(InputError):
        reasons(study_of("spend", "linear"), **bad)
