"""The mouse that a command line names, and its limits."""

from argparse import Namespace
from pathlib import Path

from mazetrace.errors import BadInput
from mazetrace.mouse.mouse_program import Mouse, MouseLimits

OPTION_FOR_LIMIT = {
    "seconds": "--max-seconds",
    "idle_seconds": "--idle-seconds",
    "steps": "--max-steps",
    "lines": "--max-lines",
}


def mouse_limits(args: Namespace) -> MouseLimits:
    return MouseLimits(args.max_seconds, args.idle_seconds, args.max_steps, args.max_lines)


def mouse_named(args: Namespace) -> Mouse:
    if args.folder is not None and args.program is None:
        raise BadInput("--folder is where --program starts, so give that too")
    return Mouse.of(args.program, Path(args.folder or "."), mouse_limits(args))
