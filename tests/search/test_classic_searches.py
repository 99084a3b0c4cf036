"""IDA*, jump points, and the solvers that work from inside a maze or on its whole map."""

import itertools

import networkx as nx
import numpy as np
import pytest

from mazetrace import BadInput, Maze, load_maze, solve
from mazetrace.generators.from_recipe import generate
from mazetrace.render.captions import caption
from mazetrace.render.frame import Frame
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.search.idastar import IdaStar
from mazetrace.search.recorded_search import Search
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from mazetrace.system.arrays import EVERYWHERE
from mazetrace.trace.kinds import replay_of
from tests.search.test_costs import SEARCHES, steps_and_tops, weighted_graph
from tests.support import (
    any_maze,
    any_number,
    any_of,
    any_order,
    drawn,
    either,
    fewest_moves,
    for_cases,
    graph_of,
)

HANDS = "left-hand", "right-hand"
CLASSICS = "idastar", "jps", *HANDS, "tremaux", "dead-end-fill"


def least_cost(maze, diagonals):
    costs = nx.single_source_dijkstra_path_length(weighted_graph(maze, diagonals), maze.entrance)
    return min((costs[cell] for cell in maze.exits if cell in costs), default=None)


def check_path(maze, result, diagonals=False):
    """It goes cell by cell from the entrance to an exit, and costs what it says."""
    graph = weighted_graph(maze, diagonals)
    assert (result.path[0], maze.is_exit(result.path[-1])) == (maze.entrance, True)
    assert nx.is_simple_path(graph, result.path)
    assert result.cost == pytest.approx(nx.path_weight(graph, result.path, "weight"))


def check_is_cheapest(maze, name, order, diagonals):
    result, least = solve(maze, name, order=order, diagonals=diagonals), least_cost(maze, diagonals)
    assert (result.solved, result.outcome.gave_up) == (least is not None, None)
    if result.solved:
        check_path(maze, result, diagonals)
        assert result.cost == pytest.approx(least)


def cells_stood_in(result):
    replay = replay_of(result.trace)
    return [replay.agent(step) for step in range(1, len(replay) + 1)]


def test_every_search_is_tested_here_or_with_costs():
    assert sorted(ALGORITHMS) == sorted([*SEARCHES, *CLASSICS])


@for_cases(any_maze(6, costs=True), any_order, either)
def test_idastar_finds_the_cheapest_path(maze, order, diagonals):
    check_is_cheapest(maze, "idastar", order, diagonals and maze.style == "blocks")


@for_cases(any_maze(14, styles=("blocks",)), any_order, either, count=500)
def test_jps_finds_the_cheapest_path(maze, order, diagonals):
    check_is_cheapest(maze, "jps", order, diagonals)


@for_cases(any_maze(8, costs=True), any_order, any_of(HANDS))
def test_a_wall_follower_finds_a_real_path_or_gives_up(maze, order, hand):
    result = solve(maze, hand, order=order)
    if result.solved:
        check_path(maze, result)
    else:
        assert "going round" in result.outcome.gave_up


@for_cases(any_number(0, 10**6), any_of(HANDS), any_of(["blocks", "walls"]))
def test_a_wall_follower_goes_round_a_perfect_maze_in_the_order_of_its_hand(seed, hand, style):
    maze = generate(Recipe(7, 9, "wilson", style, seed=seed))
    result = solve(maze, hand)
    assert result.path_length == fewest_moves(maze)
    graph, turns = graph_of(maze), (1j, 1, -1j, -1) if hand == "left-hand" else (-1j, 1, 1j, -1)
    for before, after in itertools.pairwise(cells_stood_in(result)):
        ahead = complex(before.heading.d_row, before.heading.d_col)
        ways = [(int((ahead * turn).real), int((ahead * turn).imag)) for turn in turns]
        beside = [(before.cell[0] + down, before.cell[1] + across) for down, across in ways]
        assert after.cell == next(cell for cell in beside if graph.has_edge(before.cell, cell))


