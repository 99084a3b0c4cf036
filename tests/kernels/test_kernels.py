import os
import subprocess
import sys
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazetrace import solve
from mazetrace.generators.from_recipe import CARVERS, generate
from mazetrace.kernels import launch
from mazetrace.kernels.working_copy import WIDE
from mazetrace.maze.cells import SOLID
from mazetrace.maze.direction import HEURISTICS
from mazetrace.maze.heuristics import estimate
from mazetrace.maze.maze import Maze
from mazetrace.search.catalog import ALGORITHMS, settle
from mazetrace.search.recorded_search import Search
from mazetrace.specs.recipe import Recipe
from mazetrace.specs.search import SearchSpec
from mazetrace.system import jit
from mazetrace.trace.kinds import replay_of
from mazetrace.trace.trace import Trace
from tests.kernel_cache import without_bounds_checks
from tests.support import mazes, orders, same_steps, tie_rules


def returned_by(generator):
    try:
        while True:
            next(generator)
    except StopIteration as ended:
        return ended.value


WITH_KERNELS = [name for name, algorithm in ALGORITHMS.items() if algorithm.kernel]


def assert_engines_agree(maze, spec, chunk, openness, catalog=ALGORITHMS):
    algorithm, spec = settle(spec, catalog)
    trace = Trace(maze, algorithm.kind)
    with patch.object(launch, "_openness", lambda maze: openness):
        path = returned_by(algorithm.kernel(trace, spec, chunk))
    readable = Search(maze, spec, catalog).finish()
    assert same_steps(trace, readable.trace)
    assert path.tolist() == readable.path_indices.tolist()


chunks = st.sampled_from([1, 2, 7, 1000])
opennesses = st.sampled_from([0, 0.5, 1])


@pytest.mark.parametrize("name", WITH_KERNELS)
@settings(max_examples=250)
@given(mazes(16, costs=True), orders, tie_rules, st.booleans(), chunks, opennesses)
def test_kernels_write_the_readable_searchs_steps(
    name, maze, order, ties, diagonals, chunk, openness
):
    spec = SearchSpec(name, order, ties, 2**64 - chunk, diagonals and maze.style == "blocks")
    assert_engines_agree(maze, spec, chunk, openness)


@pytest.mark.parametrize("name", ["heap", "astar", "greedy"])
@settings(max_examples=200)
@given(
    mazes(14, costs=True), tie_rules, st.booleans(),
    st.sampled_from(HEURISTICS), st.sampled_from([0, 0.3, 1, 1.1, 2, 1_000]),
)  # fmt: skip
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
        solid = each.solid
        solid[-2], solid[-1], solid[0, 40] = True, False, False
        ends = [(each.rows - 1, col) for col in dice.choice(each.cols, exits)]
        walled = Maze.from_blocks(solid, (0, 40), ends, each.costs)
        assert_engines_agree(walled, SearchSpec(name, **options), 1_000, 0.5)


@given(mazes(12), st.sampled_from(range(len(HEURISTICS))), st.integers(5, 30), st.randoms())
def test_the_nearest_of_many_exits_is_the_least_of_all(maze, heuristic, count, dice):
    floor = np.argwhere(~maze.solid).tolist()
    maze = maze.with_ends(None, [dice.choice(floor) for _ in range(count)])
    rows, cols = np.divmod(np.arange(maze.size), maze.cols)
    least = np.min([estimate(heuristic, rows - r, cols - c) for r, c in maze.exits], axis=0)
    assert maze.nearest_exit(heuristic).of_cells(rows, cols).tolist() == least.tolist()
    assert [maze.nearest_exit(heuristic)(cell) for cell in zip(rows, cols, strict=True)] == list(
        least
    )


@st.composite
def roomy_mazes(draw):
    """Corridors and loops, or scattered blocks, with the ends anywhere."""
    seed = draw(st.integers(0, 2**32))
    recipes = [Recipe(19, 24, style="walls", loops=loops, seed=seed) for loops in (0, 0.1, 0.5)]
    recipes += [Recipe(31, 37, "scatter", density=density, seed=seed) for density in (0, 0.2)]
    maze = generate(draw(st.sampled_from(recipes)))
    count = draw(st.sampled_from([2, 2, 3, 6]))
    ends = np.random.default_rng(seed).choice(np.argwhere(maze.cells != SOLID), count)
    return maze.with_ends(ends[0], ends[1:])


@pytest.mark.parametrize("name", ["heap", "astar"])
@settings(max_examples=300)
@given(roomy_mazes(), orders, tie_rules, chunks, opennesses)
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


