"""The walker, let loose in an empty grid with the backtracker's start and its random numbers.

It then takes the backtracker's very steps: the two are one algorithm.
"""

import numpy as np

from mazetrace.generators.carvers.catalog import Carver
from mazetrace.generators.carvers.rooms import IN_MAZE, SOUTH, Carving
from mazetrace.maze.cells import passage_cells
from mazetrace.maze.maze import Maze
from mazetrace.search.walker import Walker
from mazetrace.system.arrays import I64, U8, U32, U64
from mazetrace.system.jit import Kernel

NAME = "walker-twin"


class _WalkerWithNoExit(Walker):
    def is_solved(self) -> bool:
        return False


def _walk(rooms: U8, offsets: I64, start: int, scratch: U32, random: U64, quiet: int) -> Carving:
    width = offsets[SOUTH]
    inside = np.asarray(rooms).reshape(-1, width)[1:-1, 1:-1]
    rows, cols = inside.shape
    inside[:] = passage_cells(np.ones((rows, cols - 1), bool), np.ones((rows - 1, cols), bool))
    entrance = start // width - 1, start % width - 1
    walker = _WalkerWithNoExit(Maze(inside, entrance, [entrance], "walls"), seed=int(random[0]))
    while not walker.is_finished() and (path := walker.last_path()) is not None:
        inside[path.cell] |= IN_MAZE
        yield walker.created_count(), (path.cell[0] + 1) * width + path.cell[1] + 1
        walker.next_step()


TWIN = Carver(
    Kernel(_walk),
    "The walker in an empty grid. With the backtracker's seed, it takes the same steps.",
    """
    push a random room, and mark it  # start
    while the stack is not empty:  # did passed
        list the top room's unvisited neighbours  # did passed
        if there is none: pop the room  # passed
        else: push one at random, and mark it  # did
    """,
    "Pushed {}, a random unvisited neighbour.",
    "No neighbour was unvisited, so it backed up to {}.",
    has_trail=True,
)
