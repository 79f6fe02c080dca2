"""One description of every kind and variant of chart, and awkward ones."""

from dataclasses import replace

import numpy as np

from explain_core.story.charts import (
    Axis,
    Bars,
    BarSeries,
    Bundle,
    Chart,
    Curve,
    Distributions,
    Guide,
    HeatMap,
    Plot,
    Points,
    Sentence,
    Sentences,
    ShadeKey,
    Swarm,
    Table,
    TreeNode,
    Waterfall,
)

NAMES = ("Sex", "Pclass", "Age", "Fare", "Cabin deck", "Siblings aboard", "Embarked", "3 others")
LONG = tuple(
    f"{text} {place}"
    for place in range(10)
    for text in (
        "average_monthly_long_distance_charges_before_discount",
        "최근 12개월 동안의 평균 월별 장거리 통화 요금",
        "<b>x</b> & =1+1",
        "Number of times that the customer called support",
    )
)
FOOTNOTE = "Probability of survived, in percentage points · 891 rows · exact"
NOTE = "Fare and Pclass are strongly correlated, so the model can use either, and their shares may be split."
DAY = 86_400.0


def sample_charts():
    rng = np.random.default_rng(0)
    sizes = np.array([0.21, 0.11, 0.08, 0.05, 0.03, 0.02, 0.008, 0.004])
    signed = sizes * [1, -1, 1, 1, -1, 1, -1, 1]
    points, chance = Axis("Effect (percentage points)", "points"), Axis("Probability of survived", "percent")

    def texts(values):
        return tuple(f"{value * 100:+.1f}".replace("-", "−") for value in values)

    def swarm(names, cases):
        shades = rng.random((len(names), cases))
        values = (shades - 0.5 + rng.normal(0, 0.25, shades.shape)) ** 3 / (2 + np.arange(len(names)))[
            :, None
        ]
        cells = tuple(tuple(f"{shade:.2f}" for shade in line) for line in shades)
        shades[1] = np.nan
        return Swarm(names, values, shades, cells, np.arange(cases) + 100, points, names)

    age = np.append(np.linspace(0, 80, 41), 90)
    ice = 1 / (1 + np.exp(-(rng.normal(0, 1, (300, 1)) + 2 * np.exp(-age / 9) - age / 70)))
    age_axis = Axis("Age (years)", missing_at=90)
    average = Curve("Average", age, ice.mean(axis=0))
    cloud = rng.normal(30, 12, 900)
    steps = Waterfall(
        "Typical prediction", 0.38, "38%",
        ("Sex = female", "Pclass = 3", "Age = missing (filled with 28)", *NAMES[3:]),
        signed, texts(signed), "This case", "61%", chance, (*NAMES[:-1], None),
    )  # fmt: skip
    long_steps = rng.normal(0, 0.03, 14)
    long_waterfall = replace(steps, names=LONG[:14], steps=long_steps, texts=texts(long_steps), columns=())
    boxes = Distributions(
        NAMES,
        (*(rng.normal(size, size / 6 + 0.004, 10) for size in sizes[:-1]), np.zeros(10)),
        Axis("Drop in ROC AUC"),
        columns=NAMES,
    )
    x_edges, y_edges = np.append(np.sort(rng.random(19)) * 80, [80, 90]), np.linspace(0, 500, 16)
    surface = np.sin(x_edges[:-1] / 25) * np.cos(y_edges[:-1, None] / 200) / 5

    def edges(count):
        return np.arange(count + 1) - 0.5

    def tree(depth, branch="", names=NAMES):
        if not depth:
            share = float(rng.random())
            return TreeNode(f"{share:.0%} survive", "112 rows", branch, share)
        children = (tree(depth - 1, "yes", names), tree(depth - 1, "no", names))
        return TreeNode(f"{names[depth]} ≤ 2.5?", "", branch, children=children)

    bodies = {
        "bars": Bars(NAMES, (BarSeries("Mean size", sizes, texts(sizes)),), points, (*NAMES[:-1], None)),
        "bars_signed": Bars(
            NAMES,
            (BarSeries("", signed, texts(signed), "signed", signed - 0.02, signed + 0.02),),
            points,
            NAMES,
            (Guide("x", 0.1, "Overall"),),
        ),
        "bars_grouped": Bars(
            NAMES[:4],
            tuple(
                BarSeries(name, sizes[k : k + 4], texts(sizes[k : k + 4]), k)
                for k, name in enumerate(("Forest", "XGBoost", "EBM"))
            ),
            points,
        ),
        "bars_long": Bars(
            LONG, (BarSeries("", np.linspace(3e9, -1e9, 40), ("1,234,567,890 원",) * 40),), Axis(LONG[1] * 4)
        ),
        "bars_zero": Bars(("a", "b"), (BarSeries("", np.array([0, np.nan]), ("0", "–")),), Axis()),
        "bars_none": Bars((), (BarSeries("", np.empty(0)),), Axis()),
        "boxes": boxes,
        "densities": replace(boxes, style="density"),
        "boxes_bare": Distributions(("one", "none"), (np.array([0.5]), np.array([np.nan])), Axis()),
        "swarm": swarm(NAMES, 600),
        "swarm_large": swarm(LONG[:20], 2_000),
        "effect": Plot(
            age_axis,
            chance,
            (average,),
            (Bundle("Each case", age, ice, np.arange(300) + 100),),
            guides=(Guide("x", 38, "This case"),),
            rug=cloud.clip(0, 80),
        ),
        "effect_shaded": Plot(
            age_axis,
            chance,
            (replace(average, colour="ink"),),
            (Bundle("", age, ice, np.arange(300), shades=ice[:, 0]),),
            shade_key=ShadeKey("Fare", "4", "512"),
        ),
        "shape": Plot(
            age_axis,
            Axis("Log-odds"),
            (
                Curve(
                    "",
                    age,
                    np.sin(age / 9),
                    style="steps",
                    low=np.sin(age / 9) - 0.2,
                    high=np.sin(age / 9) + 0.3,
                ),
            ),
            guides=(Guide("y", 0),),
        ),
        "levels": Plot(
            Axis("Embarked", levels=("Southampton", "Cherbourg", "Queenstown")),
            chance,
            tuple(
                Curve(
                    f"Model {k}",
                    np.arange(3),
                    sizes[k : k + 3],
                    k,
                    "markers",
                    sizes[k : k + 3] - 0.02,
                    sizes[k : k + 3] + 0.02,
                )
                for k in range(2)
            ),
        ),
        "levels_many": Plot(
            Axis("지역", levels=LONG), chance, (Curve("", np.arange(40), rng.random(40), style="markers"),)
        ),
        "levels_some": Plot(
            Axis("지역", levels=LONG[:12]),
            chance,
            (Curve("", np.arange(12), rng.random(12), style="markers"),),
        ),
        "dependence": Plot(
            Axis("Age"),
            points,
            points=(
                Points(
                    "",
                    cloud,
                    np.tanh(cloud / 20 - 1.5) / 9 + rng.normal(0, 0.01, 900),
                    np.arange(900) + 100,
                    shades=rng.random(900),
                ),
                Points("This case", np.array([38.0]), np.array([0.12]), colour="ink"),
            ),
            guides=(Guide("y", 0, "No effect"),),
            shade_key=ShadeKey(LONG[0], "0", "1,000,000"),
        ),
        "roc": Plot(
            Axis("False alarms", "percent", limits=(0, 1)),
            Axis("Found", "percent", limits=(0, 1)),
            (
                *(Curve(LONG[k], age[:-1] / 80, (age[:-1] / 80) ** (1 / (k + 2)), k) for k in range(5)),
                Curve("Naive guess", np.array([0, 1]), np.array([0, 1]), "muted", "dashed"),
            ),
            guides=(Guide("x", 0.5, "Threshold"), Guide("x", 0.51, "Best threshold")),
        ),
        "dates": Plot(
            Axis("Sold on", "date"),
            Axis("Year built", "plain"),
            (Curve("", 1.6e9 + age * 12 * DAY, np.where(age == 40, np.nan, 1990 + age / 4)),),
        ),
        "flat": Plot(Axis("x"), Axis("y"), (Curve("", np.array([3.0]), np.array([1e-12])),)),
        "waterfall": steps,
        "waterfall_long": long_waterfall,
        "force": replace(steps, style="force"),
        "force_long": replace(long_waterfall, style="force"),
        "force_still": replace(steps, steps=np.zeros(8), style="force"),
        "surface": HeatMap(
            Axis("Age", missing_at=85),
            Axis("Fare"),
            x_edges,
            y_edges,
            surface,
            points,
            True,
            True,
            (x_edges[:-1] > 50) & (y_edges[:-1, None] > 300),
        ),
        "confusion": HeatMap(
            Axis("Predicted", levels=("died", "survived")),
            Axis("Actual", levels=("died", "survived")),
            edges(2),
            edges(2),
            np.array([[480, 69], [92, 250]]),
            Axis("Rows"),
            texts=(("480\n87%", "69\n13%"), ("92\n27%", "250\n73%")),
        ),
        "matrix": HeatMap(
            Axis(levels=LONG),
            Axis(levels=LONG),
            edges(40),
            edges(40),
            np.where(np.eye(40), np.nan, rng.random((40, 40))),
            Axis("Strength"),
            texts=(("0.55",) * 40,) * 40,
        ),
        "tree": tree(3),
        "tree_long": tree(5, names=LONG),
        "table": Table(
            ("Score", "Model", "Naive guess", "In words"),
            (
                ("Accuracy", "82%", "62%", "Of 100 passengers, it gets 82 right."),
                ("Precision", "78%", "–", "Of 100 that it flags, 78 did survive."),
                ("ROC AUC", "0.871", "0.500", ""),
            ),
            (False, True, True, False),
            (0,),
            rows=(7, 8, None),
        ),
        "table_wide": Table(LONG[:9], tuple(tuple(LONG[k : k + 9]) for k in range(12))),
        "sentences": Sentences(
            (
                Sentence("Reasons for", "heading"),
                Sentence(
                    "Sex is female, which raises the probability by 21 percentage points.", "raises", "Sex"
                ),
                Sentence("Reasons against", "heading"),
                Sentence(
                    "객실 등급이 3등급이어서 생존 확률이 11%p 낮아집니다. 보통은 2등급입니다.",
                    "lowers",
                    "Pclass",
                ),
                Sentence(
                    "With Pclass = 1 and <b>Fare</b> = 80, the prediction becomes survived (74%).",
                    edits=(("Pclass", 1), ("Fare", 80.0)),
                ),
            )
        ),
    }
    charts = {
        name: Chart("Sex matters most, then Pclass and Age", f"Sample: {name}", body, FOOTNOTE)
        for name, body in bodies.items()
    }
    charts["noted"] = replace(charts["bars"], notes=(NOTE,))
    charts["wordy"] = Chart(
        " ".join(LONG[:5]), " ".join(LONG[:4]), bodies["effect"], FOOTNOTE * 4, (NOTE * 2, LONG[1] * 5)
    )
    return charts


SAMPLES = sample_charts()
