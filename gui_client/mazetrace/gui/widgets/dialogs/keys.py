"""The dialog that lists every key, which it reads from the menus themselves."""

from PyQt6.QtGui import QKeySequence
from PyQt6.QtWidgets import QDialog, QMenu, QMenuBar, QWidget

from mazetrace.gui.widgets.dialogs.library import Listing
from mazetrace.gui.widgets.parts import column

_IN_THE_MAZE = [
    ["Left, Right", "Step back, step", "In the maze"],
    ["Shift+arrows, drag", "Pan", "In the maze"],
    ["Wheel", "Zoom at the pointer", "In the maze"],
    ["Double-click", "Go to the step that retrieved a cell", "In the maze"],
    [
        "Arrows, Enter, Shift+arrows",
        "Move the cursor; toggle its block, or a wall",
        "In the editor",
    ],
    ["S, E", "Put the entrance here; add or remove an exit", "In the editor"],
]


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget, menus: QMenuBar) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self.resize(min(760, parent.width()), min(560, parent.height()))
        self.rows = [*_IN_THE_MAZE]
        native = QKeySequence.SequenceFormat.NativeText
        for menu in menus.findChildren(QMenu):
            for entry in menu.actions():
                if keys := " or ".join(each.toString(native) for each in entry.shortcuts()):
                    self.rows.append([keys, entry.iconText(), menu.title().replace("&", "")])
        listing = Listing("Keys", "Action", "Where")
        listing.show_rows(self.rows)
        listing.resizeColumnToContents(1)
        self.setLayout(column(listing, margins=(12, 12)))
