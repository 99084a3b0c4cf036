"""Asking where to write a file."""

from pathlib import Path

from PyQt6.QtWidgets import QFileDialog, QWidget

from mazetrace.gui.widgets.parts import confirm
from mazetrace.wording import printable


def ask_where(
    parent: QWidget, folder: Path, title: str, stem: str, filters: str, *, adds: bool = False
) -> Path | None:
    """Ask for a file name. Replacing a file needs consent, unless the caller only `adds` to it."""
    dialog = QFileDialog(parent, title, str(folder), filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # Some systems' dialogs would ask about the name as typed, before it has its extension.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(stem)
    dialog.setDefaultSuffix(_extension_in(filters.split(";;")[0]))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_extension_in(chosen)))
    while dialog.exec():
        path = Path(dialog.selectedFiles()[0])
        if adds or not path.exists() or confirm(parent, f"Replace {printable(path.name)}?"):
            return path
    return None


def _extension_in(name_filter: str) -> str:
    return name_filter.rpartition("*.")[2].removesuffix(")")
