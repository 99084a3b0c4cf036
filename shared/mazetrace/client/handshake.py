"""Connecting a socket to a service: trying again while that may help, and naming what failed."""

from __future__ import annotations

import random
import socket
import time
from collections.abc import Callable, Iterator
from enum import Enum

import zmq

from mazetrace.errors import Unreachable
from mazetrace.protocol.links import Link
from mazetrace.protocol.socket_options import NO_ROOM, next_monitor_event

CONNECT_SECONDS = 3.0
# A service that a whole class joins at once is slow to answer, but never says no.
SILENCE_SECONDS = 15.0
_KEY_TRIES = 3


class _Failure(Enum):
    REFUSED = "nobody is listening at {address}; is mazetrace-service running there?"
    SILENT = "something listens at {address}, but does not answer as a service"
    UNANSWERED = "nobody answers at {address}; is mazetrace-service running, and its port open?"
    HUNG_UP = "{address} hangs up at once; if it is a tunnel, the service behind it is out of reach"
    FULL = "the service at {address} is full: it has no room for another viewer"
    NOT_A_SERVICE = "what listens at {address} is not a Mazetrace service"
    WRONG_TOKEN = (
        "the service at {address} does not know the link's token; copy the whole link again"
    )
    WRONG_KEY = (
        "{address} did not accept the link's key: the link is for another service, "
        "or its keys were rotated; ask for the current link"
    )


def retry_pauses() -> Iterator[float]:
    """The pauses grow and are random, so that a class that was cut off returns by degrees."""
    longest = 0.1
    while True:
        yield random.uniform(longest / 2, longest)
        longest = min(2 * longest, 2.0)


def connect(
    link: Link, new_socket: Callable[[], zmq.Socket[bytes]]
) -> tuple[zmq.Socket[bytes], zmq.Socket[bytes]]:
    """A socket that has shaken hands with the service, and its monitor."""
    deadline, pauses, keys_refused = time.monotonic() + CONNECT_SECONDS, retry_pauses(), 0
    while True:
        commands = new_socket()
        monitor = commands.get_monitor_socket()
        commands.connect(f"tcp://{link.address}")
        if (failure := _await_handshake(monitor, link)) is None:
            return commands, monitor
        commands.disable_monitor()
        monitor.close()
        commands.close()

        # A connection that is cut in the middle of a handshake looks like a wrong key, once.
        keys_refused = keys_refused + 1 if failure is _Failure.WRONG_KEY else 0
        is_final = failure in (_Failure.NOT_A_SERVICE, _Failure.WRONG_TOKEN)
        left = deadline - time.monotonic()
        if is_final or keys_refused == _KEY_TRIES or (left <= 0 and not keys_refused):
            raise Unreachable(failure.value.format(address=link.address))
        time.sleep(min(next(pauses), max(left, 0.1)))


def _await_handshake(monitor: zmq.Socket[bytes], link: Link) -> _Failure | None:
    is_connected = False
    while monitor.poll(round(SILENCE_SECONDS * 1000)):
        event, value = next_monitor_event(monitor)
        is_connected |= event == zmq.EVENT_CONNECTED
        if event == zmq.EVENT_HANDSHAKE_SUCCEEDED:
            return None
        if event == zmq.EVENT_HANDSHAKE_FAILED_AUTH:
            return _Failure.FULL if value == NO_ROOM else _Failure.WRONG_TOKEN
        if event == zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL:
            return _Failure.NOT_A_SERVICE
        if event == zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL:
            return _why_it_hung_up(link)
        if event == zmq.EVENT_CONNECT_RETRIED:
            return _Failure.HUNG_UP if is_connected else _Failure.REFUSED
    return _Failure.SILENT if is_connected else _Failure.UNANSWERED


def _why_it_hung_up(link: Link) -> _Failure:
    """ZeroMQ cannot tell a wrong key from a dead tunnel. But a service speaks first, with 0xFF."""
    try:
        with socket.create_connection((link.host.strip("[]"), link.port), CONNECT_SECONDS) as probe:
            first_byte = probe.recv(1)
    except TimeoutError:
        return _Failure.SILENT
    except OSError:
        return _Failure.HUNG_UP
    if not first_byte:
        return _Failure.HUNG_UP
    return _Failure.WRONG_KEY if first_byte == b"\xff" else _Failure.NOT_A_SERVICE
