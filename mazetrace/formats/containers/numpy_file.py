"""NumPy's .npy. An array of objects is refused, since loading one runs code."""

import io
import math
import string
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazetrace.formats.border import is_enclosed
from mazetrace.formats.bounds import START_BYTES
from mazetrace.formats.containers.rows import as_csv
from mazetrace.formats.contest import refusal
from mazetrace.formats.draft import Draft
from mazetrace.formats.rooms import draft_from_bits
from mazetrace.formats.sides import find_sides
from mazetrace.formats.source import Source
from mazetrace.limits import MAX_CELLS

_GRID = 2  # A grid has this many axes.
_MOST_KINDS = 256  # An array with more kinds of value holds measurements.


def is_array(data: bytes) -> bool:
    return data.startswith(np.lib.format.MAGIC_PREFIX)


def check_header(start: bytes) -> int:
    """Refuse an array that cannot be a maze, or return the size that its file must have."""
    stream = io.BytesIO(start)
    npy: Any = np.lib.format  # It has no type annotations.
    try:
        is_first_version = npy.read_magic(stream) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, _, kind = read_header(stream)
    except Exception:  # The header is parsed as Python, which can fail in many ways.
        raise refusal("the header of this .npy file is damaged") from None
    if kind.kind not in "biufUS":
        raise refusal(
            f"the array holds values of the type {kind}; save it as numbers or characters"
        )
    if not 0 < math.prod(shape) <= MAX_CELLS or min(shape, default=0) < 1:
        raise refusal(
            f"an array of the shape {shape} is empty, or past the limit of {MAX_CELLS:,} cells"
        )
    return stream.tell() + int(math.prod(shape) * kind.itemsize)


def read(source: Source) -> Draft | str | None:
    if not is_array(source.data):
        return None
    if len(source.data) < check_header(source.data[:START_BYTES]):
        raise refusal("this .npy file is cut short")
    array = np.load(io.BytesIO(source.data), allow_pickle=False)
    array = array if array.ndim == _GRID else array.squeeze()
    try:
        array = array.astype(str) if array.dtype.kind == "S" else array
        if array.dtype.kind == "U" and array.ndim < _GRID:
            return "\n".join(array.ravel().tolist())
    except (UnicodeError, SystemError):
        raise refusal("the array's text is damaged") from None
    match array.shape:
        case (_, _):
            return _as_text(_with_plain_infinity(array, source))
        case (_, _, depth) if np.isin(array, (0, 1)).all():
            sides = find_sides([*np.moveaxis(array != 0, 2, 0)]) if depth == len("NESW") else None
            if sides and sides.is_convincing:
                source.assume(f"the last axis gives the sides as {sides.order}")
                return draft_from_bits(sides.walls, source)
            # Layers that each have an outer wall are mazes of their own.
            if len(array) == len(("right", "down")) and not all(map(is_enclosed, array != 0)):
                source.assume("the array's two layers are the walls of one maze")
                return "The walls right and down\n" + "\n".join(map(_as_text, array))
    raise refusal(f"an array of the shape {array.shape} is not one maze")


def _with_plain_infinity(grid: NDArray[Any], source: Source) -> NDArray[Any]:
    """Make -inf into inf, which is wall. Much of it hides whether 0 or 1 is wall as well."""
    if grid.dtype.kind != "f" or not (is_infinite := np.isinf(grid)).any():
        return grid
    zeros, ones, infinite = map(np.count_nonzero, (grid == 0, grid == 1, is_infinite))
    is_of_bits = grid.size - zeros - ones - infinite <= len("SE")
    if is_of_bits and len("SE") < min(zeros, ones) <= infinite and not source.options.wall:
        raise refusal("the array mixes 0, 1 and inf, and nothing shows which of them are wall")
    return np.where(is_infinite, np.inf, grid)


def _as_text(grid: NDArray[Any]) -> str:
    if grid.dtype.kind == "f" and (is_wrong := grid != np.floor(grid)).any():
        row, col = divmod(int(is_wrong.argmax()), grid.shape[1])
        raise refusal(f"cell {row},{col} has {grid[row, col]}, but a maze holds only whole numbers")
    if grid.dtype.kind in "biuf" and 0 <= grid.min() <= grid.max() < len(string.digits):
        # The common case, of one digit a cell, needs no loop over the cells.
        text = np.full((len(grid), 2 * grid.shape[1]), ord(","), np.uint8)
        text[:, 0::2], text[:, -1] = grid + ord("0"), ord("\n")
        return text.tobytes().decode()
    if len(np.unique(grid)) > _MOST_KINDS:
        raise refusal("this is a table of numbers, and not a maze")
    return as_csv(row.tolist() for row in grid)
