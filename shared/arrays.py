"""Short names for the array types in use, and room that costs nothing until it is used."""

import mmap
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item", bound=np.generic)

Bools = NDArray[np.bool_]
U8 = NDArray[np.uint8]
U32 = NDArray[np.uint32]
U64 = NDArray[np.uint64]
F64 = NDArray[np.float64]
I64 = NDArray[np.int64]

# The rows and columns of a rectangle of cells.
Window = tuple[slice, slice]
EVERYWHERE: Window = (slice(None), slice(None))


def sparse_array(length: int, kind: type[Item]) -> NDArray[Item]:
    """Room of which little may ever be used. With numpy's own, each touch can clear 2 MiB."""
    pages = mmap.mmap(-1, length * np.dtype(kind).itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(pages, kind)
