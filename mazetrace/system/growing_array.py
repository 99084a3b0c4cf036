"""An array that one thread appends to while others read what it already holds."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray


class GrowingArray:
    def __init__(self, dtype: DTypeLike) -> None:
        self._room: NDArray[Any] = np.empty(0, dtype)
        self.items: NDArray[Any] = self._room

    def __len__(self) -> int:
        return len(self.items)

    def extend(self, values: ArrayLike) -> None:
        first, values = len(self), np.asarray(values)
        end = first + len(values)
        if end > len(self._room):
            self._room = np.empty(max(end, 2 * first), self._room.dtype)
            self._room[:first] = self.items
        self._room[first:end] = values
        self.items = self._room[:end]
