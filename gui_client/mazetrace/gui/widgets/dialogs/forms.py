"""What the dialogs have in common."""

from pathlib import Path

from PyQt6.QtCore import QRegularExpression, Qt
from PyQt6.QtGui import QRegularExpressionValidator, QShowEvent
from PyQt6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from mazetrace.errors import BadInput
from mazetrace.gui.widgets.parts import column, dialog_button, label, row


class FormDialog(QDialog):
    """A subclass of this dialog fills `form`, and may add widgets beside it to `body`."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.form = QFormLayout()
        self.body = row(self.form, spacing=18)
        buttons = QDialogButtonBox()
        buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.form.setSpacing(8)
        self.setLayout(column(self.body, buttons, margins=(16, 16), spacing=14))

    def showEvent(self, event: QShowEvent | None) -> None:
        """Start in the first field. Qt would start on the buttons, which were made before it."""
        super().showEvent(event)
        first = self.form.itemAt(0, QFormLayout.ItemRole.FieldRole)
        while first is not None and (layout := first.layout()) is not None:
            first = layout.itemAt(0)
        if first is not None and (field := first.widget()) is not None:
            field.setFocus(Qt.FocusReason.TabFocusReason)


class CheckedDialog(FormDialog):
    """This dialog stays open while a field is wrong, and shows the cause in place of its hint."""

    def __init__(self, parent: QWidget, title: str, verb: str, hint: str) -> None:
        super().__init__(parent, title, verb)
        self.hint = label(hint, "caption", wrap=True)

    def read_fields(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.read_fields()
        except (BadInput, OSError) as error:
            self.hint.setText(str(error))
            self.hint.setMinimumHeight(self.hint.heightForWidth(self.hint.width()))
        else:
            super().accept()


class FolderField(QLineEdit):
    def __init__(self, folder: Path) -> None:
        super().__init__(str(folder))
        self.setAccessibleName("Folder")
        self.browse = dialog_button("&Browse…", self._browse)

    def value(self) -> Path:
        if not (folder := Path(self.text().strip()).expanduser()).is_dir():
            raise BadInput("there is no such folder")
        return folder

    def _browse(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Its folder", self.text()):
            self.setText(name)


class SeedField(QLineEdit):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__("" if seed is None else str(seed))
        self.setPlaceholderText("random")
        self.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,19}"), self))

    def value(self) -> int | None:
        return int(self.text()) if self.text() else None


def spin_box(least: int, most: int, value: int, suffix: str = "") -> QSpinBox:
    box = QSpinBox()
    box.setRange(least, most)
    box.setValue(value)
    box.setSuffix(suffix)
    return box
