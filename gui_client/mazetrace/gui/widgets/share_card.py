"""The address for browsers, as a QR code and as text that the back row can read."""

from PyQt6.QtCore import QEvent, QObject, QRect
from PyQt6.QtGui import QColor, QPainter, QPaintEvent
from PyQt6.QtWidgets import QFrame, QSizePolicy, QWidget

from mazetrace.gui.model.sharing import Sharing
from mazetrace.gui.widgets.actions.clipboard import clipboard
from mazetrace.gui.widgets.fitted_text import FittedText
from mazetrace.gui.widgets.parts import STRETCH, action, button, column, row


class QrCode(QWidget):
    """The code is always black on white, which every camera reads."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("QR code of the address")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._text, self._modules = "", list[tuple[int, ...]]()

    def encode(self, text: str) -> None:
        if text != self._text:
            self._text, self._modules = text, []
            if text:
                import segno

                self._modules = [tuple(line) for line in segno.make_qr(text).matrix_iter()]
            self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not (count := len(self._modules)):
            return
        side = max(1, min(self.width(), self.height()) // count)
        left, top = (self.width() - count * side) // 2, (self.height() - count * side) // 2
        with QPainter(self) as painter:
            for down, line in enumerate(self._modules):
                for across, is_dark in enumerate(line):
                    square = QRect(left + across * side, top + down * side, side, side)
                    painter.fillRect(square, QColor("black" if is_dark else "white"))


class ShareCard(QFrame):
    """While it is shown, this card covers its whole parent."""

    def __init__(self, parent: QWidget, sharing: Sharing) -> None:
        super().__init__(parent)
        self.setObjectName("bar")
        self._sharing = sharing
        self.code = QrCode()
        self.address = FittedText(60, role="strong", is_centred=True)
        self.joined = FittedText(30, is_centred=True)
        self.address.setAccessibleName("Address")
        buttons = [
            button(action(self, "Back to the maze", "", "Go on sharing (F6)", sharing.share)),
            button(action(self, "Copy the address", "", "For a chat or a page", self._copy)),
            button(action(self, "Stop sharing", "", "End this address (Shift+F6)", sharing.stop)),
        ]
        parts = self.code, self.address, self.joined, row(STRETCH, *buttons, STRETCH)
        self.setLayout(layout := column(*parts, margins=(16, 10)))
        layout.setStretch(0, 1)
        parent.installEventFilter(self)
        self.hide()

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event is not None and event.type() == QEvent.Type.Resize:
            self.refresh()
        return False

    def refresh(self) -> None:
        sharing, parent = self._sharing, self.parentWidget()
        self.setVisible(sharing.shows_address)
        if sharing.shows_address and parent is not None:
            self.setGeometry(parent.rect())
            self.raise_()
            self.code.encode(sharing.address)
            self.address.setText(sharing.address.removeprefix("http://") or "Starting…")
            self.address.set_size(max(14, parent.height() // 9))
            self.joined.setText(f"{sharing.joined:,} joined")
            self.joined.set_size(max(12, parent.height() // 18))

    def _copy(self) -> None:
        clipboard().setText(self._sharing.address)
