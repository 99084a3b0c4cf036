"""Small pieces that several widgets are built from."""

import html
from collections.abc import Callable
from functools import lru_cache

from PyQt6.QtCore import QEvent, QRect, Qt
from PyQt6.QtGui import QAction, QFont, QFontMetrics, QKeyEvent, QKeySequence
from PyQt6.QtWidgets import (
    QBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QToolButton,
    QWidget,
)

STRETCH = None
Item = QWidget | QLayout | int | None


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Make a label whose text stays text. By default, Qt takes a name with <b> in it for HTML."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setObjectName(role)
    widget.setWordWrap(wrap)
    return widget


def tooltip(text: str) -> str:
    """Escape a text so that a tooltip shows it as it is. Qt's tooltips have no plain mode."""
    if "<" not in text and "&" not in text:
        return text
    return f"<p style='white-space: pre'>{html.escape(text)}</p>"


def action(
    owner: QWidget, text: str, shortcut: str, tip: str, react: Callable[[], object]
) -> QAction:
    made = QAction(text, owner)
    made.setShortcuts([QKeySequence(keys) for keys in shortcut.split()])
    set_tip(made, tip, shortcut)
    made.setIconVisibleInMenu(False)
    # macOS would take any entry that starts with a word such as Exit for its own Quit.
    made.setMenuRole(QAction.MenuRole.NoRole)
    made.triggered.connect(lambda: react())
    return made


def set_tip(entry: QAction, tip: str, shortcut: str) -> None:
    entry.setToolTip(tooltip(f"{tip} ({shortcut.split()[0]})" if shortcut else tip))
    entry.setStatusTip(tip)


class Button(QToolButton):
    """This button takes the focus by Tab only, so a click leaves the arrow keys with the maze."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def event(self, event: QEvent | None) -> bool:
        is_offer = event is not None and event.type() == QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            event.accept()  # Space presses the focused button, where it would otherwise mean Run.
            return True
        return super().event(event)


def button(does: QAction, role: str = "", *, icon_only: bool = False) -> QToolButton:
    made = Button()
    made.setDefaultAction(does)
    made.setObjectName(role)
    made.setAccessibleName(does.iconText())
    style = Qt.ToolButtonStyle
    made.setToolButtonStyle(
        style.ToolButtonIconOnly if icon_only else style.ToolButtonTextBesideIcon
    )
    return made


def dialog_button(text: str, react: Callable[[], object]) -> QPushButton:
    """Make a button that never becomes its dialog's default, which Enter presses."""
    made = QPushButton(text)
    made.setAutoDefault(False)
    made.clicked.connect(react)
    return made


def sized_font(widget: QWidget, pixels: int) -> QFont:
    font = widget.font()
    font.setPixelSize(pixels)
    return font


@lru_cache(maxsize=2048)
def wrapped_size(text: str, font: QFont, width: int) -> tuple[int, int]:
    """Measure a text that is wrapped to a width. Every frame asks about the same texts again."""
    room, flags = QRect(0, 0, width, 10_000), Qt.TextFlag.TextWordWrap.value
    box = QFontMetrics(font).boundingRect(room, flags, text)
    return box.width(), box.height()


def row(*items: Item, margins: tuple[int, int] = (0, 0), spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, margins, spacing)


def column(*items: Item, margins: tuple[int, int] = (0, 0), spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margins, spacing)


def confirm(parent: QWidget, question: str) -> bool:
    answers = QMessageBox.StandardButton
    box = QMessageBox(
        QMessageBox.Icon.Question, "Mazetrace", question, answers.Yes | answers.No, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDefaultButton(answers.No)
    return box.exec() == answers.Yes


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def set_flag(widget: QWidget, name: str, value: bool | None) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value and (style := widget.style()) is not None:
        widget.setProperty(name, value)
        style.unpolish(widget)
        style.polish(widget)


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item, ...], margins: tuple[int, int], spacing: int
) -> QBoxLayout:
    """An int is a gap of that many pixels, and STRETCH one that takes what is left."""
    box = QBoxLayout(direction)
    box.setContentsMargins(*margins, *margins)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch()
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def text_box(name: str) -> QPlainTextEdit:
    box = QPlainTextEdit()
    box.setReadOnly(True)
    box.setAccessibleName(name)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setMinimumHeight(20)
    if (document := box.document()) is not None:
        document.setDocumentMargin(1)
    return box
