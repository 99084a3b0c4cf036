from PyQt6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PyQt6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PyQt6.QtWidgets import QApplication, QFileDialog

from mazetrace import load_maze, save_maze
from mazetrace.formats.writers import write_maze
from tests.support import drawn


def test_the_open_dialog_takes_any_format(gui, tmp_path, monkeypatch):
    save_maze(load_maze("lure"), tmp_path / "lure.csv")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(tmp_path / "lure.csv"), ""))
    gui.choose("Open")
    gui.until(lambda: gui.view.frame.maze == load_maze("lure"))


def test_a_dropped_file_opens(gui, tmp_path):
    save_maze(load_maze("thin-walls"), tmp_path / "maze.png")
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(tmp_path / "maze.png"))])
    how = Qt.DropAction.CopyAction, content, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
    for event in (QDragEnterEvent(QPoint(9, 99), *how), QDropEvent(QPointF(9, 99), *how)):
        QApplication.sendEvent(gui.window, event)
    gui.until(lambda: gui.view.frame.maze == load_maze("thin-walls"))


def test_a_pasted_picture_opens(gui):
    picture = QImage.fromData(write_maze(load_maze("perfect"), "png").data)
    QApplication.clipboard().setImage(picture)
    gui.qtbot.keySequence(gui.window, "Ctrl+V")
    gui.until(lambda: gui.view.frame.maze == load_maze("perfect"))


def test_a_guess_about_pasted_text_is_shown_and_can_be_overridden(gui):
    QApplication.clipboard().setText("S01\n10E\n")
    gui.qtbot.keySequence(gui.window, "Ctrl+V")
    gui.until(lambda: gui.view.frame.maze == drawn("S.#", "#.E"))
    assert "'1' is wall (--invert overrides)" in gui.window.banner.message.text()
    gui.choose("Read again", lambda dialog: (dialog.invert.click(), dialog.accept()))
    gui.until(lambda: gui.view.frame.maze == drawn("S#.", ".#E"))
    assert gui.window.banner.isHidden()
