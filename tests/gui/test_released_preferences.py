import os
import shutil

from shared.render.palette import DARK
from tests.release.test_release import STORED


def test_the_releases_preferences_open_whole(open_window):
    shutil.copy(STORED / "window.json", os.environ["MAZETRACE_DATA_DIR"])
    gui = open_window("loops", size=None)
    assert gui.window.height() == 700
    assert gui.window.inspector.isVisible()
    assert gui.colour_at((0, 9)) == DARK.wall
    recent = gui.menu("Open recent").menu()
    recent.aboutToShow.emit()
    assert [entry.text() for entry in recent.actions()] == ["/mazes/week 1.txt"]
