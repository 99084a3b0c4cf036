import random
from functools import cache

import pytest

from mazetrace import Maze, load_maze, solve
from mazetrace.cli.marking_mazes import DEFAULT_MAZES
from mazetrace.generators.from_recipe import generate
from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.judge import judge
from mazetrace.homework.judge.rules import SEARCHES
from mazetrace.homework.judge.stack_as_queue import draws_as_its_queue, is_its_queue
from mazetrace.homework.judge.tracing import trace_of
from mazetrace.render.fault_frame import frame_at_fault
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from tests.homework.student import BUGS, HEAP_BUGS, Student

DEFAULTS = [Board(load_maze(path), False) for path in DEFAULT_MAZES]
LOOPS = Board(load_maze("loops"), False)


@cache
def random_graph(seed):
    dice = random.Random(seed)
    style = dice.choice(["blocks", "blocks", "walls"])
    generator = dice.choice(["backtracker", "prim", "scatter"])
    shape = dice.randint(5, 11), dice.randint(5, 11)
    loops = 0 if generator == "scatter" else dice.choice([0, 0.2, 0.6])
    costs = dice.choice([0, 0, 0.5])
    maze = generate(Recipe(*shape, generator, style, loops=loops, costs=costs, seed=seed))
    floor = [cell for cell in map(maze.cell_at, range(maze.size)) if not maze.is_solid(cell)]
    entrance, *exits = dice.sample(floor, dice.choice([2, 2, 3]))
    return Board(maze.with_ends(entrance, exits), style == "blocks" and dice.random() < 0.25)


def judged(board, algorithm, text):
    return judge(board, SearchSpec(algorithm, diagonals=board.diagonals), text)


@pytest.mark.parametrize("algorithm", [name for name in SEARCHES if name != "walker"])
def test_a_legal_search_is_never_faulted_and_can_be_watched(algorithm):
    for seed in range(120):
        board, student = random_graph(seed), Student.random(seed, algorithm)
        run = student.search(board.maze, algorithm, board.diagonals)
        for steps, summary in [(True, True), (True, False), (False, True)]:
            found = judged(board, algorithm, student.printed(run, steps=steps, summary=summary))
            assert found.fault is None, (seed, student, steps, summary)
            frame = frame_at_fault(*trace_of(board, found))
            if summary:
                assert (frame.created, frame.retrieved) == (run.created, run.retrieved), seed
            if run.solved:
                assert board.maze.is_exit(frame.tip), seed


def test_our_own_walks_are_legal():
    for seed in range(100):
        board = Board(random_graph(seed).maze, False)
        result = solve(board.maze, "walker", seed=seed)
        cells = [board.maze.cell_at(index) for index in result.trace.cells]
        cells += result.path[-1:] if result else []
        found = judged(board, "walker", "\n".join(f"{row} {col}" for row, col in cells))
        assert found.fault is None, seed
        assert board.maze.is_exit(frame_at_fault(*trace_of(board, found)).tip) == result.solved


@cache
def buggy_outputs(board, algorithm, bug, seed):
    student = Student.random(seed, algorithm, bug)
    run = student.search(board.maze, algorithm)
    return {steps: student.printed(run, steps=steps) for steps in (True, False)}


@pytest.mark.parametrize("steps", [True, False], ids=["with steps", "by its summary"])
@pytest.mark.parametrize("bug", BUGS)
def test_each_known_bug_shows_on_the_default_mazes(bug, steps):
    for seed in range(6):
        for algorithm in ["heap"] if bug in HEAP_BUGS else ["stack", "queue", "heap"]:
            outputs = ((g, buggy_outputs(g, algorithm, bug, seed)[steps]) for g in DEFAULTS)
            faulted = ((g, f) for g, text in outputs if (f := judged(g, algorithm, text)).fault)
            first = next(faulted, None)
            assert first is not None, (seed, algorithm)
            assert frame_at_fault(*trace_of(*first)).fault_step is not None


@pytest.mark.parametrize(
    ("algorithm", "bug", "phrase"),
    [
        ("queue", "walls", "(0,0) is a wall"),
        ("stack", "never W", "never moves west"),
        ("heap", "max-heap", "a max-heap"),
        ("heap", "no length", "the key has no path length"),
        ("queue", "no visited", "retrieves cells again, so nothing is marked"),
        ("queue", "wrong verdict", "It reports no path, and its steps reach the exit"),
        ("queue", "swapped counts", "the two counts are swapped"),
    ],
)
def test_a_fault_names_its_rule_and_its_likely_bug(algorithm, bug, phrase):
    found = judged(LOOPS, algorithm, Student(bug=bug).output(LOOPS.maze, algorithm))
    assert phrase in " ".join(found.sentences)


