"""A slider over real numbers."""

import math

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QSlider


class Slider(QSlider):
    moved = Signal(float)  # by the user only

    def __init__(self, name: str, low: float, high: float, step: float) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._low, self._high, self._step = low, high, step
        self._first = math.floor(round(low / step, 6))  # stops are whole multiples of the step
        self.setRange(0, math.ceil(round(high / step, 6)) - self._first)
        self.setPageStep(max(self.maximum() // 10, 1))
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(70)
        self.valueChanged.connect(self._announce)

    def show_number(self, number: float) -> None:
        if not self.isSliderDown():
            self.blockSignals(True)
            self.setValue(round(self._inside(number) / self._step) - self._first)
            self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def _inside(self, number: float) -> float:
        return min(max(number, self._low), self._high)

    def _announce(self, stop: int) -> None:
        self.moved.emit(self._inside(float(f"{(self._first + stop) * self._step:.15g}")))


def round_step(span: float, smallest: float = 0.0) -> float:
    """A power of ten that cuts `span` into 100 to 1,000 steps."""
    return max(10.0 ** math.ceil(math.log10(span / 1000)), smallest)
