"""A mouse's log up to this step, and its Reset button."""

from PyQt6.QtGui import QAction, QFontDatabase, QTextCursor
from PyQt6.QtWidgets import QFrame

from mazetrace.gui.widgets.parts import button, column, label, text_box
from mazetrace.render.pane import Pane

_MOST_LINES = 400


class LogPanel(QFrame):
    def __init__(self, press_reset: QAction) -> None:
        super().__init__()
        self.caption, self.log = label(role="caption"), text_box("The mouse's log")
        self.log.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.reset = button(press_reset)
        self.setLayout(column(self.reset, self.caption, self.log, margins=(14, 6), spacing=5))

    def show_pane(self, pane: Pane) -> None:
        frame = pane.frame
        text = "\n".join([] if frame.replay is None else frame.replay.log(frame.step, _MOST_LINES))
        self.caption.setText(f"{pane.label}: its log")
        if self.log.toPlainText() != text:
            self.log.setPlainText(text)
            self.log.moveCursor(QTextCursor.MoveOperation.End)
