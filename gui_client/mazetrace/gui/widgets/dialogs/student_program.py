"""Asking for a student's program, or for a file of what it printed."""

from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QLineEdit, QWidget

from mazetrace.errors import BadInput
from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.dialogs.forms import FolderField, FormDialog
from mazetrace.gui.widgets.parts import label, row
from mazetrace.homework.programs.command import Command
from mazetrace.homework.student_search import StudentProgram, StudentSteps
from mazetrace.limits import PROGRAM_SECONDS

_HINT = (
    "{maze} stands for the maze's file, and {algorithm} for the open list that you choose. "
    "Have it print each cell that it retrieves, and you can watch every step."
)


class ProgramDialog(FormDialog):
    def __init__(self, parent: QWidget, last: StudentProgram | None) -> None:
        super().__init__(parent, "Watch your program", "Run")
        self.program = last
        self.command = QLineEdit(last.command.text if last else "")
        self.command.setPlaceholderText("java Solver {maze} {algorithm}")
        self.command.setMinimumWidth(420)
        self.folder = FolderField(last.folder if last else Path.cwd())
        self.hint = label(_HINT, "caption", wrap=True)
        self.form.addRow("&Command", self.command)
        self.form.addRow("In the folder", row(self.folder, self.folder.browse))
        self.form.addRow(self.hint)

    def accept(self) -> None:
        try:
            seconds = self.program.seconds if self.program else PROGRAM_SECONDS
            self.program = StudentProgram(
                Command.parse(self.command.text()), self.folder.value(), seconds
            )
        except (BadInput, OSError) as error:
            self.complain(self.hint, error)
        else:
            super().accept()


def ask_for_program(parent: QWidget, bench: Workbench) -> None:
    last = bench.student.search
    dialog = ProgramDialog(parent, last if isinstance(last, StudentProgram) else None)
    if dialog.exec():
        bench.use_student_search(dialog.program)
        bench.run_or_pause()


def ask_for_output(parent: QWidget, bench: Workbench) -> None:
    folder = str(bench.preferences.folder)
    if name := QFileDialog.getOpenFileName(parent, "What your program printed", folder)[0]:
        bench.use_student_search(StudentSteps(name))
        bench.run_or_pause()
