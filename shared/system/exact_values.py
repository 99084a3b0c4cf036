"""Converting a caller's values exactly, or refusing them. numpy would round or wrap in silence."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from shared.direction import Cell
from shared.errors import BadInput
from shared.system.arrays import U8, Bools


def grid_of(values: ArrayLike, name: str) -> NDArray[Any]:
    """Rows and columns of numbers."""
    try:
        grid = np.asarray(values)
        grid = grid.astype(float) if grid.dtype == object else grid
    except (TypeError, ValueError):
        raise BadInput(f"{name} must be rows of numbers, all of one length") from None
    if grid.ndim != 2:
        raise BadInput(f"{name} must form rows and columns, not the shape {grid.shape}")
    if grid.dtype.kind not in "biuf":
        raise BadInput(f"{name} must hold numbers, not values of the type {grid.dtype}")
    return grid


def truths(values: ArrayLike, name: str) -> Bools:
    """True wherever a number is not 0."""
    grid = grid_of(values, name)
    if grid.dtype.kind == "f":
        _refuse_any(np.isnan(grid), grid, f"{name} must be true or false")
    return grid.astype(bool, copy=False)


def whole_numbers(grid: NDArray[Any], least: int, most: int, name: str) -> U8:
    rule = f"{name} must be a whole number from {least} to {most}"
    if grid.dtype.kind == "f":
        _refuse_any(grid != np.floor(grid), grid, rule)
    if grid.size and (grid.min() < least or grid.max() > most):
        _refuse_any((grid < least) | (grid > most), grid, rule)
    return np.ascontiguousarray(grid, np.uint8)


def cell_of(value: Any, name: str) -> Cell:
    try:
        row, col = value
        if (row, col) == (int(row), int(col)):
            return int(row), int(col)
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadInput(f"{name} must be a row and a column, as whole numbers, not {value!r:.60}")


def _refuse_any(is_wrong: Bools, grid: NDArray[Any], rule: str) -> None:
    if is_wrong.any():
        row, col = divmod(int(is_wrong.argmax()), grid.shape[1])
        raise BadInput(f"{rule}, but cell {row},{col} has {grid[row, col]}")
