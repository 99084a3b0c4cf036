"""Overriding what was guessed about a file."""

from argparse import ArgumentTypeError

from PyQt6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from gui_client.widgets.dialogs.forms import FormDialog
from shared.cli.options import cell
from shared.errors import BadInput
from shared.formats.options import FORMATS, ReadOptions


class ReadAgainDialog(FormDialog):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, f"Read {name} again", "Read")
        self.format = QComboBox()
        self.format.addItems(["detect", *FORMATS])
        self.invert = QCheckBox("&Invert: swap wall and floor")
        self.wall, self.entrance, self.exit = QLineEdit(), QLineEdit(), QLineEdit()
        self.wall.setPlaceholderText("such as #")
        for field in (self.entrance, self.exit):
            field.setPlaceholderText("row,col from 0,0")
        self.form.addRow("&Format", self.format)
        self.form.addRow("&Wall", self.wall)
        self.form.addRow("", self.invert)
        self.form.addRow("E&ntrance", self.entrance)
        self.form.addRow("E&xit", self.exit)

    def options(self) -> ReadOptions:
        try:
            entrance, exit_ = (
                cell(f.text()) if f.text() else None for f in (self.entrance, self.exit)
            )
        except ArgumentTypeError as error:
            raise BadInput(str(error)) from None
        return ReadOptions(
            self.format.currentText() if self.format.currentIndex() else None,
            self.wall.text() or None,
            self.invert.isChecked(),
            entrance,
            (exit_,) if exit_ else (),
        )
