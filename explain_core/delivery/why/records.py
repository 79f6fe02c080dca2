"""The only classes that a .why file can name.

A file names a record and its fields, never a module, so a class can move. See docs/why-format.md before you
rename or remove a field: tests/delivery/why/test_version_1.py fails until older files read as before.
"""

import functools
import importlib
from typing import Any

# The user's own work. It must open, whole, in every later release.
WORK = {
    "workspace": "Naming ReportItem Selection Workspace",
    "study": "Study",
    "columns": "Column",
    "scope": "Condition Scope",
    "language": "Message",
    "models.card": "Card",
    "models.feed": "Feed Input",
    "loading.recipe": "Choices Hints Recipe",
}

# Results. In a file without its model they cannot be computed again, so they must open too.
RESULTS = {
    "methods.actual_curve": "ActualCurve",
    "methods.agreement": "Agreement Disagreement",
    "methods.ale": "LocalEffects",
    "methods.business_value": "BusinessValue",
    "methods.calibration": "Calibration",
    "methods.coefficients": "Coefficient Coefficients",
    "methods.confusion": "Confusion",
    "methods.correlation": "Associations CorrelatedGroups",
    "methods.counterfactuals": "Counterfactuals Proposal",
    "methods.edited_prediction": "EditedPrediction",
    "methods.group_gap": "GroupGap",
    "methods.grouping": "Group",
    "methods.groups": "GroupScores",
    "methods.ice_clusters": "IceClusters",
    "methods.importance": "Importance",
    "methods.interactions": "Interactions",
    "methods.intervals": "Estimates",
    "methods.lime": "Lime",
    "methods.partial_dependence": "PairDependence PartialDependence",
    "methods.performance": "Performance Score",
    "methods.permutation": "PermutationImportance",
    "methods.predictions": "Predictions",
    "methods.ranking": "Ranking",
    "methods.residuals": "Residuals Tolerance",
    "methods.rules": "Branch Rule",
    "methods.shap": "Coalitions ShapValues",
    "methods.shap_dependence": "ShapDependence",
    "methods.shapes": "Axis Shape Shapes",
    "methods.surrogate": "Slope Surrogate",
    "methods.suspect_columns": "SuspectColumns",
    "methods.term_account": "TermAccount",
    "methods.training_size": "TrainingSize",
    "methods.typical": "TypicalValues",
    "methods.worst_errors": "WorstErrors",
}

MODULES = {name: module for module, names in (WORK | RESULTS).items() for name in names.split()}


@functools.cache
def record_class(name: str) -> Any:
    return getattr(importlib.import_module(f"explain_core.{MODULES[name]}"), name)
