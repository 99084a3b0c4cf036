"""Asking for a new random maze."""

from collections.abc import Sequence

from PyQt6.QtCore import QRegularExpression
from PyQt6.QtGui import QRegularExpressionValidator
from PyQt6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from gui_client.widgets.parts import column
from shared.maze import STYLES
from shared.recipe import Recipe


class GenerateDialog(QDialog):
    def __init__(self, parent: QWidget, generators: Sequence[str], start: Recipe) -> None:
        super().__init__(parent)
        self.setWindowTitle("Generate a maze")
        self.rows = _spin_box(1, 100_000, start.rows)
        self.cols = _spin_box(1, 100_000, start.cols)
        self.maze_style = QComboBox()
        self.maze_style.addItems(["Blocks", "Thin walls"])
        self.maze_style.setCurrentIndex(STYLES.index(start.style))
        self.generator = QComboBox()
        self.generator.addItems(generators)
        self.generator.setCurrentText(start.generator)
        self.loops = _spin_box(0, 100, round(start.loops * 100), " %")
        self.density = _spin_box(0, 100, round(start.density * 100), " %")
        self.seed = QLineEdit()
        self.seed.setPlaceholderText("random")
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,18}")))

        form = QFormLayout()
        form.addRow("&Rows", self.rows)
        form.addRow("&Columns", self.cols)
        form.addRow("&Style", self.maze_style)
        form.addRow("&Generator", self.generator)
        form.addRow("&Loops", self.loops)
        form.addRow("&Density", self.density)
        form.addRow("S&eed", self.seed)
        choice = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(choice.Ok | choice.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(form, buttons, margins=(16, 16), spacing=14))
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
            int(self.seed.text()) if self.seed.text() else None,
        )

    def _enable_density(self) -> None:
        self.density.setEnabled(self.generator.currentText() == "scatter")


def _spin_box(least: int, most: int, value: int, suffix: str = "") -> QSpinBox:
    box = QSpinBox()
    box.setRange(least, most)
    box.setValue(value)
    box.setSuffix(suffix)
    return box
