from dataclasses import replace
from functools import partial
from random import Random
from unittest.mock import patch

import numpy as np
import pytest

from mazetrace import solve
from mazetrace.generators.from_recipe import CARVERS, generate
from mazetrace.kernels import launch
from mazetrace.kernels.working_copy import WIDE
from mazetrace.maze.cells import SOLID
from mazetrace.maze.direction import HEURISTICS
from mazetrace.maze.heuristics import estimate
from mazetrace.maze.maze import Maze
from mazetrace.search.catalog import ALGORITHMS, settle
from mazetrace.search.iddfs import IterativeDeepening
from mazetrace.search.jps import JumpPointSearch
from mazetrace.search.recorded_search import Search
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from mazetrace.system import jit
from mazetrace.trace.kinds import replay_of
from mazetrace.trace.noted.trace import NotedTrace
from mazetrace.trace.trace import Trace
from tests.kernel_cache import once_compiled, sum_of_two
from tests.support import (
    any_maze,
    any_number,
    any_of,
    any_order,
    any_tie_rule,
    either,
    for_cases,
    same_steps,
)


def returned_by(generator):
    try:
        while True:
            next(generator)
    except StopIteration as ended:
        return ended.value


WITH_KERNELS = [
    name for name, algorithm in ALGORITHMS.items() if algorithm.kernel and algorithm.kind != "noted"
]


def assert_engines_agree(maze, spec, chunk, openness, catalog=ALGORITHMS):
    algorithm, spec = settle(spec, catalog)
    trace = Trace(maze, algorithm.kind)
    with patch.object(launch, "_openness", lambda maze: openness):
        path = once_compiled(lambda: returned_by(algorithm.kernel(trace, spec, chunk)))
    readable = Search(maze, spec, catalog).finish()
    assert same_steps(trace, readable.trace)
    assert path.tolist() == readable.path_indices.tolist()


any_chunk = any_of([1, 2, 7, 1000])
any_openness = any_of([0, 0.5, 1])


@pytest.mark.parametrize("name", WITH_KERNELS)
@for_cases(
    any_maze(16, costs=True), any_order, any_tie_rule, either, any_chunk, any_openness, count=250
)
def test_kernels_write_the_readable_searchs_steps(
    name, maze, order, ties, diagonals, chunk, openness
):
    spec = SearchSpec(name, order, ties, 2**64 - chunk, diagonals and maze.style == "blocks")
    assert_engines_agree(maze, spec, chunk, openness)


@for_cases(any_maze(16), any_order, any_of([0, 10**9]))
def test_the_short_cut_for_small_mazes_gives_the_readable_searchs_result(maze, order, compile_from):
    maze = maze.with_ends(None, maze.exits[:1])
    with (
        patch.object(jit, "COMPILE_FROM_CELLS", compile_from),
        patch("mazetrace.search.solve.Search", None),  # The long way round would fail.
    ):
        quick = solve(maze, "astar", order=order)
    readable = Search(maze, SearchSpec("astar", order)).finish()
    assert same_steps(quick.trace, readable.trace)
    assert quick.last_path == readable.last_path
    for part in ("spec", "outcome", "ranking"):
        assert repr(getattr(quick, part)) == repr(getattr(readable, part))


@pytest.mark.parametrize("name", ["heap", "astar", "greedy"])
@for_cases(
    any_maze(14, costs=True),
    any_tie_rule,
    either,
    any_of(HEURISTICS),
    any_of([0, 0.3, 1, 1.1, 2, 1_000]),
    count=200,
)
def test_weighted_kernels_write_the_same_steps(name, maze, ties, diagonals, heuristic, weight):
    diagonals &= maze.style == "blocks"
    spec = SearchSpec(name, "NESW", ties, None, diagonals, heuristic=heuristic, weight=weight)
    assert_engines_agree(maze, spec, 7, 0)


@pytest.mark.parametrize(
    ("name", "costs", "exits", "options"),
    [
        ("astar", 0.3, 1, {}),
        ("astar", 0.01, 9, {}),
        ("dijkstra", 0.01, 1, {}),
        ("heap", 0, 9, {}),
        ("astar", 0, 9, {}),
        ("astar", 0, 1, {"diagonals": True}),
        ("astar", 0, 40, {"diagonals": True, "heuristic": "chebyshev"}),
        ("greedy", 0, 40, {"heuristic": "euclidean"}),
    ],
)
def test_kernels_with_wide_fronts_write_the_same_steps(name, costs, exits, options):
    """Their queues must grow. The exits are walled in, so that every cell comes out."""
    dice = np.random.default_rng(1)
    maze = generate(Recipe(12, 2_500, "scatter", density=0.03, costs=costs, seed=1))
    tall = generate(Recipe(190, 190, "scatter", density=0.03, costs=costs, seed=1))
    for each in (maze, tall):
        solid = each.wall_cells
        solid[-2], solid[-1], solid[0, 40] = True, False, False
        ends = [(each.rows - 1, col) for col in dice.choice(each.cols, exits)]
        walled = Maze.from_blocks(solid, (0, 40), ends, each.costs)
        assert_engines_agree(walled, SearchSpec(name, **options), 1_000, 0.5)


