import threading

import psutil
import pytest

from mazetrace.gui.model import presenter
from mazetrace.protocol import messages as m
from mazetrace.protocol.run_mirror import RunMirror
from mazetrace.render.prediction import Question
from tests.gui.test_layout import cut_off
from tests.gui.test_teaching import click
from tests.processes import has_ended, wait_until

pytestmark = pytest.mark.usefixtures("gateway_fork_server")


def test_the_address_fits_and_ends_with_the_window(open_window):
    gui = open_window("loops", size=(960, 540))
    assert gui.bench.audience.sharing.gateway is None
    gui.keys("F6")
    gui.until(lambda: gui.window.share_card.address.text().startswith("127.0.0.1:"))
    assert list(cut_off(gui.window)) == []
    gateway = psutil.Process(gui.bench.audience.sharing.gateway.process.pid)
    gui.keys("PgDown")
    assert (gui.window.share_card.isHidden(), gui.bench.playback) == (True, None)
    gui.window.close()
    gui.until(lambda: has_ended(gateway))


def test_a_question_ends_with_the_sharing(gui):
    gui.keys("F6", "F7")
    gui.until(lambda: gui.bench.audience.poll.is_open)
    gui.keys("Shift+F6")
    gui.until(gui.window.side.narration.isHidden)


def test_a_question_opens_though_its_steps_arrive_as_it_is_looked_for(gui, monkeypatch):
    has_looked, append, question_at = threading.Event(), RunMirror._append, Question.at

    def append_after_the_first_look(mirror, steps):
        has_looked.wait(60)
        append(mirror, steps)

    def look_and_let_every_step_arrive(frame):
        question = question_at(frame)
        has_looked.set()
        wait_until(lambda: gui.bench.playback.mirror.has_every_step)
        return question

    monkeypatch.setattr(RunMirror, "_append", append_after_the_first_look)
    monkeypatch.setattr(Question, "at", look_and_let_every_step_arrive)
    gui.keys("F6", "F7")
    gui.until(lambda: gui.bench.audience.poll.is_open or gui.bench.activity.notice)
    assert gui.bench.activity.notice is None


def test_a_gateway_that_cannot_start_says_why(gui):
    gui.bench.audience.sharing.listen = "127.0.0.1"
    gui.keys("F6")
    gui.until(lambda: "cannot share: --listen needs a port" in gui.window.banner.message.text())
    assert gui.window.share_card.isHidden()


def test_a_student_answers_in_their_own_window(open_window, service):
    teacher, student = open_window("wander", service.control), open_window(None, service.view)
    teacher.bench.choose(["stack", "queue"])
    teacher.bench.seek(1)
    teacher.until_step(1)
    teacher.bench.inspected = 1
    newest, oldest = (pane.waiting[0].cell for pane in teacher.bench.panes)
    teacher.choose("Ask the class, or reveal")
    student.until(lambda: student.window.side.narration.text.text() == "Click it.")
    assert student.window.side.narration.heading.text() == "Queue: Which cell comes out next?"
    for cell in (oldest, newest):
        click(student, cell)
        student.until(lambda cell=cell: student.bench.audience.poll.chosen_cell == cell)
    teacher.until(lambda: teacher.window.side.narration.heading.text().endswith("? 1 answer"))

    teacher.bench.step(-1)  # A look back keeps the answers, and going on reveals them.
    teacher.until_step(0)
    teacher.bench.step(2)
    student.until(lambda: student.window.side.narration.heading.text() == "0 of 1 right (0%)")
    assert student.window.side.narration.text.text().startswith("No. ")
    assert student.bench.panes[1].frame.votes == (((newest, 1),), oldest, newest, set())


def test_a_walker_is_asked_where_it_goes_and_the_question_leaves_with_the_teacher(
    open_window, service
):
    teacher, client = open_window("wander", service.control), service.client()
    teacher.keys("4", "Q", "F7")
    heading = teacher.window.side.narration.heading
    teacher.until(lambda: heading.text().endswith("new cell does it go to next? 0 answers"))
    click(teacher, (3, 3))  # Pointing at a cell reveals nothing.
    request = m.GetPresentation(run=teacher.bench.playback.mirror.state.run)
    teacher.until(
        lambda: (shown := client.ask(request, m.Presented).presentation) and shown.question
    )
    assert teacher.bench.audience.poll.is_open
    teacher.service.stop()
    assert client.ask(request, m.Presented).presentation is None


def test_a_window_that_falls_silent_loses_its_question(open_window, service, monkeypatch):
    monkeypatch.setattr(presenter, "LEASE_SECONDS", 0.2)
    teacher, client = open_window("wander", service.control), service.client()
    teacher.keys("F7")
    teacher.until(lambda: teacher.bench.audience.poll.is_open)
    request = m.GetPresentation(teacher.bench.audience.sharing.presenter)

    def question():
        shown = client.ask(request, m.Presented).presentation
        return shown and shown.question

    teacher.until(question)
    wait_until(lambda: not question())  # The window gets no turn meanwhile, as if it were killed.
    teacher.until(question)
