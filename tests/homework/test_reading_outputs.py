"""Paths in the forms that real programs print. Right work is never wrong, nor wrong work right."""

import json
import random
import re
import warnings
from functools import partial
from itertools import groupby, pairwise

import pytest

from mazetrace import generate, load_maze, parse_maze, solve
from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.programs.runner import ENDLESS, Output, crash_of
from mazetrace.homework.student_search import judge_alone
from mazetrace.homework.verdict import judge_output
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.specs.search import SearchSpec
from tests.processes import ROOT

FOLDER = ROOT / "tests/data/homework"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
NAMES = {(-1, 0): "north", (0, 1): "east", (1, 0): "south", (0, -1): "west"}
GERMAN = dict(zip(NAMES, "ORUL", strict=True))
PORTUGUESE = dict(zip(NAMES, ["cima", "direita", "baixo", "esquerda"], strict=True))
ARROWS = dict(zip(NAMES, "^>v<", strict=True))


def judged_alone(board, spec, output):
    return judge_alone(board.maze, spec, output)


def outcome(maze, algorithm, text, judge=judge_output, **more):
    judged = judge(Board(maze, False), SearchSpec(algorithm), Output.of(text.encode(), **more))
    return "right" if judged.is_legal else "wrong" if judged.is_understood else "unread"


@pytest.mark.parametrize("name", EXPECTED)
def test_outputs_like_real_ones_are_judged_rightly(name):
    expected = EXPECTED[name]
    with warnings.catch_warnings(action="ignore"):
        maze = load_maze(FOLDER / expected["maze"])
    algorithm, text = expected["algorithm"], (FOLDER / name).read_text("utf-8")
    found = outcome(maze, algorithm, text, judged_alone)
    assert found == ("right" if expected["correct"] else "wrong")


def gaps_of(path):
    return [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]


def drawn(maze, marks, wall="#", floor=" ", line="".join):
    rows = [
        [marks.get((r, c), wall if maze.is_solid((r, c)) else floor) for c in range(maze.cols)]
        for r in range(maze.rows)
    ]
    return "\n".join(map(line, rows))


def as_turns(path):
    headings, text = [list(NAMES).index(gap) for gap in gaps_of(path)], ""
    for before, after in pairwise([headings[0], *headings]):
        text += ["", "R", "RR", "L"][(after - before) % 4] + "F"
    return " ".join(
        f"{len([*run])}{letter}".removeprefix("1" + letter) or letter
        for letter, run in groupby(text)
    )


