"""The built-in examples. Importing this is light; opening one fits a small, seeded model."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from .errors import InputError
from .language import N_, Message, _, listed

if TYPE_CHECKING:
    from .workspace import Workspace


@dataclass(frozen=True)
class Example:
    """All but the name are catalogue templates: show them through `_`."""

    name: str
    title: str
    description: str
    credit: str


EXAMPLES = (
    Example(
        "loans",
        N_("Who defaults on a loan?"),
        N_("Two classes, with category columns and missing values. An XGBoost pipeline."),
        N_("Made-up data: no row describes a real person."),
    ),
    Example(
        "diabetes",
        N_("How far does diabetes progress in a year?"),
        N_("A number to predict, for 442 patients. An explainable boosting machine."),
        N_("Data: Efron, Hastie, Johnstone and Tibshirani (2004), as shipped with scikit-learn."),
    ),
    Example(
        "wine",
        N_("Which cultivar is this wine from?"),
        N_("Three classes, told apart by 13 chemical measurements. A random forest."),
        N_("Data: Forina and others, UCI Machine Learning Repository, as shipped with scikit-learn."),
    ),
)


def open_example(name: str) -> Workspace:
    """The example's model and table, scored on rows that the model was not fitted on."""
    example = next((each for each in EXAMPLES if each.name == name), None)
    if example is None:
        names = listed(each.name for each in EXAMPLES)
        raise InputError(_("There is no example “{name}”. Choose from {names}.", name=name, names=names))

    import numpy as np

    from . import example_data
    from .loading import load
    from .workspace import Workspace

    table, target, model, naming, case_column = example_data.PREPARE[name]()
    held_out = np.random.default_rng(0).permutation(len(table)) < 0.3 * len(table)
    training = table[~held_out]
    inputs = [column for column in table if column not in (target, case_column)]
    outcomes = training[target]
    if outcomes.dtype == "str" and set(outcomes) == {"No", "Yes"}:  # XGBoost takes class numbers only
        outcomes = outcomes == "Yes"
    study = load(model.fit(training[inputs], outcomes), table, target)
    study = replace(study, held_out=held_out, notes=(Message(example.credit), *study.notes))
    return Workspace((study,), naming, case_column=case_column)
