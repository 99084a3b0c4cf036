"""A search with notes, through the commands."""

import itertools
import json
import math

import pytest
from PIL import Image

from mazetrace import load_maze, solve
from mazetrace.protocol import messages as m
from mazetrace.render.palette import LIGHT, rgb
from tests.cli.test_render import colours
from tests.processes import mazetrace, mazetrace_json, start
from tests.service.test_sockets import join, start_run, trace_at_end
from tests.support import same_steps

LOOPS = load_maze("loops")


def test_solve_and_those_who_join_before_during_and_after_agree(service):
    presenter, truth = service.client(), solve(LOOPS, "iddfs")
    with start("mazetrace", "watch", "--json", "--connect", service.view) as watcher:
        assert "Waiting" in watcher.stderr.readline()
        number = start_run(presenter, algorithm="iddfs", playing=False).run
        assert "Watching" in watcher.stderr.readline()
        presenter.ask(m.StepBy(number, 5_000), m.RunState)
        during = join(service, number)
        presenter.ask(m.Play(number), m.RunState)
        watched = json.loads(watcher.communicate()[0])
    assert watched == mazetrace_json("solve", "loops", "iddfs", "--connect", service.control)
    assert (watched["path_length"], watched["retrieved"]) == (54, truth.retrieved)
    for subscriber in (during, join(service, number)):
        assert same_steps(trace_at_end(subscriber), truth.trace)


@pytest.mark.usefixtures("any_service")
def test_a_gif_shows_its_passes_beside_a_queue(tmp_path):
    mazetrace("render", "wander", "iddfs", "queue", "-o", tmp_path / "a.gif", "--pixels", 200)
    gif, has_retrieved_cells = Image.open(tmp_path / "a.gif"), []
    assert gif.n_frames == 1 + len(solve(load_maze("wander"), "iddfs").trace)
    for frame in range(gif.n_frames):
        gif.seek(frame)
        left = gif.crop((0, 40, gif.width // 2, gif.height))
        has_retrieved_cells.append(
            min(math.dist(rgb(LIGHT.retrieved), c) for c in colours(left)) < 5
        )
    assert (True, False) in itertools.pairwise(has_retrieved_cells)


@pytest.mark.usefixtures("any_service")
def test_its_retrievals_can_be_checked(tmp_path):
    cells = [LOOPS.cell_at(index) for index in solve(LOOPS, "iddfs").trace.retrievals()[1]]
    text = "\n".join(f"{row} {col}" for row, col in cells)
    assert mazetrace_json("check", "loops", "iddfs", "--steps", "-", stdin=text)["matches"]
    (tmp_path / "small.txt").write_text("####\nS..E\n####\n")
    done = mazetrace("check", tmp_path / "small.txt", "iddfs", "--steps", "-", stdin="1 0\n" * 3)
    assert "Step 3 differs" in done.stdout
    assert "Ours: Retrieved (1,1)" in done.stdout


def test_it_says_when_its_budget_has_run_out(start_service, tmp_path):
    # The whole budget takes seconds to spend, so this service starts with a smaller one.
    (tmp_path / "sitecustomize.py").write_text(
        "from mazetrace.search import iddfs; iddfs.IterativeDeepening.budget = 1000"
    )
    link = "--connect", start_service(env={"PYTHONPATH": str(tmp_path)}).control
    for way in ([], ["--delay", 0]):
        done = mazetrace("solve", "loops", "iddfs", *way, *link)
        assert done.returncode == 1
        assert "iddfs gave up: its budget of 1,000 steps ran out. There may" in done.stdout
    assert mazetrace("mazes", "history", *link).stdout.count("gave up") == 2
