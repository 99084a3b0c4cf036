"""Asking where to write a file."""

from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QWidget


def ask_where(parent: QWidget, folder: Path, title: str, stem: str, filters: str) -> Path | None:
    """A name without an extension gets that of the chosen filter."""
    dialog = QFileDialog(parent, title, str(folder), filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(stem)
    # Each filter ends in a three-letter extension and a bracket.
    dialog.setDefaultSuffix(filters.split(";;")[0][-4:-1])
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(chosen[-4:-1]))
    return Path(dialog.selectedFiles()[0]) if dialog.exec() else None
