"""The editor and the explorer."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QMessageBox

from mazetrace import load_maze
from mazetrace.render.palette import LIGHT
from tests.gui.driver import saving_as
from tests.support import drawn

ROOM = drawn("S....", ".....", "....E")


def test_blocks_are_drawn_and_erased_by_dragging_and_a_stroke_is_one_undo(open_window):
    gui = open_window(ROOM)
    gui.click("edit")
    gui.stroke((0.5, 2.5), (2.5, 2.5), (2.5, 4.5))
    built = drawn("S.#..", "..#..", "..##E")
    assert gui.bench.maze == built
    gui.until(lambda: gui.colour_at((1, 2)) == LIGHT.wall)
    gui.stroke((1.5, 2.5), button=Qt.MouseButton.RightButton)
    gui.click("erase")
    gui.stroke((2.5, 0.5), (2.5, 3.5))
    assert gui.bench.maze == drawn("S.#..", ".....", "....E")
    gui.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert gui.bench.maze == ROOM
    gui.keys("Ctrl+Y")
    assert gui.bench.maze == built


def test_a_blank_thin_wall_maze_takes_walls_along_a_drag_and_loses_those_crossed(gui):
    def three_by_four(dialog):
        dialog.rows.setValue(3)
        dialog.cols.setValue(4)
        dialog.maze_style.setCurrentIndex(1)
        dialog.accept()

    gui.choose("New blank maze", three_by_four)
    gui.until(gui.window.edit_bar.isVisible)
    gui.stroke((0, 2), (3, 2))
    gui.until(lambda: ["E" in gui.view.cell(row, 1).walls for row in range(3)] == [True] * 3)
    assert gui.view.cell(1, 1).walls == {"E"}
    gui.stroke((1.5, 1.5), (1.5, 2.5), button=Qt.MouseButton.RightButton)
    gui.until(lambda: gui.view.cell(1, 1).walls == set())


def test_the_ends_are_dragged_and_exits_are_added(open_window):
    gui = open_window(drawn("S.#..", ".....", "....E"))
    gui.click("edit")
    gui.stroke((0.5, 0.5), (0.5, 1.5), (0.5, 2.5))  # It cannot be dropped in a wall.
    gui.stroke((2.5, 4.5), (1.5, 4.5), (1.5, 9))
    gui.click("exit")
    gui.stroke((2.5, 0.5))
    assert gui.bench.maze == drawn(".S#..", "....E", "E....")


def test_an_edit_cancels_the_run_and_in_live_mode_the_result_follows(open_window, service):
    gui = open_window(ROOM, service.control)
    gui.click("edit", "step")
    gui.until_step(1)
    gui.stroke((0.5, 2.5))
    gui.until(lambda: gui.verdict() == "Ready" and not service.client().list_runs())
    gui.click("live")
    gui.until(lambda: gui.verdict() == "Found a path")
    gui.stroke((1.5, 2.5), (2.5, 2.5))
    gui.until(lambda: gui.verdict() == "No path")


def test_editing_by_keyboard_alone(open_window):
    gui = open_window(ROOM)
    gui.keys("Ctrl+E", "Right", "Return", "Shift+Down", "Right", "S", "Up", "E")
    assert gui.bench.maze == drawn(".#E..", ".#S..", "....E")


def test_unsaved_work_is_not_lost_without_asking(open_window, tmp_path):
    gui = open_window(ROOM)
    gui.click("edit")
    gui.stroke((1.5, 1.5))
    edited, answers = gui.bench.maze, QMessageBox.StandardButton
    gui.on_next_dialog(lambda box: box.button(answers.Cancel).click())
    assert not gui.window.close()

    def save(box):
        box.button(answers.Save).click()
        gui.on_next_dialog(saving_as(tmp_path / "mine"))

    gui.choose("lure", save)
    gui.until(lambda: gui.bench.maze == load_maze("lure"))
    assert load_maze(tmp_path / "mine.txt") == edited


def test_the_random_maze_is_the_one_that_was_previewed(gui):
    previewed = []

    def answer(dialog):
        dialog.rows.setValue(9)
        dialog.generator.setCurrentText("prim")
        dialog.another.click()
        gui.until(lambda: dialog.preview.frame is not None and dialog.preview.frame.maze.rows == 9)
        previewed.append(dialog.preview.frame.maze)
        dialog.accept()

    gui.choose("Random maze", answer)
    gui.until(lambda: [gui.bench.maze] == previewed)


def test_the_explorer_walks_with_the_arrow_keys_and_is_told_the_shortest(open_window):
    gui = open_window(drawn("S..", "#.E"))
    gui.click("explore")
    gui.keys("Down", "Right", "Right")
    gui.until(lambda: gui.colour_at((0, 1), 0, 0) == LIGHT.line)
    gui.click("trail")
    gui.until(lambda: gui.colour_at((0, 1), 0, 0) == LIGHT.floor)
    gui.keys("Left", "Down", "Right", "Up")
    gui.until(lambda: gui.window.side.counts.remark.text() == "That is 2 more than the shortest.")
    assert gui.verdict().startswith("Well done")
    gui.keys("R")
    gui.until(lambda: gui.window.side.counts.figures[0].text() == "0" and not gui.verdict())
