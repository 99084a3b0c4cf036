"""Making a maze in the window, and the searches under More."""

import numpy as np

from mazetrace.generators.from_recipe import generate
from mazetrace.specs.recipe import Recipe
from tests.gui.test_playing import pixels


def test_a_maze_is_watched_beside_its_twin_rewound_and_then_searched(gui):
    def answer(dialog):
        dialog.rows.setValue(5)
        dialog.cols.setValue(6)
        dialog.maze_style.setCurrentText("Thin walls")
        dialog.seed.setText("3")
        gui.until(lambda: dialog.preview.frame and dialog.preview.frame.maze == made)
        dialog.watch.setChecked(True)
        dialog.beside.setCurrentText("the walker, its twin")
        dialog.accept()

    made = generate(Recipe(5, 6, style="walls", seed=3))
    gui.choose("Random maze", answer)
    gui.until(lambda: [pane.title for pane in gui.bench.panes] == ["Backtracker", "Walker"])
    gui.bench.seek(9)
    gui.until_step(9)
    early = pixels(gui.view)
    gui.click("end")
    gui.until(lambda: gui.bench.panes[0].verdict == "Made in 60 steps")
    assert np.array_equal(gui.view.frame.walls(), made.cells)
    gui.bench.seek(9)
    gui.until_step(9)
    assert np.array_equal(pixels(gui.view), early)
    gui.keys("2", "End")
    gui.until(lambda: gui.verdict() == "Found a path")
    assert gui.view.frame.maze == made


def test_a_wall_follower_is_seen_to_give_up(open_window):
    gui = open_window("island")
    gui.choose("Left hand")
    gui.click("end")
    gui.until(lambda: gui.verdict() == "Gave up")
    assert "going round" in gui.window.side.counts.remark.text()
    assert gui.view.frame.agent is not None
