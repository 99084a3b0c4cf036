"""Plain Python loops that are compiled once that pays. The only module that knows numba.

Importing numba takes longer than solving a small maze, so it waits until it pays. Where numba is
missing, or its cache cannot be used, the same loops still run.
"""

import ctypes
import logging
import os
import sys
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Generic, ParamSpec, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

# Work on this many cells is expected to win back the half second that compiled code takes to load.
COMPILE_FROM_CELLS = 250_000
# A process that has spent this long without compiled code is expected to go on as it began.
_PATIENCE_SECONDS = 0.05

_RETRY_SECONDS = 5.0
_PACKAGES = ("numba", "llvmlite")

Args = ParamSpec("Args")
Returned = TypeVar("Returned")
Function = TypeVar("Function", bound=Callable[..., Any])

_log = logging.getLogger(__name__)
_lock = threading.Lock()
_compiled_forms: dict[Callable[..., Any], Callable[..., Any]] = {}
_registered: set[Callable[..., Any]] = set()


class _Loader:
    """Imports numba, and tries again after a failure, such as a passing lack of memory."""

    def __init__(self) -> None:
        self.module: ModuleType | None = None
        self.seconds_interpreted = 0.0
        self._failed_at: float | None = None
        self._lock = threading.Lock()

    def numba(self) -> ModuleType | None:
        if self.module is not None:
            return self.module
        with self._lock:
            is_due = self._failed_at is None or time.monotonic() - self._failed_at >= _RETRY_SECONDS
            if self.module is None and is_due:
                self._load()
            return self.module

    def _load(self) -> None:
        try:
            _preload_llvm()
            import numba.extending

            _register_prefetch(numba)
            self.module = numba
        except Exception as error:
            if self._failed_at is None:
                _log.warning("big mazes will be slow, because numba cannot be loaded: %s", error)
            self._failed_at = time.monotonic()
            # Half-imported packages would make the next try fail too.
            for name in [name for name in sys.modules if name.split(".")[0] in _PACKAGES]:
                del sys.modules[name]


_loader = _Loader()
_numba = _loader.numba


def _preload_llvm() -> None:
    """Load LLVM by a C call, since an import would hold the interpreter lock all that time."""
    spec = find_spec("llvmlite")
    if sys.platform == "linux" and spec is not None and spec.origin is not None:
        library = Path(spec.origin).parent / "binding" / "libllvmlite.so"
        with suppress(AttributeError):
            ctypes.CDLL(None).dlopen(os.fsencode(library), os.RTLD_NOW)


def worth_compiling(cells: int, *, is_all: bool = False) -> bool:
    """Whether work on this many cells repays loading numba. Loads it if so.

    Time already spent without numba counts too, unless `is_all` says that no more work follows.
    """
    return (cells >= COMPILE_FROM_CELLS or _is_warm(is_all)) and _numba() is not None


def _is_warm(only_if_loaded: bool) -> bool:
    is_impatient = _loader.seconds_interpreted >= _PATIENCE_SECONDS and not only_if_loaded
    return _loader.module is not None or is_impatient


@contextmanager
def interpreting() -> Iterator[None]:
    """Time work that a kernel could have done, so that it counts toward loading numba."""
    started = time.thread_time()
    yield
    _loader.seconds_interpreted += time.thread_time() - started


def helper(function: Function) -> Function:
    """Let kernels call this function."""
    _compiled_forms[function] = function
    return function


def compiled_form_of(function: Callable[..., Any]) -> Callable[[Function], Function]:
    """Give compiled kernels their own version of a helper."""

    def register(replacement: Function) -> Function:
        _compiled_forms[function] = replacement
        return replacement

    return register


def unsigned(index: int) -> int:
    """Marks an index as never negative, which spares compiled code the test for counting back."""
    return index


@compiled_form_of(unsigned)
def _as_machine_word(index: int) -> np.uint64:
    return np.uint64(index)


def prefetch(array: NDArray[Any], index: int) -> None:
    """Asks the processor to bring an item into its cache. Any index is safe, as nothing is read."""


def _register_prefetch(numba: ModuleType) -> None:
    from llvmlite import ir

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        items = context.make_array(signature.args[0])(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(items, [args[1]]), ir.IntType(8).as_pointer())
        hints = [ir.IntType(32)(hint) for hint in (0, 3, 1)]  # To read; to keep near; data.
        kind = ir.FunctionType(ir.VoidType(), [each.type for each in (address, *hints)])
        function = builder.module.declare_intrinsic("llvm.prefetch", fnty=kind)
        builder.call(function, [address, *hints])
        return context.get_dummy_value()

    numba.extending.type_callable(prefetch)(lambda _: lambda array, index: numba.types.none)
    numba.extending.lower_builtin(prefetch, numba.types.Array, numba.types.int64)(emit)


