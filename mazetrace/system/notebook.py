"""How a value shows as a picture in a notebook, without importing the code that draws it."""

from collections.abc import Callable
from typing import Any, ClassVar


class ShownInNotebooks:
    # `mazetrace/__init__.py` sets this, so that mazes and results need not know of render/.
    draw: ClassVar[Callable[[Any], bytes]]

    def _repr_png_(self) -> bytes:
        return ShownInNotebooks.draw(self)
