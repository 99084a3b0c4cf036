"""A class's votes, and the rings round the right answer and one's own."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazetrace.maze.direction import Cell
from mazetrace.render.frame import Votes
from mazetrace.render.palette import Palette
from mazetrace.render.shapes import Discs, Line, Polygons, Shape, Text

_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


def votes_in_cells(votes: Votes, colours: Palette, side: float) -> Iterator[Shape]:
    """Each count fills its cell, which is enlarged to `side`."""
    most = max((count for _, count in votes.counts), default=1)
    for (row, col), count in _fewest_first(votes):
        x, y, fill = col + 0.5, row + 0.5, colours.heat[(len(colours.heat) - 1) * count // most]
        yield Polygons(((x, y) + _SQUARE * side)[None], fill)
        size = side * min(0.55, 1.2 / len(str(count)))
        yield Text(x, y, str(count), size, colours.text_on(fill), is_bold=True)
    if votes.tied:
        centres = np.add([cell[::-1] for cell in sorted(votes.tied)], 0.5)
        yield Discs(centres, 0.68 * side, None, colours.entrance, 0.05 * side)
    for cell, colour, radius in [
        (votes.right, colours.entrance, 0.72),
        (votes.chosen, colours.text, 0.52),
    ]:
        if cell is not None:
            yield Discs(np.add([cell[::-1]], 0.5), radius * side, None, colour, 0.12 * side)


def votes_beside_numbers(votes: Votes, colours: Palette) -> Iterator[Shape]:
    """Draw each cell's votes on a tag at its corner, which leaves the cell's numbers clear."""
    rings: list[tuple[Cell | None, str, float, float]] = [
        *((cell, colours.entrance, 1, 0.05) for cell in sorted(votes.tied)),
        (votes.right, colours.entrance, 1.04, 0.13),
        (votes.chosen, colours.text, 0.94, 0.04),
    ]
    for cell, colour, side, width in rings:
        if cell is not None:
            yield Line(np.add(cell[::-1], 0.5) + _SQUARE[[0, 1, 2, 3, 0]] * side, colour, width)
    for (row, col), count in _fewest_first(votes):
        # A longer count makes its tag grow to the left, below the cell's number.
        right, y, extra = col + 0.88, row + 0.9, 0.2 * (len(str(count)) - 1) + 0.01
        yield Line(np.array([[right - extra, y], [right, y]]), colours.text, 0.38)
        yield Text(right - extra / 2, y, str(count), 0.3, colours.floor, is_bold=True)


def _fewest_first(votes: Votes) -> Sequence[tuple[Cell, int]]:
    """The votes with the most chosen cells last, so that those show where shapes overlap."""
    return sorted(votes.counts, key=lambda each: each[1])
