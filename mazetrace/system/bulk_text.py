"""Writing millions of whole numbers as text, without a Python loop over them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_ROWS_AT_ONCE = 32_768  # Few enough to stay in the processor's cache.


def filled_in(template: str, *columns: NDArray[np.integer[Any]]) -> str:
    """Repeat `template` for each row, with a column's number, of at most 32 bits, at each {}."""
    texts = [np.frombuffer(text.encode(), np.uint8) for text in template.split("{}")]
    blocks = []
    for first in range(0, len(columns[0]), _ROWS_AT_ONCE):
        digits = [_digits(column[first : first + _ROWS_AT_ONCE]) for column in columns]
        places = [*texts[0]]
        for number, text in zip(digits, texts[1:], strict=True):
            places += [*number, *text]
        characters = np.stack(np.broadcast_arrays(*places), axis=1)
        blocks.append(characters.tobytes().replace(b"\0", b""))
    return b"".join(blocks).decode()


def _digits(column: NDArray[np.integer[Any]]) -> list[NDArray[np.uint8]]:
    """The characters for each decimal place, from the highest. Leading zeros are NUL."""
    left, places = column.astype(np.uint32), list[NDArray[np.uint8]]()
    while not places or left.any():
        higher = left // 10
        digit = (left - 10 * higher).astype(np.uint8) + np.uint8(ord("0"))
        places.append(digit * (left > 0) if places else digit)
        left = higher
    return places[::-1]
