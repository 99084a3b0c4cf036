"""NumPy's .npy. An array of objects is refused, since loading one runs code."""

import io
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazetrace.errors import BadInput
from mazetrace.formats.containers.rows import as_csv
from mazetrace.formats.draft import Draft
from mazetrace.formats.rooms import draft_from_bits
from mazetrace.formats.sides import find_sides
from mazetrace.formats.source import Source
from mazetrace.limits import MAX_CELLS

_MOST_KINDS = 256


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
        raise BadInput("the header of this .npy file is damaged") from None
    if kind.kind not in "biufUS":
        raise BadInput(
            f"the array holds values of the type {kind}; save it as numbers or characters"
        )
    if not 0 < math.prod(shape) <= MAX_CELLS or min(shape, default=0) < 1:
        raise BadInput(
            f"an array of the shape {shape} is empty, or past the limit of {MAX_CELLS:,} cells"
        )
    return stream.tell() + int(math.prod(shape) * kind.itemsize)


def read(source: Source) -> Draft | str | None:
    if not is_array(source.data):
        return None
    if len(source.data) < check_header(source.data[: 1 << 16]):
        raise BadInput("this .npy file is cut short")
    array = np.load(io.BytesIO(source.data), allow_pickle=False)
    array = array if array.ndim == 2 else array.squeeze()
    try:
        array = array.astype(str) if array.dtype.kind == "S" else array
        if array.dtype.kind == "U" and array.ndim < 2:
            return "\n".join(array.ravel().tolist())
    except (UnicodeError, SystemError):
        raise BadInput("the array's text is damaged") from None
    if array.ndim == 2:
        return _as_text(array)
    if array.ndim == 3 and np.isin(array, (0, 1)).all():
        if array.shape[2] == 4:
            sides = find_sides([array[:, :, place] != 0 for place in range(4)])
            if sides.is_convincing:
                source.assume(f"the last axis gives the sides as {sides.order}")
                return draft_from_bits(sides.walls, source)
        if len(array) == 2:
            return f"The walls right and down\n{_as_text(array[0])}\n{_as_text(array[1])}"
    raise BadInput(
        f"an array of the shape {array.shape} is not one maze; save its rows and columns"
    )


def _as_text(grid: NDArray[Any]) -> str:
    if grid.dtype.kind in "biuf":
        _check_whole(grid)
        if 0 <= grid.min() <= grid.max() <= 9:  # The common case needs no loop over the cells.
            text = np.full((len(grid), 2 * grid.shape[1]), ord(","), np.uint8)
            text[:, 0::2], text[:, -1] = grid + ord("0"), ord("\n")
            return text.tobytes().decode()
    if len(np.unique(grid)) > _MOST_KINDS:
        raise BadInput("this is a table of numbers, and not a maze")
    return as_csv(row.tolist() for row in grid)


def _check_whole(grid: NDArray[Any]) -> None:
    if grid.dtype.kind == "f" and (is_wrong := grid != np.floor(grid)).any():
        row, col = divmod(int(is_wrong.argmax()), grid.shape[1])
        raise BadInput(
            f"cell {row},{col} has {grid[row, col]}, but a maze holds only whole numbers"
        )
