"""The limits that a command line sets for a mouse."""

from argparse import Namespace

from shared.mouse.running import MouseLimits


def mouse_limits(args: Namespace) -> MouseLimits:
    return MouseLimits(args.max_seconds, args.idle_seconds, args.max_steps, args.max_lines)
