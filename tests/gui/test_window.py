import numpy as np
import pytest

from mazetrace import Maze, load_maze, solve
from mazetrace.render.frame import State
from mazetrace.render.palette import LIGHT
from mazetrace.specs.recipe import Recipe
from tests.support import drawn


@pytest.mark.parametrize("name", ["stack", "queue", "heap"])
def test_a_run_ends_on_the_solvers_counts(gui, name):
    gui.bench.set_delay(0)
    gui.click(name, "run")
    gui.until(lambda: gui.verdict() == "Found a path")
    result = solve(load_maze("loops"), name)
    assert gui.counts() == [result.created, result.retrieved, result.path_length]


def test_each_state_is_painted_in_its_colour(open_window):
    gui = open_window(drawn("..S..#", "####.E"))
    gui.click("queue", "step", "step", "step", "step")
    gui.until_step(4)
    assert gui.counts() == [6, 4, 2]
    for cell, state in {
        (0, 0): State.WAITING,
        (0, 1): State.RETRIEVED,
        (0, 2): State.ENTRANCE,
        (0, 3): State.PATH,
        (0, 5): State.WALL,
        (1, 5): State.EXIT,
    }.items():
        assert gui.view.cell(*cell).state == state
        assert gui.colour_at(cell) == LIGHT.of(state)
    assert gui.colour_at((0, 3), 0, 0) == LIGHT.line


def test_thin_walls_are_cell_borders(open_window):
    gui = open_window(Maze(np.uint8([[6, 8], [1, 0]]), (1, 0), [(1, 1)], "walls"))
    assert gui.view.cell(0, 1) == ({"N", "E", "S"}, State.FLOOR)
    assert gui.colour_at((0, 1), 0.5, 0) == LIGHT.wall
    assert gui.colour_at((0, 1), 0, -0.5) == LIGHT.floor


def test_the_walker_colours_what_it_pushes_and_clears_what_it_pops(open_window):
    gui = open_window(drawn("S..#E"))
    gui.click("walker", "step", "step")
    gui.until_step(2)
    assert [gui.view.cell(0, col).state for col in range(3)] == [State.ENTRANCE] + [State.PATH] * 2
    gui.click("step")
    gui.until_step(3)
    assert gui.colour_at((0, 2)) == LIGHT.floor
    gui.click("end")
    gui.until(lambda: gui.verdict() == "No path")
    assert gui.counts() == [3, 3, 0]


def test_pause_reset_and_a_second_run(gui):
    gui.bench.set_delay(60_000)
    gui.click("run")
    gui.until(lambda: gui.window.buttons["run"].text() == "Pause" and gui.counts()[1] == 1)
    gui.click("run")
    gui.until(lambda: gui.window.buttons["run"].text() == "Run")
    gui.click("end")
    gui.until(lambda: gui.verdict() == "Found a path")
    gui.click("run")
    gui.until(lambda: gui.counts() == [2, 1, 0])
    assert State.RETRIEVED not in gui.view.frame.states()
    gui.click("reset")
    gui.until(lambda: gui.counts() == [0, 0, 0] and gui.verdict() == "Ready")


def test_the_speed_control_changes_a_running_search(gui):
    gui.bench.set_delay(60_000)
    gui.click("run")
    gui.until_step(1)
    gui.window.speed.slider.setValue(gui.window.speed.slider.maximum())
    gui.until(lambda: gui.verdict() == "Found a path")
    assert gui.window.speed.reading.text() == "Top speed"


def test_another_maze_clears_the_result(gui, tmp_path):
    gui.click("end")
    gui.until(lambda: gui.verdict() == "Found a path")
    gui.bench.document.generate(Recipe(4, 7, style="walls"))
    gui.until(lambda: gui.view.frame.maze.cols == 7)
    assert (gui.counts(), gui.verdict()) == ([0, 0, 0], "Ready")
    gui.bench.document.save(tmp_path / "saved.txt")
    assert load_maze(tmp_path / "saved.txt") == gui.view.frame.maze


def test_a_bad_file_is_a_banner_and_the_maze_stays(gui, tmp_path):
    gui.bench.document.open(tmp_path / "<b>missing.txt")
    gui.until(gui.window.banner.isVisible)
    assert "<b>missing.txt" in gui.window.banner.message.text()
    assert gui.view.frame.maze == load_maze("loops")
