"""`mazetrace-service`: options, wiring and shutting down."""

import argparse
import json
import logging
import signal
import threading
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from shared.command_line import Parser, number, run_command
from shared.errors import BadInput
from shared.files import data_dir, write_atomically
from shared.limits import MAX_CELLS
from shared.pauses import keep_pauses_short
from shared.protocol.links import parse_address
from solver_service.handler import Handler
from solver_service.keys import ROLES, Keys
from solver_service.lifeline import when_parent_ends
from solver_service.server import Server
from solver_service.settings import Settings

# No network lies between a private service and its one client.
_PRIVATE_PUBLISH_RATE = 100_000_000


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
    limits = parser.add_argument_group("limits")
    limits.add_argument(
        "--max-cells",
        metavar="N",
        type=number(int, 1, MAX_CELLS),
        default=MAX_CELLS,
        help="refuse larger mazes (default: %(default)s)",
    )
    limits.add_argument(
        "--publish-rate",
        metavar="N",
        type=number(int, 1, 10**9),
        help=f"a run's most steps a second (default: {Settings.publish_rate})",
    )
    parser.add_argument("--private", action="store_true", help=argparse.SUPPRESS)
    return parser


def _serve(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.WARNING, format="mazetrace-service: %(message)s")
    keep_pauses_short()
    host, port = ("127.0.0.1", 0) if args.private else parse_address(args.listen)
    if port is None:
        raise BadInput(f"--listen needs a port, as in {host}:7420")
    if args.scheduler and find_spec("distributed") is None:
        raise BadInput('--scheduler needs Dask; in the checkout, run: pip install ".[cluster]"')
    folder = args.data_dir or data_dir()
    keys = Keys.fresh() if args.private else Keys.kept_in(folder, rotate=args.rotate_keys)

    with Server(keys, host, port) as server:
        handler = Handler(_settings(args), _spawn, server.events_port)
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: server.stop())
        links = {role: str(keys.link(role, host, server.port)) for role in ROLES}
        if args.private:
            when_parent_ends(server.stop)
            print(links["control"], flush=True)
        else:
            print(f"Control link: {links['control']}\nView link:    {links['view']}", flush=True)
        if args.link_file:
            write_atomically(args.link_file, json.dumps(links).encode(), owner_only=True)
        try:
            server.serve(handler)
        finally:
            handler.shut_down()
    return 0


def _settings(args: argparse.Namespace) -> Settings:
    usual_rate = _PRIVATE_PUBLISH_RATE if args.private else Settings.publish_rate
    return Settings(
        max_cells=args.max_cells,
        publish_rate=args.publish_rate or usual_rate,
        scheduler=args.scheduler,
    )


def _spawn(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()
