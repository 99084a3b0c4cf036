"""Mazes and seeded cases for tests, and an oracle that shares no code with the searches."""

import inspect
from functools import cache, partial, wraps
from itertools import permutations
from random import Random

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from mazetrace.maze.cells import passage_cells
from mazetrace.maze.maze import Maze


def for_cases(*makers, count=120):
    """Run a test on seeded cases. Each maker rolls dice for one of the test's last arguments.

    Hypothesis takes longer to draw a case than a small search takes to run, so it is kept for
    lists and bytes, which it can shrink. The first case here is the simplest of all.
    """

    def decorate(test):
        parameters = list(inspect.signature(test).parameters.values())
        from_pytest, rolled = parameters[: -len(makers)], parameters[-len(makers) :]

        @cache
        def case(number):
            dice = Random(f"{test.__name__} {number}") if number else _LowestDice()
            return {each.name: make(dice) for each, make in zip(rolled, makers, strict=True)}

        @wraps(test)
        def run(**arguments):
            for number in range(count):
                try:
                    test(**arguments, **case(number))
                except BaseException as error:
                    error.add_note(f"Case {number}:")
                    for name, value in case(number).items():
                        error.add_note(f"{name} =\n{value}")
                    raise

        run.__signature__ = inspect.Signature(from_pytest)
        return run

    return decorate


class _LowestDice(Random):
    def getrandbits(self, count):
        return 0


def any_of(choices):
    return lambda dice: dice.choice(choices)


def any_number(least, most):
    return lambda dice: dice.randint(least, most)


def any_order(dice):
    return dice.choice(_ORDERS)


def any_maze(largest=12, styles=("blocks", "walls"), costs=False):
    """Either style, with or without a path, with up to three exits."""
    side = any_number(1, largest)
    return lambda dice: _random_maze(styles, costs, side(dice), side(dice), dice.getrandbits(32))


_ORDERS = list(map("".join, permutations("NESW")))
any_tie_rule = any_of(["shorter", "oldest", "newest"])
either = any_of([False, True])


def drawn(*lines):
    grid = np.array([list(line) for line in lines])
    [entrance] = np.argwhere(grid == "S")
    return Maze.from_blocks(grid == "#", entrance, np.argwhere(grid == "E"))


def mazes(largest=12, styles=("blocks", "walls"), costs=False):
    """The mazes of `any_maze`, as a strategy for Hypothesis."""
    side = st.integers(1, largest)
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
    for row, line in enumerate(maze.cells.tolist()):
        for col, bits in enumerate(line):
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
