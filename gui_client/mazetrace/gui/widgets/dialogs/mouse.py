"""Asking for a mouse's program, and for any rival."""

from pathlib import Path

from PyQt6.QtWidgets import QCheckBox, QLineEdit, QWidget

from mazetrace.gui.model.mice import Mice
from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.dialogs.forms import CheckedDialog, FolderField
from mazetrace.gui.widgets.parts import row
from mazetrace.mouse.mouse_program import Mouse, MouseLimits

_HINT = "Give the run command that you give mms, such as “python Main.py”. Build it first."


class MouseDialog(CheckedDialog):
    def __init__(self, parent: QWidget, racers: tuple[Mouse, ...], limits: MouseLimits) -> None:
        super().__init__(parent, "Run a micromouse", "Run", _HINT)
        self.racers, self._limits = racers, limits
        commands = [mouse.command.text for mouse in racers] + ["", ""]
        self.command, self.rival = QLineEdit(commands[0]), QLineEdit(commands[1])
        for field in (self.command, self.rival):
            field.setPlaceholderText("Our flood-fill mouse")
            field.setMinimumWidth(380)
        self.rival.setAccessibleName("The other mouse's command")
        self.folder = FolderField(racers[0].folder.resolve() if racers else Path.cwd())
        self.races = QCheckBox("R&ace it against")
        self.races.setChecked(len(racers) > 1)
        self.rival.setEnabled(self.races.isChecked())
        self.races.toggled.connect(self.rival.setEnabled)
        self.form.addRow("&Command", self.command)
        self.form.addRow("In the folder", row(self.folder, self.folder.browse))
        self.form.addRow(self.races, self.rival)
        self.form.addRow(self.hint)

    def read_fields(self) -> None:
        fields = [self.command, self.rival] if self.races.isChecked() else [self.command]
        commands = [field.text().strip() or None for field in fields]
        self.racers = tuple(Mouse.of(each, self.folder.value(), self._limits) for each in commands)


def ask_for_mice(parent: QWidget, bench: Workbench) -> None:
    last = bench.subject.searching()
    dialog = MouseDialog(parent, last.racers if isinstance(last, Mice) else (), bench.mouse_limits)
    if dialog.exec():
        bench.use_mice(dialog.racers, then=bench.run_or_pause)
