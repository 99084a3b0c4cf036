"""The Teach menu: presenting, predicting, sharing and lessons."""

from functools import partial
from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QMenu, QWidget

from mazetrace.gui.model.lesson_file import read_lesson, shipped_lessons
from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.actions.file_commands import FileCommands
from mazetrace.gui.widgets.actions.menu_bar import MenuBar, flip, literal
from mazetrace.gui.widgets.dialogs.save_as import ask_where
from mazetrace.gui.widgets.dialogs.scene import SceneDialog
from mazetrace.wording import printable

_LESSON_FILTER = "Lesson (*.toml)"


def fill_teach_menu(menus: MenuBar, window: QWidget, bench: Workbench, files: FileCommands) -> None:
    add, preferences = menus.add, bench.preferences
    add("present", flip(bench, "is_presenting"), on=lambda: bench.is_presenting)
    add("pseudocode", flip(preferences, "pseudocode"), on=lambda: preferences.pseudocode)
    add("predict", bench.toggle_quiz, on=lambda: bench.quiz.is_on)
    add("larger text", partial(preferences.enlarge_text, 1))
    add("smaller text", partial(preferences.enlarge_text, -1))
    menus.menu.addSeparator()
    _add_sharing(menus, bench)
    menus.menu.addSeparator()
    _add_lessons(menus, window, bench, files)


def _add_sharing(menus: MenuBar, bench: Workbench) -> None:
    add, sharing, room = menus.add, bench.sharing, bench.classroom
    add("share", sharing.share, when=lambda: room.can_control)
    add("no sharing", sharing.stop, when=lambda: sharing.is_on)
    add("ask", bench.ask_or_reveal, when=lambda: room.can_control and bench.maze)


def _add_lessons(menus: MenuBar, window: QWidget, bench: Workbench, files: FileCommands) -> None:
    add, lesson, shipped = menus.add, files.lesson, shipped_lessons().values()

    def open_lesson() -> None:
        folder = str(bench.preferences.folder)
        if name := QFileDialog.getOpenFileName(window, "Open a lesson", folder, _LESSON_FILTER)[0]:
            files.take(Path(name))

    def move(scenes: int) -> None:
        if files.may_discard():
            lesson.go_to(lesson.place + scenes)

    def save_scene() -> None:
        path, title = lesson.path, "Choose a lesson, or name a new one"
        if path is None or path in shipped:
            path = ask_where(
                window, bench.preferences.folder, title, "lesson", _LESSON_FILTER, adds=True
            )
        if path is not None:
            dialog = SceneDialog(window, printable(path.name), bench.document)
            dialog.ask(partial(lesson.add_present_scene, path))

    ready = QMenu("&Ready lessons", menus)
    menus.menu.addMenu(ready)
    for path in shipped:
        title = literal(read_lesson(path).title)
        ready.addAction(menus.make(title, "", "Open this lesson", partial(files.take, path)))
    add("lesson", open_lesson)
    add("next scene", partial(move, 1), when=lambda: lesson.place + 1 < len(lesson.scenes))
    add("previous scene", partial(move, -1), when=lambda: lesson.place)
    add("save scene", save_scene, when=lambda: bench.maze)
    add("no lesson", lesson.close, when=lambda: lesson.scenes)