def test_a_greedy_search_may_aim_at_one_of_several_exits():
    room = Maze.from_blocks([[0] * 9] * 5, (2, 3), [(2, 8), (2, 1)])
    steps = "".join(f"Retrieved (2,{col})\n" for col in range(3, 9))
    found = judged(Board(room, False), "greedy", steps)
    assert (found.is_legal, "it aims at the exit (2,8) alone" in found.conventions) == (True, True)
    assert not judged(Board(room, False), "astar", steps).is_legal


def test_conventions_are_named():
    student = Student(order="WSEN", swapped=True, origin=1, marks="late", counts_cells=True)
    said = " ".join(judged(LOOPS, "queue", student.output(LOOPS.maze, "queue")).conventions)
    for phrase in ["order WSEN", "swapped", "from 1", "when retrieved", "counts cells"]:
        assert phrase in said


SMALL = Board(Maze.from_blocks([[0, 0, 0], [1, 1, 0], [0, 0, 0]], (0, 0), [(2, 0)]), False)
PATH = "(0,0) (0,1) (0,2) (1,2) (2,2) (2,1) (2,0)"


@pytest.mark.parametrize(
    "form",
    [
        "Success\nPath: {path}\nNodes retrieved: {n}\nNodes created: {n}\nPath length: {length}",
        "Solved in {length} moves after {n} pops and {n} pushes.",
        "Success: True\nPath:\n{path}\nRetrieved:\n{n}\nCreated:\n{n}\nLength:\n{length}",
        "popped (0,0)\npopped (0,1)\npopped (0,2)\nSolved, length {length}, {n} retrieved",
        "1 1\n1 2\n1 3\n1 4\n1 5\n1 6\n0 7\nSolved, length {length}, {n} retrieved",
        "found=true retrieved={n} created={n} length={length}",
        '{{"solved": true, "nodesRetrieved": {n}, "nodesCreated": {n}, "pathLength": {length}}}',
        "Result: SUCCESS\nretrieved created length\n{n} {n} {length}",
        "Reading maze 3x3\nExit found!\nRoute: E E S S W W\nlength {length}\nexplored {n} (12 ms)",
    ],
)
def test_a_summary_is_read_in_the_students_own_words(form):
    def fault(n, length):
        found = judged(SMALL, "queue", form.format(path=PATH, n=n, length=length)).fault
        return found and found.kind

    assert [fault(7, 6), fault(7, 7), fault(7, 4)] == [None, None, "wrong length"]
    # "Explored" may count anything, so that number is never held against a program.
    assert fault(40, 6) == (None if "explored" in form else "wrong counts")


@pytest.mark.parametrize(
    "verdict", ["search,solved,ms\nqueue,False,1", "Couldn't get out.", "Search | Solved\n1 | no"]
)
def test_a_failure_is_read_as_one(verdict):
    assert judged(DEFAULTS[1], "queue", f"{verdict}\n45 nodes retrieved").is_legal


def test_a_stack_that_draws_the_cells_of_its_queue_is_caught():
    def drawing(maze, algorithm, order):
        visited = Student(order=order).search(maze, algorithm).steps
        marks = dict.fromkeys(visited, "@") | {maze.entrance: "S", maze.exits[0]: "E"}
        return "\n".join(
            "".join(marks.get((r, c), ".#"[maze.is_solid((r, c))]) for c in range(maze.cols))
            for r in range(maze.rows)
        )

    def is_caught(as_stack, as_queue, order="NESW", heading=""):
        searches = [
            (
                board,
                judged(board, "stack", heading + drawing(board.maze, as_stack, order)),
                judged(board, "queue", heading + drawing(board.maze, as_queue, order)),
            )
            for board in DEFAULTS
        ]
        return draws_as_its_queue(searches)

    assert is_caught("queue", "queue")
    assert not is_caught("stack", "queue")
    assert not is_caught("stack", "stack", "WSEN")  # Here it is the queue that is wrong.
    assert not is_caught("queue", "queue", heading="DFS\nSolved\nBFS\n")


def test_a_legal_stack_is_never_taken_for_a_queue():
    def searches(student, algorithm):
        for board in DEFAULTS:
            stack, queue = (
                student.output(board.maze, a, steps=False) for a in (algorithm, "queue")
            )
            yield board, judged(board, "stack", stack), judged(board, "queue", queue)

    for seed in range(20):
        assert not is_its_queue(list(searches(Student.random(seed, "stack"), "stack")))
    assert is_its_queue(list(searches(Student(), "queue")))
