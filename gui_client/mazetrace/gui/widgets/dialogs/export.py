"""Asking what an exported picture should show."""

from typing import get_args

from msgspec.structs import replace
from PyQt6.QtWidgets import QCheckBox, QComboBox, QWidget

from mazetrace.gui.widgets.dialogs.forms import FormDialog
from mazetrace.render.palette import PALETTES, Palette
from mazetrace.specs.look import Look, Show

_THEMES = {"light": "Light", "dark": "Dark", "print": "Black and white, for a photocopier"}


class ExportDialog(FormDialog):
    def __init__(self, parent: QWidget, colours: Palette) -> None:
        super().__init__(parent, "Export a picture", "Export…")
        self.shown, self.theme = QComboBox(), QComboBox()
        self.caption = QCheckBox("With a c&aption")
        self.shown.addItems(["The bare maze", "The solution alone", "The search, as it stands"])
        self.shown.setCurrentIndex(2)
        self.theme.addItems(_THEMES.values())
        self.theme.setCurrentIndex([PALETTES[name] for name in _THEMES].index(colours))
        self.caption.setChecked(True)
        self.form.addRow("&Show", self.shown)
        self.form.addRow("&Colours", self.theme)
        self.form.addRow(self.caption)

    def look(self, of_window: Look) -> Look:
        show = get_args(Show)[self.shown.currentIndex()]
        return replace(of_window, show=show, caption=self.caption.isChecked())

    def colours(self) -> Palette:
        return PALETTES[list(_THEMES)[self.theme.currentIndex()]]
