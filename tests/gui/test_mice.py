"""Micromice in the window."""

import numpy as np

from mazetrace.generators.from_recipe import generate
from mazetrace.render.axes import axes
from mazetrace.render.palette import LIGHT
from mazetrace.specs.recipe import Recipe
from tests.gui.test_playing import pixels
from tests.mouse.test_command import PYTHON, START
from tests.mouse.test_simulator import TEXT

CONTEST = generate(Recipe(6, 6, style="walls", seed=1, contest=True))


def running(command="", folder=None, *, races=False):
    def answer(dialog):
        dialog.command.setText(command)
        dialog.folder.setText(str(folder or dialog.folder.text()))
        dialog.races.setChecked(races)
        dialog.accept()

    return answer


def log_of(gui):
    return gui.window.side.mouse_log.log.toPlainText()


def go_to_end(gui):
    gui.until(lambda: gui.bench.playback and gui.bench.playback.outcomes)
    gui.bench.seek(None)
    gui.until(lambda: "[Mazetrace] The mouse" in log_of(gui))


def test_the_flood_fill_mouse_is_rewound_reset_and_followed(open_window, service):
    gui = open_window(CONTEST, service.control)
    gui.choose("Run a micromouse", running())
    go_to_end(gui)
    assert (gui.verdict(), "Running fast" in log_of(gui)) == ("Solved", True)
    gui.bench.seek(9)
    gui.until(lambda: gui.view.frame.step == 9 and log_of(gui) == "Exploring.")
    early = pixels(gui.view)
    gui.window.side.mouse_log.reset.click()
    go_to_end(gui)
    assert "Put back at the start" in log_of(gui)
    gui.bench.seek(9)
    gui.until_step(9)
    assert np.array_equal(pixels(gui.view), early)
    assert gui.bench.activity.notice is None

    viewer = open_window(None, service.view)
    viewer.until(lambda: viewer.view.frame is not None and viewer.view.frame.step == 9)
    assert viewer.view.frame.agent == gui.view.frame.agent
    viewer.until(lambda: log_of(viewer) == log_of(gui))
    gui.click("queue", "end")
    gui.until(lambda: gui.verdict() == "Found a path" and gui.window.side.mouse_log.isHidden())


def test_a_reset_says_when_the_mouse_did_not_repeat_its_moves(open_window, tmp_path):
    gui, program = open_window(CONTEST), tmp_path / "mine.py"
    program.write_text("for _ in range(3): input('turnLeft\\n')")
    gui.choose("Run a micromouse", running(f"{PYTHON} mine.py", tmp_path))
    go_to_end(gui)
    program.write_text("for _ in range(3): input('turnRight\\n')")
    gui.window.side.mouse_log.reset.click()
    gui.until(lambda: "moved differently before it" in gui.window.banner.message.text())


def test_a_race_in_an_unmarked_maze_shows_right_unknown_and_wrong_walls(open_window, tmp_path):
    (tmp_path / "maze.txt").write_bytes(TEXT)
    (tmp_path / "mine.py").write_text(START + "print('setWall 0 0 e\\nsetWall 2 0 n'); solve()")
    gui = open_window("loops")
    gui.bench.document.open(tmp_path / "maze.txt")
    gui.until(lambda: gui.bench.maze.size == 9)
    gui.choose("Run a micromouse", running(f"{PYTHON} mine.py", tmp_path, races=True))
    go_to_end(gui)
    gui.until(lambda: all(pane.outcome for pane in gui.bench.panes))
    assert [(pane.label, pane.verdict) for pane in gui.bench.panes] == [
        ("Mine.py", "Solved"),
        ("Flood fill", "Solved"),
    ]
    assert gui.bench.maze.exits == ((1, 1),)
    places = [((2, 0), 0, 0.5), ((2, 1), -0.5, 0), ((2, 2), -0.5, 0)]
    painted = [gui.colour_at(*place) for place in places]
    assert painted == [LIGHT.wall, LIGHT.faint_wall, LIGHT.fault]


def test_colours_leave_walls_and_the_trail_clear_and_y_counts_upward(open_window, tmp_path):
    (tmp_path / "maze.txt").write_bytes(TEXT)
    drawing = "print('setColor 0 0 w\\nsetText 0 0 hi\\nsetWall 0 0 e')"
    (tmp_path / "mine.py").write_text(f"{START}{drawing}; solve()")
    gui = open_window("loops")
    gui.bench.document.open(tmp_path / "maze.txt")
    gui.until(lambda: gui.bench.maze.size == 9)
    gui.choose("Run a micromouse", running(f"{PYTHON} mine.py", tmp_path))
    go_to_end(gui)
    gui.until(lambda: gui.view.frame.outcome)
    frame = gui.view.frame
    assert gui.colour_at((2, 0), 0, 0.48) == LIGHT.wall
    assert gui.colour_at((2, 0), -0.3, -0.3) != LIGHT.entrance
    assert gui.colour_at((1, 0), 0.3, 0) == LIGHT.retrieved
    assert frame.describe((2, 0)) == "x 0, y 0: the start, marked hi"
    rows = [(each.y, each.text) for each in axes(frame, LIGHT, 0.3) if each.anchor == "end"]
    assert rows == [(2.5, "0"), (1.5, "1"), (0.5, "2")]
