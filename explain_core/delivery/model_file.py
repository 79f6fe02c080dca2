"""A study's model, saved on its own."""

from pathlib import Path

from ..errors import InputError
from ..language import _
from ..reading.models import write_model
from ..study import Study
from .files import atomic_write


def save_model(study: Study, path: str | Path) -> None:
    """Write the model, with its preprocessor if that is separate, in a file that `load` opens."""
    if study.recipe is None:
        raise InputError(_("This file holds no model to save."))
    model, preprocessor = study.recipe.estimator, study.recipe.preprocessor
    data = write_model(model if preprocessor is None else {"model": model, "preprocessor": preprocessor})
    with atomic_write(path) as file:
        file.write(data)
