"""What the colours mean."""

from collections.abc import Sequence

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from gui_client.widgets.parts import STRETCH, label, row
from shared.render.frame import Frame, State
from shared.render.palette import LEGEND, LIGHT, Palette, legend_for


class Swatch(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.colours = LIGHT
        self.setFixedSize(16, 16)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("#8891a0"))
            ground = State.RETRIEVED if self.state == State.ATTEMPT else self.state
            painter.fillRect(1, 1, 14, 14, QColor(self.colours.of(ground)))
            if self.state == State.PATH:
                painter.fillRect(1, 6, 14, 4, QColor(self.colours.line))
            elif self.state == State.ATTEMPT:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(self.colours.attempt))
                painter.drawEllipse(5, 5, 6, 6)


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._swatches = [Swatch(state) for state in LEGEND]
        self.keys = {state: QWidget() for state in LEGEND}
        for swatch, key in zip(self._swatches, self.keys.values(), strict=True):
            key.setLayout(row(swatch, label(LEGEND[swatch.state]), spacing=5))
        self.setLayout(row(STRETCH, *self.keys.values(), STRETCH, margins=(6, 6), spacing=14))
        self.setMinimumWidth(1)
        self.explain([])

    def explain(self, frames: Sequence[Frame]) -> None:
        shown = legend_for(frames)
        for state, key in self.keys.items():
            key.setVisible(state in shown)

    def set_colours(self, colours: Palette) -> None:
        for swatch in self._swatches:
            swatch.colours = colours
            swatch.update()
