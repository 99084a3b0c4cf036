"""Plain Python loops that run as written until their machine code is ready.

This file decides when machine code is worth having. The work goes on while another process
compiles it, and it also goes on where numba is missing. Only this folder knows numba.

    helpers.py           the functions that kernels can call
    variant.py           a kernel for one set of argument types
    background.py        the thread that gets variants ready
    cache.py             machine code on disk
    loader.py            machine code in this process
    compiler_process.py  starting and asking the process that compiles
    compiler.py          what that process runs
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from inspect import isgeneratorfunction
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numpy as np

from mazetrace.system.jit import background, loader
from mazetrace.system.jit.background import Need
from mazetrace.system.jit.helpers import compiled_form_of, helper, prefetch, unsigned
from mazetrace.system.jit.variant import Signature, Variant, quick_key, signature_of

__all__ = [
    "Handover",
    "Kernel",
    "always_wait",
    "compiled_form_of",
    "helper",
    "interpreting",
    "prefetch",
    "unsigned",
]

# Work is measured in cells, each of which takes the interpreter about a microsecond.
# This much work takes as long as loading numba, and this much as long as compiling a kernel.
COMPILE_FROM_CELLS = 250_000
WAIT_FROM_CELLS = 3_000_000
# A process that has interpreted for this long is expected to go on as it began.
_PATIENCE_SECONDS = 0.25
# Loading beside other work takes twice as long, so a job of this size then stops for it.
_WAIT_TO_LOAD_FROM_CELLS = 50_000

Args = ParamSpec("Args")
Returned = TypeVar("Returned")

_seconds_interpreted = 0.0
_always_waits = False


def always_wait() -> None:
    """From now on, wait for every kernel's machine code. This is for warming up and for timing."""
    global _always_waits
    _always_waits = True


def _need_for(cells: int, *, in_one_piece: bool) -> Need:
    if _always_waits or (in_one_piece and cells >= WAIT_FROM_CELLS):
        return Need.NOW
    if cells >= COMPILE_FROM_CELLS:
        return Need.SOON
    if _seconds_interpreted >= _PATIENCE_SECONDS:
        return Need.SOON if cells >= _WAIT_TO_LOAD_FROM_CELLS else Need.LATER
    return Need.IF_AT_HAND if loader.has_numba() else Need.NONE


@contextmanager
def interpreting() -> Iterator[None]:
    """Time work that machine code could have done, so that it counts toward getting some."""
    global _seconds_interpreted
    started = time.perf_counter()
    yield
    seconds = time.perf_counter() - started
    _seconds_interpreted += seconds
    loader.give_way(seconds)


class NotCompiled(Exception):
    """A kernel's machine code was called before it was ready."""

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant.function.__name__)
        self.variant = variant


class Kernel(Generic[Args, Returned]):
    """A function over flat arrays and numbers, with an interpreted and a compiled form."""

    def __init__(self, function: Callable[Args, Returned]) -> None:
        self.__wrapped__: Callable[..., Any] = function
        self._is_generator = isgeneratorfunction(function)
        self._variants: dict[Signature, Variant] = {}
        self._by_quick_key: dict[Signature, Variant] = {}

    def for_size(self, cells: int) -> Callable[Args, Returned]:
        """The form that will finish one call on this many cells sooner."""
        return partial(self._run, _need_for(cells, in_one_piece=True))

    def for_part_of(self, cells: int) -> Callable[Args, Returned]:
        """The form for a short call in a job on this many cells. It never waits to be compiled."""
        return partial(self._run, _need_for(cells, in_one_piece=False))

    def expect(self, /, *args: Args.args, **kwargs: Args.kwargs) -> None:
        """Start to compile for arguments of these types, which much work will soon have."""
        background.compile_ahead(self._variant_for(args))

    def interpreted(self, /, *args: Args.args, **kwargs: Args.kwargs) -> Returned:
        return cast(Returned, self.__wrapped__(*map(_with_plain_items, args)))

    def compiled(self, /, *args: Args.args, **kwargs: Args.kwargs) -> Returned:
        """Run the machine code, or raise `NotCompiled` for a `Handover` to catch."""
        variant = self._variant_for(args)
        if variant.machine_code is None:
            raise NotCompiled(variant)
        return cast(Returned, variant.machine_code(*args))

    def _run(self, need: Need, /, *args: Any) -> Any:
        if need is not Need.NONE:
            machine_code = background.obtain(self._variant_for(args), need)
            if machine_code is not None:
                return machine_code(*args)
        with interpreting():
            returned = self.__wrapped__(*map(_with_plain_items, args))
        return _timed(returned) if self._is_generator else returned

    def _variant_for(self, args: tuple[object, ...]) -> Variant:
        key = quick_key(args)
        if (variant := self._by_quick_key.get(key)) is None:
            signature = tuple(map(signature_of, args))
            variant = self._variants.setdefault(signature, Variant(self.__wrapped__, signature))
            self._by_quick_key[key] = variant
        return variant


class Handover(Generic[Returned]):
    """Starts work that calls `Kernel.compiled`, as soon as all that it calls is ready.

    The caller does the same work another way meanwhile, and makes an attempt now and then.
    """

    def __init__(self, start: Callable[[], Returned], cells: int) -> None:
        self._start, self._cells = start, cells
        self._missing: Variant | None = None

    def attempt(self) -> Returned | None:
        need = _need_for(self._cells, in_one_piece=False)
        while need is not Need.NONE:
            if self._missing is not None and background.obtain(self._missing, need) is None:
                break
            try:
                return self._start()
            except NotCompiled as error:
                self._missing = error.variant
        return None


def _timed(items: Iterator[Any]) -> Iterator[Any]:
    while True:
        with interpreting():
            item = next(items, None)
        if item is None:
            return
        yield item


def _with_plain_items(value: Any) -> object:
    """Turn arrays into memoryviews, whose plain ints are faster than numpy's and never overflow."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return cast(Any, value)._make(map(_with_plain_items, value))
    return value.data if isinstance(value, np.ndarray) else value
