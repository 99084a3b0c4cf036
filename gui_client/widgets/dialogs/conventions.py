"""Matching a course's conventions."""

from itertools import permutations

from PyQt6.QtWidgets import QComboBox, QWidget

from gui_client.model.workbench import Workbench
from gui_client.widgets.dialogs.forms import FormDialog, SeedField
from shared.direction import DEFAULT_ORDER
from shared.specs.search import TIE_RULES, SearchSpec


class ConventionsDialog(FormDialog):
    def __init__(self, parent: QWidget, options: SearchSpec) -> None:
        super().__init__(parent, "Search conventions", "Use these")
        self.order, self.ties, self.seed = QComboBox(), QComboBox(), SeedField(options.seed)
        self.order.addItems(map("".join, permutations(DEFAULT_ORDER)))
        self.order.setCurrentText(options.order.upper())
        self.ties.addItems(TIE_RULES)
        self.ties.setCurrentText(options.ties)
        self.form.addRow("&Order in which neighbours are added", self.order)
        self.form.addRow("Which path wins a &tie on the heap", self.ties)
        self.form.addRow("The walker's &seed", self.seed)

    def options(self) -> dict[str, object]:
        return {
            "order": self.order.currentText(),
            "ties": self.ties.currentText(),
            "seed": self.seed.value(),
        }


def ask_for_conventions(parent: QWidget, bench: Workbench) -> None:
    dialog = ConventionsDialog(parent, bench.options)
    if dialog.exec():
        bench.set_options(**dialog.options())
