"""What the colours mean."""

from PyQt6.QtGui import QColor, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from gui_client.widgets.parts import STRETCH, label, row
from shared.render.frame import State
from shared.render.palette import LEGEND, LIGHT, Palette


class Swatch(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.colours = LIGHT
        self.setFixedSize(16, 16)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("#8891a0"))
            painter.fillRect(1, 1, 14, 14, QColor(self.colours.of(self.state)))
            if self.state == State.PATH:
                painter.fillRect(1, 6, 14, 4, QColor(self.colours.line))


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._swatches = [Swatch(state) for state in LEGEND]
        keys = [row(each, label(LEGEND[each.state]), spacing=5) for each in self._swatches]
        self.setLayout(row(STRETCH, *keys, STRETCH, margins=(6, 6), spacing=14))
        self.setMinimumWidth(1)

    def set_colours(self, colours: Palette) -> None:
        for swatch in self._swatches:
            swatch.colours = colours
            swatch.update()
