"""Asking for a link."""

from PyQt6.QtWidgets import QLineEdit, QWidget

from mazetrace.client.given_link import given_link
from mazetrace.gui.model.classroom import Classroom
from mazetrace.gui.widgets.dialogs.forms import CheckedDialog
from mazetrace.protocol.links import Link

_HINT = "Paste a link, or leave it empty for a private service."


class ConnectDialog(CheckedDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Connect to a service", "Connect", _HINT)
        self.link: Link | None = None
        self.text = QLineEdit()
        self.text.setPlaceholderText("mazetrace://HOST:PORT/KEY/TOKEN")
        self.text.setMinimumWidth(460)
        # This window may be on a projector, and a control link is a secret.
        self.text.setEchoMode(QLineEdit.EchoMode.Password)
        self.form.addRow("&Link", self.text)
        self.form.addRow(self.hint)

    def read_fields(self) -> None:
        self.link = given_link(self.text.text()) if self.text.text().strip() else None


def ask_for_link(parent: QWidget, classroom: Classroom) -> None:
    dialog = ConnectDialog(parent)
    if dialog.exec():
        classroom.connect(dialog.link)
