"""A colour for each region of a maze that is being made, so that union-find can be seen."""

import colorsys
from dataclasses import dataclass

from mazetrace.maze.direction import Cell

# Hues that are this share of a turn apart never repeat, and those in a row differ most.
_GOLDEN_TURN = 0.381966
_LIGHTNESSES = 0.5, 0.32, 0.66


@dataclass(eq=False)
class _Region:
    cells: list[Cell]
    colour: int | None = None  # A room that is still alone has none.


class RegionColours:
    def __init__(self) -> None:
        self.region_of: dict[Cell, _Region] = {}
        self._colours_used = 0

    def join(self, room: Cell, other: Cell, between: list[Cell]) -> tuple[list[Cell], int]:
        """Merge two rooms' regions. Returns the cells that change colour, and their new one."""
        regions = [self.region_of.setdefault(each, _Region([each])) for each in (room, other)]
        smaller, larger = sorted(regions, key=lambda region: len(region.cells))
        taken_over = [*smaller.cells, *between]
        self.region_of |= dict.fromkeys(taken_over, larger)
        larger.cells += taken_over
        if larger.colour is not None:
            return taken_over, larger.colour
        larger.colour = self._new_colour()
        return larger.cells, larger.colour

    def _new_colour(self) -> int:
        number, self._colours_used = self._colours_used, self._colours_used + 1
        lightness = _LIGHTNESSES[number // 8 % len(_LIGHTNESSES)]
        channels = colorsys.hls_to_rgb(number * _GOLDEN_TURN % 1, lightness, 1)
        return int.from_bytes(bytes(round(255 * each) for each in channels))
