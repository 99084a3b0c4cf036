"""A search with notes, in the window."""

from dataclasses import replace

import numpy as np

from mazetrace import load_maze, solve
from mazetrace.protocol import messages as m
from mazetrace.render.frame import Frame, State
from mazetrace.render.palette import LIGHT
from mazetrace.specs.search import Outcome
from mazetrace.trace.kinds import replay_of
from tests.gui.test_playing import pixels
from tests.service.test_sockets import start_run
from tests.trace.test_notes import FIELD, leap

CORRIDOR = load_maze("corridor")
TRUTH = solve(CORRIDOR, "iddfs")


def test_it_is_inspected_and_rewound_across_its_passes(open_window):
    gui = open_window("corridor")
    gui.choose("IDDFS")
    gui.click("inspect", *["step"] * 6)
    gui.until_step(6)
    inspector = gui.window.side.inspector
    assert gui.window.side.narration.text.text().startswith("Pass 3 begins, with the bound 2.")
    assert (inspector.entries.waiting.shape, inspector.entries.waiting[0].cell) == (
        "stack",
        CORRIDOR.entrance,
    )
    early = pixels(gui.view)
    gui.click("end")
    gui.until(lambda: gui.verdict() == "Found a path")
    assert gui.counts() == [TRUTH.created, TRUTH.retrieved, 10]
    assert State.RETRIEVED in gui.view.frame.states()
    gui.bench.seek(6)
    gui.until_step(6)
    assert np.array_equal(pixels(gui.view), early)


def test_it_races_a_plain_search(open_window):
    gui = open_window("corridor")
    gui.keys("9", "Ctrl+R", "End")
    gui.until(lambda: [row[-1] for row in gui.window.stage.table.rows[1:]] == ["0", "0"])
    assert gui.window.stage.table.rows[2][:4] == ["IDDFS", "Found a path", "86", "86"]


def test_a_window_that_joins_late_shows_the_presenters_step(open_window, service):
    presenter = service.client()
    number = start_run(presenter, CORRIDOR, "iddfs", playing=False).run
    presenter.ask(m.Seek(number, 70), m.RunState)
    gui = open_window(None, service.view)
    gui.until(lambda: gui.view.frame is not None and gui.view.frame.step == 70)
    assert np.array_equal(gui.view.frame.states(), Frame.at(replay_of(TRUTH.trace), 70).states())


def test_marks_walls_and_the_agent_are_painted(open_window):
    gui = open_window(FIELD)
    gui.view.show_frame(Frame.at(replay_of(leap().trace), 1))
    assert gui.colour_at((1, 2)).startswith("#ff7")
    assert (gui.colour_at((2, 2), 0, 0.1), gui.colour_at((2, 3))) == (LIGHT.text, LIGHT.wall)


def test_giving_up_is_said_with_its_reason(open_window):
    gui = open_window("corridor")
    stopped = Outcome(False, 1, 1, 0, 0, "its budget ran out")
    [pane] = gui.bench.panes
    gui.bench.panes = [replace(pane, frame=pane.frame.ending_in(stopped))]
    gui.until(lambda: gui.verdict() == "Gave up")
    assert gui.window.side.counts.remark.text() == "Its budget ran out. There may still be a path."
