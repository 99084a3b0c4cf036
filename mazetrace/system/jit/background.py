"""Getting variants ready: from the cache if they are in it, and else from the compiling process."""

import atexit
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from enum import IntEnum
from typing import Any

from mazetrace.system.jit import cache, loader
from mazetrace.system.jit.compiler_process import CompilerProcess
from mazetrace.system.jit.variant import Variant

_IDLE_SECONDS = 2.0  # After this long with nothing to do, the thread and its process end.
_RETRY_SECONDS = 5.0  # A failure may pass, as a lack of memory does. Each one doubles this.
# A short program that is run again and again would start the same compile each time, and never
# gain by it. So once its runs have together lost as long as a compile takes, one finishes it.
_STARTS_BEFORE_FINISHING, _LOST_SECONDS = 3, 3.0
_LONGEST_FINISH_SECONDS = 10.0

_log = logging.getLogger(__name__)


class Need(IntEnum):
    """How much a caller needs machine code. Each need allows what the ones before it do."""

    NONE = 0
    IF_AT_HAND = 1  # It is loaded from the cache, if numba is loaded already.
    LATER = 2  # It is loaded or compiled in the background.
    SOON = 3  # The caller waits for numba and the cache, but not for the compiler.
    NOW = 4  # The caller waits for the compiler too.


def obtain(variant: Variant, need: Need) -> Callable[..., Any] | None:
    """A variant's machine code, or None if that is not ready yet."""
    if variant.machine_code is not None or _has_just_failed(variant):
        return variant.machine_code
    try:
        if not variant.was_looked_up and (need >= Need.SOON or loader.has_numba()):
            variant.load_from_cache()
        if variant.machine_code is None and need >= Need.LATER:
            _worker.ask(variant, and_wait=need is Need.NOW)
    except Exception as error:  # Importing numba can raise nearly anything.
        _note_failure(variant, error)
    return variant.machine_code


def compile_ahead(variant: Variant) -> None:
    if not cache.has(variant.name):
        obtain(variant, Need.LATER)


def _has_just_failed(variant: Variant) -> bool:
    pause = _RETRY_SECONDS * 2.0 ** (variant.failures - 1)
    return variant.failures > 0 and time.monotonic() < variant.failed_at + pause


def _note_failure(variant: Variant, error: Exception) -> None:
    variant.failures, variant.failed_at = variant.failures + 1, time.monotonic()
    if not failures:
        _log.warning("big mazes will be slow, because numba cannot be used: %s", error)
    failures.append(f"{variant.function.__name__}: {error}")


class _Worker:
    """A thread that lives while there are variants to get ready, with its compiling process."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        # The variants, with the one asked for last at the end, and whether a caller waits for each.
        self._wanted: dict[Variant, bool] = {}
        self._compiler: CompilerProcess | None = None
        self._compiling: Variant | None = None
        self._compiling_since = 0.0
        self._is_running = self._is_closed = False

    def ask(self, variant: Variant, *, and_wait: bool) -> None:
        with self._changed:
            if self._is_closed:
                return
            if not self._is_running:
                threading.Thread(target=self._work, name="kernels", daemon=True).start()
                self._is_running = True
            self._wanted[variant] = self._wanted.pop(variant, False) or and_wait
            self._changed.notify_all()
            if and_wait:
                self._changed.wait_for(lambda: variant not in self._wanted)

    def close(self) -> None:
        """Leave no process behind, and no thread inside LLVM while that is being torn down."""
        try:
            with self._changed:
                self._is_closed = True
                if self._is_worth_finishing():
                    self._changed.wait_for(lambda: not self._compiling, _LONGEST_FINISH_SECONDS)
        finally:
            if compiler := self._compiler:
                compiler.kill()
            loader.lock.acquire()

    def _is_worth_finishing(self) -> bool:
        starts = len(cache.claimants(self._compiling.name)) if self._compiling else 0
        lost = starts * (time.monotonic() - self._compiling_since)
        return starts >= _STARTS_BEFORE_FINISHING and lost >= _LOST_SECONDS

    def _work(self) -> None:
        while variant := self._next():
            try:
                is_done = self._get_ready(variant)
            except Exception as error:
                is_done = True
                self._stop_compiler()
                if not self._is_closed:
                    _note_failure(variant, error)
            with self._changed:
                if is_done:
                    del self._wanted[variant]
                self._compiling = None
                self._changed.notify_all()

    def _next(self) -> Variant | None:
        """The variant that a caller waits for, or else the one that was used last."""
        with self._changed:
            if self._changed.wait_for(lambda: self._wanted, _IDLE_SECONDS) and not self._is_closed:
                return max(reversed(self._wanted), key=self._wanted.__getitem__)
            self._stop_compiler()
            self._is_running = False
            return None

    def _get_ready(self, variant: Variant) -> bool:
        """Load or compile a variant. Returns False while another process is compiling it."""
        variant.load_from_cache()
        if variant.machine_code is not None:
            return True
        with self._changed:
            if self._is_closed or not cache.claim(variant.name):
                self._changed.wait(0.1)
                return False
            compiler = self._compiler = self._compiler or CompilerProcess()
            self._compiling, self._compiling_since = variant, time.monotonic()
        packed = compiler.compile(variant)
        cache.write(variant.name, packed)
        if not self._is_closed:
            variant.load(packed)
            if variant.machine_code is None:
                raise ImportError("what it compiles cannot be loaded")
        return True

    def _stop_compiler(self) -> None:
        if compiler := self._compiler:
            compiler.close()
            self._compiler = None


def _start_afresh() -> None:
    """A fork has none of its parent's threads, and must leave the parent's compiler alone."""
    global _worker
    _worker = _Worker()
    loader.lock = threading.RLock()


failures: list[str] = []
_worker = _Worker()
atexit.register(lambda: _worker.close())
if sys.platform != "win32":
    os.register_at_fork(
        before=lambda: loader.lock.acquire(),
        after_in_parent=lambda: loader.lock.release(),
        after_in_child=_start_afresh,
    )
