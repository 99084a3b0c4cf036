"""The model announces each change by name, and the window repaints for nothing else."""

from dataclasses import fields

from mazetrace.gui.model.evented import Evented
from mazetrace.maze.direction import EAST
from tests.support import drawn


def test_a_change_is_announced_by_its_name_through_the_workbench(gui):
    heard = []
    gui.bench.events.connect(lambda change: heard.append(change.signal.name))
    gui.bench.camera.follows = True
    gui.bench.toggle_exploring()
    gui.bench.subject.move(EAST)
    assert heard == ["follows", "subject", "moves"]


def test_every_part_of_the_model_that_has_events_is_heard(gui):
    gui.click("step")
    parts = {name for name, part in vars(gui.bench).items() if isinstance(part, Evented)}
    assert "playback" in parts
    assert parts <= {field.name for field in fields(gui.bench)}


def test_a_window_at_rest_announces_nothing(open_window):
    gui, heard = open_window(drawn("S.E")), []
    gui.click("end")
    gui.until(lambda: gui.verdict() == "Found a path" and gui.bench.playback.at_end)
    gui.bench.events.connect(heard.append)
    for _ in range(3):
        gui.window.refresh()
    assert heard == []