@pytest.mark.parametrize("hand", HANDS)
def test_a_wall_follower_finds_an_exit_in_the_only_wall_from_anywhere(hand):
    room = drawn("#######", "#.....#", "E.....#", "#..S..#", "###...#", "#######")
    for entrance, order in itertools.product(graph_of(room), ("NESW", "ESWN", "SWNE", "WNES")):
        assert solve(room, hand, entrance=entrance, order=order).solved


@for_cases(any_maze(8, costs=True), any_order)
def test_tremaux_always_decides_and_walks_no_passage_three_times(maze, order):
    result = solve(maze, "tremaux", order=order)
    assert (result.solved, result.outcome.gave_up) == (fewest_moves(maze) is not None, None)
    walk = nx.MultiGraph(itertools.pairwise(agent.cell for agent in cells_stood_in(result)))
    assert all(itertools.starmap(graph_of(maze).has_edge, walk.edges()))
    assert {walk.number_of_edges(*passage) for passage in walk.edges()} <= {1, 2}
    if result.solved:
        check_path(maze, result)


@for_cases(any_maze(9), any_order)
def test_dead_end_filling_leaves_what_pruning_the_graph_leaves(maze, order):
    graph, ends = graph_of(maze), {maze.entrance, *maze.exits}
    pruned = set()
    while leaves := {cell for cell, degree in graph.degree if degree <= 1} - ends:
        graph.remove_nodes_from(leaves)
        pruned |= leaves
    result = solve(maze, "dead-end-fill", order=order)
    replay = replay_of(result.trace)
    assert {mark.cell for mark in replay.marks(len(replay), EVERYWHERE)} == pruned
    assert (result.path_length if result.solved else None) == fewest_moves(maze)


@for_cases(any_maze(5, styles=("blocks",)), any_order, either, count=60)
def test_the_inspector_foretells_each_step_of_those_with_an_open_list(maze, order, diagonals):
    for name in ("idastar", "jps", "dead-end-fill"):
        search = Search(maze, SearchSpec(name, order, diagonals=diagonals))
        replay, ranking = replay_of(search.finish().trace), search.algorithm.ranking(search.spec)
        for step, cell in steps_and_tops(replay.trace):
            waiting = replay.waiting(step, search.spec, ranking)
            assert (waiting.cells[0], len(waiting)) == (cell, replay.open_size(step))


@pytest.mark.parametrize("name", CLASSICS)
def test_each_step_is_explained_and_lights_a_line(name):
    search = Search(load_maze("roundabouts"), SearchSpec(name))
    replay, ranking = replay_of(search.finish().trace), search.algorithm.ranking(search.spec)
    known = {event for line in search.algorithm.info.pseudocode for event in line.lit_by}
    for step in range(1, min(200, len(replay)) + 1):
        assert not replay.explain(step, search.spec, ranking).startswith("Worked on")
        assert replay.events(step) & known


def test_the_samples_teach_what_they_say():
    island, pillars = load_maze("island"), load_maze("pillars")
    assert [solve(island, name).outcome.verdict for name in HANDS] == ["gave up"] * 2
    assert solve(island, "tremaux").solved
    jumping, stepping = (solve(pillars, name, diagonals=True) for name in ("jps", "astar"))
    assert (jumping.retrieved, stepping.retrieved) == (9, 23)
    assert replay_of(jumping.trace).has_jumps


def test_idastar_shows_its_pass_and_bound_and_says_when_its_budget_is_spent(monkeypatch):
    replay = replay_of(solve(drawn("S#E", "..."), "idastar").trace)
    assert caption("IDA*", Frame.at(replay, len(replay))).startswith("IDA*: pass 2, bound 4, ")
    monkeypatch.setattr(IdaStar, "budget", 50)
    assert solve(load_maze("loops"), "idastar").outcome.gave_up == "its budget of 50 steps ran out"


def test_jps_says_which_mazes_it_cannot_search():
    costly = Maze.from_blocks(np.zeros((1, 2), bool), (0, 0), [(0, 1)], costs=[[1, 2]])
    for maze, cause in [(costly, "has costs"), (load_maze("thin-walls"), "thin walls")]:
        with pytest.raises(BadInput, match=cause):
            solve(maze, "jps")
