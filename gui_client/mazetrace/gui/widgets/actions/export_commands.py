"""The commands that make a picture, a text or a report of what the window shows."""

from PyQt6.QtGui import QImage
from PyQt6.QtWidgets import QWidget

from mazetrace.gui.model import exports
from mazetrace.gui.model.workbench import Workbench
from mazetrace.gui.widgets.actions.clipboard import clipboard
from mazetrace.gui.widgets.dialogs.analysis import AnalysisDialog
from mazetrace.gui.widgets.dialogs.figure import FigureDialog
from mazetrace.gui.widgets.dialogs.save_as import ask_where
from mazetrace.gui.widgets.theme import palette_for

_PICTURE_FILTERS = "Picture (*.png);;Drawing (*.svg);;PDF (*.pdf);;TikZ (*.tex);;Animation (*.gif)"
_FIGURE_FILTERS = "PDF (*.pdf);;TikZ (*.tex);;Drawing (*.svg);;Picture (*.png)"


class ExportCommands:
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        self._window = window
        self._bench = bench

    def export(self) -> None:
        folder = self._bench.preferences.folder
        if path := ask_where(self._window, folder, "Export a picture", "search", _PICTURE_FILTERS):
            colours = palette_for(self._bench.preferences.theme)
            exports.export_picture(self._bench, path, colours, self._bench.look)

    def export_figure(self) -> None:
        dialog, folder = FigureDialog(self._window), self._bench.preferences.folder
        if not dialog.exec():
            return
        if path := ask_where(self._window, folder, "Export a figure", "figure", _FIGURE_FILTERS):
            look = dialog.look(self._bench.look)
            exports.export_picture(self._bench, path, dialog.colours(), look)

    def copy_picture(self) -> None:
        picture = exports.picture_now(self._bench, palette_for(self._bench.preferences.theme))
        clipboard().setImage(QImage.fromData(picture))

    def copy_text(self) -> None:
        clipboard().setText(exports.text_now(self._bench))

    def analyze(self) -> None:
        dialog = AnalysisDialog(self._window)
        if dialog.exec():
            folder, this_maze = dialog.chosen_folder(), dialog.this_maze.isChecked()
            exports.write_report(
                self._bench, dialog.experiment(), folder, this_maze, may_replace=dialog.may_replace
            )
