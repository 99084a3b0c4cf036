"""The options that limit a mouse, and the mouse that a command line names."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from mazetrace.command_line.declaring import OptionGroup, option
from mazetrace.command_line.options import number
from mazetrace.errors import BadInput
from mazetrace.limits import MOUSE_IDLE_SECONDS, MOUSE_LINES, MOUSE_SECONDS

if TYPE_CHECKING:
    from mazetrace.mouse.mouse_program import Mouse, MouseLimits


OPTION_FOR_LIMIT = {
    "seconds": "--max-seconds",
    "idle_seconds": "--idle-seconds",
    "steps": "--max-steps",
    "lines": "--max-lines",
}

_seconds, _count = number(float, 0.1, 86_400), number(int, 1, 10**12)


class MouseOptions(OptionGroup):
    title = "when a mouse is stopped, in each maze"

    max_seconds: float = option(
        "N", _seconds, "in all (default: %(default)g)", default=MOUSE_SECONDS
    )
    idle_seconds: float = option(
        "N", _seconds, "without moving (default: %(default)g)", default=MOUSE_IDLE_SECONDS
    )
    max_steps: int | None = option(
        "N", _count, "half steps and turns (default: 200 a cell, at least 20000)"
    )
    max_lines: int = option("N", _count, "of commands (default: %(default)d)", default=MOUSE_LINES)

    def mouse_limits(self) -> MouseLimits:
        from mazetrace.mouse.mouse_program import MouseLimits

        return MouseLimits(self.max_seconds, self.idle_seconds, self.max_steps, self.max_lines)

    def mouse_named(self, program: str | None, folder: str | None) -> Mouse:
        from mazetrace.mouse.mouse_program import Mouse

        if folder is not None and program is None:
            raise BadInput("--folder is where --program starts, so give that too")
        return Mouse.of(program, Path(folder or "."), self.mouse_limits())
