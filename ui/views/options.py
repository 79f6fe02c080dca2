"""A view's own controls, built from its `Option`s."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from explain_core.language import _
from explain_core.story.scene import Scene
from explain_core.story.view import Option, View
from explain_core.story.views.good.shared import AutomaticSlider

from ..controls.chooser import Chooser
from ..controls.flow import FlowLayout
from ..controls.labels import captioned, literal
from ..controls.slider import Slider
from ..controls.values import Entry
from ..panels.conditions import ConditionsButton
from ..session import Session
from ..workers.latest import Latest

type _Show = Callable[[Any], None]


class OptionControls(QWidget):
    def __init__(self, view: View, session: Session) -> None:
        super().__init__()
        self._view, self._session = view, session
        self._flow = FlowLayout(self)
        self._built_for: list[tuple[Any, ...]] = []
        self._shows: dict[str, _Show] = {}
        self._sliders: dict[str, Slider] = {}
        self._placing = Latest(session.pool)

    def show_scene(self, scene: Scene) -> None:
        settings = self._view.settings(scene)
        scene = Scene(scene.workspace, scene.selection, settings)
        options = (
            [] if self._view.obstacle(scene) else [each for each in self._view.options if each.shown(scene)]
        )
        wanted = [
            (
                option,
                option.caption(scene) if option.caption else _(option.label),
                list(option.choices(scene)) if option.choices else [],
            )
            for option in options
        ]
        if wanted != self._built_for:
            self._build(wanted)
        for key, show in self._shows.items():
            show(settings[key])
        self._placing.cancel()
        if unset := [
            each for each in options if isinstance(each, AutomaticSlider) and settings[each.key] is None
        ]:
            self._placing.submit(lambda: {each.key: each.automatic(scene) for each in unset}, self._place)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # it may be about to be deleted
            self._placing.cancel()

    def _place(self, values: dict[str, float]) -> None:
        for key, value in values.items():
            self._sliders[key].show_number(value)

    def _build(self, wanted: list[tuple[Any, ...]]) -> None:
        self._built_for, self._shows, self._sliders = wanted, {}, {}
        while item := self._flow.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        for option, caption, choices in wanted:
            widget, self._shows[option.key] = self._control(option, caption, choices)
            if slider := widget.findChild(Slider):
                self._sliders[option.key] = slider
            self._flow.addWidget(widget)
            widget.show()
        self.updateGeometry()

    def _control(self, option: Option, caption: str, choices: list[tuple[Any, str]]) -> tuple[QWidget, _Show]:
        choose = partial(self._session.set_option, self._view.key, option.key)
        match option.kind:
            case "choice":
                chooser = Chooser(caption)
                chooser.set_choices(choices)
                chooser.chosen.connect(choose)
                return captioned(caption, chooser), chooser.show_value
            case "toggle":
                box = QCheckBox(literal(caption))
                box.toggled.connect(choose)
                return box, partial(_show_checked, box)
            case "conditions":
                button = ConditionsButton(self._session, caption)
                button.chosen.connect(choose)
                return captioned(caption, button), button.show_conditions
        return _number_control(option, caption, choose)


def _number_control(option: Option, caption: str, choose: _Show) -> tuple[QWidget, _Show]:
    low, high = option.limits
    entry = Entry(caption, _("auto") if option.default is None else "")
    entry.setFixedWidth(entry.fontMetrics().horizontalAdvance("0" * (5 if high < 1e5 else 8)) + 14)
    slider = Slider(caption, low, high, option.step) if option.kind == "slider" else None

    def enter(value: float | None) -> None:
        value = option.default if value is None else min(max(value, low), high)
        choose(round(value) if type(option.default) is int else value)

    def show(value: float | None) -> None:
        entry.show_value(value)
        if slider and value is not None:
            slider.show_number(value)

    entry.entered.connect(enter)
    if slider is None:
        return captioned(caption, entry), show
    slider.setFixedWidth(130)
    slider.moved.connect(enter)
    return captioned(caption, slider, entry), show


def _show_checked(box: QCheckBox, checked: bool) -> None:
    box.blockSignals(True)
    box.setChecked(bool(checked))
    box.blockSignals(False)