FORMS = {
    "stars": lambda m, p: drawn(m, dict.fromkeys(p, "*")),
    "before and after": lambda m, p: f"{drawn(m, {})}\n\n{drawn(m, dict.fromkeys(p[1:-1], 'o'))}",
    "wide": lambda m, p: drawn(m, dict.fromkeys(p, "()"), "██", "  "),
    "framed": lambda m, p: drawn(
        m, dict.fromkeys(p, "+"), "X", " ", lambda r: f"| {' '.join(r)} |"
    ),
    "lists": lambda m, p: drawn(m, dict.fromkeys(p, 2), 1, 0, str),
    "X beside 1": lambda m, p: drawn(m, dict.fromkeys(p, "X"), "1", "0", " ".join),
    "a mask": lambda m, p: drawn(m, dict.fromkeys(p, "1"), "0", "0", " ".join),
    "quoted": lambda m, p: drawn(m, dict.fromkeys(p, "P"), "#", " ", str),
    "arrows": lambda m, p: drawn(m, dict(zip(p, map(ARROWS.get, gaps_of(p)), strict=False))),
    "numbered": lambda m, p: drawn(m, {c: f"{n + 1:3}" for n, c in enumerate(p)}, "###", "   "),
    "last digits": lambda m, p: drawn(m, {cell: str(n % 10) for n, cell in enumerate(p)}),
    "edges on a floor": lambda m, p: "\n".join(
        f"{(*a[::-1], 0)} -> {(*b[::-1], 0)} cost: {n}" for n, (a, b) in enumerate(pairwise(p), 1)
    ),
    "floor first": lambda m, p: str([(2, *cell) for cell in p]),
    "colours": lambda m, p: drawn(m, dict.fromkeys(p, "\x1b[42m \x1b[0m"), "\x1b[40m \x1b[0m"),
    "turned": lambda m, p: "\n".join(
        map("".join, zip(*drawn(m, dict.fromkeys(p, "X")).split("\n"), strict=True))
    ),
    "a list": lambda m, p: str(p),
    "backwards": lambda m, p: "Solution: " + " <- ".join(f"({c},{r})" for r, c in p[::-1]),
    "a cell a line": lambda m, p: "Route:\n" + "\n".join(f"row {r + 1}, col {c + 1}" for r, c in p),
    "no ends": lambda m, p: f"Path from {p[0]} to {p[-1]}: {p[1:-1]}",
    "flat": lambda m, p: " ".join(f"{r} {c}" for r, c in p),
    "cell numbers": lambda m, p: "->".join(str(r * m.cols + c + 1) for r, c in p),
    "words": lambda m, p: f"Plan = {[NAMES[gap].title() for gap in gaps_of(p)]}",
    "letters": lambda m, p: "".join(NAMES[gap][0].upper() for gap in gaps_of(p)),
    "a move a line": lambda m, p: "\n".join(f"Go {NAMES[gap]}" for gap in gaps_of(p)),
    "dead ends filled": lambda m, p: drawn(m, dict.fromkeys(p, " "), "X", "X", "  ".join),
    "emoji": lambda m, p: drawn(m, dict.fromkeys(p, "🟩"), "⬜\ufe0f", "🔳"),
    "a colour on any ground": lambda m, p: drawn(
        m,
        {
            (r, c): f"\x1b[{92 if (r, c) in p else 90}m{'.:~^'[(r + c) % 4]}\x1b[0m"
            for r, c in Board(m, False).floor()
        },
    ),
    "tabs": lambda m, p: drawn(m, dict.fromkeys(p, "R"), line="\t".join),
    "its size first": lambda m, p: f"length: {m.rows} breadth: {m.cols}\nlength = {m.rows}\n{p}",
    "two symbols among many": lambda m, p: drawn(
        m,
        {(r, c): "3Qq "[(r + c) % 4] for r, c in Board(m, False).floor()}
        | {cell: "224"[n % 3] for n, cell in enumerate(p)},
    ),
    "a moving marker": lambda m, p: "\n\n".join(drawn(m, {cell: "@"}) for cell in p),
    "a turning arrow": lambda m, p: "\n\n".join(
        drawn(m, {cell: ARROWS[gap]}) for cell, gap in zip(p[1:], gaps_of(p), strict=True)
    ),
    "German letters": lambda m, p: "Weg: " + "".join(GERMAN[gap] for gap in gaps_of(p)),
    "Portuguese words": lambda m, p: "\n".join(f"Vai para {PORTUGUESE[g]}" for g in gaps_of(p)),
    "turns": lambda m, p: as_turns(p),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_path_is_read_in_any_form_and_a_long_one_is_never_right(form):
    wrong = 0
    for seed in range(8):
        dice = random.Random(seed)
        maze = generate(dice.choice([9, 13]), dice.choice([11, 17]), loops=0.3, seed=seed)
        short, long = (solve(maze, name, order="WNSE").path for name in ("queue", "stack"))
        header = dice.choice(["", f"{maze.rows} {maze.cols}\n", f"Start: {maze.entrance}\n"])
        assert outcome(maze, "queue", header + FORMS[form](maze, short)) == "right", seed
        assert outcome(maze, "stack", header + FORMS[form](maze, long)) == "right", seed
        if len(long) > len(short):
            found = outcome(maze, "queue", header + FORMS[form](maze, long))
            assert found != "right", seed
            wrong += found == "wrong"
    assert wrong


def test_a_path_drawn_between_thin_walls_is_read():
    maze = load_maze("thin-walls")
    lines = [list(line) for line in str(maze).split("\n")]
    for row, col in solve(maze).path[1:-1]:
        lines[2 * row + 1][3 * col + 1] = "*"
    assert outcome(maze, "queue", "\n".join(map("".join, lines))) == "right"


LOOPS, NO_PATH = load_maze("loops"), load_maze("no-path")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Maze loaded successfully.\nDone in 12 ms",
        "Success!",
        str(LOOPS),
        "Solved in 300 steps",
        f"Start: {LOOPS.entrance}\nGoal: {LOOPS.exits[0]}",
    ],
)
def test_what_does_not_show_the_answer_is_unread(text):
    assert outcome(LOOPS, "queue", text) == "unread"


