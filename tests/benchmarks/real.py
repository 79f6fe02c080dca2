"""SHAP on public tables, with pipelines, categories and missing values.

shap is given the encoded features and the bare estimator, so its time leaves out the preprocessing.
"""

from functools import cache, partial

import shap
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from xgboost import XGBClassifier, XGBRegressor

import explain_core as ec
from explain_core.methods.shap import choose_background

from .timing import Race, run_races
from .work import SHARED, pipeline, public


@cache
def fitted(name):
    match name:
        case "adult":
            inputs, truth = public("adult.csv", "salary")
            estimator, truth = XGBClassifier(n_estimators=300, learning_rate=0.1), truth == ">50K"
        case "california":
            inputs, truth = public("california.csv", "median_house_value")
            estimator = LGBMRegressor(n_estimators=200, num_leaves=255, verbose=-1)
        case "ames":
            inputs, truth = public("ames.csv", "SalePrice", "Id")
            estimator = XGBRegressor(n_estimators=300, learning_rate=0.05)
        case "bike":
            inputs, truth = public("bike_hour.csv", "weekday", "instant", "dteday")
            estimator = LGBMClassifier(verbose=-1)
        case "titanic":
            inputs, truth = public("titanic.csv", "Survived", "PassengerId", "Name", "Ticket", "Cabin")
            estimator = RandomForestClassifier(random_state=0)
    return pipeline(estimator, inputs, truth), inputs


def race(name, count, sampled, output="raw"):
    model, inputs = fitted(name)
    rows = inputs.sample(max(count, 100), replace=count > len(inputs), random_state=0)
    background = inputs.sample(100, random_state=1)
    encoded = model[:-1].transform
    peer = shap.TreeExplainer(model[-1], encoded(background), model_output=output)
    explain = partial(peer.shap_values, encoded(rows[:sampled]), check_additivity=False)
    study = ec.load(model, rows)
    # Like for like: shap explains every class, and gives many classes' scores only before the link.
    labels = study.card.outputs if len(study.card.outputs) > 2 else [None]
    unit = "raw" if output == "raw" else "response"

    def ours(study):
        for label in labels:
            ec.shap_values(study, range(count), background, unit, label=label)

    return Race(study, ours, "shap", explain, sampled / count)


def one_row_race(preprocessing):
    """The next case on an open study, with the default background. shap's explainer is already built too."""
    model, inputs = fitted("adult")
    study, encoded, row = ec.load(model, inputs), model[:-1].transform, inputs[:1]
    peer = shap.TreeExplainer(model[-1], encoded(choose_background(study)), model_output="probability")
    ready = encoded(row)

    def explain():
        peer.shap_values(encoded(row) if preprocessing else ready, check_additivity=False)

    return Race(None, lambda _none: ec.shap_values(study, [0]), "shap", explain)


def linear_race():
    inputs, truth = public("adult.csv", "salary")
    model, background = pipeline(LogisticRegression(), inputs, truth), inputs[:100]
    encoded = model[:-1].transform
    peer = shap.LinearExplainer(model[-1], encoded(background))
    ours = partial(ec.shap_values, background=background, unit="raw")
    return Race(ec.load(model, inputs), ours, "shap", partial(peer.shap_values, encoded(inputs)))


_ADULT = partial(race, "adult", output="probability")
RACES = (
    ("XGBoost pipeline, adult, in probability, 100,000 rows", 10, 0, partial(_ADULT, 100_000, 300)),
    ("The same, 2,000 rows", 10, 0, partial(_ADULT, 2_000, 300)),
    (
        "The same, one row, with the pipeline's preprocessing on both sides",
        10,
        0,
        partial(one_row_race, True),
    ),
    ("The same, one row, with shap's row already encoded", 0, 0, partial(one_row_race, False)),
    ("LightGBM, 255 leaves, california, 2,000 rows", 10, 0, partial(race, "california", 2_000, 100)),
    ("LightGBM, all of 7 classes, bike_hour, 2,000 rows", 10, 0, partial(race, "bike", 2_000, 100)),
    ("XGBoost, ames: 79 columns, 300 features, 1,460 rows", 10, 0, partial(race, "ames", 1_460, 200)),
    ("Random forest, titanic, 891 rows", 10, 0, partial(race, "titanic", 891, 200)),
    ("Logistic pipeline, adult, every row", 2, 0, linear_race),
)


def run(only):
    if not SHARED.is_dir():
        print("Skipped: the folder of public data is not beside the project.")
        return True
    return run_races(RACES, only)
