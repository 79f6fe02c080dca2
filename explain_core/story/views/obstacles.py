"""Why a view does not apply, in one line."""

from ...language import _
from ...study import NO_TARGET
from ..scene import Scene


def needs_target(scene: Scene) -> str | None:
    return _(NO_TARGET) if scene.study.truth is None else None


def needs_classes(scene: Scene) -> str | None:
    if not scene.study.card.is_classifier:
        return _("This is for models that predict a class.")
    return needs_target(scene)


def needs_numbers(scene: Scene) -> str | None:
    if scene.study.card.is_classifier:
        return _("This is for models that predict a number.")
    return needs_target(scene)


def needs_terms(scene: Scene) -> str | None:
    return None if "additive" in scene.study.card.offers else _("Only an EBM is a sum of terms.")


def needs_two_columns(scene: Scene) -> str | None:
    return None if len(scene.study.inputs) > 1 else _("This needs a model with two or more columns.")
