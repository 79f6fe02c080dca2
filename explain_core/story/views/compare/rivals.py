"""The models of a workspace, each with its own name for the selected class and for the selected rows."""

from dataclasses import dataclass, replace

import numpy as np

from ....arrays import Ints
from ....errors import NotApplicable
from ....language import _, listed
from ....methods.comparison import matching_output
from ....models.card import Label
from ....scope import DECISION, Scope
from ....study import Study
from ...scene import Scene
from ...words import Words


@dataclass(frozen=True)
class Rival:
    place: int  # in the workspace, which is also its colour
    study: Study
    output: int

    @property
    def name(self) -> str:
        return self.study.name

    @property
    def label(self) -> Label:
        return self.study.card.outputs[self.output]

    def words(self, scene: Scene) -> Words:
        return Words(self.study, scene.workspace.naming, self.output)

    def rows(self, scene: Scene, scope: Scope) -> Scope | tuple[int, ...]:
        """The selected model's rows: as the scope where that means the same, so that results are shared."""
        positions = scene.study.positions(scope)
        is_portable = all(condition.column != DECISION for condition in scope.conditions)
        if self.study is scene.study or (
            is_portable and np.array_equal(self.study.positions(scope), positions)
        ):
            return scope
        return tuple(positions.tolist())


def needs_two_models(scene: Scene) -> str | None:
    return None if len(scene.workspace.studies) > 1 else _("Add or train a second model to compare.")


def rivals(scene: Scene) -> list[Rival]:
    """The models that predict what the selected one does, itself included."""
    matches = [matching_output(scene.study, scene.output, study) for study in scene.workspace.studies]
    found = [
        Rival(place, study, output)
        for place, (study, output) in enumerate(zip(scene.workspace.studies, matches, strict=True))
        if output is not None
    ]
    if len(found) < 2:
        raise NotApplicable(
            _(
                "No other model gives the {outcome}. Check the target and how its classes are mapped.",
                outcome=response_words(scene).outcome,
            )
        )
    return found


def response_words(scene: Scene) -> Words:
    """Raw units differ from model to model, so every comparison is of the response."""
    return replace(scene.words, unit="response")


def share_a_unit(models: list[Rival]) -> bool:
    """Each model's decision scores are on a scale of its own."""
    return all(rival.study.card.response != "score" for rival in models)


def left_out(scene: Scene, shown: list[Rival]) -> tuple[str, ...]:
    places = {rival.place for rival in shown}
    names = [study.name for place, study in enumerate(scene.workspace.studies) if place not in places]
    note = _("Not shown, since their answers are of another kind: {models}.", models=listed(names))
    return (note,) if names else ()


def thinned(rows: Ints, most: int) -> Ints:
    return rows if len(rows) <= most else np.sort(np.random.default_rng(0).choice(rows, most, replace=False))
