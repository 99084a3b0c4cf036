"""Counts the lines of Python that run, which unlike a time is the same on every machine."""

import sys
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazetrace import Maze, solve
from mazetrace.cli.results import Finished
from mazetrace.formats.detect import read_maze
from mazetrace.formats.read_options import ReadOptions
from mazetrace.formats.writers import write_maze
from mazetrace.generators.from_recipe import generate
from mazetrace.render import export
from mazetrace.render.frame import Frame
from mazetrace.render.palette import LIGHT
from mazetrace.specs.recipe import Recipe
from mazetrace.system import jit
from mazetrace.system.bulk_text import filled_in
from mazetrace.trace.kinds import replay_of


@cache
def maze_bytes(side, style):
    """A maze itself is not kept, since it would remember work that the next test must count."""
    return generate(Recipe(side, side, style=style, seed=1)).to_bytes()


def assert_lines_grow_with_the_side(work, style):
    """Four times the side is sixteen times the cells."""
    counts = []

    def count(frame, event, argument):
        counts[-1] += 1
        return count

    for side in (101, 101, 401):  # The first run imports and compiles.
        maze, before = Maze.from_bytes(maze_bytes(side, style)), sys.gettrace()
        counts.append(0)
        sys.settrace(count if len(counts) > 1 else before)
        try:
            work(maze)
        finally:
            sys.settrace(before)
    assert 0 < counts[2] < 5 * counts[1]


@pytest.mark.parametrize("style", ["blocks", "walls"])
@pytest.mark.parametrize("kind", ["txt", "csv", "map", "num", "png"])
def test_writing_and_reading_a_file(kind, style):
    def round_trip(maze):
        read_maze(write_maze(maze, kind).data, ReadOptions())

    assert_lines_grow_with_the_side(round_trip, style)


@pytest.mark.parametrize("style", ["blocks", "walls"])
@pytest.mark.parametrize("kind", ["png", "svg"])
def test_searching_replaying_drawing_and_printing(kind, style, monkeypatch):
    def show(maze):
        result = solve(maze, "queue")
        replay = replay_of(result.trace)
        export.still([("queue", Frame.at(replay, len(replay)))], kind, LIGHT)
        Finished(maze, result.spec, result.outcome, result.path_indices).as_json()

    monkeypatch.setattr(jit, "COMPILE_FROM_CELLS", 0)
    assert_lines_grow_with_the_side(show, style)


numbers = st.integers(0, 11) | st.integers(0, 2**32 - 1)


@given(st.lists(st.tuples(numbers, numbers)), st.sampled_from([1, 11_000]))
def test_numbers_are_filled_in_as_python_would(rows, repeats):
    rows = rows[:4] if repeats > 1 else rows
    columns = np.tile(np.array(rows, np.int64).reshape(-1, 2).T, repeats)
    expected = "".join(f"{x}.5,{y}\n" for x, y in rows) * repeats
    assert filled_in("{}.5,{}\n", *columns) == expected
