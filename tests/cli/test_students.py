import heapq
import json
import sys
from collections import deque
from itertools import groupby

import psutil
import pytest

from mazetrace import load_maze, solve
from tests.processes import has_ended, mazetrace, mazetrace_json, run, start, wait_until

LOOPS = load_maze("loops")
MOVES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def students_steps(newest=False, order="NESW", mark_entrance=True, mark_late=False):
    """A solver as a student would write it, with none of our code."""
    waiting, visited, steps = deque([LOOPS.entrance]), set(), []
    if mark_entrance and not mark_late:
        visited.add(LOOPS.entrance)
    while not steps or steps[-1] not in LOOPS.exits:
        row, col = cell = waiting.pop() if newest else waiting.popleft()
        if mark_late and cell in visited:
            continue
        visited.update([cell] * mark_late)
        steps.append(cell)
        for beside in [(row + MOVES[way][0], col + MOVES[way][1]) for way in order]:
            if LOOPS.contains(beside) and not LOOPS.is_solid(beside) and beside not in visited:
                waiting.append(beside)
                visited.update([beside] * (not mark_late))
    return steps


@pytest.mark.parametrize(
    ("name", "steps", "phrases"),
    [
        ("queue", students_steps(order="WSEN"), ["--order WSEN"]),
        ("queue", students_steps()[1:], ["entrance is not listed"]),
        ("queue", students_steps()[:-1], ["exit"]),
        ("queue", students_steps(mark_entrance=False), ["entrance is not marked"]),
        ("stack", students_steps(newest=True, mark_late=True), ["when retrieved"]),
        ("queue", [(col + 1, row + 1) for row, col in students_steps()], ["swapped", "from 1"]),
    ],
)
@pytest.mark.usefixtures("any_service")
def test_another_convention_is_recognised(name, steps, phrases):
    verdict = checked(name, steps)
    assert (verdict["legal"], verdict["matches"]) == (True, False)
    [conventions] = verdict["explanations"]
    assert all(phrase in said for phrase, said in zip(phrases, conventions, strict=True))


def checked(name, steps, *options):
    text = "\n".join(f"{row} {col}" for row, col in steps)
    return mazetrace_json("check", "loops", name, "--steps", "-", *options, stdin=text)


@pytest.mark.usefixtures("any_service")
def test_a_search_with_no_rules_is_compared_with_ours_under_each_convention():
    trace = solve(LOOPS, "bidirectional", order="WSEN").trace
    steps = [(col + 1, row + 1) for row, col in map(LOOPS.cell_at, trace.retrievals()[1])]
    verdict = checked("bidirectional", steps[1:])
    phrases = "--order WSEN", "swapped", "from 1", "entrance is not listed"
    assert verdict["legal"]
    assert all(phrase in said for phrase, said in zip(phrases, verdict["conventions"], strict=True))
    assert not checked("bidirectional", students_steps())["legal"]


@pytest.mark.parametrize("form", ["{} {}", "({}, {})", "[{},{}]", "Step 7: Point[x={},y={}]"])
@pytest.mark.usefixtures("any_service")
def test_right_steps_are_confirmed_in_any_form(form):
    text = "Solving\n" + "\n".join(form.format(*cell) for cell in students_steps())
    done = mazetrace("check", "loops", "queue", "--steps", "-", stdin=text)
    assert (done.returncode, done.stdout) == (
        0,
        "A legal queue search.\nAll 320 steps match queue.\n",
    )


@pytest.mark.usefixtures("any_service")
def test_the_first_wrong_step_is_shown_with_the_maze_and_the_open_list():
    steps = students_steps()
    expected = "({},{})".format(*steps.pop(40))
    text = "\n".join(f"{row} {col}" for row, col in steps)
    done = mazetrace("check", "loops", "queue", "--steps", "-", stdin=text)
    assert done.returncode == 1
    assert done.stdout.startswith("Not a legal queue search.\nStep 4")
    assert "#####" in done.stdout
    assert done.stdout.split("Length\n")[1].startswith(expected)
    assert f"while {expected}, which is older, was waiting" in done.stdout


GOOD = """\
class Stack:
    def __init__(self):
        self.paths = []
    def add(self, path):
        self.paths.append(path)
    def retrieve(self):
        return self.paths.pop()
    def is_empty(self):
        return not self.paths
"""


