"""Asking for an analysis report."""

from pathlib import Path

from PyQt6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QWidget

from mazetrace.gui.widgets.dialogs.forms import FormDialog, SeedField, spin_box
from mazetrace.gui.widgets.parts import confirm, dialog_button, row
from mazetrace.limits import MAX_SAMPLES
from mazetrace.specs.experiment import LARGEST_SIDE, SMALLEST_SIDE, Experiment


class AnalysisDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Analysis report", "Write the report")
        usual, self.may_replace = Experiment(), False
        self.samples = spin_box(1, MAX_SAMPLES, usual.samples)
        self.rows = spin_box(SMALLEST_SIDE, LARGEST_SIDE, usual.rows)
        self.cols = spin_box(SMALLEST_SIDE, LARGEST_SIDE, usual.cols)
        self.seed = SeedField()
        self.this_maze = QCheckBox("Analyse only the &maze in the window")
        self.folder = QLineEdit(str(Path.home() / "mazetrace-report"))
        self.folder.setMinimumWidth(260)
        self.folder.setAccessibleName("Folder")
        browse = dialog_button("&Browse…", self._browse)

        self.form.addRow("Mazes of each &family", self.samples)
        self.form.addRow("&Rows", self.rows)
        self.form.addRow("&Columns", self.cols)
        self.form.addRow("S&eed", self.seed)
        self.form.addRow("", self.this_maze)
        self.form.addRow("Folder", row(self.folder, browse))
        for field in (self.samples, self.rows, self.cols):
            self.this_maze.toggled.connect(field.setDisabled)

    def experiment(self) -> Experiment:
        size = self.rows.value(), self.cols.value()
        return Experiment(self.seed.value(), self.samples.value(), *size)

    def chosen_folder(self) -> Path:
        return Path(self.folder.text().strip()).expanduser()

    def accept(self) -> None:
        folder = self.chosen_folder()
        question = f"{folder} is not empty. Replace any report there, such as report.md?"
        has_files = any(folder.glob("*"))
        self.may_replace = has_files and confirm(self, question)
        if self.may_replace or not has_files:
            super().accept()

    def _browse(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A folder for the report"):
            self.folder.setText(folder)
