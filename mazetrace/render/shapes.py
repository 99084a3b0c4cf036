"""The few shapes that every picture is made of. Each painter draws these, and nothing else.

x runs to the right and y down. In the shapes of a maze, a cell is 1 wide.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from mazetrace.system.arrays import F64, I64, U8, Bools

if TYPE_CHECKING:
    from PIL.Image import Image

UNPAINTED = 255


class Cells(NamedTuple):
    """A rectangle of cells, each with its place in `colours`, or UNPAINTED."""

    inks: U8
    colours: Sequence[str]
    left: int = 0
    top: int = 0
    opacity: float = 1


class Line(NamedTuple):
    """A line through the points in turn, with round ends and corners."""

    points: F64  # n × 2
    colour: str
    width: float


class Strokes(NamedTuple):
    ends: F64  # n × 4: x and y of one end, then of the other.
    colour: str
    width: float
    cap: Literal["butt", "square", "round"] = "butt"


class Discs(NamedTuple):
    centres: F64  # n × 2
    radius: float
    fill: str | None
    outline: str | None = None
    width: float = 0
    name: str = ""  # In an SVG this is the class, for a style sheet to select.


class Polygons(NamedTuple):
    corners: F64  # n × corners × 2
    fill: str
    opacity: float = 1


class Text(NamedTuple):
    """A line of text, with `y` half-way up its capitals."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    anchor: Literal["start", "middle", "end"] = "middle"
    is_bold: bool = False
    opacity: float = 1

    @property
    def baseline(self) -> float:
        return self.y + 0.36 * self.size


class Bitmap(NamedTuple):
    """A maze that is drawn as pixels, since its cells are small. Vector files never have one."""

    image: "Image"


Shape = Cells | Line | Strokes | Discs | Polygons | Text | Bitmap


class Group(NamedTuple):
    """Shapes, enlarged by `scale` and moved to (`left`, `top`)."""

    shapes: Sequence[Shape]
    left: float = 0
    top: float = 0
    scale: float = 1


class Sheet(NamedTuple):
    width: int
    height: int
    background: str
    groups: Sequence[Group]


def centres_of(rows: np.ndarray, cols: np.ndarray) -> F64:
    return np.column_stack([cols + 0.5, rows + 0.5])


def runs_in(mask: Bools) -> tuple[I64, I64, I64]:
    """The row, the first column and the length of each horizontal run."""
    rows, cols = np.nonzero(np.diff(np.pad(mask, ((0, 0), (1, 1))), axis=1))
    return rows[::2], cols[::2], cols[1::2] - cols[::2]


def boxes_by_colour(cells: Cells) -> list[tuple[str, I64, I64, I64]]:
    """For each colour in use, the x, the y and the width of boxes that are 1 high."""
    found = []
    for ink in np.flatnonzero(np.bincount(cells.inks.ravel())[:UNPAINTED]):
        rows, cols, widths = runs_in(cells.inks == ink)
        found.append((cells.colours[int(ink)], cols + cells.left, rows + cells.top, widths))
    return found


def turning_points(points: F64) -> F64:
    """A line's points, without those at which it goes straight on."""
    if len(points) < 3:
        return points
    turns = np.diff(points, 2, axis=0).any(axis=1)
    return points[np.concatenate([[True], turns, [True]])]