def test_an_own_open_list_is_solved_with_and_checked(tmp_path):
    (tmp_path / "mine.py").write_text(GOOD + "print('hello')")
    option = ["--open-list", f"{tmp_path / 'mine.py'}:Stack"]
    assert mazetrace_json("solve", "loops", *option)["path_length"] == 202
    assert mazetrace_json("check", "loops", "stack", *option)["matches"]
    fault = mazetrace_json("check", "loops", "queue", *option)["fault"]
    assert fault["likely"] == "these are the steps of a stack search"


CHEAPEST = GOOD.replace("Stack", "Cheapest").replace(
    "return self.paths.pop()",
    "self.paths.sort(key=lambda path: path.cost); return self.paths.pop(0)",
)


def test_an_own_open_list_sees_costs_and_is_not_said_to_ignore_them(tmp_path):
    (tmp_path / "mine.py").write_text(CHEAPEST)
    done = mazetrace("solve", "swamp", "--open-list", "mine.py:Cheapest", "--json", cwd=tmp_path)
    assert (json.loads(done.stdout)["cost"], done.stderr) == (26, "")


def test_an_own_open_list_is_told_why_it_cannot_match_astar(tmp_path):
    (tmp_path / "mine.py").write_text(CHEAPEST)
    done = mazetrace("check", "swamp", "astar", "--open-list", "mine.py:Cheapest", cwd=tmp_path)
    assert "in astar a cheaper path takes the cell over" in done.stdout


def test_an_own_open_list_is_what_steps_are_checked_against(start_service, tmp_path):
    ids = tmp_path / "ids"
    logging = f"import os\nwith open({str(ids)!r}, 'a') as ids: print(os.getpid(), file=ids)"
    (tmp_path / "mine.py").write_text(GOOD + logging)
    link = start_service("--open-list", f"{tmp_path / 'mine.py'}:Stack").control
    assert checked("mine.stack", students_steps(newest=True), "--connect", link)["matches"]
    assert not checked("mine.stack", students_steps(), "--connect", link)["legal"]
    # One process ran the first check, and three ran all the 24 orders of the second.
    processes = [len(list(searches)) for _, searches in groupby(ids.read_text().split())]
    assert processes == [1, 1, 16, 7]


@pytest.mark.usefixtures("blank_charts")
def test_an_own_open_list_is_analysed_like_any_other(tmp_path):
    (tmp_path / "mine.py").write_text(GOOD)
    options = ["--samples", 2, "--size", "7x7", "--algorithms", "stack", "--out", "."]
    mazetrace_json("analyze", *options, "--open-list", "mine.py:Stack", cwd=tmp_path)
    lines = (tmp_path / "searches.csv").read_text("utf-8-sig").splitlines()[1:]
    assert len(lines) > 20
    assert [line.replace(",stack,", ",mine.stack,") for line in lines[::2]] == lines[1::2]
    assert "--open-list=mine.py:Stack" in (tmp_path / "report.md").read_text("utf-8")


