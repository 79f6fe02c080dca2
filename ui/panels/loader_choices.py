"""The loader's controls. Each is shown only where it could matter."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from explain_core.language import N_, _
from explain_core.loading import NO_TARGET, Choices
from explain_core.loading.attempt import Attempt
from explain_core.loading.findings import Findings
from explain_core.models.card import Label
from explain_core.study import Study

from ..controls.buttons import push_button
from ..controls.chooser import Chooser
from ..controls.labels import embolden, literal, plain_label
from .loader_lists import MappingEditor, OrderEditor

_CAPTIONS = {
    "part": N_("Model part"),
    "preprocessor_part": N_("Preprocessor part"),
    "sheet": N_("Sheet"),
    "encoding": N_("Encoding"),
    "decimal": N_("Decimal sign"),
    "date_order": N_("Date order"),
    "target": N_("Target"),
    "weights": N_("Row weights"),
    "predictions": N_("Saved predictions"),
}
_ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp949",
    "cp1252",
    "cp1250",
    "cp1251",
    "cp932",
    "gb18030",
    "big5",
    "mac-roman",
)

type Options = list[tuple[Any, str]]


class ChoiceForm(QFrame):
    changed = Signal(object)  # fields of Choices -> their new values

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.label: Label | None = None
        self._proposed: str | None = None
        self.choosers = {name: Chooser(_(caption), 12) for name, caption in _CAPTIONS.items()}
        self.target, self.label_chooser = self.choosers["target"], Chooser(_("Class to explain"), 12)
        self.proposal = push_button("", "flat")
        self.mapping, self.order = MappingEditor(), OrderEditor()
        self.missing = QLineEdit()
        self.missing.setPlaceholderText(_("A number such as -999"))
        self.no_marker = push_button(_("There is no marker"), "flat")
        self.ticks = {
            "merge_dummies": QCheckBox(_("Explain dummies as one column")),
            "drop_unusable": QCheckBox(_("Leave out rows that cannot be predicted")),
        }
        self._empty = plain_label(_("Choices appear here as the files are read."), "soft", wrap=True)
        self._form = QFormLayout()
        self._lay_out()
        for name, chooser in self.choosers.items():
            chooser.chosen.connect(partial(self._state, name))
        for name, tick in self.ticks.items():
            tick.clicked.connect(partial(self._take_tick, name))
        self.label_chooser.chosen.connect(self._take_label)
        self.proposal.clicked.connect(self._take_proposal)
        self.mapping.changed.connect(partial(self._state, "target_mapping"))
        self.order.changed.connect(partial(self._state, "order"))
        self.missing.editingFinished.connect(self._take_marker)
        self.no_marker.clicked.connect(self._deny_marker)

    def show_attempt(self, result: Attempt, choices: Choices, has_model: bool) -> None:
        found, study = result.found, result.study
        asked = getattr(result.problem, "choice", "")
        relevant = {asked, *found.open_choices}
        target = study.target if study else choices.target or (None if has_model else found.proposed_target)
        shown = {"target": target or NO_TARGET, "sheet": found.sheet or choices.sheet}
        for name, options in _options(found, study, relevant, choices, has_model).items():
            chooser = self.choosers[name]
            chooser.set_choices(options)
            chooser.show_value(shown.get(name, getattr(choices, name)))
            self._show_row(chooser, bool(options), name == asked)
        self._proposed = None if target else found.proposed_target
        self.proposal.setText(literal(_("Use {column} as the target", column=(self._proposed or "")[:24])))
        self._show_row(self.proposal, self._proposed is not None)
        self._show_labels(study)
        self.mapping.show_values(found.target_values, found.classes, found.target_mapping)
        self._show_row(self.mapping, bool(found.target_values))
        self.order.show_columns(found.order, found.columns, found.nameless_inputs)
        self._show_row(self.order, found.nameless_inputs > 0)
        marker = choices.missing
        self.missing.setText("" if marker is None or math.isnan(marker) else f"{marker:.15g}")
        self._show_row(self.missing, bool(self.missing.text()) or "missing" in relevant, asked == "missing")
        self._show_row(self.no_marker, asked == "missing")
        for name, tick in self.ticks.items():
            tick.setChecked(getattr(choices, name))
            self._show_row(tick, name in relevant or getattr(choices, name) != getattr(Choices, name))
        self._empty.setVisible(not any(map(self._form.isRowVisible, range(self._form.rowCount()))))

    def _lay_out(self) -> None:
        form = self._form
        form.setVerticalSpacing(8)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, chooser in self.choosers.items():
            form.addRow(_(_CAPTIONS[name]), chooser)
            if name == "target":
                form.addRow("", self.proposal)
                form.addRow(_("Class to explain"), self.label_chooser)
                form.addRow(_("Missing marker"), self.missing)
                form.addRow("", self.no_marker)
                for widget in (*self.ticks.values(), self.order, self.mapping):
                    form.addRow(widget)
        inside = QWidget()
        lines = QVBoxLayout(inside)
        lines.setContentsMargins(0, 0, 6, 0)
        lines.addWidget(self._empty)
        lines.addLayout(form)
        lines.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 10, 8, 10)
        column.addWidget(plain_label(_("Choices"), "heading"))
        column.addWidget(scrolled(inside))

    def _show_row(self, control: QWidget, visible: bool, is_asked: bool = False) -> None:
        self._form.setRowVisible(control, visible)
        if caption := self._form.labelForField(control):
            embolden(caption, is_asked)
        if is_asked:
            control.setFocus()

    def _show_labels(self, study: Study | None) -> None:
        classes = study.card.outputs if study and study.card.is_classifier else ()
        if study and classes:
            self.label = self.label if self.label in classes else None
            self.label_chooser.set_choices(zip(classes, study.class_names or map(str, classes), strict=True))
            self.label_chooser.show_value(classes[study.output(self.label)])
        elif study:
            self.label = None
        self._show_row(self.label_chooser, bool(classes))

    def _state(self, name: str, value: Any) -> None:
        self.changed.emit({name: value})

    def _take_tick(self, name: str, _checked: bool = False) -> None:
        self._state(name, self.ticks[name].isChecked())

    def _take_label(self, label: Label) -> None:
        self.label = label

    def _take_proposal(self) -> None:
        self._state("target", self._proposed)

    def _take_marker(self) -> None:
        if self.missing.isModified():
            self.missing.setModified(False)
            try:
                marker = float(self.missing.text())
            except ValueError:
                marker = None
            self._state("missing", marker)

    def _deny_marker(self) -> None:
        self._state("missing", math.nan)


def scrolled(inside: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(inside)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.viewport().setAutoFillBackground(False)
    inside.setAutoFillBackground(False)
    return area


def _options(
    found: Findings, study: Study | None, relevant: set[str], choices: Choices, has_model: bool
) -> dict[str, Options]:
    """What each chooser offers; nothing where it does not matter."""

    def offered(name: str, matters: bool, *options: tuple[Any, str]) -> Options:
        return list(options) if matters or name in relevant or getattr(choices, name) else []

    inputs = set(study.columns if study else ())
    columns = list(study.table.columns) if study else found.columns
    spare = _same(name for name in columns if name not in inputs)
    unset, none, automatic = (None, _("Choose…")), (None, _("None")), (None, _("Automatic"))
    steps = _parts(found.preprocessor_parts)
    return {
        "part": offered("part", len(found.parts) > 1, unset, *_parts(found.parts)),
        "preprocessor_part": offered("preprocessor_part", bool(steps), automatic, ("", _("None")), *steps),
        "sheet": offered("sheet", len(found.sheets) > 1, automatic, *_same(found.sheets)),
        "encoding": offered("encoding", bool(found.encoding), automatic, *_same(_ENCODINGS)),
        "decimal": offered(
            "decimal", False, automatic, (".", _("Point: 1,234.5")), (",", _("Comma: 1.234,5"))
        ),
        "date_order": offered(
            "date_order",
            False,
            unset,
            ("dmy", _("Day, month, year")),
            ("mdy", _("Month, day, year")),
            ("ymd", _("Year, month, day")),
        ),
        "target": offered("target", bool(columns), (NO_TARGET, _("No target")), *spare),
        "weights": offered("weights", has_model and bool(spare), none, *spare),
        "predictions": offered("predictions", has_model and bool(spare), none, *spare),
    }


def _same(names: Iterable[str]) -> Options:
    return [(name, name) for name in names]


def _parts(kinds: Any) -> Options:
    return [(key, f"{key} ({kind})") for key, kind in kinds.items()]