def test_moves_in_unknown_words_count_only_if_they_lead_to_the_exit():
    gaps = gaps_of(solve(LOOPS, "queue").path)
    assert outcome(LOOPS, "queue", "".join(map(GERMAN.get, gaps[1:]))) == "unread"
    left_for_right = dict(zip(NAMES, "ULDR", strict=True))
    assert outcome(LOOPS, "queue", "".join(map(left_for_right.get, gaps))) != "right"


def test_a_marker_that_jumps_shows_no_path():
    path = solve(LOOPS, "queue").path
    frames = (drawn(LOOPS, {cell: "@"}) for cell in path[:9] + path[12:])
    assert outcome(LOOPS, "stack", "\n\n".join(frames)) == "unread"


def test_dots_on_a_floor_of_zeros_are_the_cells_visited():
    result = solve(LOOPS, "stack")
    visited = dict.fromkeys(map(LOOPS.cell_at, result.trace.cells), ".")
    assert outcome(LOOPS, "stack", drawn(LOOPS, visited, "1", "0")) == "right"
    assert outcome(LOOPS, "stack", drawn(LOOPS, {}, "1", "0")) == "unread"


def test_a_mark_that_is_left_elsewhere_does_not_hide_a_stacks_path():
    marks = dict.fromkeys([*solve(ROOM, "queue", order="ESWN").path, (10, 1)], "*")
    assert outcome(ROOM, "stack", drawn(ROOM, marks)) == "right"


def test_a_drawing_of_a_maze_with_two_walls_is_read():
    maze = parse_maze("..\nS.\n..\nE.\n##")
    assert outcome(maze, "queue", drawn(maze, {(2, 0): "+"}, "#", ".", " ".join)) == "right"


def test_a_length_in_another_language_counts_only_if_it_fits():
    best = solve(LOOPS, "queue").path_length
    found = [outcome(LOOPS, "queue", f"Longitud de la ruta: {n}") for n in (best, best + 6)]
    assert found == ["right", "unread"]


@pytest.mark.parametrize("other", ["My solution:", "Queue solution:"])
def test_another_searchs_path_earns_nothing_for_a_broken_one(other):
    path = solve(LOOPS, "queue").path
    broken, whole = (drawn(LOOPS, dict.fromkeys(p, "*")) for p in (path[:9] + path[19:], path))
    assert outcome(LOOPS, "stack", f"Stack solution:\n{broken}\n{other}\n{whole}") == "unread"
    assert outcome(LOOPS, "stack", f"Stack solution:\n{broken}\nSolution:\n{whole}") == "right"


def test_dots_that_spread_are_the_cells_visited():
    visited = list(map(LOOPS.cell_at, solve(LOOPS, "stack").trace.cells))

    def frames(floor, mark, last):
        marks = (dict.fromkeys(visited[:n], mark) | {visited[n]: "o"} for n in (last - 1, last))
        return "\n".join(drawn(LOOPS, each, floor=floor) for each in marks)

    assert outcome(LOOPS, "stack", frames("x", ".", len(visited) - 2)) == "right"
    assert outcome(LOOPS, "stack", frames("x", ".", 9)) == "unread"


@pytest.mark.parametrize("way", [1, -1])
def test_a_path_in_the_form_of_the_steps_does_not_go_past_the_exit(way):
    def printed(cells):
        return "".join(f"{row} {col}\n" for row, col in cells)

    result = solve(LOOPS, "stack")
    steps = printed(map(LOOPS.cell_at, result.trace.cells))
    assert outcome(LOOPS, "stack", steps + printed(result.path[::way]), judged_alone) == "right"
    more = result.path[-2:-9:-1]
    assert outcome(LOOPS, "stack", steps + printed(more), judged_alone) == "unread"
    named = "".join(f"Popped {line}\n" for line in (steps + printed(more)).splitlines())
    assert outcome(LOOPS, "stack", named, judged_alone) == "wrong"


