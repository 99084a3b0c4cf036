import math
import pickle
import subprocess
import sys
import threading
from itertools import chain, pairwise

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import mazetrace as mt
from mazetrace.system import jit
from tests.kernel_cache import without_bounds_checks


def moves_of(prices, diagonals):
    cells = zip(np.ndindex(prices.shape), prices.ravel().tolist(), strict=True)
    floor = {cell: price for cell, price in cells if price < math.inf}
    ways = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if 0 < abs(r) + abs(c) <= 1 + diagonals]
    return {
        ((row, col), (row + r, col + c)): math.hypot(r, c) * floor[row + r, col + c]
        for row, col in floor
        for r, c in ways
        if (row + r, col + c) in floor and (row + r, col) in floor and (row, col + c) in floor
    }


def random_prices(dice, kind, most):
    shape = dice.integers(1, most, 2)
    prices = {
        "even": np.full(shape, 0.7),
        "below 1": dice.random(shape),
        "whole": dice.integers(0, 4, shape).astype(float),
        "wide": 10 ** dice.uniform(-6, 9, shape),
    }[kind]
    prices[dice.random(shape) < dice.choice([0, 0.03, 0.15, 0.35])] = np.inf
    for row, col, height, width in dice.integers(0, most, (dice.integers(4), 4)):
        prices[row : row + height // 3, col : col + width // 3] = np.inf
    return prices


def graph_of(moves, prices):
    cells = np.fromiter(chain.from_iterable(chain.from_iterable(moves)), np.int32).reshape(-1, 2, 2)
    ends = cells[..., 0] * prices.shape[1] + cells[..., 1]
    return csr_array((list(moves.values()), ends.T), shape=(prices.size,) * 2)


def assert_is_cheapest(route, moves, start, goals, cost):
    assert (route is None) == (cost == np.inf)
    if route is not None:
        path = list(map(tuple, route.path.tolist()))
        assert path[0] == tuple(start)
        assert path[-1] in map(tuple, goals)
        assert route.cost == pytest.approx(cost, 1e-9)
        assert sum(moves[move] for move in pairwise(path)) == pytest.approx(cost, 1e-9)


def assert_agrees_with_scipy(prices, diagonals, dice, *, prepared):
    moves, cols = moves_of(prices, diagonals), prices.shape[1]
    graph = graph_of(moves, prices)
    starts, goals = dice.integers(prices.size, size=(2, 12))
    wanted = dijkstra(graph, indices=starts)[np.arange(12), goals]
    wanted[np.isinf(prices.ravel()[starts])] = np.inf
    starts, goals = (np.column_stack(np.divmod(each, cols)) for each in (starts, goals))

    router = mt.Router(np.ma.array(prices), diagonals)
    if prepared:
        router.prepare()
    for start, goal, cost in zip(starts, goals, wanted, strict=True):
        route = (router if prepared else mt.Router(np.ma.array(prices), diagonals)).route(
            start, goal
        )
        assert_is_cheapest(route, moves, start, [goal], cost)
    assert router.costs(starts, goals) == pytest.approx(wanted, 1e-9)


@pytest.mark.parametrize("engine", ["interpreted", "compiled", "swept", "prepared"])
@pytest.mark.parametrize("kind", ["even", "below 1", "whole", "wide"])
def test_routes_agree_with_scipy(kind, engine, monkeypatch):
    if engine != "interpreted":
        monkeypatch.setattr(jit, "COMPILE_FROM_CELLS", 0)
    if engine == "swept":
        monkeypatch.setattr("mazetrace.routing.least_costs.grid_search._LEAST_BUDGET", 1)
    dice = np.random.default_rng(1)
    for turn in range(150 if (kind, engine) == ("even", "prepared") else 24):
        prices = random_prices(dice, kind, 12 if engine == "interpreted" else 36)
        assert_agrees_with_scipy(prices, turn % 2 == 1, dice, prepared=engine == "prepared")


@pytest.mark.parametrize("style", ["blocks", "walls"])
@pytest.mark.parametrize("costs", [0, 0.4])
def test_a_mazes_routes_and_distances_are_those_of_astar(style, costs):
    maze = mt.generate(25, 31, style=style, loops=0.2, costs=costs, seed=2)
    goals, router = np.argwhere(~maze.wall_cells)[::13], mt.Router(maze)
    wanted = [mt.solve(maze, "astar", exits=[goal]).cost for goal in goals]
    assert mt.distances(maze)[tuple(goals.T)].tolist() == wanted
    assert np.isinf(mt.distances(maze)[maze.wall_cells]).all()
    router.prepare()
    assert router.costs([maze.entrance] * len(goals), goals).tolist() == wanted


@pytest.mark.parametrize("diagonals", [False, True])
@pytest.mark.parametrize("kind", ["even", "whole"])
def test_a_route_is_the_same_whichever_engine_finds_it(kind, diagonals, monkeypatch):
    """Many routes here are equally cheap. The router searches, sweeps, and then prepares."""
    monkeypatch.setattr("mazetrace.routing.least_costs.grid_search._LEAST_BUDGET", 20)
    monkeypatch.setattr("mazetrace.routing.router._LEAST_WORK_TO_PREPARE", 0)
    dice = np.random.default_rng(1)
    prices = np.ones((17, 19)) if kind == "even" else dice.integers(1, 3, (17, 19))
    prices = np.where(dice.random(prices.shape) < 0.15, np.inf, prices)
    pairs = dice.choice(np.argwhere(prices < np.inf), (200, 2))

    def routes():
        router = mt.Router(prices, diagonals)
        return [(router.route(*pair), router._is_prepared) for pair in pairs]

    interpreted = routes()
    monkeypatch.setattr(jit, "COMPILE_FROM_CELLS", 0)
    assert routes() == interpreted
    assert (interpreted[1][1], interpreted[-1][1]) == (False, True)


@pytest.mark.parametrize("diagonals", [False, True])
def test_the_corners_landmarks_are_the_same_to_the_last_bit_with_scipy(diagonals, monkeypatch):
    def landmarks():
        router = mt.Router(mt.generate(40, 50, "scatter", density=0.25, seed=1), diagonals)
        router.prepare()
        return router._finder._landmarks

    by_scipy = landmarks()
    monkeypatch.setattr(jit, "COMPILE_FROM_CELLS", 0)
    assert by_scipy.any()
    assert np.array_equal(landmarks(), by_scipy)


def test_threads_share_a_router_that_prepares_itself(monkeypatch):
    monkeypatch.setattr(jit, "COMPILE_FROM_CELLS", 0)
    maze = mt.generate(300, 300, "scatter", density=0.2, seed=1)
    cells = np.random.default_rng(1).permutation(np.argwhere(~maze.wall_cells))[:60]
    router, answers = mt.Router(maze, diagonals=True), []
    starts = np.repeat(cells[:20], 3, axis=0)  # Too few share a start for a field to answer them.
    threads = [
        threading.Thread(target=lambda: answers.append(router.costs(starts, cells)))
        for _ in range(3)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    wanted = [
        mt.distances(maze, start, diagonals=True)[tuple(goals.T)]
        for start, goals in zip(cells[:20], cells.reshape(20, 3, 2), strict=True)
    ]
    assert answers == [pytest.approx(np.ravel(wanted))] * 3
    assert router._is_prepared


PUBLISHED_LENGTHS = """
import sys
from pathlib import Path

import numpy as np

import mazetrace as mt
from mazetrace.formats.codecs.scenarios import read_scenarios
from mazetrace.system import jit

jit.always_wait()
for name in sys.argv[1:]:
    lines = read_scenarios(Path(f"{name}.scen"))
    router = mt.Router(mt.load_maze(name), diagonals=True)
    costs = router.costs([line.start for line in lines], [line.goal for line in lines])
    np.testing.assert_allclose(costs, [float(line.published) for line in lines], 1e-5)
"""


def test_every_published_length(corpus, tmp_path):
    """Its own process has the optimised machine code that a user gets."""
    maps = [corpus / f"movingai/{name}.map" for name in ("den312d", "8room_000", "maze512-1-0")]
    env = without_bounds_checks() | {"NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", PUBLISHED_LENGTHS, *maps], env=env, check=True)


@pytest.mark.parametrize("wall", [1, 1.0, 255, 0])
def test_an_array_of_floor_and_walls_is_refused_and_each_advice_works(wall):
    grid, ends = np.array([[0, wall, 0], [0, 0, 0]]), ((0, 0), (0, 2))
    with pytest.raises(mt.BadInput, match=r"np.inf, 1\).*1, np.inf\).*np.ma.array\(grid\)"):
        mt.Router(grid.tolist())
    assert mt.Router(np.where(grid, np.inf, 1)).route(*ends).cost == (4 if wall else 2)
    assert mt.Router(np.where(grid, 1, np.inf)).route(*ends) is None
    assert pickle.loads(pickle.dumps(mt.Router(np.ma.array(grid)))).route(*ends).cost == 0


def test_an_array_that_can_only_be_costs_is_taken():
    for row, cost in [([1, 1, 1], 2), ([0, 1, 2], 3), ([0, 1, 0, np.inf], 1)]:
        assert mt.Router([row]).route((0, 0), (0, 2)).cost == cost


@pytest.mark.parametrize("diagonals", [False, True])
@pytest.mark.parametrize("other", [0, 5])
def test_free_ground_is_crossed_by_the_shortest_way(diagonals, other):
    ground = np.zeros((60, 60))
    ground[0, :2], ground[:, 30] = (np.inf, other), other
    router, start, goal = mt.Router(np.ma.array(ground), diagonals), (40, 1), (40, 58)
    for route in (router.route(start, goal), router.field(goal).route(start)):
        assert route.cost == other
        crossing = route.path[:, 1].tolist().index(30)
        detour = abs(route.path[crossing, 0] - 40) * 2 if other else 0
        assert len(route.path) <= 58 + detour


def test_a_newcomers_slips_are_named_and_any_collection_of_cells_will_do():
    router = mt.Router(np.ones((2, 5)))
    assert router.costs((0, 0), {(1, 4)}).tolist() == [5]
    assert router.costs((0, 0), zip([0, 1], [1, 1], strict=True)).tolist() == [1, 2]
    for slip, words in [
        (lambda: router.route((0, 0), (4, 1)), r"\(row, col\), and not \(x, y\)"),
        (lambda: router.field(np.where(np.ones((2, 5)))), "np.argwhere"),
        (lambda: mt.Router("depot.pgm"), "load_maze reads a file"),
        (lambda: mt.Router(np.ones((2, 2), bool)), "If True is floor"),
    ]:
        with pytest.raises(mt.BadInput, match=words):
            slip()