def test_an_own_open_list_may_print_anything_and_any_amount(tmp_path):
    (tmp_path / "mine.py").write_text(GOOD + "print('→' * 500_000)", "utf-8")
    command = "mazetrace", "solve", "loops", "--open-list", "mine.py:Stack"
    done = run(*command, cwd=tmp_path, env={"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr[:6]) == (0, r"\u2192")
    assert "the rest is not shown" in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name must be valid text")
def test_a_name_that_is_not_valid_text_stops_no_service(tmp_path):
    (tmp_path / "caf\udce9.py").write_text(GOOD)
    (tmp_path / "d\udce9").mkdir()
    (tmp_path / "d\udce9/library.sqlite3").write_text("damaged" * 99)
    env = {"MAZETRACE_DATA_DIR": str(tmp_path / "d\udce9")}
    done = mazetrace("solve", "loops", "--open-list", "caf\udce9.py:Stack", cwd=tmp_path, env=env)
    assert ("caf?.stack found a path" in done.stdout, "is damaged" in done.stderr) == (True, True)


def test_an_open_list_that_is_stuck_in_c_ends_with_its_client(tmp_path):
    (tmp_path / "mine.py").write_text("import os; print(os.getpid()); sum(range(10**15))")
    with start("mazetrace", "solve", "loops", "--open-list", "mine.py:A", cwd=tmp_path) as client:
        child = psutil.Process(int(client.stderr.readline()))
        client.kill()
    assert wait_until(lambda: has_ended(child))


def test_a_faulty_open_list_is_pointed_at_and_the_service_goes_on(start_service, tmp_path):
    faults = {
        "raises": (".pop()", ".pop(99)", "line 7, in retrieve: IndexError"),
        "loops": (
            "return self.paths.pop()",
            "while True: pass",
            "line 7, in retrieve: still running",
        ),
        "loses": (".append(path)", "= [path]", "line 8: is_empty() is true, but the path to"),
        "keeps": (".pop()", "[0]", "line 6: retrieve() returned a path to (1, 0) that was not"),
        "silent": ("return not", "not", "line 8: is_empty() returned None"),
        "typo": ("def add(self, path):", "def add(self, path)", "line 4: SyntaxError"),
        "lacks": ("def retrieve", "def pop", "Stack needs the methods"),
        "stuck": ("return self.paths.pop()", "sum(range(10**15))", "line 7, in retrieve: still"),
        "asks": ("return self.paths.pop()", "input()", "line 7, in retrieve: it waits for input"),
        "grows": (".append(path)", " += [b'x' * 10**9]", "it took more than 300 MiB"),
        "dies": ("return self.paths.pop()", "__import__('os')._exit(3)", "Stack ended its process"),
    }
    options = ["--open-list-seconds", 2, "--open-list-memory", 300]
    for name, (right, wrong, _) in faults.items():
        (tmp_path / f"{name}.py").write_text(GOOD.replace(right, wrong))
        options += ["--open-list", f"{tmp_path / name}.py:Stack"]
    link = ["--connect", start_service(*options).control]
    for name, (_, _, message) in faults.items():
        done = mazetrace("solve", "loops", f"{name}.stack", *link)
        assert (done.returncode, f"{name}.py: {message}" in done.stderr) == (2, True), done.stderr
    assert mazetrace_json("solve", "loops", *link)["solved"]
    sent = run("mazetrace", "solve", "loops", *options[-2:], *link)
    assert (sent.returncode, "its own command line" in sent.stderr) == (2, True)


@pytest.mark.usefixtures("any_service")
def test_scen_lists_the_lines_that_disagree(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\n..T\n")
    lines = ["0 0 1 1 1.41421", "0 0 1 1 1.41", "0 0 1 1 1.42", "0 0 1 1 1", "0 0 2 1 2.41"]
    scenarios = "version 1\n" + "".join(f"0\told/a.map\t3\t2\t{line}\n" for line in lines)
    (tmp_path / "a.scen").write_text(scenarios)
    assert mazetrace("scen", tmp_path / "a.scen").returncode == 0
    result = mazetrace_json("scen", tmp_path / "a.scen")
    assert (result["total"], result["matched"]) == (5, 2)
    assert [each["line"] for each in result["disagreements"]] == [4, 5, 6]


@pytest.mark.parametrize(
    ("terrain", "disagreeing"), [("WW.\nWT.", [4]), ("WWW\nWTT", [3, 4]), ("...\n.T.", [4])]
)
@pytest.mark.usefixtures("any_service")
def test_scen_keeps_a_line_to_the_land_or_to_the_water(tmp_path, terrain, disagreeing):
    (tmp_path / "a.map").write_text(f"type octile\nheight 2\nwidth 3\nmap\n{terrain}\n")
    lines = ["1 0 0 1 2", "2 0 2 1 1", "0 0 1 1 2"]
    (tmp_path / "a.scen").write_text("version 1\n" + "".join(f"0 a.map 3 2 {n}\n" for n in lines))
    result = mazetrace_json("scen", tmp_path / "a.scen")
    assert [each["line"] for each in result["disagreements"]] == disagreeing


@pytest.mark.parametrize(
    ("name", "total"), [("den312d.map.scen", 320), ("random-32-32-20-random-1.scen", 409)]
)
@pytest.mark.usefixtures("any_service")
def test_published_optima(corpus, name, total):
    done = mazetrace("scen", corpus / "movingai" / name, "--json")
    assert json.loads(done.stdout) == {"total": total, "matched": total, "disagreements": []}


@pytest.mark.usefixtures("any_service")
def test_a_heap_of_tuples_is_recognised():
    waiting, visited, steps = [(0, LOOPS.entrance, 0)], {LOOPS.entrance}, []
    while not steps or steps[-1] not in LOOPS.exits:
        _, (row, col), length = heapq.heappop(waiting)
        steps.append((row, col))
        for cell in [(row + down, col + across) for down, across in MOVES.values()]:
            if LOOPS.contains(cell) and not LOOPS.is_solid(cell) and cell not in visited:
                visited.add(cell)
                heapq.heappush(
                    waiting, (length + 1 + LOOPS.distance_to_exit(cell), cell, length + 1)
                )
    [[convention]] = checked("heap", steps)["explanations"]
    assert "a heap of tuples" in convention
