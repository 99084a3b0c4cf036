"""Matching a course's conventions."""

from itertools import permutations
from typing import get_args

from msgspec.structs import replace
from PyQt6.QtWidgets import QComboBox, QWidget

from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.dialogs.forms import FormDialog, SeedField
from mazetrace.maze.direction import DEFAULT_ORDER
from mazetrace.specs.search import CONVENTIONS, TIE_RULES, Marking, SearchSpec

_USUAL_RULE = "each search's own rule"


class ConventionsDialog(FormDialog):
    def __init__(self, parent: QWidget, options: SearchSpec) -> None:
        super().__init__(parent, "Search conventions", "Use these")
        self.named, self.order, self.ties, self.marking = (QComboBox() for _ in range(4))
        self.seed = SeedField(options.seed)
        self.named.addItems(name.capitalize() for name in CONVENTIONS)
        self.named.setPlaceholderText("Your own")
        self.order.addItems(map("".join, permutations(DEFAULT_ORDER)))
        self.ties.addItems([_USUAL_RULE, *TIE_RULES])
        self.ties.setToolTip(
            "By their own rules, the heap takes the shorter, A* and JPS the newest, "
            "and Dijkstra and greedy the oldest"
        )
        self.marking.addItems(get_args(Marking))
        self.form.addRow("&Conventions of", self.named)
        self.form.addRow("&Order in which neighbours are added", self.order)
        self.form.addRow("Which path wins a &tie", self.ties)
        self.form.addRow("A cell is &marked visited when it is", self.marking)
        self.form.addRow("The walker's &seed", self.seed)

        self._show(options)
        self._name_the_choice()
        self.named.textActivated.connect(lambda name: self._show(CONVENTIONS[name.lower()]))
        for field in (self.order, self.ties, self.marking):
            field.currentIndexChanged.connect(self._name_the_choice)

    def options(self) -> dict[str, object]:
        return {
            "order": self.order.currentText(),
            "ties": None if self.ties.currentText() == _USUAL_RULE else self.ties.currentText(),
            "marking": self.marking.currentText(),
            "seed": self.seed.value(),
        }

    def _show(self, options: SearchSpec) -> None:
        self.order.setCurrentText(options.order.upper())
        self.ties.setCurrentText(options.ties or _USUAL_RULE)
        self.marking.setCurrentText(options.marking)

    def _name_the_choice(self) -> None:
        chosen = replace(SearchSpec(""), **self.options() | {"seed": None})
        known = list(CONVENTIONS.values())
        self.named.setCurrentIndex(known.index(chosen) if chosen in known else -1)


def ask_for_conventions(parent: QWidget, bench: Workbench) -> None:
    dialog = ConventionsDialog(parent, bench.choice.options)
    if dialog.exec():
        bench.set_options(**dialog.options())
