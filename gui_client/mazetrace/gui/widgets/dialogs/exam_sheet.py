"""Asking what a sheet of exam questions should hold, and where to write it."""

from pathlib import Path

from PyQt6.QtCore import QLocale
from PyQt6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QListWidget, QWidget

from mazetrace.errors import BadInput
from mazetrace.gui.model.exam_sheets import SheetOrder, write_sheets
from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.dialogs.forms import CheckedDialog, spin_box
from mazetrace.gui.widgets.dialogs.save_as import ask_where
from mazetrace.gui.widgets.parts import column, confirm, dialog_button, row
from mazetrace.render.conventions import IN_ONE_LOOP
from mazetrace.specs.sheet import MOST_STEPS, PAPERS, USUAL_STEPS
from mazetrace.wording import printable

_HINT = "Each search of each maze is a question. They follow Search > Conventions."


class ExamSheetDialog(CheckedDialog):
    def __init__(self, parent: QWidget, bench: Workbench) -> None:
        super().__init__(parent, "Exam sheet", "Write the sheets…", _HINT)
        self._folder, self._other_mazes = bench.preferences.folder, list[Path]()
        chosen = {spec.algorithm for spec in bench.choice.searches}
        self.searches = {
            name: QCheckBox(bench.classroom.info_of(name).title) for name in IN_ONE_LOOP
        }
        for name, box in self.searches.items():
            box.setChecked(name in chosen)
        self.mazes = QListWidget()
        self.mazes.setAccessibleName("Mazes")
        self.mazes.setMaximumHeight(96)
        self.mazes.addItem(f"{printable(bench.document.title)} (in the window)")
        self.steps, self.paper = spin_box(1, MOST_STEPS, USUAL_STEPS), QComboBox()
        self.paper.addItems(name.capitalize() for name in PAPERS)
        if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
            self.paper.setCurrentIndex(PAPERS.index("letter"))
        add, remove = (
            dialog_button("&Add files…", self._browse),
            dialog_button("&Remove", self._remove),
        )

        self.form.addRow("Searches", row(*self.searches.values()))
        self.form.addRow("Mazes", row(self.mazes, column(add, remove)))
        self.form.addRow("&Steps in a table", self.steps)
        self.form.addRow("&Paper", self.paper)
        self.form.addRow(self.hint)

    def add_mazes(self, files: list[Path]) -> None:
        self._other_mazes += files
        self.mazes.addItems(printable(file.name) for file in files)

    def order(self) -> SheetOrder:
        algorithms = [name for name, box in self.searches.items() if box.isChecked()]
        paper = PAPERS[self.paper.currentIndex()]
        return SheetOrder(algorithms, self._other_mazes, self.steps.value(), paper)

    def read_fields(self) -> None:
        if not self.order().algorithms:
            raise BadInput("Tick at least one search.")

    def _browse(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, "More mazes", str(self._folder))
        self.add_mazes([Path(name) for name in names])

    def _remove(self) -> None:
        if (place := self.mazes.currentRow()) > 0:  # The first is the window's maze, which stays.
            self.mazes.takeItem(place)
            del self._other_mazes[place - 1]


def ask_for_exam_sheet(window: QWidget, bench: Workbench) -> None:
    from mazetrace.exam.sheets import key_beside  # ReportLab is slow to load.

    dialog = ExamSheetDialog(window, bench)
    if not dialog.exec():
        return
    path = ask_where(window, bench.preferences.folder, "Save the questions", "exam", "PDF (*.pdf)")
    if path is None:
        return
    key = key_beside(path)
    if not key.exists() or confirm(window, f"Replace {printable(key.name)} with the new key?"):
        write_sheets(bench, dialog.order(), path, key)
