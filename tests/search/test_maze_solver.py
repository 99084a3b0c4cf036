import json
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest

from mazetrace import (
    BadInput,
    Heap,
    Maze,
    MazeSolver,
    OpenList,
    Path,
    Queue,
    Stack,
    load_maze,
    solve,
)
from mazetrace.formats.samples import samples
from tests.processes import ROOT
from tests.support import (
    any_maze,
    any_order,
    any_tie_rule,
    drawn,
    fewest_moves,
    for_cases,
    graph_of,
)

CASES = json.loads((ROOT / "tests/data/cases.json").read_text())


def finished(solver):
    while not solver.is_finished():
        solver.next_step()
    return solver


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["shows"])
def test_exact_answers(case):
    maze = drawn(*case["maze"])
    for command, expected in case["answers"].items():
        name, _, ties = command.partition(" --ties ")
        ties = ties or "shorter"
        open_list = {"stack": Stack(), "queue": Queue(), "heap": Heap(maze, ties)}[name]
        solver = finished(MazeSolver(maze, open_list))
        assert expected == {
            "solved": solver.is_solved(),
            "created": solver.created_count(),
            "retrieved": solver.retrieved_count(),
            "path_length": solver.last_path().length,
            "last": list(solver.last_path().cell),
        }
        assert solver.has_failed() != solver.is_solved()
        result = solve(maze, name, ties=ties)
        assert list(result.last_path[-1]) == expected.pop("last")
        assert {key: getattr(result.outcome, key) for key in expected} == expected


@for_cases(any_maze(), any_order)
def test_queue_and_heap_find_a_shortest_path(maze, order):
    for name in ("queue", "heap"):
        result = solve(maze, name, order=order)
        assert (result.path_length if result.solved else None) == fewest_moves(maze)


@for_cases(any_maze(), any_order, any_tie_rule)
def test_every_search_ends_on_a_real_path_and_fails_only_without_one(maze, order, ties):
    graph = graph_of(maze)
    for name in ("stack", "queue", "heap", "walker"):
        result = solve(maze, name, order=order, ties=ties, seed=1)
        assert result.solved == (fewest_moves(maze) is not None)
        assert result.last_path[0] == maze.entrance
        assert nx.is_simple_path(graph, result.last_path)
        if not result.solved:
            reachable = nx.node_connected_component(graph, maze.entrance)
            assert result.created == result.retrieved == len(reachable)


def test_a_new_solver_holds_the_entrance_alone():
    solver = MazeSolver(drawn("..", "SE"), Queue())
    assert (solver.created_count(), solver.retrieved_count(), solver.last_path()) == (1, 0, None)
    assert solver.visited.tolist() == [[False, False], [True, False]]
    assert not solver.is_finished()


def test_a_finished_solver_takes_no_more_steps():
    with pytest.raises(RuntimeError, match="finished"):
        finished(MazeSolver(drawn("SE."), Stack())).next_step()


def test_the_order_decides_which_neighbour_is_added_first():
    maze = drawn("...", ".S.", "..E")
    assert [way.name for way in MazeSolver(maze, Stack(), "wsne").next_step().added] == list("WSNE")
    with pytest.raises(BadInput, match="once each"):
        MazeSolver(maze, Stack(), "NNSW")


def test_a_students_own_open_list_plugs_in():
    class Leftmost(OpenList):
        def __init__(self):
            self.paths = []

        def add(self, path):
            self.paths.append(path)

        def retrieve(self):
            self.paths.sort(key=lambda path: path.cell[1])
            return self.paths.pop(0)

        def is_empty(self):
            return not self.paths

    assert finished(MazeSolver(drawn("....SE"), Leftmost())).retrieved_count() == 6


def test_a_very_long_path_overflows_nothing():
    path = None
    for col in range(300_000):
        path = Path((0, col), path)
    assert len(path.cells()) == path.length + 1 == 300_000
    assert "299999" in repr(path)


def test_an_entrance_that_is_an_exit_is_solved_by_the_first_step():
    result = solve(Maze.from_blocks(np.zeros((1, 1), bool), (0, 0), [(0, 0)]), "queue")
    assert (result.solved, result.retrieved, result.path) == (True, 1, [(0, 0)])


def standalone(*args, stdin=None):
    command = [sys.executable, "-m", "mazetrace.search", *args]
    return subprocess.run(command, input=stdin, capture_output=True, text=True)


def test_main_prints_the_verdict_the_path_and_the_counts():
    done = standalone("-", "queue", stdin="S.#\n#.E\n")
    assert done.returncode == 0
    assert done.stdout.splitlines() == [
        "Success: found a path.",
        "Path retrieved last: (0,0) (0,1) (1,1) (1,2)",
        "S*#",
        "#*E",
        "Nodes retrieved: 4",
        "Nodes created: 4",
        "Path length: 3",
    ]


def test_main_tells_failure_from_bad_input():
    failed, mistyped = standalone("no-path", "stack"), standalone("loops", "pile")
    assert (failed.returncode, failed.stdout[:7]) == (1, "Failure")
    assert mistyped.returncode == 2
    assert "pile" in mistyped.stderr


@pytest.mark.parametrize("rule", ["--visit-all", "--tree-search"])
def test_main_refuses_a_rule_that_it_would_not_follow(rule, capsys):
    assert MazeSolver.main(["four-corners", "queue", rule]) == 2
    assert rule in capsys.readouterr().err


def test_each_sample_teaches_its_lesson():
    def three(name):
        return [solve(load_maze(name), algorithm) for algorithm in ("stack", "queue", "heap")]

    assert len(samples()) >= 10
    for name in ("wander", "loops", "thin-walls", "two-exits"):
        stack, queue, heap = three(name)
        assert stack.path_length > queue.path_length == heap.path_length
    stack, queue, heap = three("lure")
    assert heap.retrieved > 4 * stack.retrieved
    stack, queue, heap = three("open-room")
    assert queue.retrieved > 10 * heap.retrieved
    assert len({tuple(result.path) for result in three("perfect")}) == 1
    assert not any(result.solved for result in three("no-path"))
    ties = load_maze("ties")
    assert [solve(ties, ties=rule).path_length for rule in ("shorter", "oldest")] == [11, 13]
