"""The timeline, the race, the inspector and the camera."""

from types import SimpleNamespace

import numpy as np
from PyQt6.QtCore import QEvent, QPoint
from PyQt6.QtGui import QHelpEvent
from PyQt6.QtWidgets import QApplication, QToolTip

from mazetrace import Heap, MazeSolver, load_maze, solve
from mazetrace.generators.from_recipe import generate
from mazetrace.gui.model.playback import Playback
from mazetrace.protocol import messages as m
from mazetrace.render.palette import LIGHT, rgb
from mazetrace.specs.recipe import Recipe
from mazetrace.trace.kinds import replay_of

LOOPS = load_maze("loops")


def counts_at(step):
    solver = MazeSolver(LOOPS, Heap(LOOPS))
    for _ in range(step):
        solver.next_step()
    return [solver.created_count(), solver.retrieved_count(), solver.last_path().length]


def pixels(widget):
    image = widget.grab().toImage()
    data = np.frombuffer(image.constBits().asstring(image.sizeInBytes()), np.uint8)
    return data.reshape(image.height(), image.width(), 4)[..., 2::-1]


def test_scrubbing_shows_exactly_what_playing_to_that_step_showed(gui):
    gui.keys(*["."] * 30)
    gui.until_step(30)
    played, timeline = pixels(gui.view), gui.window.transport.timeline
    gui.until(lambda: timeline.curves[0][-1][0] == 115)
    assert dict(timeline.curves[0])[30] == counts_at(30)[0] - 30
    for step in (100, 30):
        gui.drag(timeline, QPoint(300, 20), QPoint(round(timeline.x_of(step)), 20))
        gui.until_step(step)
        assert gui.counts() == counts_at(step)
    assert np.array_equal(pixels(gui.view), played)


def test_stepping_back_and_playing_backwards(gui):
    gui.keys("End")
    gui.until_step(115)
    gui.keys(",", "Left")
    gui.until_step(113)
    assert (gui.counts(), gui.verdict()) == (counts_at(113), "Searching…")
    gui.bench.set_delay(1)
    gui.click("backwards")
    gui.until_step(0)


def test_a_viewer_can_leave_the_shared_playhead_and_rejoin(open_window, service):
    gui, presenter = open_window("loops", service.control), service.client()
    gui.click("step")
    gui.until_step(1)
    gui.click("alone", "end")
    gui.until_step(115)
    assert presenter.ask(m.StepBy(1, 9), m.RunState).position == 10
    gui.click("alone")
    gui.until_step(10)


def test_a_race_has_one_timeline_linked_zoom_and_a_closing_table(gui):
    gui.click("race", "walker", "walker")
    gui.bench.seek(200)
    lanes = gui.window.stage.lanes
    gui.until(lambda: [lane.canvas.frame.step for lane in lanes[:3]] == [200, 200, 115])
    assert lanes[2].counts.text() == "128 created · 115 retrieved · 54 moves"
    assert gui.window.stage.table.isHidden()

    scale = lanes[0].canvas.viewport().scale
    gui.wheel(lanes[1].canvas, QPoint(90, 90), 4)
    assert lanes[0].canvas.viewport().scale == lanes[2].canvas.viewport().scale > 2 * scale
    gui.click("end")
    above = ["Moves above the shortest", "148", "0", "0"]
    gui.until(lambda: [row[-1] for row in gui.window.stage.table.rows] == above)
    gui.click("race")
    gui.until(gui.window.side.counts.isVisible)


def test_hovering_links_an_entry_and_its_cell_both_ways(gui):
    gui.click("inspect")
    gui.bench.seek(60)
    gui.until_step(60)
    entries = gui.window.side.inspector.entries
    assert entries.waiting[0].cell == LOOPS.cell_at(solve(LOOPS).trace.cells[60])
    assert gui.window.side.narration.text.text().startswith("Retrieved (7,23) because")

    cell = entries.waiting[3].cell
    gui.hover(entries.viewport(), entries.box_of(3).center())
    gui.until(lambda: gui.colour_at(cell, 0.5, 0) == LIGHT.text)
    row, col = entries.waiting[5].cell
    gui.hover(gui.view, gui.point(row + 0.5, col + 0.5))
    gui.until(lambda: entries.highlighted == 5)

    point = gui.point(1.5, 1.5)
    QApplication.sendEvent(gui.view, QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert QToolTip.text() == "(1,1): added at step 1, retrieved at step 2"


def test_zoom_keeps_the_cell_under_the_pointer_then_pan_follow_and_fit(gui):
    fitted, point = gui.view.viewport(), gui.point(5.5, 8.5)
    gui.wheel(gui.view, point, 6)
    assert gui.view.viewport().scale > 3 * fitted.scale
    assert gui.view.viewport().cell_at(point.x(), point.y()) == (5, 8)
    gui.drag(gui.view, point, point + QPoint(-120, 50))
    assert gui.view.viewport().cell_at(point.x() - 120, point.y() + 50) == (5, 8)
    gui.keys("F", "End")
    gui.until(lambda: gui.view.rect().contains(gui.view.centre_of(LOOPS.exits[0]).toPoint()))
    gui.keys("0")
    assert gui.view.viewport() == fitted


def test_zoomed_out_the_path_shows_and_the_walls_do_not_alias(open_window):
    maze = generate(Recipe(61, 4001, "kruskal", seed=1))
    gui = open_window(maze)
    view = gui.view.viewport()
    assert view.scale < 0.3
    inside = np.s_[view.top + 2 : view.top + 11, view.left + 20 : view.left + 900]
    columns = pixels(gui.view)[inside].mean(axis=(0, 2))
    assert 130 < columns.min() <= columns.max() < 220  # Neither solid wall nor bare floor.
    gui.click("end")
    gui.until(lambda: gui.verdict() == "Found a path")
    distance = np.abs(pixels(gui.view).astype(int) - rgb(LIGHT.line)).sum(axis=2)
    assert (distance[:, inside[1]].min(axis=0) < 60).all()


def test_the_plot_stays_small_when_steps_come_before_their_state():
    big = solve(generate(Recipe(99, 99, seed=1)), "queue").trace
    playback = Playback(service=None)
    playback.mirror = SimpleNamespace(state=SimpleNamespace(length=0), replays=[replay_of(big)])
    assert 100 <= len(playback.open_list_sizes()[0]) <= 202 < len(big)
