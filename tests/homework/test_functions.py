"""Judging a search that is a plain function: in Python, from the command line and for a class."""

import sys
from dataclasses import replace

import pytest

import mazetrace as mt
from mazetrace.client.student_run import StudentRun
from mazetrace.homework.functions.as_output import output_of
from mazetrace.search.function.running import record_of
from mazetrace.specs.search import SearchSpec
from mazetrace.trace.kinds import replay_of
from tests.homework.classes import AS_IT_CAN, rows_of, write_class
from tests.processes import ROOT, mazetrace, mazetrace_json
from tests.search import functions
from tests.search.test_function import RIGHT, ROMANIA, counts, raises

EXAMPLE = f"{ROOT / 'examples/my_search.py'}:bfs"
BFS = (ROOT / "examples/my_search.py").read_text()
WORLDS = [
    *(ROMANIA, mt.load_maze("inconsistent").changed(directed=False), mt.parse_maze("S.#E")),
    *(
        mt.generate(4, 6, "scatter", seed=seed, density=0.2, costs=seed % 2, random_ends=True)
        for seed in range(4)
    ),
]


@pytest.mark.parametrize("function", RIGHT)
def test_right_functions_are_legal(function):
    verdicts = [mt.check(world, function.__name__.split("_")[0], function) for world in WORLDS]
    assert [verdict for verdict in verdicts if not verdict.legal] == []


@pytest.mark.parametrize("world", [mt.generate(9, 11, loops=0.3, seed=1), ROMANIA])
@pytest.mark.parametrize(
    ("algorithm", "function", "words"),
    [
        ("bfs", functions.dfs, "stack search"),
        ("dfs", functions.bfs, "was waiting"),
        ("bfs", raises, "of test_function.py: IndexError"),
        ("bfs", counts, "which is neither a list of"),
        ("bfs", lambda maze: functions.bfs(maze)[:-1], "an illegal path"),
        ("bfs", lambda maze: functions.bfs(maze) and None, "reports no path"),
    ],
)
def test_wrong_functions_are_told_why(world, algorithm, function, words):
    verdict = mt.check(world, algorithm, function)
    assert not verdict.legal
    assert words in str(verdict)
    assert ("not understood" in str(verdict)) == (function is counts)


def test_a_wrong_function_is_not_given_bugs_or_conventions_that_it_cannot_have():
    def gives_up_at_a_dead_end(maze):
        path = [maze.start]
        while ways := [cell for cell in maze.neighbours(path[-1]) if cell not in path]:
            path.append(ways[0])

    early = mt.check(mt.parse_maze("#.##\n#S##\n#.E#"), "bfs", gives_up_at_a_dead_end)
    assert "stopped with 1 cell still waiting" in str(early)
    assert "Likely bug" not in str(early)
    assert "conventions" not in str(mt.check(mt.load_maze("loops"), "bfs", functions.dfs))


def test_python_and_the_command_say_the_same():
    source = f"{functions.__file__}:dfs"
    done = mazetrace("check", "loops", "bfs", "--function", source)
    verdict = mt.check(mt.load_maze("loops"), "bfs", functions.dfs)
    assert (done.returncode, done.stdout) == (1, f"{verdict}\n")


def test_a_function_is_compared_and_drawn(tmp_path):
    ours, theirs = mazetrace_json("compare", "romania", "bfs", "--function", EXAMPLE)
    assert (theirs["algorithm"], theirs["retrieved_nodes"]) == ("bfs()", ours["retrieved_nodes"])
    by_levels = f"{functions.__file__}:bfs_by_levels"
    done = mazetrace("render", "loops", "bfs", "--function", by_levels, "-o", tmp_path / "a.svg")
    retrieved = mt.solve(mt.load_maze("loops"), functions.bfs_by_levels).retrieved
    assert done.stderr.startswith("A legal queue search")
    assert f"{retrieved} retrieved" in (tmp_path / "a.svg").read_text().split("queue")[0]


def test_an_endless_function_is_ended_with_its_child_and_keeps_its_steps(tmp_path):
    source = (
        "def f(maze):\n print('hi', maze.neighbours(maze.start))\n __import__('time').sleep(99)"
    )
    (tmp_path / "a.py").write_text(source)
    # Only on Linux does a busy processor take nothing from the time in which the child starts.
    limit = 2 if sys.platform == "linux" else 15
    found = mazetrace("solve", "loops", "--function", "a.py:f", "--seconds", limit, cwd=tmp_path)
    assert (found.returncode, found.stderr) == (1, "hi [(1, 1)]\n")
    assert f"it was still running after {limit} s, at line 3 of a.py" in found.stdout
    assert "Nodes retrieved: 1\n" in found.stdout


def test_a_class_of_functions_is_marked(tmp_path):
    solvers = {
        "right": f"import mazetrace as mt\nprint('No path')\n{BFS}",
        "stack": BFS.replace("popleft", "pop"),
        "typo": "def bfs(maze:\n",
        "unnamed": BFS.replace("def bfs", "def search"),
    }
    folder, out = write_class(tmp_path / "class", solvers), tmp_path / "out"
    options = "--function", "bfs", "--algorithms", "bfs", "--mazes", "loops", *AS_IT_CAN
    assert mazetrace("grade", folder, "--out", out, "--seconds", 60, *options).returncode == 0
    rows = rows_of(out / "grades.csv")
    assert [row["score"] for row in rows] == ["1", "0", "0", ""]
    assert "line 1 of solver.py: SyntaxError" in rows[2]["first_fault"]


def test_feedback_holds_nothing_of_how_we_ran_the_function(tmp_path):
    solver = f"print('mine')\n{BFS.replace('popleft', 'pop')}"
    folder, out = write_class(tmp_path / "class", {"ann": solver}), tmp_path / "out"
    options = "--function", "search.py:bfs", "--algorithms", "bfs", "--mazes", "loops", *AS_IT_CAN
    assert mazetrace("grade", folder, "--out", out, *options).returncode == 0
    feedback = (out / "feedback/ann.html").read_text()
    assert "the commands were: ./solver.py:bfs<" in feedback
    assert "What it printed</summary><pre>mine</pre>" in feedback
    assert sys.executable not in feedback


@pytest.mark.parametrize("world", [mt.parse_maze("S.E"), ROMANIA])
def test_a_watched_function_shows_only_what_it_printed(world):
    output = replace(output_of(record_of(world, functions.bfs, 10), "queue"), errors="mine")
    trace = StudentRun.of(world, SearchSpec("queue"), output, guesses=False).trace
    printed = map(replay_of(trace).printed, range(1, len(trace) + 1))
    assert [line for lines in printed for line in lines] == ["mine"]
