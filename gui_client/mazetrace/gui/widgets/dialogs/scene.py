"""Asking for a scene's title and note."""

from collections.abc import Callable

from PyQt6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from mazetrace.gui.model.document import NO_WORDS, Document
from mazetrace.gui.widgets.dialogs.forms import FormDialog


class SceneDialog(FormDialog):
    """What is typed goes to the document at once, so it outlasts a crash or a failed save."""

    def __init__(self, parent: QWidget, lesson_name: str, document: Document) -> None:
        super().__init__(parent, f"Add this scene to {lesson_name}", "Save")
        self._document = document
        title, note = document.scene_words
        self.title, self.note = QLineEdit(title), QPlainTextEdit(note)
        self.title.textChanged.connect(self._keep_words)
        self.note.textChanged.connect(self._keep_words)
        self.note.setTabChangesFocus(True)
        self.note.setMinimumSize(380, 80)
        self.form.addRow("&Title", self.title)
        self.form.addRow("&Note", self.note)

    def ask(self, save: Callable[[str, str], None]) -> None:
        if self.exec():
            save(*self._document.scene_words)
        self._document.scene_words = NO_WORDS

    def _keep_words(self) -> None:
        self._document.scene_words = self.title.text(), self.note.toPlainText()
