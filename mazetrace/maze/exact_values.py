"""Converting a caller's values exactly, or refusing them. numpy would round or wrap in silence."""

from collections.abc import Iterable, Iterator, Sequence, Set
from numbers import Integral, Real
from os import PathLike
from types import UnionType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazetrace.errors import BadInput
from mazetrace.limits import check_size
from mazetrace.maze.direction import Cell
from mazetrace.system.arrays import F64, I64, U8, Bools

_GREATEST_PRICE = 1e290

CellLike = Sequence[int] | NDArray[Any]
CellsLike = Iterable[CellLike] | CellLike


def grid_of(values: ArrayLike, name: str) -> NDArray[Any]:
    """Convert a value to a 2-D array of numbers, or refuse it."""
    if isinstance(values, str | PathLike):
        raise BadInput(f"{name} must be rows of numbers, and not text; load_maze reads a file")
    try:
        grid = np.asarray(values)
        grid = grid.astype(float) if grid.dtype == object else grid
    except OverflowError:
        raise BadInput(f"{name} holds too great a number") from None
    except (TypeError, ValueError):
        raise BadInput(f"{name} must be rows of numbers, all of one length") from None
    if grid.ndim != 2:
        raise BadInput(f"{name} must form rows and columns, not the shape {grid.shape}")
    if grid.dtype.kind not in "biuf":
        raise BadInput(f"{name} must hold numbers, not values of the type {grid.dtype}")
    return grid


def truths(values: ArrayLike, name: str) -> Bools:
    """Convert a grid of numbers to one that is true wherever a number is not 0."""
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


def cells_of(values: Any, name: str) -> list[Cell]:
    """Convert a value to a list of cells. One cell alone need not be in a list."""
    try:
        items = list(values)
    except TypeError:
        raise BadInput(f"{name} must be a list of cells, not {values!r:.60}") from None
    if len(items) == 2 and all(isinstance(item, Real) for item in items):
        items = [items]
    return [cell_of(item, f"each of {name}") for item in items]


def cell_rows(values: Any, name: str) -> I64:
    """An n×2 array of rows and columns. One cell need not be in a list."""
    # A set may hold cells, but is never one, since its numbers have no order.
    is_listed = isinstance(values, Sequence) or getattr(values, "ndim", 0) == 1
    values = list(values) if isinstance(values, Set | Iterator) else values
    if isinstance(values, list | tuple) and not values:
        return np.empty((0, 2), np.int64)
    is_one_cell = is_listed and len(values) == 2 and isinstance(values[0], Real)
    cells = grid_of([values] if is_one_cell else values, name)
    if cells.shape[1] != 2:
        hint = "; np.argwhere gives cells so, and np.where does not" if len(cells) == 2 else ""
        raise BadInput(f"{name} must have the shape (n, 2), not {cells.shape}{hint}")
    if cells.dtype.kind == "f" and not ((cells == np.floor(cells)) & (abs(cells) < 2**53)).all():
        raise BadInput(f"{name} must hold whole numbers")
    return cells.astype(np.int64, copy=False)


def prices_of(values: ArrayLike, name: str) -> tuple[F64, float, Bools]:
    """A grid of costs, which may be the caller's own array, its least cost, and where it is inf.

    Each cost must be infinite, or neither negative nor too great to add up.
    """
    grid = grid_of(values, name)
    if grid.dtype == bool:
        raise BadInput(
            f"{name} must be numbers, with inf for a wall. "
            "If True is wall, pass np.where(grid, np.inf, 1). "
            "If True is floor, pass np.where(grid, 1, np.inf)"
        )
    check_size(*grid.shape)
    prices = np.ascontiguousarray(grid, np.float64)
    if grid is not values and np.ma.isMaskedArray(values):
        prices = np.where(np.ma.getmaskarray(values), np.inf, prices)
    least, is_wall = prices.item(prices.argmin()), prices == np.inf  # Any NaN counts as the least.
    if not least >= 0 or np.count_nonzero(prices > _GREATEST_PRICE) > np.count_nonzero(is_wall):
        is_allowed = (prices >= 0) & (prices <= _GREATEST_PRICE) | is_wall
        _refuse_any(~is_allowed, prices, f"{name} must be from 0 to {_GREATEST_PRICE:g}, or inf")
    return prices, least, is_wall


def whole_number(value: Any, name: str, least: int, most: int) -> int:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not (is_whole and least <= int(value) <= most):
        raise BadInput(f"{name} must be a whole number from {least} to {most}, not {value!r:.60}")
    return int(value)


def truth(value: Any, name: str) -> bool:
    if not (type(value) is bool or value is None or isinstance(value, Real | np.bool_)):
        raise BadInput(f"{name} must be True or False, not {value!r:.60}")
    return bool(value)


def check_type(value: Any, kind: type[Any] | UnionType, name: str, wanted: str) -> None:
    if not isinstance(value, kind):
        raise BadInput(f"{name} must be {wanted}, not {type(value).__name__}")


def _refuse_any(is_wrong: Bools, grid: NDArray[Any], rule: str) -> None:
    if is_wrong.any():
        row, col = divmod(int(is_wrong.argmax()), grid.shape[1])
        raise BadInput(f"{rule}, but cell {row},{col} has {grid[row, col]}")
