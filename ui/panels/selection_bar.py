"""The one selection that every view follows."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QSpinBox, QWidget

from explain_core.language import N_, _
from explain_core.sampling import SAMPLE_ROWS
from explain_core.story.words import Words

from ..controls.chooser import Chooser
from ..controls.flow import FlowLayout
from ..controls.labels import ElidedLabel, captioned
from ..controls.properties import configured
from ..follower import Follower
from ..session import Session
from .conditions import ConditionsButton

_SAMPLE_SIZES = (500, SAMPLE_ROWS, 10_000, 50_000, 200_000)
_RESPONSES = {"value": N_("Predicted value"), "probability": N_("Probability"), "score": N_("Decision score")}
_RAW_UNITS = {"log-odds": N_("Log-odds"), "log": N_("Log scale"), "margin": N_("Raw score")}


class SelectionBar(Follower):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._listed_for: tuple[Any, ...] = ()
        self._flow = FlowLayout(self)
        self.setContentsMargins(14, 0, 0, 0)
        self._boxes: dict[QWidget, QWidget] = {}
        self.model = self._chooser("model", _("Model"), _("The model that the views explain"))
        self.label = self._chooser("label", _("Explain"), _("The outcome that the views explain"))
        self.unit = self._chooser("unit", _("Unit"), _("The unit of predictions and effects"))
        self.filter = ConditionsButton(session, _("Filter"))
        self.filter.chosen.connect(partial(self._select, "filter"))
        self._add(_("Filter"), self.filter)
        self.sample = self._chooser("sample", _("Sample"), _("The most rows that a slow view uses"))
        self.column = self._chooser("column", _("Column"), _("The column whose effect is shown"))
        self.case = configured(QSpinBox(), accessibleName=_("Case"), keyboardTracking=False)
        self.case.setToolTip(_("The row to explain. Rows are counted from 0."))
        self.case.setRange(0, len(session.study.table) - 1)
        self.case.valueChanged.connect(partial(self._select, "row"))
        self.case_name = ElidedLabel()
        self.case_name.setMaximumWidth(160)
        self._add(_("Case"), self.case, self.case_name)
        self.refresh()

    def refresh(self) -> None:
        scene = self.session.scene
        selection, workspace, study = scene.selection, scene.workspace, scene.study
        if self._listed_for != (workspace.studies, study, workspace.naming):
            self._listed_for = (workspace.studies, study, workspace.naming)
            self._list_choices(scene.words)
        self.model.show_value(selection.model)
        self.column.show_value(selection.column)
        self.label.show_value(selection.label if self._has_automatic_label else scene.label)
        self.unit.show_value(scene.unit)
        self.sample.show_value(selection.sample if (selection.sample or 0) < len(study.table) else None)
        self.filter.show_conditions(selection.filter)
        if self.case.value() != selection.row:
            self.case.setValue(selection.row)
        self.case_name.setText(scene.case_name())
        self.case_name.setVisible(workspace.case_column is not None)

    @property
    def _has_automatic_label(self) -> bool:
        card = self.session.study.card
        return card.is_classifier and len(card.outputs) > 2

    def _list_choices(self, words: Words) -> None:
        study, rows = words.study, len(words.study.table)
        card = study.card
        self._offer(
            self.model, [(place, each.name) for place, each in enumerate(self.session.workspace.studies)]
        )
        self.column.set_choices(
            [(None, _("Most important")), *((name, words.name(name)) for name in study.columns)]
        )
        self.label.set_choices(self._labels(words))
        self.label.setEnabled(len(card.outputs) > 1)
        raw = [("raw", _(_RAW_UNITS[card.raw_unit]))] if card.raw_unit else []
        self._offer(self.unit, [("response", _(_RESPONSES[card.response])), *raw])
        sizes = [(size, _("{count:,} rows", count=size)) for size in _SAMPLE_SIZES if size < rows]
        self._offer(self.sample, [*sizes, (None, _("All {count:,} rows", count=rows))])

    def _labels(self, words: Words) -> list[tuple[Any, str]]:
        study = words.study
        outputs = study.card.outputs
        if study.card.is_classifier:
            automatic = [(None, _("Automatic"))] if self._has_automatic_label else []
            return [*automatic, *((label, words.class_name(place)) for place, label in enumerate(outputs))]
        if len(outputs) > 1:
            return [(label, words.naming.classes.get(str(label), str(label))) for label in outputs]
        return [(outputs[0], words.name(study.target) if study.target else _("Prediction"))]

    def _offer(self, chooser: Chooser, choices: list[tuple[Any, str]]) -> None:
        chooser.set_choices(choices)
        self._boxes[chooser].setVisible(len(choices) > 1)

    def _chooser(self, part: str, caption: str, explanation: str) -> Chooser:
        chooser = Chooser(caption, widest=14)
        chooser.setToolTip(explanation)
        chooser.chosen.connect(partial(self._select, part))
        self._add(caption, chooser)
        return chooser

    def _add(self, caption: str, *controls: QWidget) -> None:
        self._boxes[controls[0]] = captioned(caption, *controls)
        self._flow.addWidget(self._boxes[controls[0]])

    def _select(self, part: str, value: Any) -> None:
        self.session.select(**{part: value})
