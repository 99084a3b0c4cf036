"""The service's sockets, and the loop that serves them."""

import math
import socket
import threading
import time
from contextlib import suppress
from typing import Self, cast

import zmq

from shared.errors import ServiceError
from shared.protocol import codec
from shared.protocol.links import Role
from shared.protocol.messages import MAX_MESSAGE_BYTES, topic_of
from shared.wording import cause_of
from solver_service.net.keys import Keys
from solver_service.service.handler import Handler, Sender

# A stalled peer costs this many messages of memory, and then loses the rest.
_REPLIES_QUEUED = 32
_EVENTS_QUEUED = 64
# So that a flood of requests cannot keep the playheads from moving.
_REQUESTS_A_TURN = 32


class Server:
    """Commands arrive on `port`, and events leave on the port after it."""

    def __init__(self, keys: Keys, host: str, port: int) -> None:
        self._keys = keys
        self._roles = keys.roles_by_client_key()
        self._stopping = threading.Event()
        # A write to this pair wakes the loop, from any thread or from a signal handler.
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._wake_writer.setblocking(False)
        self._context = zmq.Context()
        try:
            # ZeroMQ asks this socket whom to admit. Without it, CURVE admits any key.
            self._authenticator = self._context.socket(zmq.REP)
            self._authenticator.bind("inproc://zeromq.zap.01")
            self._commands, self.port = self._listen(zmq.ROUTER, _REPLIES_QUEUED, host, port)
            self._events, self.events_port = self._listen(
                zmq.PUB, _EVENTS_QUEUED, host, port and port + 1
            )
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._context.destroy(linger=0)
        self._wake_reader.close()
        self._wake_writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def stop(self) -> None:
        self._stopping.set()
        with suppress(OSError):
            self._wake_writer.send(b"!")

    def serve(self, handler: Handler) -> None:
        poller = zmq.Poller()
        for source in (self._authenticator, self._commands, self._wake_reader.fileno()):
            poller.register(source, zmq.POLLIN)
        while not self._stopping.is_set():
            wait = max(0.0, handler.next_event_at() - time.monotonic())
            ready = dict(poller.poll(math.ceil(wait * 1000)))
            if self._authenticator in ready:
                self._admit_or_refuse()
            if self._commands in ready:
                self._answer_requests(handler)
            for event in handler.events(time.monotonic()):
                self._events.send_multipart([topic_of(event), codec.encode(event)])

    def _answer_requests(self, handler: Handler) -> None:
        for _ in range(_REQUESTS_A_TURN):
            try:
                identity, *frames = self._commands.recv_multipart(zmq.NOBLOCK, copy=False)
            except zmq.Again:
                return
            sender = Sender(identity.bytes, cast(Role, frames[0].get("User-Id")))
            reply = handler.handle([frame.bytes for frame in frames], sender, time.monotonic())
            self._commands.send_multipart([identity, reply])

    def _admit_or_refuse(self) -> None:
        version, request_id, *_, client_key = self._authenticator.recv_multipart()
        role = self._roles.get(client_key)
        verdict = [b"200", b"OK", role.encode()] if role else [b"400", b"unknown token", b""]
        self._authenticator.send_multipart([version, request_id, *verdict, b""])

    def _listen(
        self, kind: int, queued: int, host: str, port: int
    ) -> "tuple[zmq.Socket[bytes], int]":
        listener = self._context.socket(kind)
        listener.curve_server = True
        listener.curve_secretkey = self._keys.secret
        listener.zap_domain = b"mazetrace"
        listener.setsockopt(zmq.ZAP_ENFORCE_DOMAIN, 1)
        listener.maxmsgsize = MAX_MESSAGE_BYTES
        listener.sndhwm = listener.rcvhwm = queued
        listener.ipv6 = host.startswith("[")
        try:
            address = host if listener.ipv6 else socket.gethostbyname(host)
            listener.bind(f"tcp://{address}:{port or '*'}")
        except (zmq.ZMQError, OSError) as error:
            cause = (
                cause_of(error) if isinstance(error, OSError) else zmq.strerror(error.errno or 0)
            )
            raise ServiceError(
                f"cannot listen on {host}:{port}: {cause.lower()}; --listen picks another address"
            ) from None
        return listener, int(listener.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])
