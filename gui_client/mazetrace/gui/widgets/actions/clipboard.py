"""What is pasted or dropped: a file, text or a picture."""

from pathlib import Path

from PyQt6.QtCore import QBuffer, QMimeData
from PyQt6.QtGui import QClipboard, QImage
from PyQt6.QtWidgets import QApplication


def clipboard() -> QClipboard:
    found = QApplication.clipboard()
    assert found is not None
    return found


def maze_in(content: QMimeData | None) -> Path | bytes | None:
    if content is None:
        return None
    for url in content.urls():
        if url.isLocalFile():
            return Path(url.toLocalFile())
    # Cells come with a picture of them, and a browser's picture comes with its address.
    if content.hasText() and not (content.hasImage() and "\n" not in content.text().strip()):
        return content.text().encode(errors="replace")
    if content.hasImage():
        buffer = QBuffer()
        QImage(content.imageData()).save(buffer, "PNG")
        return buffer.data().data()
    return None
