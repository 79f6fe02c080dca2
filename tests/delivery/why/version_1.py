"""What the files in version_1_files/ hold. `python -m tests.delivery.why.version_1` adds any that is missing.

A file there stands for those that users have saved, so it is never made again once a release has gone out.
The data is made up.
"""

import dataclasses
import json
from pathlib import Path

from explain_core.delivery.why import deliver, open_why, save_workspace
from explain_core.delivery.why.records import MODULES, record_class
from explain_core.loading import load
from explain_core.scope import Condition
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.workspace import Naming, ReportItem, Selection, Workspace
from tests.delivery.why.archives import draw_all
from tests.samples import INPUTS, customers, study_of

FOLDER = Path(__file__).with_name("version_1_files")
SELECTION = Selection(1, 7, "age", "no", "raw", (Condition("plan", "!=", "plus"),), 30, (("age", 30.0),))
LAYOUT = {"page": "acts"}
WORK = {
    "naming": Naming({"age": "나이"}, {"income": "won"}, {"plan": {"pro": "Pro"}}, {"yes": "Leaves"}),
    "report": (
        ReportItem("pdp", Selection(column="income"), {"centred": True}, "A title", "A note"),
        ReportItem("what_if", SELECTION),
        ReportItem("groups", options={"column": "region"}),
    ),
    "options": {"business_value": {"hit": 40.0}},
    "case_column": "name",
    "sensitive": ("region",),
    "locked": ("age",),
}


def names_in_use():
    """Every name that a file can hold, as "record Selection.row" or "view pdp.centred"."""
    fields = {
        f"record {name}.{each.name}"
        for name in MODULES
        for each in dataclasses.fields(record_class(name))
        if each.init
    }
    options = {f"view {key}.{option.key}" for key, view in VIEWS.items() for option in view.options}
    scene = Scene(Workspace((study_of(),)))
    choices = {
        f"view {key}.{option.key} = {value}"
        for key, view in VIEWS.items()
        for option in view.options
        for value, _text in (option.choices(scene) if option.choices else ())
        if value is not None and value not in scene.study.table
    }
    return fields | options | choices | {f"view {key}" for key in VIEWS}


def _write_files():
    table = customers(40)[[*INPUTS, "left"]].assign(name=[f"Case {row}" for row in range(40)])
    models = [study_of(family=family).recipe.estimator for family in ("boosted", "linear")]
    workspace = Workspace(tuple(load(model, table, "left") for model in models), **WORK)
    save_workspace(workspace, FOLDER / "workspace.why", SELECTION, LAYOUT)
    deliver(workspace, FOLDER / "without_model.why", case_column="name", with_model=False)
    opened = open_why(FOLDER / "without_model.why")
    expected = {
        "table": table.to_csv(index=False, lineterminator="\n"),
        "probabilities": [model.predict_proba(table[INPUTS])[:, 1].tolist() for model in models],
        "shap": Scene(workspace).shap().values.tolist(),
        "views": list(draw_all(opened.workspace, opened.selection)),
    }
    (FOLDER / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if not FOLDER.exists():
        FOLDER.mkdir()
        _write_files()
    promised = FOLDER / "names.txt"
    names = names_in_use().union(promised.read_text().splitlines() if promised.exists() else ())
    promised.write_text("".join(f"{name}\n" for name in sorted(names)))
