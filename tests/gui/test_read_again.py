import numpy as np
from PyQt6.QtGui import QImage
from PyQt6.QtWidgets import QApplication

from mazetrace.formats.pictures.overlay import WALL_COLOUR
from mazetrace.generators.from_recipe import generate
from mazetrace.specs.recipe import Recipe
from tests.formats.drawing import captioned, draw_rooms, saved

MAZE = generate(Recipe(6, 9, "kruskal", "walls", seed=3))
PICTURE = saved(captioned(draw_rooms(MAZE, (20, 20), 2)))


def shows_walls(dialog):
    image = dialog.picture.pixmap().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    if image.isNull():
        return False
    pixels = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8)
    return (pixels.reshape(-1, 4)[:, :3] == WALL_COLOUR).all(axis=1).any()


def test_a_picture_is_shown_under_its_maze_and_follows_the_options(gui, tmp_path):
    (tmp_path / "maze.png").write_bytes(PICTURE)
    gui.bench.document.open(tmp_path / "maze.png")
    gui.until(lambda: gui.view.frame.maze == MAZE)

    def move_the_entrance(dialog):
        gui.until(lambda: shows_walls(dialog))
        assert "6x9 rooms" in dialog.caption.text()
        assert "by the gaps in the border." in dialog.caption.text()
        dialog.entrance.setText("70,0")
        gui.until(lambda: "off the 6x9 grid" in dialog.picture.text())
        assert not shows_walls(dialog)
        dialog.entrance.setText("2,3")
        gui.until(lambda: shows_walls(dialog))
        dialog.accept()

    gui.choose("Read again", move_the_entrance)
    gui.until(lambda: gui.view.frame.maze.entrance == (2, 3))

    entrances = []
    gui.choose("Read again", lambda dialog: entrances.append(dialog.entrance.text()))
    assert entrances == ["2,3"]


def test_text_has_no_picture(gui):
    QApplication.clipboard().setText("S.#\n#.E\n")
    gui.qtbot.keySequence(gui.window, "Ctrl+V")
    gui.until(lambda: gui.view.frame.maze.size == 6)
    is_shown = []
    gui.choose("Read again", lambda dialog: is_shown.append(dialog.picture.isVisible()))
    assert is_shown == [False]