def test_a_try_with_too_low_a_limit_is_no_verdict():
    path = solve(LOOPS, "queue").path
    assert outcome(LOOPS, "queue", f"No solution in 20 steps\n{path}") == "right"
    assert outcome(LOOPS, "queue", "No solution in 20 steps") == "unread"
    assert outcome(NO_PATH, "queue", "No solution in 20 steps") == "right"


def test_the_memory_used_is_no_complaint_about_arguments():
    judged = judge_output(Board(LOOPS, False), SearchSpec("queue"), Output("Usage: 1696 Kb"))
    assert judged.fault.rule == "found no path, no length and no verdict"


def test_a_form_that_fits_other_mazes_is_believed_where_it_goes_wrong():
    board, spec = Board(LOOPS, False), SearchSpec("queue")
    path = solve(LOOPS, "queue").path
    for right, wrong in [
        ("Took 54 steps", "Took 60 steps"),
        (str(path), str(path[:9] + path[12:])),
    ]:
        forms = judge_output(board, spec, Output(right)).forms
        assert not judge_output(board, spec, Output(wrong)).is_understood
        judged = judge_output(board, spec, Output(wrong), forms)
        assert (judged.is_understood, judged.is_legal) == (True, False)


def test_no_path_is_enough_also_among_the_errors():
    raised = 'Traceback (most recent call last):\n  File "a.py", line 3\nException: no solution'
    for more in [{"errors": "No path exists"}, {"errors": raised, "stop": crash_of(1, raised)}]:
        assert outcome(NO_PATH, "queue", "", status=1, **more) == "right"
        assert outcome(LOOPS, "queue", "", status=1, **more) == "wrong"
    assert outcome(NO_PATH, "queue", "Error: file not found", status=1) == "unread"


def test_an_exception_raised_on_purpose_is_no_sure_fault_where_there_is_no_path():
    def raising(maze, exception):
        raised = f'Traceback (most recent call last):\n  File "a.py", line 3\n{exception}'
        return outcome(maze, "queue", "", status=1, errors=raised, stop=crash_of(1, raised))

    assert raising(NO_PATH, "Exception: Keine Lösung") == "unread"
    assert raising(LOOPS, "Exception: Keine Lösung") == "wrong"
    assert raising(NO_PATH, "IndexError: pop from an empty deque") == "wrong"


def test_a_figure_may_follow_the_path_or_be_named_in_one_word():
    path = solve(LOOPS, "queue").path
    numbers = " -> ".join(str(row * LOOPS.cols + col) for row, col in path)
    for text in (f"Path: {numbers}, Total Cost: {len(path) - 1}", f"Pathlength: {len(path) - 1}"):
        assert outcome(LOOPS, "queue", text) == "right"
    assert outcome(LOOPS, "queue", f"Pathlength: {len(path) + 5}") == "wrong"


def test_a_program_that_runs_several_searches_is_judged_by_the_one_asked_for():
    results = {"BFS": solve(LOOPS, "queue"), "DFS": solve(LOOPS, "stack")}
    text = "\n".join(
        f"== {n} ==\nPath length: {r.path_length}\nExpanded: {r.retrieved}"
        for n, r in results.items()
    )
    assert [outcome(LOOPS, name, text) for name in ("queue", "stack")] == ["right", "right"]


def test_a_variant_of_a_search_does_not_speak_for_it():
    best = solve(LOOPS, "queue").path_length
    text = f"A* Search:\nPath length: {best + 8}\nBidirectional A* Search:\nPath length: {best}"
    assert outcome(LOOPS, "astar", text) == "wrong"


