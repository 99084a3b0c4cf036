"""The strips of large text: what this step did, and a lesson's note."""

from PyQt6.QtWidgets import QFrame

from mazetrace.gui.model.lesson import LessonPlayer
from mazetrace.gui.widgets.actions.menus import Menus
from mazetrace.gui.widgets.fitted_text import FittedText
from mazetrace.gui.widgets.parts import button, column, row, set_flag


class Narration(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("foot")
        self.heading = FittedText(18, role="strong")
        self.text = FittedText(16, 2, "news", is_at_top=True)
        self.text.setAccessibleName("This step")
        self.setLayout(column(self.heading, self.text, margins=(14, 4), spacing=0))

    def show_text(self, heading: str, text: str, is_good: bool | None, pixels: int) -> None:
        self.heading.setText(heading)
        self.heading.set_size(round(1.15 * pixels))
        self.text.setText(text)
        self.text.set_size(pixels)
        set_flag(self.text, "solved", is_good)


class LessonStrip(QFrame):
    def __init__(self, menus: Menus) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.note = FittedText(15, 2)
        self.note.setAccessibleName("Note")
        self._buttons = [button(menus.named[name]) for name in ("previous scene", "next scene")]
        layout = row(self.note, *self._buttons, margins=(14, 3))
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def show_scene(self, lesson: LessonPlayer, pixels: int, *, has_buttons: bool) -> None:
        self.setVisible(lesson.scene is not None)
        if (scene := lesson.scene) is not None:
            title = f"{lesson.place + 1}/{len(lesson.scenes)}  {scene.title}".strip()
            self.note.setText(" – ".join(filter(None, [title, " ".join(scene.note.split())])))
            self.note.set_size(pixels, 2 + len(scene.note) // 300)
            for each in self._buttons:
                each.setVisible(has_buttons)
