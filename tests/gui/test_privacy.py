"""What a view link learns of a window that is connected with the control link."""

import pytest

from mazetrace.gui.model.exports import export_picture
from mazetrace.protocol import messages as m
from mazetrace.render.palette import LIGHT
from tests.service.eavesdropper import Eavesdropper
from tests.support import drawn

EXAM, EDITED = drawn("S..", "..E"), drawn("S#.", "..E")


@pytest.fixture
def student(service):
    with Eavesdropper(service) as eavesdropper:
        yield eavesdropper


def test_a_maze_that_is_opened_exported_and_edited_stays_private_until_it_is_run(
    open_window, service, student, tmp_path
):
    gui = open_window(EXAM, service.control)
    export_picture(gui.bench, tmp_path / "key.gif", LIGHT, gui.bench.look)
    gui.until((tmp_path / "key.gif").exists)
    gui.bench.set_delay(0)
    assert student.findings(EXAM) == set()
    gui.click("edit")
    gui.stroke((0.5, 1.5))
    gui.click("end")
    gui.until(lambda: gui.verdict() == "Found a path" and gui.view.frame.maze == EDITED)
    assert student.findings(EXAM, EDITED) == student.runs_heard_of() == set()

    gui.click("edit")
    gui.bench.run_or_pause()
    gui.until(lambda: gui.bench.playback.at_end)
    assert student.findings(EDITED) >= {m.GetMaze, m.FetchPath, m.ListHistory}
    assert student.runs_heard_of() == {gui.bench.playback.mirror.state.run}
    assert m.GetMaze not in student.findings(EXAM)


def test_the_class_follows_a_run_that_is_stepped_or_given_another_heuristic(open_window, service):
    gui, viewer = open_window("loops", service.control), service.client("view")

    def seen():
        return [(run.searches[0].spec.heuristic, run.position) for run in viewer.list_runs()]

    gui.bench.choose(["astar:euclidean"])
    gui.click("step")
    gui.until(lambda: seen() == [("euclidean", 1)])
    gui.until_step(1)
    gui.bench.set_estimate(heuristic="zero")
    gui.until(lambda: seen() == [("zero", 1)])
