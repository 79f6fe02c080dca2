"""Views whose work a test can watch, hold up and break."""

import threading
from dataclasses import replace

from explain_core.blocks import check_cancelled
from explain_core.story.charts import Chart, Sentence, Sentences
from explain_core.story.view import View


class Probe:
    """Its chart's title is what `read` finds in the scene."""

    def __init__(
        self, views, key, read=lambda scene: scene.selection.row, follows=("row",), page="matters", **more
    ):
        self.asked = []
        self.gate = threading.Event()
        self.gate.set()
        self._read = read
        view = View(key, page, key, f"Help for {key}", self._compute, describe, frozenset(follows))
        views[key] = replace(view, **more)

    def _compute(self, scene):
        self.asked.append(found := self._read(scene))
        while not self.gate.wait(0.002):
            check_cancelled()
        return found


def describe(scene, result):
    return Chart(str(result), "Probe", Sentences((Sentence("Text"),)))