def test_a_search_keeps_its_answer_when_a_later_one_hangs():
    text = f"BFS:\nPath length: {solve(LOOPS, 'queue').path_length}\nA*:"
    hung = Fault(ENDLESS, "was still running")
    found = [outcome(LOOPS, name, text, stop=hung) for name in ("queue", "astar")]
    assert found == ["right", "wrong"]


def test_names_below_their_drawings_make_no_false_fault():
    short, long = solve(LOOPS, "queue").path, solve(LOOPS, "stack").path
    text = "\n".join(
        f"{drawn(LOOPS, dict.fromkeys(path, '*'))}\nUsing: {name}Frontier\nPath length: {len(path)}"
        for name, path in [("Queue", short), ("Stack", long)]
    )
    assert len(long) > len(short)
    assert outcome(LOOPS, "queue", text) != "wrong"
    assert outcome(NO_PATH, "queue", "Solved using BFS\nPath length: 0") == "unread"


def test_a_log_about_files_does_not_hide_an_exception_that_says_no_path():
    errors = (
        "INFO: if the file is not found, check maze.txt\nException: no route\n  at A.a(A.java:3)"
    )
    assert (
        outcome(NO_PATH, "queue", "", status=1, errors=errors, stop=crash_of(1, errors)) == "right"
    )


@pytest.mark.parametrize("name", ALGORITHMS)
def test_every_search_is_judged_by_its_path_and_its_promise(name):
    maze = parse_maze("S...\n.##.\n.#..\n.E.#")
    short, long = solve(maze, "queue").path, solve(maze, "stack", order="SNWE").path
    assert (len(long) > len(short), outcome(maze, name, f"Path: {short}")) == (True, "right")
    assert outcome(maze, name, f"Path: {long}") == (
        "wrong" if ALGORITHMS[name].promise else "right"
    )


ROOM = parse_maze(
    "\n".join(
        [
            "#" * 14,
            "#S" + "." * 11 + "#",
            *["#" + "." * 12 + "#"] * 9,
            "#" + "." * 11 + "E#",
            "#" * 14,
        ]
    )
)


def test_the_arrows_of_a_drawing_are_not_a_list_of_moves():
    visited = dict.fromkeys(Board(LOOPS, False).least("length"), ">")
    frame = drawn(LOOPS, visited, "1", "0", " ".join)
    assert outcome(LOOPS, "queue", f"{frame}\nSolved") == "unread"


def test_a_drawn_path_may_run_beside_itself_or_keep_its_dead_ends():
    band = {(row, col): "*" for row in range(1, 12) for col in (1, 2, 3)}
    band |= {(11, col): "*" for col in range(1, 13)} | {(5, 4): "*", (7, 4): "*"}
    assert outcome(ROOM, "stack", drawn(ROOM, band)) == "right"
    assert outcome(ROOM, "queue", drawn(ROOM, band)) == "unread"
    del band[11, 8]
    assert outcome(ROOM, "stack", drawn(ROOM, band)) == "unread"


def test_moves_between_other_facts_a_drawing_with_no_border_and_numbered_floor():
    maze = generate(9, 11, seed=1)
    path = solve(maze, "queue").path
    floor = Board(maze, False).floor()
    rows = drawn(maze, dict.fromkeys(path, "o")).split("\n")
    for text in [
        f"BFS:{''.join(NAMES[gap][0] for gap in gaps_of(path)).upper()}, Cost:99",
        "\n".join(row[1:-1] for row in rows[1:-1]),
        str([floor.index(cell) + 1 for cell in path]),
    ]:
        assert outcome(maze, "queue", text) == "right", text


def test_a_cut_corner_is_left_to_the_teacher():
    board, spec = Board(parse_maze("S.#\n.#.\n#.E"), True), SearchSpec("stack", diagonals=True)
    judged = judge_output(board, spec, Output("Path: (0,0) (0,1) (1,2) (2,2)"))
    assert (judged.is_understood, "cuts a corner" in judged.fault.rule) == (False, True)


