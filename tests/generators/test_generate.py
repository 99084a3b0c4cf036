import itertools
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from mazetrace import BadInput
from mazetrace.generators.from_recipe import CARVERS, GENERATORS, generate
from mazetrace.specs.recipe import Recipe
from mazetrace.system import jit
from mazetrace.system.splitmix import draw_below, draw_words, seeded
from tests.support import fewest_moves, graph_of

STYLES = ["blocks", "walls"]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("carver", CARVERS)
def test_carvers_make_perfect_mazes_of_any_size(carver, style):
    for rows, cols in itertools.product([1, 2, 3, 4, 5, 6, 9, 12], repeat=2):
        maze = generate(Recipe(rows, cols, carver, style, seed=rows * cols))
        assert (maze.rows, maze.cols, maze.style) == (rows, cols, style)
        assert nx.is_tree(graph_of(maze))
        for row, col in (maze.entrance, *maze.exits):
            assert row in (0, rows - 1) or col in (0, cols - 1)
        assert maze.is_exit(maze.entrance) == (maze.size == 1)


@pytest.mark.parametrize("style", STYLES)
def test_loops_open_that_share_of_the_inner_walls(style):
    size = 10 if style == "walls" else 21  # Ten rooms a side, which leaves 81 inner walls.
    for share, loops in [(0.001, 1), (0.5, 41), (1, 81)]:
        graph = graph_of(generate(Recipe(size, size, style=style, loops=share, seed=1)))
        assert len(nx.cycle_basis(graph)) == loops


def test_scatter_has_its_density():
    blocks = generate(Recipe(200, 300, "scatter", density=0.2, seed=1))
    walls = generate(Recipe(200, 300, "scatter", "walls", density=0.2, seed=1))
    assert (blocks.cells == 16).mean() == pytest.approx(0.2, abs=0.01)
    assert (walls.cells & 2 == 0).mean() == pytest.approx(0.2, abs=0.01)
    assert generate(Recipe(1, 1, "scatter", density=1)).size == 1


def test_wilson_favours_no_maze():
    made = Counter(generate(Recipe(2, 3, "wilson", "walls", seed=seed)) for seed in range(1500))
    assert len(made) == 15  # The spanning trees of a 2x3 grid.
    assert 65 < min(made.values()) <= max(made.values()) < 135


def chi_squared_of_3x3_mazes(generator):
    """Against an equal share for each of the grid's 192 spanning trees."""
    made = Counter(generate(Recipe(3, 3, generator, "walls", seed=seed)) for seed in range(3_840))
    return sum((count - 20) ** 2 / 20 for count in [*made.values(), *[0] * (192 - len(made))])


def test_wilson_and_aldous_broder_are_uniform_and_prim_is_not():
    most_by_chance = 257  # The 99.9th percentile, with 191 degrees of freedom.
    assert chi_squared_of_3x3_mazes("wilson") < most_by_chance
    assert chi_squared_of_3x3_mazes("aldous-broder") < most_by_chance
    assert chi_squared_of_3x3_mazes("prim") > most_by_chance


@pytest.mark.parametrize(
    ("generator", "percent"),
    {
        "backtracker": 10,
        "hunt-and-kill": 10,
        "binary-tree": 25,
        "sidewinder": 27.5,
        "wilson": 29.4,
        "aldous-broder": 29.4,
        "kruskal": 30,
        "division": 23,
        "eller": 29,
    }.items(),
)
def test_the_share_of_dead_ends_is_the_known_one(generator, percent, monkeypatch):
    monkeypatch.setattr(jit, "COMPILE_FROM_CELLS", 0)  # Kernels make the same mazes sooner.
    made = [generate(Recipe(100, 100, generator, "walls", seed=seed)).cells for seed in range(3)]
    assert 100 * (np.bitwise_count(made) == 1).mean() == pytest.approx(percent, abs=1)


@pytest.mark.parametrize("style", STYLES)
def test_solvable_only_takes_walls_away_and_only_where_there_was_no_path(style):
    changed = 0
    for seed, density in itertools.product(range(20), (0.2, 0.5, 1)):
        before, after = (
            generate(Recipe(1 + seed % 9, 9, "scatter", style, 0, density, seed, solvable=is_so))
            for is_so in (False, True)
        )
        assert fewest_moves(after) is not None
        assert set(map(frozenset, graph_of(before).edges)) <= set(
            map(frozenset, graph_of(after).edges)
        )
        assert (before == after) == (fewest_moves(before) is not None)
        changed += before != after
    assert 20 < changed < 60


def test_splitmix64_gives_its_reference_values():
    reference = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert draw_words(seeded(0), 3).tolist() == reference
    state = seeded(0)
    assert [draw_below(state, 2**32) for _ in reference] == [word >> 32 for word in reference]


def test_a_seed_means_the_same_maze_in_every_release():
    ids = {name: generate(Recipe(14, 19, name, loops=0.1, seed=7)).id[:8] for name in GENERATORS}
    assert ids == {
        "backtracker": "c4158432",
        "prim": "33a65903",
        "kruskal": "7b0f95c6",
        "wilson": "b4614819",
        "scatter": "b9059723",
        "binary-tree": "be744f2f",
        "sidewinder": "7976173f",
        "aldous-broder": "30914322",
        "hunt-and-kill": "089f4ac1",
        "growing-tree": "631fc9eb",
        "eller": "8a6d1e24",
        "division": "2240280c",
    }


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        (Recipe(0, 5), "at least one row"),
        (Recipe(20_000, 20_000), "past the limit"),
        (Recipe(5, 5, "origami"), "unknown generator"),
        (Recipe(5, 5, loops=float("nan")), "loops must be"),
    ],
)
def test_a_bad_recipe_is_refused(recipe, cause):
    with pytest.raises(BadInput, match=cause):
        generate(recipe)
