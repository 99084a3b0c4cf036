"""The speed control: a logarithmic slider from one step a second to as fast as possible."""

import math
from collections.abc import Callable

from PyQt6.QtCore import QSignalBlocker, Qt
from PyQt6.QtWidgets import QSlider, QWidget

from mazetrace.gui.widgets.parts import label, row

_NOTCHES_A_DECADE = 10
_FASTEST = 6 * _NOTCHES_A_DECADE + 1


class SpeedControl(QWidget):
    def __init__(self, set_delay: Callable[[float], None]) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(0, _FASTEST)
        self.slider.setPageStep(3)
        self.slider.setMinimumWidth(110)
        self.slider.setMaximumWidth(150)
        self.slider.setAccessibleName("Speed")
        self.slider.setToolTip("How fast the search is played ([ and ])")
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.valueChanged.connect(lambda notch: set_delay(_delay_at(notch)))
        self.reading = label(role="caption")
        self.reading.setMinimumWidth(self.fontMetrics().horizontalAdvance("1,000,000 steps/s"))
        self.setLayout(row(self.slider, self.reading))

    def nudge(self, pages: int) -> None:
        self.slider.setValue(self.slider.value() + pages * self.slider.pageStep())

    def show_delay(self, delay_ms: float) -> None:
        rate = 1000 / delay_ms if delay_ms else math.inf
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(min(_FASTEST, math.log10(rate) * _NOTCHES_A_DECADE)))
        shown = f"{float(f'{rate:.2g}'):,.0f}" if rate >= 10 else f"{rate:.2g}"
        self.reading.setText(f"{shown} steps/s" if delay_ms else "Top speed")


def _delay_at(notch: int) -> float:
    return 0.0 if notch == _FASTEST else 1000 / math.pow(10, notch / _NOTCHES_A_DECADE)
