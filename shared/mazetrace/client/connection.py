"""A client's two sockets. ZeroMQ's errors go no further than this file."""

import itertools
import time
from collections.abc import Iterator

import zmq

from mazetrace.client import handshake
from mazetrace.errors import BadInput, Refused, ServiceError, Unreachable
from mazetrace.protocol import codec
from mazetrace.protocol import messages as m
from mazetrace.protocol.curve import client_secret_key, public_key
from mazetrace.protocol.links import Link
from mazetrace.protocol.messages import MAX_MESSAGE_BYTES, VERSION
from mazetrace.protocol.socket_options import drop_vanished_peers, next_monitor_event

REPLY_SECONDS = 20.0


class Connection:
    """Once lost, a connection stays lost, so no command can reach a restarted service."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._ids = itertools.count(1)
        self._context = zmq.Context()
        self._events: zmq.Socket[bytes] | None = None
        self._lost = False
        try:
            self._commands, self._monitor = handshake.connect(link, self._commands_socket)
        except BaseException as error:
            self.close()
            if isinstance(error, zmq.ZMQError):
                raise Unreachable(f"cannot connect to {link.address}: {error.strerror}") from None
            raise

    def close(self) -> None:
        self._context.destroy(linger=0)

    def exchange(self, request: m.Request, instance: str) -> m.Reply:
        """Send a request and wait for its reply."""
        self._check_alive()
        request_id = next(self._ids)
        try:
            frame = codec.encode(m.RequestEnvelope(VERSION, request_id, request, instance))
        except (UnicodeError, OverflowError):
            raise BadInput("a name is not valid text, or a number is too large") from None
        if len(frame) > MAX_MESSAGE_BYTES:  # The service would only hang up.
            raise Refused("limit", f"a request is limited to {MAX_MESSAGE_BYTES >> 20} MiB")
        try:
            self._commands.send(frame)
        except zmq.Again:
            raise self._lose() from None
        deadline = time.monotonic() + REPLY_SECONDS
        while time.monotonic() < deadline:
            if not self._commands.poll(100):
                self._check_alive()
                continue
            try:
                envelope = codec.decode_reply(self._commands.recv())
            except codec.Undecodable as error:
                raise ServiceError(f"the service's reply makes no sense: {error}") from None
            if envelope.id in (request_id, None):
                return envelope.body
        self._lost = True
        raise Unreachable(f"the service at {self._link.address} has stopped answering")

    def open_events(self, port: int) -> None:
        if self._events is None:
            self._events = self._socket(zmq.SUB)
            self._events.rcvhwm = 256
            self._events.reconnect_ivl_max = 2_000
            self._events.connect(f"tcp://{self._link.host}:{port}")

    def set_subscribed(self, topic: bytes, wanted: bool) -> None:
        assert self._events is not None
        self._events.setsockopt(zmq.SUBSCRIBE if wanted else zmq.UNSUBSCRIBE, topic)

    def events(self, wait_seconds: float) -> Iterator[m.Event]:
        """The events that have arrived, after waiting this long at most for the first."""
        assert self._events is not None
        self._check_alive()
        wait_ms = round(wait_seconds * 1000)
        while self._events.poll(wait_ms):
            wait_ms = 0
            try:
                yield codec.decode_event(self._events.recv_multipart()[-1])
            except codec.Undecodable:
                continue  # The protocol says to skip an unknown event. A loss shows up as a gap.

    def _socket(self, kind: int) -> "zmq.Socket[bytes]":
        socket = self._context.socket(kind)
        socket.linger = 0
        socket.sndtimeo = 2_000
        drop_vanished_peers(socket)
        socket.ipv6 = self._link.host.startswith("[")
        secret = client_secret_key(self._link.token)
        socket.curve_secretkey = secret
        socket.curve_publickey = public_key(secret)
        socket.curve_serverkey = self._link.service_key
        return socket

    def _commands_socket(self) -> "zmq.Socket[bytes]":
        socket = self._socket(zmq.DEALER)
        socket.immediate = True
        socket.reconnect_ivl = 3_600_000  # Whether to connect again is the caller's choice.
        return socket

    def _check_alive(self) -> None:
        while not self._lost and self._monitor.poll(0):
            self._lost = next_monitor_event(self._monitor)[0] == zmq.EVENT_DISCONNECTED
        if self._lost:
            raise self._lose()

    def _lose(self) -> Unreachable:
        self._lost = True
        return Unreachable(f"the connection to the service at {self._link.address} was lost")
