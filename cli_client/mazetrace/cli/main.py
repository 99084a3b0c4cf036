"""`mazetrace`: parse the command line, reach a service, and hand over to the command."""

import os
from collections.abc import Sequence
from importlib import import_module

from mazetrace.cli.options import build_parser
from mazetrace.cli.service import Service
from mazetrace.client.private_service import ONE_MATHS_THREAD
from mazetrace.command_line.program import run_command
from mazetrace.system.gc_tuning import exit_quickly


def main(argv: Sequence[str] | None = None) -> int:
    return run_command("mazetrace", lambda: _dispatch(argv))


def _dispatch(argv: Sequence[str] | None) -> int:
    os.environ.update(ONE_MATHS_THREAD | os.environ)
    exit_quickly()
    parser = build_parser()
    args = parser.parse_args(argv)
    if args.command is None:
        parser.print_help()
        return 2
    with Service(args.connect, getattr(args, "open_list", [])) as service:
        if args.needs_service:
            service.start()
        # Imported only now, so that this process and a private service load side by side.
        status: int = import_module(f"mazetrace.cli.commands.{args.command}").run(args, service)
    return status
