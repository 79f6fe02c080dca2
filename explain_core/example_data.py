"""The table, the unfitted model and the display names of each built-in example."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .language import _
from .workspace import Naming


class Prepared(NamedTuple):
    table: pd.DataFrame
    target: str
    model: Any
    naming: Naming
    case_column: str | None = None


def _loans() -> Prepared:
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder
    from xgboost import XGBClassifier

    encode = make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), ["home", "purpose"]),
        (SimpleImputer(strategy="median"), ["income"]),
        remainder="passthrough",
    )
    booster = XGBClassifier(n_estimators=80, max_depth=3, learning_rate=0.08, min_child_weight=5, n_jobs=1)
    naming = Naming(
        columns={
            "loan": _("Loan"),
            "age": _("Age"),
            "income": _("Yearly income"),
            "amount": _("Loan amount"),
            "debt_ratio": _("Debt to income"),
            "credit_score": _("Credit score"),
            "years_employed": _("Time in job"),
            "late_payments": _("Late payments"),
            "home": _("Housing"),
            "purpose": _("Loan purpose"),
            "defaulted": _("Defaulted"),
        },
        units={
            "age": _("years"),
            "years_employed": _("years"),
            "income": "$",
            "amount": "$",
            "debt_ratio": "%",
        },
        levels={
            "home": {"mortgage": _("Mortgage"), "own": _("Owns"), "rent": _("Rents")},
            "purpose": {
                "business": _("Business"),
                "car": _("Car"),
                "education": _("Education"),
                "medical": _("Medical"),
                "renovation": _("Renovation"),
            },
        },
        classes={"0": _("Repays"), "1": _("Defaults")},
    )
    return Prepared(_made_up_loans(3_000), "defaulted", make_pipeline(encode, booster), naming, "loan")


def _made_up_loans(count: int) -> pd.DataFrame:
    """Risk has a step in debt, a slope in score, an interaction of rent with a short job, and none of age."""
    random = np.random.default_rng(7)
    age = np.clip(random.gamma(9, 4.6, count), 20, 75).round()
    employed = np.minimum(random.exponential(6, count), age - 18).round(1)
    income = np.exp(random.normal(10.65 + 0.02 * employed, 0.4)).round(-2)
    amount = np.exp(random.normal(9.3, 0.6, count)).round(-2)
    debt = (100 * random.beta(2.6, 6, count)).round()
    late = random.poisson(random.gamma(0.7, 0.9, count))
    score = np.clip(random.normal(700 - 14 * late, 55), 420, 850).round()
    home = random.choice(["mortgage", "own", "rent"], count, p=[0.4, 0.2, 0.4])
    purpose = random.choice(["business", "car", "education", "medical", "renovation"], count)
    unscored = random.random(count) < 0.06
    risk = (
        -3.6
        + 2.4 / (1 + np.exp((40 - debt) / 3))
        + np.where(unscored, 1.3, (700 - score) / 45)
        + 0.5 * np.minimum(late, 4)
        + 0.8 * np.log(4 * amount / income)
        + (home == "rent") * np.where(employed < 2, 2.0, 0.4)
        + 1.2 * (purpose == "business")
        + 0.5 * (purpose == "medical")
    )
    return pd.DataFrame(
        {
            "loan": [f"L-{number}" for number in range(1001, 1001 + count)],
            "age": age.astype(int),
            "income": np.where(random.random(count) < 0.04, np.nan, income),
            "amount": amount.astype(int),
            "debt_ratio": debt.astype(int),
            "credit_score": np.where(unscored, np.nan, score),
            "years_employed": employed,
            "late_payments": late,
            "home": home,
            "purpose": purpose,
            "defaulted": np.where(random.logistic(size=count) < risk, "Yes", "No"),
        }
    )


def _diabetes() -> Prepared:
    from interpret.glassbox import ExplainableBoostingRegressor
    from sklearn.datasets import load_diabetes

    table = load_diabetes(as_frame=True, scaled=False).frame.rename(columns={"target": "progression"})
    model = ExplainableBoostingRegressor(
        max_bins=24,
        max_interaction_bins=6,
        interactions=[(2, 8)],
        outer_bags=4,
        learning_rate=0.06,
        smoothing_rounds=60,
        interaction_smoothing_rounds=10,
        max_rounds=70,
        n_jobs=1,
        random_state=0,
    )
    columns = {
        "age": _("Age"),
        "sex": _("Sex code"),
        "bmi": _("Body mass index"),
        "bp": _("Blood pressure"),
        "s1": _("Total cholesterol"),
        "s2": _("LDL cholesterol"),
        "s3": _("HDL cholesterol"),
        "s4": _("Cholesterol to HDL"),
        "s5": _("Triglycerides (log)"),
        "s6": _("Blood sugar"),
        "progression": _("Progression"),
    }
    return Prepared(table, "progression", model, Naming(columns, {"age": _("years"), "bmi": "kg/m²"}))


def _wine() -> Prepared:
    from sklearn.datasets import load_wine
    from sklearn.ensemble import RandomForestClassifier

    table = load_wine(as_frame=True).frame
    table["cultivar"] = np.array(["A", "B", "C"])[table.pop("target")]
    columns = {
        "alcohol": _("Alcohol"),
        "malic_acid": _("Malic acid"),
        "ash": _("Ash"),
        "alcalinity_of_ash": _("Alkalinity of ash"),
        "magnesium": _("Magnesium"),
        "total_phenols": _("Total phenols"),
        "flavanoids": _("Flavanoids"),
        "nonflavanoid_phenols": _("Other phenols"),
        "proanthocyanins": _("Proanthocyanins"),
        "color_intensity": _("Colour intensity"),
        "hue": _("Hue"),
        "od280/od315_of_diluted_wines": _("OD280/OD315"),
        "proline": _("Proline"),
        "cultivar": _("Cultivar"),
    }
    classes = {letter: _("Cultivar {letter}", letter=letter) for letter in "ABC"}
    model = RandomForestClassifier(60, min_samples_leaf=3, random_state=0)
    return Prepared(table, "cultivar", model, Naming(columns, {"alcohol": "%"}, classes=classes))


PREPARE = {"loans": _loans, "diabetes": _diabetes, "wine": _wine}
