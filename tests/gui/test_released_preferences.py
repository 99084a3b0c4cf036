import os
import shutil

import pytest

from mazetrace.render.palette import DARK
from tests.release.test_stored_files import HERE, RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_preferences_open_whole(open_window, release):
    shutil.copy(HERE / release / "stored" / "window.json", os.environ["MAZETRACE_DATA_DIR"])
    gui = open_window("loops", size=None)
    assert gui.window.height() == 700
    assert gui.window.side.inspector.isVisible()
    assert gui.colour_at((0, 9)) == DARK.wall
    recent = gui.menu("Open recent").menu()
    recent.aboutToShow.emit()
    assert [entry.text() for entry in recent.actions()] == ["/mazes/week 1.txt"]
    newer = gui.bench.preferences.pseudocode, gui.bench.preferences.text_size
    assert newer == ((False, 1) if release == "9bf92fb" else (True, 1.25))
