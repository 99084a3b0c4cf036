"""`mazetrace-web`: options, and the address to open."""

import argparse
import asyncio
import logging
import os
import re
import socket
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from mazetrace.client.given_link import given_link
from mazetrace.command_line.declaring import flag, option
from mazetrace.command_line.options import ConnectOptions
from mazetrace.command_line.program import Parser, run_command
from mazetrace.errors import BadInput
from mazetrace.protocol.address import reachable_host
from mazetrace.protocol.links import WEB_PORT, parse_address
from mazetrace.web.code import code_kept_in, new_code
from mazetrace.wording import quoted


class Options(ConnectOptions):
    connect: str | None = option(
        "LINK", str, "a service's link or link file (default: $MAZETRACE_CONNECT)"
    )
    listen: str = option(
        "HOST:PORT",
        str,
        "0.0.0.0 lets other machines in, and port 0 picks a free one (default: %(default)s)",
        default=f"127.0.0.1:{WEB_PORT}",
    )
    advertise: str | None = option(
        "URL", str, "what the address starts with, such as https://maze.example.org behind a proxy"
    )
    code_file: Path | None = option(
        "FILE", Path, "keep the address's code here, so that it outlives a restart"
    )
    # The window gives --private, and passes its secrets in the environment.
    private: bool = flag(argparse.SUPPRESS)


def main(argv: Sequence[str] | None = None) -> int:
    parser = Parser(
        prog="mazetrace-web",
        description="Show a service's newest run in browsers, and take their answers.\n"
        "Prints the address to open.",
    ).with_version()
    return run_command(parser.prog, lambda: _serve(Options.parse(parser, argv)))


def _serve(options: Options) -> int:
    logging.basicConfig(level=logging.WARNING, format="mazetrace-web: %(message)s")
    if options.link is None:
        raise BadInput("give --connect the link that mazetrace-service printed").with_advice(
            "To share from the window, choose Teach > Share."
        )
    if find_spec("aiohttp") is None or find_spec("segno") is None:
        raise BadInput('sharing needs the web extra; in the checkout, run: pip install ".[web]"')
    from mazetrace.web.follower import Follower
    from mazetrace.web.gateway import serve

    host, port = parse_address(options.listen)
    if port is None:
        raise BadInput(f"--listen needs a port, as in {host}:{WEB_PORT}")
    secrets = os.environ if options.private else {}
    code = code_kept_in(options.code_file) if options.code_file else new_code()
    with _listen(host, port, may_move=options.private) as listener:
        base = options.advertise or f"{reachable_host(host)}:{listener.getsockname()[1]}"
        address = f"{_as_url(base)}/{secrets.get('MAZETRACE_WEB_CODE') or code}"
        follower = Follower(given_link(options.link), secrets.get("MAZETRACE_PRESENTER", ""))
        try:
            asyncio.run(
                serve(
                    follower,
                    listener,
                    address,
                    lambda: _announce(address),
                    is_private=options.private,
                    keeps_address=options.private or options.code_file is not None,
                )
            )
        finally:
            follower.stop()
    return 0


def _listen(host: str, port: int, *, may_move: bool) -> socket.socket:
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), port), family=family)
    except OSError as error:
        if may_move and port:
            return _listen(host, 0, may_move=False)
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise BadInput(f"cannot listen on {host}:{port}: {cause.lower()}") from None


def _as_url(base: str) -> str:
    if not re.fullmatch(r"(https?://)?[\w.:\[\]-]+(/[\w./~-]*)?", base, re.ASCII):
        raise BadInput(f"--advertise takes HOST:PORT or https://HOST, not {quoted(base)}")
    return ("" if "://" in base else "http://") + base.rstrip("/")


def _announce(address: str) -> None:
    print(address, flush=True)
    if sys.stderr.isatty():
        import segno

        segno.make(address, micro=False).terminal(sys.stderr, compact=True)
