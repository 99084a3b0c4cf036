"""A viewer sees only what was shown to the class, or stored for it."""

import sqlite3
import sys
from contextlib import closing
from typing import get_args

import pytest

import mazetrace as mt
from mazetrace import save_maze
from mazetrace.client.subscriber import Subscriber
from mazetrace.errors import Refused
from mazetrace.generators.from_recipe import generate
from mazetrace.protocol import codec
from mazetrace.protocol import messages as m
from mazetrace.protocol.presentation import Presentation
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from tests.homework.classes import AS_IT_CAN
from tests.processes import mazetrace, mazetrace_json, wait_until
from tests.service.eavesdropper import Eavesdropper
from tests.service.in_memory import InMemory
from tests.service.test_sockets import LOOPS, start_run

EXAM = generate(Recipe(9, 9, seed=7))
ABOUT_A_MAZE = {m.GetMaze, m.Evaluate, m.LoadMaze}
ABOUT_A_RUN = {m.ListRuns, m.GetRun, m.FetchSteps, m.FetchPath}


@pytest.fixture
def student(service):
    with Eavesdropper(service) as eavesdropper:
        yield eavesdropper


def test_each_request_of_a_viewer_is_tried_here():
    tried = ABOUT_A_MAZE | ABOUT_A_RUN | {m.ListHistory, m.ListMazes, m.GetPresentation}
    tried |= {m.AwaitJob, m.CancelJob}
    assert set(get_args(m.ViewRequest)) - tried == {m.Hello, m.PutAnswers}


@pytest.mark.usefixtures("blank_charts")
def test_preparing_and_marking_an_exam_shows_a_viewer_nothing(service, student, tmp_path):
    save_maze(EXAM, tmp_path / "exam.txt")
    mazetrace("convert", "exam.txt", "exam.map", cwd=tmp_path)
    (top, left), [(bottom, right)] = EXAM.entrance, EXAM.exits
    trip = f"0\texam.map\t9\t9\t{left}\t{top}\t{right}\t{bottom}\t1"
    (tmp_path / "exam.scen").write_text(f"version 1\n{trip}\n")
    (tmp_path / "steps.txt").write_text("No path\n")
    (tmp_path / "roster.csv").write_text("name\nAda\n")
    (tmp_path / "class/ada").mkdir(parents=True)
    (tmp_path / "class/ada/solver.py").write_text("print('no path')")
    marking = [
        "--run",
        f'"{sys.executable}" solver.py {{maze}} {{algorithm}}',
        "--mazes",
        "exam.txt",
    ]
    for command in (
        ["render", "exam.txt", "queue", "iddfs", "-o", "key.png"],
        ["check", "exam.txt", "queue", "--steps", "steps.txt"],
        ["grade", "class", "--strict", *AS_IT_CAN, *marking, "--out", "marks"],
        ["assign", "roster.csv", "--out", "sheets"],
        ["analyze", "exam.txt", "--out", "report"],
        ["generate", "--size", "9x9", "--seed", 7, "--animate", "making.gif"],
        ["scen", "exam.scen"],
    ):
        done = mazetrace(*command, "--connect", service.control, cwd=tmp_path)
        assert done.returncode in (0, 1), done.stderr
    assert student.findings(EXAM) == student.runs_heard_of() == set()

    # The teacher still has it all, and the same student does see what is solved.
    teacher = service.client()
    assert teacher.get_maze(EXAM.id) == EXAM
    assert len(teacher.ask(m.ListHistory(), m.History).runs) == 2
    assert "control links" in mazetrace("status", "--connect", service.control).stdout
    for command in ("solve", "compare"):
        mazetrace(command, "loops", "--connect", service.control)
    shown = mazetrace_json("status", "--connect", service.view)["runs"]
    history = mazetrace_json("mazes", "--connect", service.view, "history")
    assert [run["title"] for run in shown] == [past["title"] for past in history] == ["loops"] * 2
    assert student.runs_heard_of() == {run["run"] for run in shown}
    assert student.findings(LOOPS) >= ABOUT_A_MAZE
    assert not student.findings(EXAM) & ABOUT_A_MAZE


