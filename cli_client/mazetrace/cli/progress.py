"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

_SHOW_AFTER_SECONDS = 0.4


class ProgressBar:
    """A bar is called with (done, total), where 0 is an unknown total. Only terminals show it."""

    def __init__(self, label: str, unit: str = "") -> None:
        self._label = label
        self._unit = unit
        self._started = time.monotonic()
        self._bar: Progress | None = None

    def __call__(self, done: int, total: int) -> None:
        if self._bar is None:
            if time.monotonic() - self._started < _SHOW_AFTER_SECONDS or not sys.stderr.isatty():
                return
            self._bar = self._show()
        amount = f"{done / total:4.0%}" if total else f"{done:,} {self._unit}" if done else ""
        self._bar.update(self._bar.task_ids[0], completed=done, total=total or None, amount=amount)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.stop()

    def _show(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TimeElapsedColumn

        columns = (self._label, BarColumn(), "{task.fields[amount]}", TimeElapsedColumn())
        bar = Progress(*columns, console=Console(stderr=True), transient=True)
        bar.add_task("", total=None, amount="")
        bar.start()
        return bar
