"""Asking for a new random maze."""

from collections.abc import Sequence

from PyQt6.QtWidgets import QComboBox, QWidget

from gui_client.widgets.forms import FormDialog, SeedField, spin_box
from shared.maze import STYLES
from shared.recipe import Recipe


class GenerateDialog(FormDialog):
    def __init__(self, parent: QWidget, generators: Sequence[str], start: Recipe) -> None:
        super().__init__(parent, "Generate a maze", "Generate")
        self.rows = spin_box(1, 100_000, start.rows)
        self.cols = spin_box(1, 100_000, start.cols)
        self.maze_style = QComboBox()
        self.maze_style.addItems(["Blocks", "Thin walls"])
        self.maze_style.setCurrentIndex(STYLES.index(start.style))
        self.generator = QComboBox()
        self.generator.addItems(generators)
        self.generator.setCurrentText(start.generator)
        self.loops = spin_box(0, 100, round(start.loops * 100), " %")
        self.density = spin_box(0, 100, round(start.density * 100), " %")
        self.seed = SeedField()

        self.form.addRow("&Rows", self.rows)
        self.form.addRow("&Columns", self.cols)
        self.form.addRow("&Style", self.maze_style)
        self.form.addRow("&Generator", self.generator)
        self.form.addRow("&Loops", self.loops)
        self.form.addRow("&Density", self.density)
        self.form.addRow("S&eed", self.seed)
        self.generator.currentTextChanged.connect(self._enable_density)
        self._enable_density()

    def recipe(self) -> Recipe:
        return Recipe(
            self.rows.value(),
            self.cols.value(),
            self.generator.currentText(),
            STYLES[self.maze_style.currentIndex()],
            self.loops.value() / 100,
            self.density.value() / 100,
            self.seed.value(),
        )

    def _enable_density(self) -> None:
        self.density.setEnabled(self.generator.currentText() == "scatter")
