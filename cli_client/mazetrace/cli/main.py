"""`mazetrace`: parse the command line, reach a service, and hand over to the command."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from mazetrace.cli.service import Service
from mazetrace.cli.shared_options import CommandOptions
from mazetrace.client.private_service import ONE_MATHS_THREAD
from mazetrace.command_line.options import OpenListOptions
from mazetrace.command_line.program import Parser, run_command
from mazetrace.system.gc_tuning import collect_seldom, exit_quickly

# Each command is the module of the same name in commands/.
COMMANDS = {
    "solve": "search a maze, and show the path and the counts",
    "compare": "search one maze in several ways, and tabulate them",
    "generate": "make a random maze",
    "watch": "follow a run on a shared service, step by step",
    "analyze": "write a report that answers: stack, queue or heap?",
    "info": "show how a maze file is read, and measure the maze",
    "convert": "write a maze in another format",
    "render": "draw a search, or several side by side, with no display",
    "sheet": "write a PDF of exam questions, and one of their keys",
    "mazes": "manage the service's named mazes and its history",
    "status": "check that a service answers, and list its runs",
    "check": "judge whether your own solver's search is legal",
    "grade": "build, run and mark a class's programs",
    "assign": "give each student mazes of their own, and you the keys",
    "mouse": "run a micromouse program that was written for mms, in one maze or many",
    "scen": "check a Moving AI scenario file's published lengths",
}

_EXAMPLES = """examples:
  mazetrace solve loops queue --delay 40
  mazetrace compare lure
  mazetrace generate --size 20x30 --style walls -o my-maze.txt

exit status: 0 done or path found, 1 no path, 2 bad input, 3 service unreachable or refuses"""


def main(argv: Sequence[str] | None = None) -> int:
    return run_command("mazetrace", lambda: _dispatch(sys.argv[1:] if argv is None else argv))


def _dispatch(argv: Sequence[str]) -> int:
    os.environ.update(ONE_MATHS_THREAD | os.environ)
    collect_seldom()
    exit_quickly()
    if not argv or argv[0] not in COMMANDS:
        _parser().parse_args(argv[:1])  # This answers --help and --version, or refuses a word.
        _parser().print_help()
        return 2
    name, summary = argv[0], COMMANDS[argv[0]]
    command = import_module(f"mazetrace.cli.commands.{name}")
    parser = Parser(prog=f"mazetrace {name}", description=f"{summary[0].upper()}{summary[1:]}.")
    options: CommandOptions = command.Options.parse(parser, argv[1:])
    open_lists = options.open_list if isinstance(options, OpenListOptions) else []
    with Service(options.link, open_lists) as service:
        if options.needs_service:
            service.start()  # The service loads while the command makes its slow imports.
        status: int = command.run(options, service)
    return status


def _parser() -> Parser:
    description = "See and measure how a search solves a maze."
    parser = Parser(prog="mazetrace", description=description, epilog=_EXAMPLES).with_version()
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
