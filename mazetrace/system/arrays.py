"""Short names for the array types in use."""

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
U8 = NDArray[np.uint8]
U16 = NDArray[np.uint16]
U32 = NDArray[np.uint32]
U64 = NDArray[np.uint64]
F64 = NDArray[np.float64]
I32 = NDArray[np.int32]
I64 = NDArray[np.int64]

# The rows and columns of a rectangle of cells.
Window = tuple[slice, slice]
EVERYWHERE: Window = (slice(None), slice(None))
