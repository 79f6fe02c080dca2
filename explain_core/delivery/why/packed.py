"""A saved model stays packed until something live needs it. Then it is loaded, and checked."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ...errors import Cancelled, InputError
from ...language import N_, _
from ...loading.recipe import Recipe
from ...methods.predictions import Predictions, predictions
from ...models.model import Model
from ...models.probes import agree
from ...reading.models import read_model, write_model
from ...scope import Scope
from ...study import Study
from .document import ModelOff

ROLES = ("estimator", "preprocessor")
ABSENCES = {
    "code": N_("The model holds custom code, so it could not be saved in this file."),
    "withheld": N_("This file was made without the model."),
}
CHECKED_ROWS = 200


class Packed:
    """One of a recipe's two objects, as a file holds it."""

    def __init__(self, read: Callable[[], bytes] | None, absence: str = "withheld") -> None:
        self.read, self.absence = read, absence

    @functools.cached_property
    def content(self) -> object:
        if self.read is None:
            raise _off(_(ABSENCES[self.absence]))
        try:
            return read_model(self.read(), _("The saved model")).content
        except Cancelled:
            raise
        except InputError as error:
            raise _off(str(error)) from error
        except Exception as error:  # The zip member is damaged, in any of many ways.
            raise _off(_("The model in this file is damaged.")) from error


class PackedRecipe(Recipe):
    """A recipe that unpacks its model when someone first asks for it."""

    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        return value.content if isinstance(value, Packed) else value


def recipe_fields(study: Study) -> dict[str, Any]:
    """The fields of a study's recipe as they are, packed or not."""
    return dict(vars(study.recipe))


def packed_parts(study: Study) -> dict[str, Packed | None]:
    """The model and its preprocessor, ready to be written. What came from a file keeps its bytes."""

    def pack(part: object) -> Packed | None:
        if part is None or isinstance(part, Packed):
            return part
        try:
            data = write_model(part)
        except InputError:
            return Packed(None, "code")
        return Packed(lambda: data)

    def pack_both() -> dict[str, Packed | None]:
        parts = {role: pack(recipe_fields(study)[role]) for role in ROLES}
        absent = [part for part in parts.values() if part and part.read is None]
        return dict.fromkeys(ROLES, absent[0]) if absent else parts

    return study.derived.get("packed model", pack_both)


@dataclass(eq=False)
class Connection:
    """Stands as `Study.connect`. A model that has failed is not tried again."""

    recipe: Recipe
    table: pd.DataFrame
    expected: Predictions | None  # None where the file has no rows
    problem: str | None = None

    def __call__(self) -> Model:
        if self.problem is None:
            try:
                return self._checked()
            except Cancelled:
                raise
            except ModelOff as error:
                self.problem = str(error)
            except Exception as error:  # Another version of a library can fail in any way.
                self.problem = str(
                    _off(_("The model does not run here ({reason}).", reason=str(error)[:200]))
                )
        raise ModelOff(self.problem)

    def _checked(self) -> Model:
        if self.expected is None:
            raise ModelOff(_("This file holds no rows. Load your own rows to use its model."))
        model = self.recipe.connect(self.table)
        answers = model.predict(self.table[list(model.columns)].iloc[self.expected.rows])
        if model.card.outputs != self.expected.outputs or not agree(answers, self.expected.response):
            raise _off(_("The model no longer gives the predictions that were saved with it."))
        return model


def expected_predictions(study: Study) -> Predictions | None:
    """What the model must say, when the file is opened, to be trusted."""
    if isinstance(study.connect, Connection):
        return study.connect.expected
    if not len(study.table):
        return None
    return predictions(study, Scope(limit=CHECKED_ROWS))


def _off(reason: str) -> ModelOff:
    return ModelOff(
        _("This needs the live model, which is off. {reason} The saved results still show.", reason=reason)
    )
