"""Whoever follows a search's pseudocode by hand gets its verdict and its counts."""

import pytest
from msgspec.structs import replace

from mazetrace import Maze, load_maze
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.search.recorded_search import Search
from mazetrace.specs.search import TIE_RULES, SearchSpec
from mazetrace.specs.to_go import to_go_in
from tests.search.by_hand import Reader
from tests.support import any_maze, any_of, any_order, drawn, either, for_cases

WITH_PSEUDOCODE = [name for name, algorithm in ALGORITHMS.items() if algorithm.pseudocode]


def lines_of(spec):
    return [line.text for line in ALGORITHMS[spec.algorithm].info.pseudocode_for(spec, drawn("SE"))]


def by_hand(maze, spec, lines):
    queue = lines_of(replace(spec, algorithm="queue", marking="added"))
    reader = Reader(maze, spec, to_go_in(maze, spec), queue)
    return reader.follow(lines), reader.counts["created"], reader.counts["retrieved"]


def ours(maze, spec):
    outcome = Search(maze, spec).finish().outcome
    return outcome.verdict, outcome.created, outcome.retrieved


@pytest.mark.parametrize("name", WITH_PSEUDOCODE)
@for_cases(
    any_maze(7, costs=True),
    any_order,
    any_of([None, *TIE_RULES]),
    either,
    any_of(["added", "retrieved"]),
)
def test_following_the_pseudocode_gives_our_counts(name, maze, order, ties, diagonals, marking):
    if name == "jps":
        maze = Maze.from_blocks(maze.wall_cells, maze.entrance, maze.exits)
    spec = SearchSpec(name, order, ties, 5, diagonals and maze.style == "blocks", marking)
    assert by_hand(maze, spec, lines_of(spec)) == ours(maze, spec)


@pytest.mark.parametrize("name", WITH_PSEUDOCODE)
def test_following_it_through_the_samples_gives_our_counts(name):
    for sample in ("wander", "pillars", "island", "no-path"):
        maze, spec = load_maze(sample), SearchSpec(name, seed=1)
        assert by_hand(maze, spec, lines_of(spec)) == ours(maze, spec)


def test_pseudocode_that_stops_at_the_exit_is_caught():
    maze, spec = drawn("SE."), SearchSpec("queue")
    lines = lines_of(spec)
    lines.insert(3, lines.pop(-2))
    assert (by_hand(maze, spec, lines), ours(maze, spec)) == (("solved", 2, 2), ("solved", 3, 2))
