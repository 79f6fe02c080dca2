"""A view is a method, a description and one registration. The window and every export work from this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from .charts import Body, Chart, HeatMap, Plot, Sentences, TreeNode
from .scene import Scene
from .trust import PAGE_CONCERNS, Concern, Focus, trust_notes

type Page = Literal["good", "matters", "acts", "case", "what_if", "compare"]
type Follows = Literal["row", "column", "label", "unit", "filter", "edits"]


@dataclass(frozen=True)
class Option:
    """A setting of one view. The window builds its control from this."""

    key: str
    label: str  # a catalogue template
    # "choice" takes `choices`; "number" and "slider" take `limits`; "conditions" is a tuple of Condition
    kind: Literal["choice", "toggle", "number", "slider", "conditions"]
    default: Any = None  # None: the view chooses; a choice then lists None, and a number shows "auto"
    choices: Callable[[Scene], Sequence[tuple[Any, str]]] | None = (
        None  # (value, text); quick, for the GUI thread
    )
    limits: tuple[float, float] = (-1e12, 1e12)
    step: float = 1.0
    shown: Callable[[Scene], bool] = lambda scene: True
    caption: Callable[[Scene], str] | None = None  # replaces `label` where the words depend on the study


@dataclass(frozen=True)
class View[Result]:
    key: str
    page: Page
    name: str  # catalogue templates: the dock's name, and one paragraph on how to read it
    help: str
    # Asks through `study.recall`, never `study.model`, so results can be saved.
    compute: Callable[[Scene], Result]
    describe: Callable[[Scene, Result], Chart]
    follows: frozenset[Follows]  # the parts of the selection that change the chart
    # Why the view does not apply, in one line, or None where it does. Quick: it runs on the GUI thread.
    obstacle: Callable[[Scene], str | None] = lambda scene: None
    options: tuple[Option, ...] = field(default=())
    previews: type | None = None  # partial results of this type can be described while the rest is computed
    plain: bool = False  # a client who knows no statistics can read it
    about_case: bool = False  # it explains the selected case, by default for its predicted class
    concerns: frozenset[Concern] | None = None  # the trust notes that bear on it; None: its page's usual ones

    def staged(self, scene: Scene) -> Scene:
        """The scene as `compute` and `describe` see it: with every option set and the label settled."""
        scene = replace(scene, options=self.settings(scene))
        return scene.for_case() if self.about_case else scene

    def settings(self, scene: Scene) -> Mapping[str, Any]:
        defaults = {option.key: option.default for option in self.options}
        return {**defaults, **scene.workspace.options.get(self.key, {}), **scene.options}

    def draw(self, scene: Scene) -> Chart:
        scene = self.staged(scene)
        chart = self.describe(scene, self.compute(scene))
        concerns = PAGE_CONCERNS[self.page] if self.concerns is None else self.concerns
        return replace(
            chart, notes=(*chart.notes, *trust_notes(scene, concerns, self._focus(scene, chart.body)))
        )

    def _focus(self, scene: Scene, body: Body) -> Focus:
        if self.page == "what_if":
            return list(scene.edits)
        if self.page == "good":
            return None
        return [scene.column] if "column" in self.follows else columns_in(body)


def columns_in(body: Body) -> list[str]:
    """The columns that have a line of their own, from the top."""
    if isinstance(body, Sentences):
        return [item.column for item in body.items if item.column]
    if isinstance(body, Plot | HeatMap | TreeNode):
        return []
    return [column for column in body.columns if column]
