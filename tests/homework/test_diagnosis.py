"""A bug is named only where it gives the program's output on every maze."""

import pytest

from mazetrace import load_maze, parse_maze, solve
from mazetrace.cli.marking_mazes import DEFAULT_MAZES
from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.diagnosis import diagnosed
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.judge import judge
from mazetrace.specs.search import SearchSpec
from tests.homework.student import WAYS, Student

GRAPHS = [Board(load_maze(path), False) for path in DEFAULT_MAZES]


def faults_of(algorithm, output_for):
    judged = [
        (board, judge(board, SearchSpec(algorithm), output_for(board.maze))) for board in GRAPHS
    ]
    return [each.fault for each in diagnosed(judged) if each.fault]


def ring_buffers_output(maze, size, order, steps):
    """A queue whose array is copied as it lies when it is full."""
    ring, head, count = [[maze.entrance]] + [None] * (size - 1), 0, 1
    seen, lines = {maze.entrance}, []
    while count:
        path, head, count = ring[head], (head + 1) % len(ring), count - 1
        row, col = path[-1]
        lines.append(f"Retrieved {path[-1]}")
        if maze.is_exit(path[-1]):
            break
        for cell in [(row + WAYS[way][0], col + WAYS[way][1]) for way in order]:
            if maze.contains(cell) and not maze.is_solid(cell) and cell not in seen:
                if count == len(ring):
                    ring, head = ring + [None] * len(ring), 0
                ring[(head + count) % len(ring)], count = [*path, cell], count + 1
                seen.add(cell)
    summary = [f"Path: {path}" if maze.is_exit(path[-1]) else "No path"]
    summary += [f"Nodes retrieved: {len(lines)}", f"Nodes created: {len(seen)}"]
    return "\n".join((lines if steps else []) + summary)


@pytest.mark.parametrize("steps", [True, False])
@pytest.mark.parametrize(("size", "order"), [(4, "NESW"), (8, "NSEW"), (10, "SNWE"), (16, "ESWN")])
def test_a_ring_buffer_that_loses_its_order_is_caught(size, order, steps):
    faults = faults_of("queue", lambda maze: ring_buffers_output(maze, size, order, steps))
    assert {fault.likely for fault in faults} == {"the queue's array loses its order when it grows"}


@pytest.mark.parametrize("steps", [True, False])
@pytest.mark.parametrize(
    ("algorithm", "bug", "phrase"),
    [
        ("queue", "wraps", "wraps round"),
        ("heap", "parent's distance", "from the parent's cell"),
        ("heap", "max-heap", "a max-heap"),
        ("heap", "no length", "greedy"),
        ("stack", "never W", "never moves west"),
    ],
)
def test_a_bug_gets_its_own_name_and_no_other(algorithm, bug, phrase, steps):
    student = Student(order="SNEW", bug=bug)
    faults = faults_of(algorithm, lambda maze: student.output(maze, algorithm, steps=steps))
    assert {phrase in fault.likely for fault in faults} == {True}


def test_bare_verdicts_and_lengths_name_no_bug():
    def output_for(maze):
        run = Student(bug="never W").search(maze, "queue")
        return f"Path length: {len(run.path) - 1}" if run.solved else "No path"

    assert {fault.likely for fault in faults_of("queue", output_for)} == {""}


@pytest.mark.parametrize(("long_paths", "is_named"), [(2, False), (3, True)])
def test_right_paths_do_not_make_up_for_too_few_long_ones(long_paths, is_named):
    corridors = [Board(parse_maze(f"S{'.' * n}E\n{'#' * (n + 2)}\n"), False) for n in (3, 4)]
    rings = [f"S{'.' * n}.\n.{'#' * n}.\n.{'#' * n}.\nE{'.' * n}.\n" for n in (2, 3, 4)]
    searches = []
    for board in [*corridors, *(Board(parse_maze(ring), False) for ring in rings[:long_paths])]:
        path = Student(bug="max-heap").search(board.maze, "heap").path
        searches.append((board, judge(board, SearchSpec("heap"), f"Path: {path}")))
    named = [bool(each.fault.likely) for each in diagnosed(searches) if each.fault]
    assert named == [is_named] * long_paths


def test_a_bug_that_does_not_give_a_hang_is_not_named_beside_one():
    student, stack = Student(bug="never W"), SearchSpec("stack")
    searches = [(g, judge(g, stack, student.output(g.maze, "stack", steps=False))) for g in GRAPHS]
    searches[2] = GRAPHS[2], judge(GRAPHS[2], stack, "", Fault("does not end", "it hangs"))
    assert {each.fault.likely for each in diagnosed(searches) if each.fault} == {""}


def test_a_bug_that_fits_only_one_maze_is_not_named():
    def output_for(maze):
        bug = "max-heap" if maze is GRAPHS[3].maze else ""
        return Student(bug=bug).output(maze, "heap")

    assert [fault.likely for fault in faults_of("heap", output_for)] == [""]


@pytest.mark.parametrize(("algorithm", "students"), [("stack", 40), ("queue", 80), ("heap", 20)])
def test_no_bug_is_found_behind_a_legal_searchs_summaries(algorithm, students):
    for seed in range(students):
        student = Student.random(seed, algorithm)
        outputs = {
            board.maze: student.output(board.maze, algorithm, steps=False) for board in GRAPHS
        }
        assert faults_of(algorithm, outputs.get) == [], student


def test_a_bug_is_named_though_it_shows_only_after_a_thousand_steps():
    rows = ["S" + "." * 49, *["." * 50] * 48, "." * 49 + "E"]
    cut_off = parse_maze("\n".join([*rows[:-1], "#" * 49 + "E"]).replace(".\n#", "#\n#"))
    steps = "\n".join(f"Retrieved {cell}" for cell in solve(cut_off, "queue").retrieved_nodes)
    board = Board(parse_maze("\n".join(rows).replace(".\n" + rows[-1], "#\n" + rows[-1])), False)
    fault = judge(board, SearchSpec("queue"), steps).fault
    assert fault.step > 1_000
    assert fault.likely == "a bound is off by one, so it never enters the last row"
