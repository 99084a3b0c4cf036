"""`mazetrace-service`: options, wiring and shutting down."""

import argparse
import json
import logging
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from mazetrace.command_line.options import add_open_list_option, number
from mazetrace.command_line.program import Parser, run_command
from mazetrace.errors import BadInput
from mazetrace.limits import MAX_CELLS
from mazetrace.protocol.address import reachable_host
from mazetrace.protocol.links import parse_address
from mazetrace.service.library.store import Store
from mazetrace.service.net.keys import ROLES, Keys
from mazetrace.service.net.server import Server
from mazetrace.service.requests.handler import Handler
from mazetrace.service.settings import MIB, Settings
from mazetrace.service.students.open_list_process import catalog_with
from mazetrace.system.descriptors import make_room_for_viewers
from mazetrace.system.disk import data_dir, write_atomically
from mazetrace.system.gc_tuning import exit_quickly, keep_main_loop_quick
from mazetrace.system.parent_watch import when_parent_ends

# No network lies between a private service and its one client.
_PRIVATE_PUBLISH_RATE = 100_000_000
_PRIVATE_VIEWERS = 4  # For the gateway that its window starts to share with browsers.

# Each is a field of Settings and an option.
_LIMITS = [
    ("max_cells", MAX_CELLS, "cells in a maze"),
    ("max_computing_runs", 1_000, "runs being computed at once"),
    ("trace_memory", 10**7, "MiB for runs; the oldest finished ones go first"),
    ("max_viewers", 100_000, "connections with the view link"),
    ("max_uploads", 1_000, "unfinished uploads"),
    ("abandon_seconds", 86_400, "seconds before an idle upload, job or result is given up"),
    ("open_list_seconds", 86_400, "seconds for a search with a student's open list"),
    ("open_list_memory", 10**7, "MiB for a student's open list"),
    ("publish_rate", 10**9, "steps a second for one run"),
]


def main(argv: Sequence[str] | None = None) -> int:
    return run_command("mazetrace-service", lambda: _serve(_parser().parse_args(argv)))


def _parser() -> Parser:
    parser = Parser(
        prog="mazetrace-service",
        description="Own the mazes, run the searches and publish every step.\n"
        "Prints two links: give one to a client with --connect.",
    )
    parser.add_version()
    parser.add_argument(
        "--listen",
        metavar="HOST:PORT",
        default="127.0.0.1:7420",
        help="commands use this port and events the next; 0 picks free ports "
        "(default: %(default)s)",
    )
    parser.add_argument(
        "--advertise",
        metavar="HOST[:PORT]",
        help="the address to put in the links (default: the one listened on, or this machine's)",
    )
    parser.add_argument("--quiet", action="store_true", help="do not print the links")
    parser.add_argument(
        "--data-dir",
        metavar="DIR",
        type=Path,
        help="where to keep data (default: $MAZETRACE_DATA_DIR, else the user's data folder)",
    )
    parser.add_argument(
        "--link-file", metavar="FILE", type=Path, help="write both links here as JSON, once ready"
    )
    parser.add_argument("--rotate-keys", action="store_true", help="revoke all earlier links")
    parser.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="run analyses on this Dask cluster, not in local processes (needs the cluster extra)",
    )
    add_open_list_option(parser)
    limits = parser.add_argument_group("limits")
    for name, most, meaning in _LIMITS:
        usual = getattr(Settings, name) // _unit_of(name)
        limits.add_argument(
            f"--{name.replace('_', '-')}",
            metavar="N",
            type=number(int, 1, most),
            help=f"{meaning} (default: {usual:.0f})",
        )
    parser.add_argument("--private", action="store_true", help=argparse.SUPPRESS)
    return parser


def _serve(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format="mazetrace-service: %(message)s")
    keep_main_loop_quick()
    exit_quickly()
    host, port = ("127.0.0.1", 0) if args.private else parse_address(args.listen)
    if port is None:
        raise BadInput(f"--listen needs a port, as in {host}:7420")
    if args.scheduler and find_spec("distributed") is None:
        raise BadInput('--scheduler needs Dask; in the checkout, run: pip install ".[cluster]"')
    folder = args.data_dir or data_dir()
    keys = Keys.fresh() if args.private else Keys.kept_in(folder, rotate=args.rotate_keys)

    settings, store = _settings(args), Store(folder, is_shared=not args.private)
    catalog = catalog_with(args.open_list, settings.open_list_seconds, settings.open_list_memory)
    if not args.private:  # A private service can still solve mazes with no library.
        store.database.check()
    shown_host, shown_port = parse_address(args.advertise) if args.advertise else (None, None)

    max_viewers = _PRIVATE_VIEWERS if args.private else make_room_for_viewers(settings.max_viewers)
    with Server(keys, host, port, max_viewers) as server:
        events_port = shown_port + 1 if shown_port else server.events_port
        handler = Handler(settings, store, _spawn, events_port, catalog, keys.tokens["view"])
        address = shown_host or reachable_host(host), shown_port or server.port
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: server.stop())
        links = {role: str(keys.link(role, *address)) for role in ROLES}
        if args.private:
            when_parent_ends(server.stop)
            # As bytes, since the parent cannot know which encoding the user has set.
            sys.stdout.buffer.write(f"{links['control']}\n".encode())
            sys.stdout.flush()
        elif not args.quiet:
            print(f"Control link: {links['control']}\nView link:    {links['view']}", flush=True)
        if args.link_file:
            write_atomically(args.link_file, json.dumps(links).encode(), owner_only=True)
        try:
            server.serve(handler)
        finally:
            handler.shut_down()
    return 0


def _settings(args: argparse.Namespace) -> Settings:
    given = {
        name: value * _unit_of(name) for name, _, _ in _LIMITS if (value := getattr(args, name))
    }
    if args.private:
        given.setdefault("publish_rate", _PRIVATE_PUBLISH_RATE)
    return Settings(scheduler=args.scheduler or None, **given)


def _unit_of(limit: str) -> int:
    return MIB if limit.endswith("_memory") else 1


def _spawn(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()