@for_cases(any_maze(12), any_of(range(len(HEURISTICS))), any_number(5, 30), any_number(0, 2**32))
def test_the_nearest_of_many_exits_is_the_least_of_all(maze, heuristic, count, seed):
    floor, dice = np.argwhere(~maze.wall_cells).tolist(), Random(seed)
    maze = maze.with_ends(None, [dice.choice(floor) for _ in range(count)])
    rows, cols = np.divmod(np.arange(maze.size), maze.cols)
    least = np.min([estimate(heuristic, rows - r, cols - c) for r, c in maze.exits], axis=0)
    assert maze.nearest_exit(heuristic).of_cells(rows, cols).tolist() == least.tolist()
    assert [maze.nearest_exit(heuristic)(cell) for cell in zip(rows, cols, strict=True)] == list(
        least
    )


def any_roomy_maze(dice):
    """Corridors and loops, or scattered blocks, with the ends anywhere."""
    seed = dice.getrandbits(32)
    recipes = [Recipe(19, 24, style="walls", loops=loops, seed=seed) for loops in (0, 0.1, 0.5)]
    recipes += [Recipe(31, 37, "scatter", density=density, seed=seed) for density in (0, 0.2)]
    maze = generate(dice.choice(recipes))
    count = dice.choice([2, 2, 3, 6])
    ends = np.random.default_rng(seed).choice(np.argwhere(maze.cells != SOLID), count)
    return maze.with_ends(ends[0], ends[1:])


@pytest.mark.parametrize("name", ["heap", "astar"])
@for_cases(any_roomy_maze, any_order, any_tie_rule, any_chunk, any_openness, count=300)
def test_buckets_write_the_heaps_steps(name, maze, order, ties, chunk, openness):
    assert_engines_agree(maze, SearchSpec(name, order, ties), chunk, openness)


@pytest.mark.parametrize("openness", [0, 1])
def test_queues_with_a_wide_front_write_the_diagonals_in_turn(openness):
    side = WIDE + 20
    with patch.object(launch, "_openness", lambda maze: openness):
        result = solve(generate(Recipe(side, side, "scatter", density=0)), "queue")
    rows, cols = np.divmod(np.arange(side * side), side)
    assert np.array_equal(result.trace.cells, np.lexsort((rows, rows + cols)))


def test_compiled_generators_paths_and_replays_equal_the_interpreted_ones(monkeypatch):
    def everything():
        made = []
        for carver in CARVERS:
            made += [generate(Recipe(n, 9, carver, "walls", seed=n)) for n in (1, 2, 13)]
            maze = generate(Recipe(70, 75, carver, loops=0.2, seed=2**64 - 1))
            for name in WITH_KERNELS:
                result = solve(maze, name, seed=1)
                replay = replay_of(result.trace)
                made += [maze, result.outcome, result.path, replay.path(99).tolist()]
                made += [replay.retrieved_near[1].countdown.tolist(), replay.costs.tolist()]
        return made

    interpreted = everything()
    monkeypatch.setattr(jit, "COMPILE_FROM_CELLS", 0)
    assert everything() == interpreted


def test_a_kernel_that_leaves_its_arrays_fails_whichever_test_runs_it():
    assert once_compiled(lambda: sum_of_two.compiled(np.arange(3), 1, 2)) == 3
    for indices in [(3, 0), (0, 3)]:
        with pytest.raises(IndexError):
            sum_of_two.compiled(np.arange(3), *indices)


def test_machine_code_is_never_given_an_array_of_another_layout():
    for array in (np.arange(6)[::2], np.arange(0, 6, 2, np.uint8)):
        assert once_compiled(partial(sum_of_two.compiled, array, 1, 2)) == 6


def test_a_compiled_search_pauses_so_that_it_can_be_cancelled():
    search = Search(generate(Recipe(800, 800, "scatter", density=0)), SearchSpec("queue"))
    next(search.chunks())
    assert 0 < len(search.trace) < 800 * 800


@pytest.mark.parametrize(
    ("name", "searcher"), [("iddfs", IterativeDeepening), ("jps", JumpPointSearch)]
)
@for_cases(
    any_maze(9), any_order, any_tie_rule, either, any_of([3, 10**6]), any_number(0, 4), count=60
)
def test_kernels_write_the_readable_searchs_notes_from_any_step_on(
    name, searcher, maze, order, ties, diagonals, budget, taken
):
    maze = Maze.from_blocks(maze.wall_cells, maze.entrance, maze.exits) if name == "jps" else maze
    asked = SearchSpec(
        name, order, ties, diagonals=diagonals and maze.style == "blocks", weight=1.5
    )
    algorithm, spec = settle(asked)
    with patch.object(searcher, "budget", budget):
        readable = Search(maze, spec, {name: replace(algorithm, kernel=None)}).finish()
        trace = NotedTrace(maze)
        trace.append(readable.trace.batch(0, taken))
        path = once_compiled(lambda: returned_by(algorithm.kernel(trace, spec)))
    assert same_steps(trace, readable.trace)
    assert path.tolist() == readable.path_indices.tolist()
