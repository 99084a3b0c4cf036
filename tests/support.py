"""Mazes for tests, and an oracle that shares no code with the searches."""

from functools import partial

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from mazetrace.maze.cells import passage_cells
from mazetrace.maze.maze import Maze

orders = st.permutations("NESW").map("".join)
tie_rules = st.sampled_from(["shorter", "oldest", "newest"])


def drawn(*lines):
    grid = np.array([list(line) for line in lines])
    [entrance] = np.argwhere(grid == "S")
    return Maze.from_blocks(grid == "#", entrance, np.argwhere(grid == "E"))


def mazes(largest=12, styles=("blocks", "walls"), costs=False):
    """Any maze: either style, with or without a path, with up to three exits."""
    side = st.integers(1, largest)
    # Each value that Hypothesis draws costs more than a small search, so a seed gives the rest.
    return st.builds(partial(_random_maze, styles, costs), side, side, st.integers(0, 2**32))


def _random_maze(styles, costs, rows, cols, seed):
    random = np.random.default_rng([rows, cols, seed])
    density, count = random.choice([0.25, 0.4, 0.1, 0]), random.integers(2, 5)
    entrance, *exits = [(random.integers(rows), random.integers(cols)) for _ in range(count)]
    has_prices = costs and random.random() < 0.5
    prices = random.choice([1, 1, 2, 5, 9], (rows, cols)) if has_prices else None
    if random.choice(styles) == "walls":
        east, south = (
            random.random(shape) >= density for shape in [(rows, cols - 1), (rows - 1, cols)]
        )
        return Maze(passage_cells(east, south), entrance, exits, "walls", prices)
    solid = random.random((rows, cols)) < density
    for cell in (entrance, *exits):
        solid[cell] = False
    return Maze.from_blocks(solid, entrance, exits, prices)


def graph_of(maze):
    graph = nx.Graph()
    for (row, col), bits in np.ndenumerate(maze.cells):
        if bits != 16:
            graph.add_node((row, col))
        if bits & 2:
            graph.add_edge((row, col), (row, col + 1))
        if bits & 4:
            graph.add_edge((row, col), (row + 1, col))
    return graph


def fewest_moves(maze):
    lengths = nx.single_source_shortest_path_length(graph_of(maze), maze.entrance)
    return min((lengths[cell] for cell in maze.exits if cell in lengths), default=None)


def same_steps(one, other):
    return one.batch(0, len(one)).packed() == other.batch(0, len(other)).packed()