def test_silence_means_no_path_only_from_a_program_that_shows_paths_elsewhere():
    board, spec, output = Board(NO_PATH, False), SearchSpec("queue"), Output(drawn(NO_PATH, {}))
    assert not judge_output(board, spec, output).is_understood
    assert judge_output(board, spec, output, {"drawn with *"}).is_legal
    assert not judge_output(Board(LOOPS, False), spec, Output(""), {"drawn with *"}).is_understood
    assert outcome(NO_PATH, "queue", "The maze does not have any paths!") == "right"


def test_a_number_of_moves_may_count_the_searchs_own():
    assert outcome(LOOPS, "queue", "Solved in 54 moves") == "right"
    assert outcome(LOOPS, "queue", "Solved in 300 moves") == "unread"
    assert outcome(LOOPS, "queue", "The path has 300 moves") == "wrong"


def test_a_path_or_a_walk_with_a_cell_a_line_is_not_taken_for_steps():
    path = solve(LOOPS, "queue").path
    assert outcome(LOOPS, "queue", "BFS SEARCH\n" + "\n".join(map(str, path))) == "right"
    walk = [(1, 1), (1, 2), (1, 3), (1, 2), (1, 1), (2, 1), (3, 1)]
    text = "\n".join(f"Current position: {row} {col}\n---" for row, col in walk)
    assert outcome(parse_maze("#####\n#S..#\n#.###\n#E###"), "stack", text) == "right"


def test_positions_that_lie_off_the_maze_are_in_other_units():
    path = solve(LOOPS, "queue").path
    text = "\n".join(f"row {2 * row - 1} column: {4 * col}" for row, col in path)
    assert outcome(LOOPS, "queue", text) == "unread"


def test_a_path_through_a_wall_is_not_turned_round_to_look_better():
    board = Board(parse_maze("S..\n#.#\n..E"), False)
    judged = judge_output(board, SearchSpec("stack"), Output("(0,0)\n(1,0)\n(2,0)\n(2,1)\n(2,2)"))
    assert judged.fault.rule == "on its path, (1,0) is a wall"


def test_a_cost_shows_nothing_of_a_search_that_ignores_costs():
    swamp = load_maze("swamp")
    text = f"Cost: {solve(swamp, 'dijkstra').cost:g}"
    assert (outcome(swamp, "queue", text), outcome(swamp, "dijkstra", text)) == ("unread", "right")


def test_one_search_gets_no_credit_for_anothers_figures():
    text = "A*\nPath length: 54\nBFS\nActions taken: {}"
    assert [outcome(LOOPS, "queue", text.format(n)) for n in (54, 94)] == ["right", "unread"]


def test_a_path_in_letters_may_leave_no_floor_unmarked():
    assert outcome(parse_maze("S#...\n.#.#.\n...#E"), "stack", "a*ghi\nb*f*j\ncde*k") == "right"


SHORTEST = solve(LOOPS, "queue").path
VISITS = [LOOPS.cell_at(cell) for cell in solve(LOOPS, "queue").trace.retrievals()[1]]
THIN = load_maze("thin-walls")


