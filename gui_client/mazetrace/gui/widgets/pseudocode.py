"""A search's pseudocode, with the lines of this step lit."""

from PyQt6.QtCore import QRect, QSize, Qt
from PyQt6.QtGui import QColor, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from mazetrace.gui.widgets.parts import sized_font, wrapped_size
from mazetrace.gui.widgets.theme import chrome
from mazetrace.render.palette import LIGHT

_MARGIN, _GAP, _LEAST_PIXELS = 8, 2, 9
_ROOM_FOR_A_SCROLL_BAR = 16
_FLAGS = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignVCenter.value


class Pseudocode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[str, bool]] = []
        self.colours, self._pixels, self._width = LIGHT, 14, 300
        self.setAccessibleName("Pseudocode")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_lines(self, lines: list[tuple[str, bool]], pixels: int, width: int) -> None:
        self.lines, self._pixels, self._width = lines, pixels, width - _ROOM_FOR_A_SCROLL_BAR
        self.setAccessibleDescription(". ".join(text.strip() for text, is_lit in lines if is_lit))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._width, self._height_at(self._pixels))

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self._height_at(_LEAST_PIXELS))

    def _height_at(self, pixels: int) -> int:
        return self._boxes(pixels, self._width)[-1].bottom() + _MARGIN if self.lines else 0

    def fitting_pixels(self) -> int | None:
        """Find the largest font size at which every line shows, if there is one."""
        sizes = range(self._pixels, _LEAST_PIXELS - 1, -1)
        width, height = self.width(), self.height()
        return next((at for at in sizes if self._boxes(at, width)[-1].bottom() < height), None)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not self.lines:
            return
        pixels = self.fitting_pixels() or _LEAST_PIXELS
        with QPainter(self) as painter:
            painter.setFont(sized_font(self, pixels))
            boxes = self._boxes(pixels, self.width())
            for (text, is_lit), box in zip(self.lines, boxes, strict=True):
                if is_lit:
                    lit = QColor("#60" + self.colours.waiting[1:])
                    painter.fillRect(0, box.top(), self.width(), box.height(), lit)
                    painter.fillRect(0, box.top(), 3, box.height(), QColor(self.colours.text))
                painter.setPen(
                    QColor(self.colours.text) if is_lit else chrome(self.colours, "muted")
                )
                painter.drawText(box, _FLAGS, text.strip())

    def _boxes(self, pixels: int, width: int) -> list[QRect]:
        font, boxes, top = sized_font(self, pixels), [], _MARGIN // 2
        for text, _ in self.lines:
            left = _MARGIN + (len(text) - len(text.lstrip())) * pixels // 4
            room = width - left - _MARGIN // 2
            height = wrapped_size(text.strip(), font, room)[1] + pixels // 5
            boxes.append(QRect(left, top, room, height))
            top += height + (_GAP if pixels > 10 else 0)
        return boxes
