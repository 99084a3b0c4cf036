"""The Program menu: a solver or a mouse of the user's own."""

from functools import partial

from PyQt6.QtWidgets import QWidget

from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.actions.menu_bar import MenuBar
from mazetrace.gui.widgets.dialogs.mouse import ask_for_mice
from mazetrace.gui.widgets.dialogs.student_program import ask_for_output, ask_for_program


def fill_program_menu(menus: MenuBar, window: QWidget, bench: Workbench) -> None:
    add = menus.add
    add(
        "program",
        "Watch your &program…",
        "Ctrl+U",
        "Run a solver of your own, in any language, beside ours",
        lambda: ask_for_program(window, bench),
        when=lambda: bench.classroom.can_control,
    )
    add(
        "steps",
        "Watch its &steps from a file…",
        "Ctrl+Shift+U",
        "Open what your solver printed",
        lambda: ask_for_output(window, bench),
        when=lambda: bench.classroom.can_control,
    )
    add(
        "fault",
        "&Jump to the first fault",
        "J",
        "Go to the first step that breaks a rule",
        bench.seek_fault,
        when=lambda: bench.student.search or (bench.playback and bench.playback.fault_step),
    )
    menus.menu.addSeparator()
    add(
        "mouse",
        "Run a &micromouse…",
        "Ctrl+M",
        "Run a program that was written for mms, or our flood-fill mouse",
        lambda: ask_for_mice(window, bench),
        when=lambda: bench.classroom.can_control,
    )
    add(
        "mouse reset",
        "&Reset the mouse",
        "Shift+R",
        "At this step, make wasReset true, and run on from here",
        bench.press_mouse_reset,
        when=lambda: bench.mice.racers and bench.playback and bench.playback.outcomes,
    )
    menus.menu.addSeparator()
    add(
        "no program",
        "&Close your program",
        "Ctrl+Shift+W",
        "Go back to our searches alone",
        partial(bench.use_student_search, None),
        when=lambda: bench.student.search or bench.mice.racers,
    )
