"""Costs, diagonals and the searches that come after the heap."""

import itertools
import math
from functools import lru_cache

import networkx as nx
import pytest

from mazetrace import BadInput, load_maze, solve
from mazetrace.formats.writers import write_maze
from mazetrace.generators.from_recipe import generate
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.search.recorded_search import Search
from mazetrace.specs.caveats import caveat
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from mazetrace.trace.kinds import replay_of
from tests.formats.helpers import read
from tests.support import any_maze, any_order, drawn, either, for_cases, graph_of


@lru_cache(maxsize=1)
def weighted_graph(maze, diagonals):
    plain, graph = graph_of(maze), nx.DiGraph()
    moves = [(start, end) for start, ends in plain.adjacency() for end in ends]
    for (row, col), down, across in itertools.product(plain if diagonals else (), (-1, 1), (-1, 1)):
        square = [(row + down, col), (row, col + across), (row + down, col + across)]
        if all(cell in plain for cell in square):
            moves.append(((row, col), square[2]))
    graph.add_nodes_from(plain)
    for start, end in moves:
        cost = 1 if maze.costs is None else maze.costs.item(end)
        graph.add_edge(start, end, weight=math.dist(start, end) * cost)
    return graph


# The others are held to their promises in test_classic_searches.py.
SEARCHES = (
    *("stack", "queue", "heap", "walker", "greedy"),
    *("dijkstra", "astar", "bidirectional", "iddfs"),
)


@for_cases(any_maze(costs=True), any_order, either, count=300)
def test_every_promise_holds_against_networkx(maze, order, diagonals):
    diagonals &= maze.style == "blocks"
    graph = weighted_graph(maze, diagonals)
    costs = nx.single_source_dijkstra_path_length(graph, maze.entrance)
    moves = nx.single_source_shortest_path_length(graph, maze.entrance)
    reachable = [cell for cell in maze.exits if cell in costs]
    for name in SEARCHES:
        result = solve(maze, name, order=order, diagonals=diagonals, seed=1)
        assert result.solved == bool(reachable)
        cost = nx.path_weight(graph, result.last_path, "weight")
        assert result.outcome.cost == pytest.approx(cost)
        if reachable and name in ("astar", "dijkstra"):
            assert result.cost == pytest.approx(min(costs[cell] for cell in reachable))
        if reachable and ALGORITHMS[name].promise == "moves":
            assert result.path_length == min(moves[cell] for cell in reachable)


def steps_and_tops(trace):
    """Each step after which a path is the next to be worked on, and that path's cell."""
    if trace.kind == "walk":
        return enumerate(trace.cells)
    steps, cells = trace.retrievals()
    return zip(steps - 1, cells, strict=True)


@for_cases(any_maze(7, costs=True), any_order, either, count=200)
def test_the_inspector_foretells_each_step_of_every_search(maze, order, diagonals):
    for name in SEARCHES:
        search = Search(
            maze, SearchSpec(name, order, diagonals=diagonals and maze.style == "blocks")
        )
        replay, ranking = replay_of(search.finish().trace), search.algorithm.ranking(search.spec)
        for step, cell in steps_and_tops(replay.trace):
            waiting = replay.waiting(step, search.spec, ranking)
            assert (waiting.cells[0], len(waiting)) == (cell, replay.open_size(step))
        sizes = map(replay.open_size, range(len(replay) + 1))
        assert replay.trace.peak_open() == max(sizes)


def test_astar_adds_a_cell_again_and_drops_the_outdated_entry_uncounted():
    result = solve(drawn("S....", "...#E"), "astar")
    assert (result.path_length, result.retrieved) == (5, 9)
    maze = drawn("S...", "....", "..##", "..#E")
    result = solve(maze, "astar")
    assert result.created > result.retrieved == 12
    assert len(set(result.trace.cells.tolist())) == 12


def test_diagonals_cut_no_corner_and_need_blocks():
    assert solve(drawn("S.", ".E"), "astar", diagonals=True).cost == pytest.approx(2**0.5)
    assert solve(drawn("S#", ".E"), "astar", diagonals=True).cost == 2
    with pytest.raises(BadInput, match="thin walls"):
        solve(load_maze("thin-walls"), "astar", diagonals=True)


@pytest.mark.parametrize(
    ("name", "options", "has_costs", "said"),
    [
        ("heap", {}, False, ""),
        ("astar", {"diagonals": True}, True, ""),
        ("stack", {}, True, "ignored by stack"),
        ("heap", {"diagonals": True}, False, "may miss the shortest"),
        ("heap", {"ties": "newest"}, False, "may miss the shortest"),
        ("queue", {"diagonals": True}, False, "fewest moves"),
    ],
)
def test_a_promise_that_no_longer_holds_is_said(name, options, has_costs, said):
    note = caveat(
        [(ALGORITHMS[name].info, SearchSpec(name, **options))],
        load_maze("swamp" if has_costs else "lure"),
    )
    assert said in note
    assert bool(note) == bool(said)


@pytest.mark.parametrize(
    ("style", "kind"), [("blocks", "txt"), ("blocks", "csv"), ("walls", "txt")]
)
def test_generated_costs_leave_the_walls_alone_and_survive_saving(style, kind):
    plain, costly = (generate(Recipe(11, 14, style=style, seed=1, costs=c)) for c in (0, 0.5))
    assert (costly.cells == plain.cells).all()
    assert costly.costs.max() > 5
    assert read(write_maze(costly, kind).data) == (costly, [])
    assert write_maze(costly, "png").losses == [".png has no costs"]