@pytest.mark.parametrize(
    ("maze", "text", "expected"),
    [
        (LOOPS, f"Stuck, going back\n{SHORTEST}", "right"),
        (LOOPS, f"Failure\n{SHORTEST}", "wrong"),
        (LOOPS, "Stuck, going back", "unread"),
        (LOOPS, "1 1\n13 99\n" + "Puan\n" * 9, "unread"),
        (NO_PATH, f"Solved maze:\n{drawn(NO_PATH, {})}", "unread"),
        (NO_PATH, "Path found!", "wrong"),
        (NO_PATH, "Success", "wrong"),
        (NO_PATH, "No path\nNodes expanded: 0", "right"),
        (NO_PATH, "No path\nNodes expanded: 9000", "unread"),
        (NO_PATH, "No path\nNodes retrieved: 9000", "wrong"),
        (NO_PATH, "No path\nTotal number of states generated: 9000", "wrong"),
        *[
            (LOOPS, f"{SHORTEST}\n{label}: 9000", "right")
            for label in ("Calls made", "Objects created", "Insertions", "Cells visited")
        ],
        (NO_PATH, "Type the path of one:\n[map14, map3, map2, map1]\nNo solution", "right"),
        (NO_PATH, f"Path: {NO_PATH.entrance} (0, 0) {NO_PATH.exits[0]}\nNo solution", "right"),
        *[(LOOPS, f"{SHORTEST}\nPath cost: {n}", "right") for n in (53, 54, 55, 540)],
        (LOOPS, f"{SHORTEST}\nPath cost: 70", "unread"),
        (LOOPS, f"Path taken: {VISITS}", "unread"),
        (LOOPS, f"Path taken: {SHORTEST[:9] + SHORTEST[12:]}", "wrong"),
        (THIN, f"Path length: {2 * solve(THIN, 'queue').path_length + 1}", "unread"),
        (LOOPS, f"BFS: fine\nDFS: {solve(LOOPS, 'stack').path}", "unread"),
        (parse_maze(".E\nS#"), "BFS:NE, Cost:22", "right"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_only_a_sure_reading_makes_work_wrong(maze, text, expected):
    assert outcome(maze, "queue", text, judged_alone) == expected


def test_an_illegal_step_is_sure_only_under_sure_words():
    steps = [*VISITS[:8], VISITS[30], *VISITS[8:20]]
    for word, expected in [("Visiting", "unread"), ("Popped", "wrong")]:
        text = "\n".join(f"{word} {cell}" for cell in steps)
        assert outcome(LOOPS, "queue", text, judged_alone) == expected


def test_a_bad_ending_is_a_fault_only_where_nothing_else_explains_it():
    hung = Fault(ENDLESS, "was still running")
    assert outcome(LOOPS, "queue", "", stop=hung) == "wrong"
    assert outcome(LOOPS, "queue", str(SHORTEST), stop=hung) == "unread"
    assert outcome(LOOPS, "queue", "", status=1) == "wrong"
    assert outcome(NO_PATH, "queue", "", status=1) == "unread"
    for errors, expected in [
        ("Ungültiges Zeichen", "unread"),
        ("SyntaxError: invalid syntax", "wrong"),
        ("SyntaxError: Missing parentheses in call to 'print'", "unread"),
        ("ValueError: invalid literal for int() with base 10: '###'", "unread"),
    ]:
        assert outcome(LOOPS, "queue", "", errors=errors, status=1) == expected, errors


def test_frames_may_be_parted_only_by_clearing_the_screen():
    frames = [drawn(LOOPS, dict.fromkeys(SHORTEST[:n], "*")) for n in (1, 20, None)]
    assert outcome(LOOPS, "queue", "\x1b[2J\x1b[H".join(frames)) == "right"


def test_numbered_rooms_may_be_drawn_without_the_outer_wall():
    maze = parse_maze("+-+-+-+\n|S| |E|\n+ + + +\n| | | |\n+ + + +\n|     |\n+-+-+-+")
    text = "S  |  p  |  E\n   +     +\n1  |  p  |  5\n   +     +\n2     3     4"
    assert outcome(maze, "queue", text) == "right"


def test_digits_in_words_are_no_cells():
    maze = parse_maze("S..\n##E")
    assert outcome(maze, "queue", "Path: 0, 1, 2, 5") == "right"
    assert outcome(maze, "queue", "Path: map0, map1, map2, map5") == "unread"


def test_step_numbers_may_come_round_among_a_few_visited_cells():
    beside = next(cell for cell in VISITS if cell not in SHORTEST)
    marks = {cell: str(n % 10) for n, cell in enumerate(SHORTEST)} | {beside: "."}
    assert outcome(LOOPS, "queue", drawn(LOOPS, marks)) == "right"


def test_the_visited_cells_are_an_answer_if_the_search_can_have_them():
    maze = ROOM.with_ends((1, 1), [(4, 4)])
    board = Board(maze, False)

    def printed(cells, words="Goal reached!"):
        return f"{drawn(maze, dict.fromkeys(cells, '@'))}\n{words}"

    def within(moves):
        return [cell for cell, length in board.least("length").items() if length <= moves]

    judged = judge_output(board, SearchSpec("queue"), Output(printed(within(6))))
    assert judged.is_legal
    assert "path was not checked" in judged.sentences[-1]
    assert outcome(maze, "queue", printed(within(6), "")) == "right"
    for text in [
        printed(within(4), ""),
        printed(within(6), "Goal reached in 30 moves"),
        printed(within(4)),
        printed(within(9)),
        printed(set(within(6)) - {(3, 1)}),
        printed(board.floor()),
    ]:
        assert outcome(maze, "queue", text) == "unread", text


def test_a_written_file_is_named_only_if_it_holds_an_answer():
    def reason(**written):
        output = Output("Done", written=written)
        return judge_output(Board(LOOPS, False), SearchSpec("queue"), output).fault.rule

    assert "--output" not in reason(log=b"Done")
    assert reason(log=b"Done", answer=b"Path length: 54").endswith("--output answer")


def test_a_drawing_may_mark_the_rooms_and_not_the_doors_between_them():
    maze = parse_maze("S....\n.###.\n....E\n####.\n.....")
    rooms = [(0, 2), (0, 4)]
    assert outcome(maze, "queue", drawn(maze, dict.fromkeys(rooms, "X"))) == "right"
    assert outcome(maze, "queue", drawn(maze, {(0, 2): "X", (4, 4): "X"})) == "unread"


def test_a_mask_with_a_mark_on_a_wall_or_with_a_gap_is_unread():
    maze = parse_maze("S..#\n##.#\n...#\n#..E")
    masks = ["1110 0010 0010 0011", "1000 1000 1111 0001", "1110 0000 0010 0011"]
    found = [outcome(maze, "queue", mask.replace(" ", "\n")) for mask in masks]
    assert found == ["right", "right", "unread"]  # The second has its rows as columns.
    assert outcome(maze, "queue", "1110\n0011\n0001\n0001") == "unread"


HOOK = parse_maze("S....\n####.\n..E#.\n.###.\n.....")


def forms_of(text):
    return judge_output(Board(HOOK, False), SearchSpec("stack"), Output(text)).forms


def outcome_knowing(forms, text):
    return outcome(HOOK, "stack", text, partial(judge_output, known_forms=forms))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Path: FFFFRFFFFRFFFFRFFRFF", "Path: FFFFRFFRFF"),
        ("Path: 0 1 2 3 4 9 14 19 24 23 22 21 20 15 10 11 12", "Path: 0 1 2 3 4 9 14 13 12"),
    ],
)
def test_turns_and_numbers_go_surely_wrong_only_in_a_form_that_went_right(right, wrong):
    assert outcome_knowing((), wrong) == "unread"
    assert outcome_knowing(forms_of(right.replace("Path", "Route")), wrong) == "unread"
    assert outcome_knowing(forms_of(right), wrong) == "wrong"


def test_letters_with_one_meaning_go_surely_wrong():
    assert outcome_knowing((), "Path: R R R R D D L L") == "wrong"
    assert outcome_knowing((), "Path: R R R R S S L L") == "unread"


def test_one_of_many_lists_is_never_surely_the_wrong_path():
    turns = as_turns(SHORTEST).replace(" ", "")
    turns = re.sub(r"(\d+)(.)", lambda match: match[2] * int(match[1]), turns)
    shrinking = "\n\n".join(f"To do: {turns[done:]}" for done in range(len(turns)))
    assert outcome(LOOPS, "queue", shrinking) == "right"
    path = solve(HOOK).path
    for whole, parts in [
        ("FFFFRFFFFRFFFFRFFRFF", ["FFFFRFFFFR", "FFFFRFFRFF"]),
        (path, [path[:9], path[:8], path[:7]]),
    ]:
        text = "\nand\n".join(f"Path: {part}" for part in parts)
        assert outcome_knowing(forms_of(f"Path: {whole}"), text) == "unread"


def test_silence_means_no_path_only_after_a_normal_end():
    knowing = partial(judge_output, known_forms={"drawn with *"})
    assert outcome(NO_PATH, "queue", "Done", knowing) == "right"
    assert outcome(NO_PATH, "queue", "Too many", knowing, status=1) == "unread"
    assert outcome(NO_PATH, "queue", "No path", knowing, status=1) == "right"
