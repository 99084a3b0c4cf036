"""Text that shrinks to fit its room, so that it is never cut off and never widens the window."""

import math

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PyQt6.QtWidgets import QSizePolicy, QWidget

from mazetrace.gui.widgets.parts import sized_font, wrapped_size

_LEAST_PIXELS = 8
_SMALL_PIXELS = 10  # A crowded panel may squeeze a text down to this size.
_LINE_HEIGHT = 1.2
_LETTER_WIDTH = 0.62  # As a share of the font's size, with what is lost at the ends of lines.


class FittedText(QWidget):
    """This text asks for the height of its `lines`. The style sheet colours it by its role."""

    def __init__(
        self,
        pixels: int,
        lines: int = 1,
        role: str = "",
        *,
        is_centred: bool = False,
        is_at_top: bool = False,
    ) -> None:
        super().__init__()
        self.setObjectName(role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._text, self._pixels, self._lines = "", pixels, lines
        self._least_lines: int | None = None
        across = Qt.AlignmentFlag.AlignHCenter if is_centred else Qt.AlignmentFlag.AlignLeft
        down = Qt.AlignmentFlag.AlignTop if is_at_top else Qt.AlignmentFlag.AlignVCenter
        self._flags = (across | down).value | Qt.TextFlag.TextWordWrap.value

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.update()

    def set_size(self, pixels: int, lines: int | None = None) -> None:
        if (pixels, lines or self._lines) != (self._pixels, self._lines):
            self._pixels, self._lines = pixels, lines or self._lines
            self.updateGeometry()
            self.update()

    def make_room_for(
        self, letters: int, pixels: int, width: int, most_height: float = math.inf
    ) -> None:
        """Ask for the lines that so many letters need, in smaller type if they do not fit."""

        def lines_at(size: int) -> int:
            return max(1, math.ceil(letters * _LETTER_WIDTH * size / width))

        while pixels > _SMALL_PIXELS and lines_at(pixels) * pixels * _LINE_HEIGHT > most_height:
            pixels -= 1
        lines, self._least_lines = lines_at(pixels), lines_at(_SMALL_PIXELS)
        self.set_size(pixels, lines)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(
            100, self._lines * QFontMetrics(sized_font(self, self._pixels)).lineSpacing() + 2
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(1, min(self.sizeHint().height(), 14 * (self._least_lines or self._lines)))

    def fitting_pixels(self) -> int | None:
        """Find the largest font size at which the whole text shows, if there is one."""
        for pixels in range(self._pixels, _LEAST_PIXELS - 1, -1):
            width, height = wrapped_size(self._text, sized_font(self, pixels), self.width())
            if width <= self.width() and height <= self.height():
                return pixels
        return None

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setFont(sized_font(self, self.fitting_pixels() or _LEAST_PIXELS))
            painter.drawText(self.rect(), self._flags, self._text)
