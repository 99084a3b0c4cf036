"""Opening walls at random, which gives a maze loops."""

import math

import numpy as np

from mazetrace.maze.cells import passage_cells, passages
from mazetrace.system.arrays import U8, U64, Bools
from mazetrace.system.splitmix import draw_words


def open_loops(rooms: U8, share: float, random: U64) -> U8:
    """Open a share of the inner walls that still stand, rounded up."""
    if not share:
        return rooms
    east, south = passages(rooms)
    is_open = np.concatenate([east.ravel(), south.ravel()])
    open_share(is_open, share, random)
    across, down = is_open[: east.size], is_open[east.size :]
    return passage_cells(across.reshape(east.shape), down.reshape(south.shape))


def open_share(is_open: Bools, share: float, random: U64) -> None:
    """Set a share of the false entries, rounded up, to true."""
    closed = ~is_open
    total = int(closed.sum())
    if count := math.ceil(share * total):
        lots = draw_words(random, total)
        is_open[closed] = lots <= np.partition(lots, count - 1)[count - 1]
