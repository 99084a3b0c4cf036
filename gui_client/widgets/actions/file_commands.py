"""The commands that open a dialog, or that could lose unsaved work."""

from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QMimeData
from PyQt6.QtGui import QClipboard, QImage
from PyQt6.QtWidgets import QApplication, QFileDialog, QMessageBox

from gui_client.model import edits, exports
from gui_client.model.document import Loaded
from gui_client.widgets.actions.clipboard import maze_in
from gui_client.widgets.dialogs.analysis import AnalysisDialog
from gui_client.widgets.dialogs.connect import ConnectDialog
from gui_client.widgets.dialogs.conventions import ConventionsDialog
from gui_client.widgets.dialogs.generate import BlankDialog, GenerateDialog
from gui_client.widgets.dialogs.library import LibraryDialog
from gui_client.widgets.dialogs.read_again import ReadAgainDialog
from shared.specs.recipe import Recipe

if TYPE_CHECKING:
    from gui_client.widgets.window import Window

_MAZE_FILTERS = (
    "Text (*.txt);;CSV (*.csv);;Moving AI (*.map);;Micromouse (*.maz);;"
    "Micromouse text (*.num);;Picture (*.png)"
)
_PICTURE_FILTERS = "Picture (*.png);;Drawing (*.svg);;Animation (*.gif)"

Answer = QMessageBox.StandardButton


class FileCommands:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._bench = window.bench
        self._document = window.bench.document
        self._recipe = Recipe(21, 31)

    def may_discard(self) -> bool:
        """Whether the maze may go, having asked about any unsaved edits."""
        if not self._document.is_unsaved:
            return True
        question = "The maze has edits that are not saved. Save them first?"
        choices = Answer.Save | Answer.Discard | Answer.Cancel
        answer = QMessageBox.question(self._window, "Unsaved edits", question, choices, Answer.Save)
        return self.save() if answer == Answer.Save else answer == Answer.Discard

    def new(self) -> None:
        dialog = BlankDialog(self._window, self._recipe)
        if dialog.exec() and self.may_discard():
            maze = edits.blank(*dialog.size_and_style())
            self._document.show(Loaded(maze, "new maze"), then=self._start_editing)

    def generate(self) -> None:
        dialog = GenerateDialog(
            self._window, self._bench.service, self._recipe, self._window.colours
        )
        if dialog.exec() and self.may_discard():
            self._recipe = dialog.recipe()
            self._document.generate(self._recipe)

    def open(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "Open a maze", str(self._folder()))[0]:
            self.take(Path(name))

    def take(self, content: Path | bytes | None) -> None:
        """Open a file, or what was pasted or dropped."""
        if not self.may_discard():
            return
        if isinstance(content, Path):
            self._document.open(content)
        else:
            self._document.paste(content or b"")

    def paste(self) -> None:
        self.take(maze_in(_clipboard().mimeData()))

    def read_again(self) -> None:
        if self._document.last_read is not None:
            dialog = ReadAgainDialog(self._window, self._document.last_read[0])
            if dialog.exec() and self.may_discard():
                self._document.read_again(dialog.options())

    def save(self) -> bool:
        # Always by dialog: saving must never replace someone's own file with our form of it.
        path = self._ask_where("Save the maze", "maze", _MAZE_FILTERS)
        return path is not None and self._document.save(path)

    def export(self) -> None:
        if path := self._ask_where("Export a picture", "search", _PICTURE_FILTERS):
            exports.export_picture(self._bench, path, self._window.colours)

    def copy_picture(self) -> None:
        _clipboard().setImage(
            QImage.fromData(exports.picture_now(self._bench, self._window.colours))
        )

    def copy_text(self) -> None:
        content = QMimeData()
        content.setText(exports.text_now(self._bench))
        _clipboard().setMimeData(content)

    def analyze(self) -> None:
        dialog = AnalysisDialog(self._window)
        if dialog.exec():
            folder = Path(dialog.folder.text()).expanduser()
            exports.write_report(
                self._bench, dialog.experiment(), folder, dialog.this_maze.isChecked()
            )

    def connect(self) -> None:
        dialog = ConnectDialog(self._window)
        if dialog.exec():
            self._bench.classroom.connect(dialog.link)

    def browse(self) -> None:
        LibraryDialog(self._window, self._bench, self.may_discard).exec()

    def set_conventions(self) -> None:
        dialog = ConventionsDialog(self._window, self._bench.options)
        if dialog.exec():
            self._bench.set_options(**dialog.options())

    def _start_editing(self) -> None:
        if self._bench.mode != "edit":
            self._bench.toggle_mode("edit")

    def _folder(self) -> Path:
        recent = self._bench.preferences.recent
        return Path(recent[0]).parent if recent else Path()

    def _ask_where(self, title: str, stem: str, filters: str) -> Path | None:
        dialog = QFileDialog(self._window, title, str(self._folder()), filters)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(stem)
        # Each filter ends in a three-letter extension and a bracket.
        dialog.setDefaultSuffix(filters.split(";;")[0][-4:-1])
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(chosen[-4:-1]))
        return Path(dialog.selectedFiles()[0]) if dialog.exec() else None


def _clipboard() -> QClipboard:
    clipboard = QApplication.clipboard()
    assert clipboard is not None
    return clipboard