@jit.helper
def item_at(array, index):
    return array[jit.unsigned(index)]


@jit.Kernel
def sum_of_two(array, own_index, helpers_index):
    return array[own_index] + item_at(array, helpers_index)


def test_a_kernel_that_leaves_its_arrays_fails_whichever_test_runs_it():
    assert sum_of_two.compiled(np.arange(3), 1, 2) == 3
    for indices in [(3, 0), (0, 3)]:
        with pytest.raises(IndexError):
            sum_of_two.compiled(np.arange(3), *indices)


BIG_SEARCH = """
import sys, numpy as np
from mazetrace import Maze
from mazetrace import solve
{before}
room = Maze.from_blocks(np.zeros(({side}, {side}), bool), (0, 0), [({side} - 1, {side} - 1)])
print(solve(room, "astar").path_length, bool(sys.modules.get("numba")))
"""


def searched(side, before=""):
    code = BIG_SEARCH.format(side=side, before=before)
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True
    ).stdout.strip()


def test_only_big_mazes_import_numba_and_they_can_do_without():
    assert searched(499) == "996 False"
    assert searched(501) == "1000 True"
    assert searched(501, "sys.modules['numba'] = None") == "1000 False"


HANDED_OVER = """
import sys, mazetrace as mt
from mazetrace.system import jit
jit._PATIENCE_SECONDS = 1e-9
maze = mt.generate(401, 401, loops=0.1, seed=1)
loaded_before, first = "numba" in sys.modules, mt.solve(maze, "queue")
readable = mt.solve(maze, mt.Queue())
mt.MazeSolver.next_step = None
print(loaded_before, first.trace.cells.tolist() == readable.trace.cells.tolist(),
      first.outcome == readable.outcome, mt.solve(mt.load_maze("loops")).solved)
"""


def test_a_long_search_goes_over_to_its_kernel_and_then_every_size_uses_one():
    command, env = [sys.executable, "-c", HANDED_OVER], without_bounds_checks()
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("False True True True\n", "")


FAILS_ONCE = """
from mazetrace.system import jit
sys.modules["numba.core.types"] = None
assert not jit.worth_compiling(10**6)
sys.modules.pop("numba.core.types", None)
jit._RETRY_SECONDS = 0
"""


def test_numba_is_tried_again_after_a_failure_to_load_it():
    assert searched(501, FAILS_ONCE) == "1000 True"


SMALL_KERNEL = """
{before}
from mazetrace.system.jit import Kernel
@Kernel
def doubled(number): return 2 * number
print(doubled.compiled(21))
"""


def test_a_damaged_or_unusable_cache_is_no_obstacle_and_is_repaired(tmp_path):
    def answer(before=""):
        if not (script := tmp_path / f"kernel{len(before)}.py").exists():
            script.write_text(SMALL_KERNEL.format(before=before))
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        return int(subprocess.check_output([sys.executable, script], env=env))

    assert answer() == 42
    cached = list(tmp_path.rglob("*.nb?"))
    assert cached
    for file in cached:
        file.write_bytes(file.read_bytes()[:40])
    assert answer() == 42
    assert all(file.stat().st_size > 40 for file in cached)
    assert answer("import numba.core.caching as c; c.CacheImpl._locator_classes = []") == 42


def test_a_cached_kernel_is_not_used_once_its_helper_or_a_constant_has_changed(tmp_path):
    (tmp_path / "outer.py").write_text(
        "from mazetrace.system.jit import Kernel\n"
        "from inner import EXTRA, scaled\n"
        "@Kernel\n"
        "def kernel(number): return scaled(number) + EXTRA\n"
        "print(kernel.compiled(5))\n"
    )

    def answer(factor, extra):
        (tmp_path / "inner.py").write_text(
            "from mazetrace.system.jit import helper\n"
            f"EXTRA = {extra}\n"
            "@helper\n"
            f"def scaled(number): return {factor} * number\n"
        )
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return int(subprocess.check_output([sys.executable, "-B", tmp_path / "outer.py"], env=env))

    assert [answer(2, 0), answer(3, 0), answer(3, 1), answer(2, 0)] == [10, 15, 16, 10]
    assert len(list(tmp_path.rglob("*.nbi"))) == 3


def test_a_compiled_search_pauses_so_that_it_can_be_cancelled():
    search = Search(generate(Recipe(800, 800, "scatter", density=0)), SearchSpec("queue"))
    next(search.chunks())
    assert 0 < len(search.trace) < 800 * 800
