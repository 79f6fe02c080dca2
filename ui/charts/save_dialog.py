"""Saves one chart as a picture or as numbers, with a preview of the picture."""

from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from explain_core.errors import InputError
from explain_core.language import N_, _
from explain_core.story.charts import Chart

from ..controls.dialogs import ask_where_to_save
from ..controls.labels import plain_label
from ..controls.properties import configured
from .pictures import (
    DOCUMENT_WIDTH,
    LARGEST_SIDE,
    SLIDE_SIZE,
    SMALLEST_SIDE,
    Preset,
    chart_height,
    picture_image,
    save_picture,
)

_FORMATS = {
    "png": N_("PNG picture"),
    "svg": N_("SVG vector picture"),
    "pdf": N_("PDF vector picture"),
    "csv": N_("CSV table of the numbers"),
    "xlsx": N_("Excel table of the numbers"),
}
_PRESETS = {
    "document": N_("For a document"),
    "slide": N_("For a slide: 16:9, large type"),
    "screen": N_("In the screen’s colours"),
}
_PREVIEW = QSize(512, 288)


class SaveDialog(QDialog):
    _last: ClassVar[dict[str, str]] = {}  # charts are often saved in a row, in one way

    def __init__(self, chart: Chart, parent: QWidget | None = None, kind: str = "") -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Save chart"))
        self._chart = chart
        self.title = QLineEdit(chart.title, cursorPosition=0)
        self.kind = _chooser(_FORMATS, kind or self._last.get("kind", "png"))
        self.preset = _chooser(_PRESETS, self._last.get("preset", "document"))
        self.across, self.down = _side(_("Width")), _side(_("Height"))
        self.preview = configured(QLabel(), alignment=Qt.AlignmentFlag.AlignCenter, minimumSize=_PREVIEW)
        self.problem = plain_label(role="problem", wrap=True)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.buttons.addButton(_("Save…"), QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        self._soon = QTimer(self, singleShot=True, interval=150)
        self._arrange()
        self._soon.timeout.connect(self._show_preview)
        self.title.textChanged.connect(self._changed)
        self.across.valueChanged.connect(self._changed)
        self.down.valueChanged.connect(self._changed)
        self.kind.currentIndexChanged.connect(self._changed)
        self.preset.currentIndexChanged.connect(self._suggest_size)
        self.buttons.accepted.connect(self._ask_where)
        self.buttons.rejected.connect(self.reject)
        self._suggest_size()
        self._show_preview()

    def _arrange(self) -> None:
        size = QHBoxLayout()
        for widget in (self.across, plain_label("×"), self.down, plain_label(_("pixels"), "soft")):
            size.addWidget(widget)
        size.addStretch()
        form = QFormLayout()
        form.addRow(_("Title"), self.title)
        form.addRow(_("Format"), self.kind)
        form.addRow(_("Look"), self.preset)
        form.addRow(_("Size"), size)
        column = QVBoxLayout(self)
        column.addWidget(self.preview)
        column.addLayout(form)
        column.addWidget(self.problem)
        column.addWidget(self.buttons)
        self.problem.hide()

    @property
    def _titled(self) -> Chart:
        return replace(self._chart, title=self.title.text().strip())

    @property
    def _picture(self) -> tuple[tuple[int, int], Preset]:
        return (self.across.value(), self.down.value()), self.preset.currentData()

    def _suggest_size(self) -> None:
        slide = self.preset.currentData() == "slide"
        width, height = (
            SLIDE_SIZE if slide else (DOCUMENT_WIDTH, 2 * chart_height(self._chart, DOCUMENT_WIDTH / 2))
        )
        self.across.setValue(width)
        self.down.setValue(round(height) + (not slide))
        self._changed()

    def _changed(self) -> None:
        is_picture, slide = (
            self.kind.currentData() not in ("csv", "xlsx"),
            self.preset.currentData() == "slide",
        )
        for widget in (self.preview, self.preset, self.across):
            widget.setEnabled(is_picture)
        self.down.setEnabled(is_picture and not slide)
        if slide:
            self.down.setValue(round(self.across.value() * 9 / 16))
        self._soon.start()

    def _show_preview(self) -> None:
        self._soon.stop()
        (width, height), preset = self._picture
        # Past this size a picture keeps its layout and only gains pixels, which a preview cannot show.
        shrink = max(min(width / DOCUMENT_WIDTH, height / 900), 1)
        image = picture_image(self._titled, (round(width / shrink), round(height / shrink)), preset)
        ratio = self.devicePixelRatioF()
        image = image.scaled(
            _PREVIEW * ratio, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )
        image.setDevicePixelRatio(ratio)
        self.preview.setPixmap(QPixmap.fromImage(image))

    def _ask_where(self) -> None:
        kind = self.kind.currentData()
        ask_where_to_save(self, self._titled.title, kind, _(_FORMATS[kind]), self.save_to)

    def save_to(self, path: Path) -> None:
        """The name's ending settles the format. A failure leaves the dialog open, with the reason."""
        try:
            if path.suffix.lower() in (".csv", ".xlsx"):
                _save_numbers(self._titled, path)
            else:
                save_picture(self._titled, path, *self._picture)
        except InputError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        self._last.update(kind=self.kind.currentData(), preset=self.preset.currentData())
        self.accept()


def _save_numbers(chart: Chart, path: Path) -> None:
    from explain_core.delivery.spreadsheet import chart_sheet, write_csv, write_workbook

    sheet = chart_sheet(chart)
    if path.suffix.lower() == ".csv":
        write_csv(sheet.frame, path)
    else:
        write_workbook([sheet], path)


def _chooser(choices: dict[str, str], chosen: str) -> QComboBox:
    box = QComboBox()
    for key, text in choices.items():
        box.addItem(_(text), key)
    box.setCurrentIndex(box.findData(chosen))
    return box


def _side(name: str) -> QSpinBox:
    return configured(
        QSpinBox(),
        minimum=SMALLEST_SIDE,
        maximum=LARGEST_SIDE,
        singleStep=100,
        keyboardTracking=False,
        accessibleName=name,
    )
