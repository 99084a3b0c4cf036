"""The Program menu: running a student's solver or mouse."""

from PyQt6.QtWidgets import QWidget

from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.actions.menu_bar import MenuBar
from mazetrace.gui.widgets.dialogs.mouse import ask_for_mice
from mazetrace.gui.widgets.dialogs.student_program import ask_for_output, ask_for_program


def fill_program_menu(menus: MenuBar, window: QWidget, bench: Workbench) -> None:
    add = menus.add
    add("program", lambda: ask_for_program(window, bench), when=lambda: bench.classroom.can_control)
    add("steps", lambda: ask_for_output(window, bench), when=lambda: bench.classroom.can_control)
    menus.add_commands("fault")
    menus.menu.addSeparator()
    add("mouse", lambda: ask_for_mice(window, bench), when=lambda: bench.classroom.can_control)
    menus.add_commands("mouse reset")
    menus.menu.addSeparator()
    menus.add_commands("no program")
