"""Asking for a scene's title and note."""

from PyQt6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from gui_client.widgets.dialogs.forms import FormDialog


class SceneDialog(FormDialog):
    def __init__(self, parent: QWidget, lesson_name: str) -> None:
        super().__init__(parent, f"Add this scene to {lesson_name}", "Save")
        self.title, self.note = QLineEdit(), QPlainTextEdit()
        self.note.setTabChangesFocus(True)
        self.note.setMinimumSize(380, 80)
        self.form.addRow("&Title", self.title)
        self.form.addRow("&Note", self.note)
