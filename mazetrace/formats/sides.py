"""Which of a room's four flags belongs to which side, and whether it means wall or open.

Every inner wall is given twice, so only the right order makes neighbours agree. The outer wall
then shows what a set flag means.
"""

import itertools
from typing import NamedTuple

import numpy as np

from mazetrace.formats.draft import Draft
from mazetrace.formats.rooms import ALL_WALLS, WALLED, draft_from_bits, enclosed_share
from mazetrace.formats.source import Source
from mazetrace.system.arrays import U8, Bools

_SHARE_IN_USE = 0.1
_ONE_SIDED = 0.05  # So many walls may be given from one side only, by a slip.
_FEWEST_ROOMS = {True: 4, False: 9}  # With any order allowed, a small table agrees by chance.
_CUSTOMARY = ["NESW", "NSEW", "NSWE", "NWSE", "WNES", "ESWN"]
_ORDERS = _CUSTOMARY + ["".join(each) for each in itertools.permutations("NESW")]


class Sides(NamedTuple):
    order: str  # The side of each flag.
    set_means_open: bool
    walls: U8  # N=1, E=2, S=4, W=8
    disagreeing: int

    @property
    def is_convincing(self) -> bool:
        # Flags that are never set, as in a grid of 0 and 1, would agree whatever they meant.
        flags = flags_of(~self.walls if self.set_means_open else self.walls)
        is_varied = all(flag.mean() > _SHARE_IN_USE for flag in flags)
        is_customary = self.order == "NESW" and not self.set_means_open
        if self.walls.size < _FEWEST_ROOMS[is_customary] or not (is_varied or is_customary):
            return False
        do_agree = self.disagreeing <= _ONE_SIDED * self.walls.size
        return do_agree and enclosed_share(self.walls) >= WALLED

    def draft_from_numbers(self, source: Source) -> Draft:
        """Make the draft of a table of numbers, and say what their bits mean if that is unusual."""
        if self.order != "NESW" or self.set_means_open:
            bits = ", ".join(f"{side}={1 << place}" for place, side in enumerate(self.order))
            source.assume(f"the bits {bits} mean {'open' if self.set_means_open else 'wall'}")
        return draft_from_bits(self.walls, source)


def flags_of(values: U8) -> list[Bools]:
    return [values & (1 << place) != 0 for place in range(4)]


def count_disagreeing(walls: U8) -> int:
    """Count the inner walls that only one of their two rooms has."""
    north, east, south, west = flags_of(walls)
    return int((east[:, :-1] != west[:, 1:]).sum() + (south[:-1] != north[1:]).sum())


def find_sides(flags: list[Bools], set_means_open: bool | None = None) -> Sides:
    pairs = list(itertools.permutations(range(4), 2))
    across = {(a, b): np.count_nonzero(flags[a][:, :-1] != flags[b][:, 1:]) for a, b in pairs}
    down = {(a, b): np.count_nonzero(flags[a][:-1] != flags[b][1:]) for a, b in pairs}

    def disagreeing(order: str) -> int:
        north, east, south, west = map(order.index, "NESW")
        return int(across[east, west] + down[south, north])

    order = min(_ORDERS, key=disagreeing)
    bits = np.zeros(flags[0].shape, np.uint8)
    for side, flag in zip(order, flags, strict=True):
        bits |= flag.view(np.uint8) << "NESW".index(side)
    if set_means_open is None:
        set_means_open = enclosed_share(bits) < enclosed_share(bits ^ ALL_WALLS)
    walls = bits ^ ALL_WALLS if set_means_open else bits
    return Sides(order, set_means_open, walls, disagreeing(order))
