import heapq
import itertools
import shutil
import sqlite3
from contextlib import closing

import msgspec
import pytest

from mazetrace import Maze, load_maze, solve
from mazetrace.maze.direction import parse_order
from mazetrace.protocol.stored import PastSearch
from mazetrace.search.recorded_search import Search
from mazetrace.service.library.store import Store
from mazetrace.specs.search import TIE_RULES, SearchSpec
from mazetrace.trace.kinds import replay_of
from tests.processes import ROOT, mazetrace, mazetrace_json
from tests.support import any_maze, any_of, any_order, either, for_cases, same_steps


def textbook_graph_search(maze, name, order, ties):
    """Every neighbour is added, and a cell is marked when it comes out."""
    turns, sign = itertools.count(), -1 if name == "stack" or ties == "newest" else 1
    sign = 1 if name == "queue" else sign
    waiting, retrieved = [(0, 0, 0, [maze.entrance])], []
    while waiting:
        *_, cost, path = heapq.heappop(waiting)
        if path[-1] in retrieved:
            continue
        retrieved.append(path[-1])
        if maze.is_exit(path[-1]):
            return retrieved, path
        for way in parse_order(order):
            if maze.is_open(path[-1], way):
                cell = way.step_from(path[-1])
                total, to_go = cost + maze.cost_of(cell), maze.distance_to_exit(cell)
                keys = {"heap": len(path) + to_go, "astar": total + to_go}
                key = (keys | {"dijkstra": total, "greedy": to_go}).get(name, 0)
                heapq.heappush(waiting, (key, sign * next(turns), total, [*path, cell]))
    return retrieved, None


@pytest.mark.parametrize("name", ["stack", "queue", "heap", "astar", "dijkstra", "greedy"])
@for_cases(any_maze(9, costs=True), any_order, any_of(["oldest", "newest"]))
def test_marking_late_is_the_textbooks_graph_search(name, maze, order, ties):
    spec = SearchSpec(name, order, ties, marking="retrieved")
    search = Search(maze, spec)
    result, (retrieved, path) = search.finish(), textbook_graph_search(maze, name, order, ties)
    assert list(map(maze.cell_at, result.trace.cells)) == retrieved
    assert result.path == path
    replay, ranking = replay_of(result.trace), search.algorithm.ranking(spec)
    assert replay.path(len(replay)).tolist() == result.path_indices.tolist()
    fronts = [replay.waiting(step, spec, ranking)[0].cell for step in range(len(replay))]
    assert fronts == retrieved


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("tinyMaze", "15/10 15/8 15/8 15/8 14/8"),
        ("mediumMaze", "146/130 269/246 269/68 269/68 221/68"),
        ("bigMaze", "390/210 466/210 620/210 620/210 549/210"),
    ],
)
@pytest.mark.usefixtures("any_service")
def test_berkeleys_figures(corpus, name, figures):
    searches = [["stack"], ["stack", "--order", "WESN"], ["queue"], ["dijkstra"], ["astar"]]
    command = "solve", corpus / f"pacman/{name}.lay", "--conventions", "berkeley"
    results = [mazetrace_json(*command, *search) for search in searches]
    assert [f"{each['expanded']}/{each['path_length']}" for each in results] == figures.split()


@pytest.mark.parametrize(
    ("name", "usual", "other"),
    [
        ("astar", "newest", "oldest"),
        ("dijkstra", "oldest", "newest"),
        ("greedy", "oldest", "newest"),
    ],
)
def test_every_ranked_search_takes_a_tie_rule_and_keeps_its_default(name, usual, other):
    maze = load_maze("loops")
    unasked = solve(maze, name).trace
    assert same_steps(unasked, solve(maze, name, ties=usual).trace)
    assert not same_steps(unasked, solve(maze, name, ties=other).trace)


@pytest.mark.parametrize("name", ["heap", "astar", "dijkstra", "greedy", "jps"])
@for_cases(any_maze(9, costs=True), any_of(TIE_RULES), either)
def test_the_inspector_ranks_by_the_tie_rule_that_the_search_follows(name, maze, ties, diagonals):
    if name == "jps":
        maze = Maze.from_blocks(maze.wall_cells, maze.entrance, maze.exits)
    spec = SearchSpec(name, ties=ties, diagonals=diagonals and maze.style == "blocks")
    search = Search(maze, spec)
    replay, ranking = replay_of(search.finish().trace), search.algorithm.ranking(spec)
    assert ranking[1:] == {"shorter": ("length", "oldest")}.get(ties, (ties,))
    for step, cell in zip(*replay.trace.retrievals(), strict=True):
        assert replay.waiting(step - 1, spec, ranking).cells[0] == cell


@pytest.mark.usefixtures("any_service")
def test_output_names_the_tie_rule_that_was_used(tmp_path):
    race = "compare", "swamp", "stack", "heap", "astar", "dijkstra"
    usual, shorter = mazetrace_json(*race), mazetrace_json(*race, "--ties", "shorter")
    assert [each["ties"] for each in usual] == [None, "shorter", "newest", "oldest"]
    assert [each["ties"] for each in shorter] == [None, "shorter", "shorter", "shorter"]
    assert shorter[2]["retrieved"] > usual[2]["retrieved"]
    mazetrace("analyze", "loops", "--algorithms", "heap,astar", "--out", tmp_path)
    report = (tmp_path / "report.md").read_text("utf-8")
    assert "heap takes the shorter, then the older" in report
    assert "astar takes the newest" in report


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_run_whose_rule_was_called_shorter_repeats_exactly(version, tmp_path):
    maze, names = load_maze("loops"), ["heap", "astar", "dijkstra", "greedy"]
    outcomes = [solve(maze, name).outcome for name in names]
    stored = [
        {"spec": {"algorithm": name, "ties": "shorter"}, "outcome": outcome}
        for name, outcome in zip(names, outcomes, strict=True)
    ]
    shutil.copy(ROOT / f"tests/data/library-v{version}.sqlite3", tmp_path / "library.sqlite3")
    with closing(sqlite3.connect(tmp_path / "library.sqlite3")) as old, old:
        old.execute("UPDATE history SET searches = ?", [msgspec.json.encode(stored).decode()])
    library = Store(tmp_path)
    library.record("new", maze, [PastSearch(SearchSpec("astar", ties="shorter"), outcomes[0])])
    new, past, *_ = Store(tmp_path).history(9, 99)
    assert [Search(maze, each.spec).finish().outcome for each in past.searches] == outcomes
    assert new.searches[0].spec.ties == "shorter"


@pytest.mark.parametrize("name", ["queue", "walker", "bidirectional", "iddfs"])
@for_cases(any_maze(6))
def test_expanded_leaves_out_the_exits(name, maze):
    result = solve(maze, name, seed=1)
    cells = map(maze.cell_at, result.trace.retrievals()[1])
    assert result.outcome.expanded == sum(not maze.is_exit(cell) for cell in cells)


@pytest.mark.usefixtures("any_service")
def test_a_report_under_berkeleys_conventions_says_how_to_make_it_again(tmp_path):
    assert mazetrace("analyze", "lure", "--conventions", "berkeley", "--out", tmp_path).stdout
    report = (tmp_path / "report.md").read_text("utf-8")
    assert "--conventions berkeley --order NSEW --ties oldest" in report
