"""The sentences beside the maze: a lesson's note, what this step did, and what a search ignores."""

from PyQt6.QtCore import QSize
from PyQt6.QtWidgets import QFrame

from mazetrace.gui.model.lesson import LessonPlayer
from mazetrace.gui.widgets.actions.menus import Menus
from mazetrace.gui.widgets.fitted_text import FittedText
from mazetrace.gui.widgets.parts import STRETCH, button, column, row, set_flag

_MARGINS = 14, 6
_MOST_SHARE_OF_A_NOTE = 0.38  # The counts and the question need the rest of the column.
# The room for a step's words is always the same, so that nothing below them moves.
_LETTERS_OF_A_QUESTION, _LETTERS_OF_A_STEP = 60, 125


def _inner(width: int) -> int:
    return width - 2 * _MARGINS[0]


class Narration(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("foot")
        self.heading = FittedText(18, role="strong", is_at_top=True)
        self.text = FittedText(16, 2, "news", is_at_top=True)
        self.text.setAccessibleName("This step")
        self.setLayout(column(self.heading, self.text, margins=_MARGINS, spacing=2))

    def show_text(
        self, heading: str, text: str, is_good: bool | None, pixels: int, width: int
    ) -> None:
        self.heading.setText(heading)
        self.heading.setVisible(bool(heading))
        is_a_name = len(heading) < 20
        letters = len(heading) if is_a_name else _LETTERS_OF_A_QUESTION
        self.heading.make_room_for(letters, round(1.1 * pixels), _inner(width))
        self.text.setText(text)
        self.text.make_room_for(_LETTERS_OF_A_STEP, pixels, _inner(width))
        set_flag(self.text, "solved", is_good)


class Caveat(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("caveat")
        self.words = FittedText(13)
        self.setLayout(row(self.words, margins=_MARGINS))

    def show_text(self, text: str, pixels: int, width: int) -> None:
        self.words.setText(text)
        self.words.make_room_for(len(text), pixels, _inner(width))


class LessonNote(QFrame):
    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.title, self.note = FittedText(15, role="strong"), FittedText(15, is_at_top=True)
        self.title.setAccessibleName("Scene")
        self.note.setAccessibleName("Note")
        names = "previous scene", "next scene"
        self._buttons = [button(menus.named[name], "small") for name in names]
        buttons = row(*self._buttons, STRETCH)
        self.setLayout(column(self.title, self.note, buttons, margins=_MARGINS, spacing=2))

    def show_scene(
        self, lesson: LessonPlayer, pixels: int, room: QSize, *, has_buttons: bool
    ) -> None:
        assert lesson.scene is not None
        title = f"{lesson.place + 1}/{len(lesson.scenes)}  {lesson.scene.title}".strip()
        for part, text in [(self.title, title), (self.note, " ".join(lesson.scene.note.split()))]:
            part.setText(text)
            part.setVisible(bool(text))
            most_height = _MOST_SHARE_OF_A_NOTE * room.height()
            part.make_room_for(len(text), pixels, _inner(room.width()), most_height)
        for each in self._buttons:
            each.setVisible(has_buttons)