def test_a_private_run_is_followed_without_events_until_it_is_presented(service, student):
    teacher = service.client()
    subscriber = Subscriber(teacher)
    mirror = subscriber.follow(start_run(teacher, EXAM, shown=False, delay_ms=1), EXAM)
    wait_until(lambda: subscriber.pump(0.01) or mirror.at_end)
    teacher.ask(m.CancelRun(start_run(teacher, EXAM, shown=False).run), m.RunState)
    assert student.findings(EXAM) == student.runs_heard_of() == set()

    teacher.ask(m.Present("teacher", Presentation(mirror.state.run)), m.Presented)
    assert student.findings(EXAM) == ABOUT_A_RUN | {m.GetMaze, m.Evaluate, m.GetPresentation}
    assert student.runs_heard_of() == {mirror.state.run}


def test_watching_with_the_control_link_takes_the_newest_shown_run(service):
    teacher = service.client()
    start_run(teacher)
    start_run(teacher, EXAM, shown=False)
    assert "Watching run 1." in mazetrace("watch", "--json", "--connect", service.control).stderr


def test_a_maze_is_taken_back_when_it_is_no_longer_stored_or_presented(service, student):
    teacher = service.client()
    teacher.save_maze(EXAM, "by mistake", replace=False)
    assert service.client("view").stored_maze("by mistake") == EXAM
    assert student.findings(EXAM) == ABOUT_A_MAZE | {m.ListMazes}
    teacher.ask(m.RemoveMaze("by mistake"), m.Done)
    assert student.findings(EXAM) == set()
    teacher.ask(m.Present("teacher", Presentation(maze=EXAM.id)), m.Presented)
    assert student.findings(EXAM) == {m.GetMaze, m.Evaluate}
    teacher.ask(m.Present("teacher", Presentation()), m.Presented)
    assert student.findings(EXAM) == set()


@pytest.mark.parametrize("owners_role", ["control", "view"])
def test_a_viewer_can_neither_collect_nor_cancel_anothers_job(service, owners_role):
    owner, other = service.client(owners_role), service.client("view")
    service.client().save_maze(LOOPS, "kept", replace=False)
    with closing(sqlite3.connect(service.folder / "library.sqlite3")) as db:
        db.execute("BEGIN EXCLUSIVE")  # The lock keeps the job waiting.
        working = owner.connection.exchange(m.ListMazes(), owner.welcome.instance)
        with pytest.raises(Refused, match="no such job"):
            other.ask(m.AwaitJob(working.job), m.Message)
        other.ask(m.CancelJob(working.job), m.Done)
    assert [each.name for each in owner.ask(m.AwaitJob(working.job), m.MazeList).mazes] == ["kept"]


def test_our_requests_are_private_by_default_and_the_protocols_are_shown():
    service = InMemory()
    service.put(LOOPS)
    ours = m.StartRun(LOOPS.id, (SearchSpec("heap"),)), m.StartMaking(Recipe(5, 5))
    assert [service.ask(request).shown for request in ours] == [False, False]
    body = {"type": "start_run", "maze": LOOPS.id, "searches": [{"algorithm": "heap"}]}
    plain = {"version": 1, "id": 1, "instance": service.handler.instance, "body": body}
    assert service.send([codec.encode(plain)]).body.shown


def test_solving_from_python_or_from_the_history_is_shown(service):
    with mt.connect(str(service.control)) as remote:
        remote.solve(LOOPS, "queue")
    mazetrace("mazes", "--connect", service.control, "rerun", 1)
    assert [run.algorithms for run in service.client("view").list_runs()] == ["queue", "queue"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_other_users_of_the_machine_cannot_read_the_library(service):
    service.client().save_maze(LOOPS, "exam", replace=False)
    assert (service.folder / "library.sqlite3").stat().st_mode & 0o077 == 0