class Kernel(Generic[Args, Returned]):
    """A function over flat arrays and numbers, with an interpreted and a compiled form."""

    def __init__(self, function: Callable[Args, Returned]) -> None:
        self._function: Callable[..., Returned] = function
        self._dispatcher: Any = None
        self._ready: dict[tuple[object, ...], Callable[..., Returned]] = {}

    def for_size(self, cells: int) -> Callable[Args, Returned]:
        """The quicker form for one piece of work on this many cells, with no more after."""
        is_worth_it = worth_compiling(cells, is_all=True)
        return self.compiled if is_worth_it else self.interpreted

    def interpreted(self, /, *args: Args.args, **kwargs: Args.kwargs) -> Returned:
        return self._function(*map(_with_plain_items, args))

    def compiled(self, /, *args: Args.args, **kwargs: Args.kwargs) -> Returned:
        types = tuple(
            [
                (arg.dtype, arg.flags.writeable)
                if (kind := type(arg)) is np.ndarray
                else len(arg)
                if kind is tuple
                else kind
                for arg in cast(tuple[Any, ...], args)
            ]
        )
        if types not in self._ready:
            self._ready[types] = self._compiled_for(args)
        return self._ready[types](*args)

    def _compiled_for(self, args: tuple[object, ...]) -> Any:
        numba = _numba()
        assert numba is not None
        signature = tuple(numba.typeof(arg) for arg in args)
        with _lock:
            for name in set(_compiled_forms) - _registered:
                _register(numba, name, _compiled_forms[name])
                _registered.add(name)
            try:
                self._dispatcher = self._dispatcher or self._new_dispatcher(numba, cache=True)
                self._dispatcher.compile(signature)
            except Exception as error:  # A damaged cache can raise nearly anything.
                _log.info("numba's cache failed for %s: %r", self._function.__name__, error)
                self._dispatcher = self._compiled_afresh(numba, signature)
            return self._dispatcher

    def _compiled_afresh(self, numba: ModuleType, signature: tuple[object, ...]) -> Any:
        """Compile into an emptied cache or, where that cannot be written, with no cache."""
        try:
            dispatcher = self._new_dispatcher(numba, cache=True)
            dispatcher.recompile()  # With nothing compiled yet, this only empties its cache.
            dispatcher.compile(signature)
        except Exception:
            dispatcher = self._new_dispatcher(numba, cache=False)
            dispatcher.compile(signature)
        return dispatcher

    def _new_dispatcher(self, numba: ModuleType, *, cache: bool) -> Any:
        jit = numba.njit(nogil=True, cache=cache, error_model="numpy", no_cfunc_wrapper=True)
        return jit(_named_for_its_parts(self._function))


def _with_plain_items(value: Any) -> object:
    """Turn arrays into memoryviews, whose plain ints are faster than numpy's and never overflow."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return cast(Any, value)._make(map(_with_plain_items, value))
    return value.data if isinstance(value, np.ndarray) else value


def _named_for_its_parts(kernel: Callable[..., Any]) -> Callable[..., Any]:
    """Name a copy by a checksum, or numba's cache would miss a change to a helper elsewhere."""
    copy = FunctionType(kernel.__code__, kernel.__globals__, closure=kernel.__closure__)
    copy.__qualname__ += f"_{zlib.crc32(repr(_parts_of(kernel)).encode()):08x}"
    return copy


def _parts_of(function: Callable[..., Any]) -> list[object]:
    """A function's code, with the helpers and the constants that are compiled into it."""
    code = function.__code__
    parts: list[object] = [code.co_code, code.co_names]
    for value in (*code.co_consts, *map(function.__globals__.get, code.co_names)):
        if isinstance(value, FunctionType) and value in _compiled_forms:
            parts.append(_parts_of(_compiled_forms[value]))
        elif isinstance(value, int | float | tuple | np.generic):
            parts.append(value)
    return parts


def _register(numba: ModuleType, name: Callable[..., Any], body: Callable[..., Any]) -> None:
    # Without reference counting, passing an array to a helper costs nothing.
    options = {"_nrt": False, "forceinline": True, "error_model": "numpy"}
    numba.extending.overload(name, jit_options=options, strict=False)(lambda *_: body)
