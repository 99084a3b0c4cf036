"""A strip above the maze for trouble and for notes."""

from collections.abc import Callable

from PyQt6.QtCore import Qt, QUrl
from PyQt6.QtGui import QDesktopServices
from PyQt6.QtWidgets import QFrame

from mazetrace.gui.model.activity import Notice
from mazetrace.gui.widgets.parts import action, button, label, row, set_flag


class Banner(QFrame):
    def __init__(self, dismiss: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self.message.setAccessibleName("Notice")
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.close_button = button(action(self, "Dismiss", "Esc", "Hide this notice", dismiss))
        self._notice: Notice | None = None
        self.open_button = button(action(self, "Open", "", "Open the file", self._open))
        layout = row(self.message, self.open_button, self.close_button, margins=(14, 6))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def show_notice(self, notice: Notice | None) -> None:
        self._notice = notice
        self.setVisible(notice is not None)
        if notice is not None:
            self.message.setText(notice.text)
            set_flag(self, "error", notice.is_error)
            self.open_button.setVisible(notice.file is not None)

    def _open(self) -> None:
        if self._notice is not None and self._notice.file is not None:
            QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._notice.file.absolute())))
