"""The service's sockets, and the loop that serves them."""

import math
import socket
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from typing import NamedTuple, cast

import zmq

from mazetrace.protocol.links import Role
from mazetrace.protocol.messages import MAX_VIEW_REQUEST_BYTES
from mazetrace.protocol.socket_options import NO_ROOM
from mazetrace.service.net.keys import Keys
from mazetrace.service.net.listener import Listener
from mazetrace.service.net.publisher import Publisher, at_low_priority
from mazetrace.service.requests.handler import Handler
from mazetrace.service.sender import Sender

# A stalled peer costs this many messages of memory, and then loses the rest.
_REPLIES_QUEUED = 32
_EVENTS_QUEUED = 64
# Requests are read in turns, so that a flood cannot keep the playheads from moving.
_REQUESTS_A_TURN = 64
_VIEWERS_REQUESTS_KEPT = 5_000
# Connections past the limit of viewers: control links, and viewers who are told that it is full.
_SPARE_CONNECTIONS = 16
# With several threads, the presenter's reply waits behind only some of the viewers' replies.
_REPLY_THREADS = 3


class _Request(NamedTuple):
    frames: list[bytes]
    sender: Sender


class Server(AbstractContextManager["Server"]):
    """Commands arrive on `port`, and events leave on the port after it.

    A control link's requests are answered at once. Viewers' requests wait in a queue.
    """

    def __init__(self, keys: Keys, host: str, port: int, max_viewers: int) -> None:
        self._roles = keys.roles_by_client_key()
        self._max_viewers = max_viewers
        self._from_viewers: deque[_Request] = deque()
        self._stopping = threading.Event()
        with ExitStack() as opened:
            # A write to this pair wakes the loop, from any thread or from a signal handler.
            self._wake_reader, self._wake_writer = map(opened.enter_context, socket.socketpair())
            self._wake_writer.setblocking(False)
            self._commands = Listener(zmq.ROUTER, _REPLIES_QUEUED, keys.secret, _REPLY_THREADS)
            opened.callback(self._commands.close)
            self._events = at_low_priority(partial(Listener, zmq.PUB, _EVENTS_QUEUED, keys.secret))
            opened.callback(self._events.close)
            self.port = self._commands.bind(host, port)
            self.events_port = self._events.bind(host, port and port + 1)
            self._publisher = at_low_priority(partial(Publisher, self._events.socket))
            opened.callback(self._publisher.stop)
            self._opened = opened.pop_all()

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def stop(self) -> None:
        self._stopping.set()
        with suppress(OSError):
            self._wake_writer.send(b"!")

    def serve(self, handler: Handler) -> None:
        reactions: dict[object, Callable[[], None]] = {
            self._commands.monitor: self._commands.update_connections,
            self._commands.socket: lambda: self._read_requests(handler),
            self._events.monitor: self._events.update_connections,
            self._commands.authenticator: lambda: self._admit_or_refuse(self._commands),
            self._events.authenticator: lambda: self._admit_or_refuse(self._events),
        }
        poller = zmq.Poller()
        for source in (*reactions, self._wake_reader.fileno()):
            poller.register(source, zmq.POLLIN)
        while not self._stopping.is_set():
            wait = 0 if self._from_viewers else max(0, handler.next_event_at() - time.monotonic())
            for source, _ in poller.poll(math.ceil(wait * 1000)):
                if source in reactions:
                    reactions[source]()
            if self._from_viewers:
                self._answer(self._from_viewers.popleft(), handler)
            for event in handler.events(time.monotonic(), len(self._events.connections)):
                self._publisher.publish(event)

    def _read_requests(self, handler: Handler) -> None:
        for _ in range(_REQUESTS_A_TURN):
            try:
                identity, *frames = self._commands.socket.recv_multipart(zmq.NOBLOCK, copy=False)
            except zmq.Again:
                return
            role = cast(Role, frames[0].get("User-Id"))
            has_room = role == "control" or self._let_in(frames[0].get(zmq.SRCFD))
            sender = Sender(identity.bytes, role, None if has_room else self._max_viewers)
            request = _Request([frame.bytes for frame in frames], sender)
            # A request that is too long is refused at once, so that it holds no memory.
            if role == "control" or sum(map(len, frames)) > MAX_VIEW_REQUEST_BYTES:
                self._answer(request, handler)
                continue
            self._from_viewers.append(request)
            if len(self._from_viewers) > _VIEWERS_REQUESTS_KEPT:
                self._answer(self._from_viewers.popleft(), handler)

    def _answer(self, request: _Request, handler: Handler) -> None:
        reply = handler.handle(request.frames, request.sender, time.monotonic())
        self._commands.socket.send_multipart([request.sender.identity, reply])

    def _let_in(self, descriptor: int) -> bool:
        """Count this connection as a viewer, if there is room for it."""
        commands = self._commands
        if descriptor not in commands.viewers:
            commands.update_connections()
            if len(commands.viewers) >= self._max_viewers:
                return False
            if descriptor in commands.connections:  # It may have gone already.
                commands.viewers.add(descriptor)
        return True

    def _admit_or_refuse(self, listener: Listener) -> None:
        version, request_id, *_, client_key = listener.authenticator.recv_multipart()
        is_crowded = len(listener.connections) > self._max_viewers + _SPARE_CONNECTIONS
        role = self._roles.get(client_key)
        if role is None:
            verdict = [b"400", b"unknown token", b""]
        elif role == "view" and is_crowded:
            verdict = [b"%d" % NO_ROOM, b"no room", b""]
        else:
            verdict = [b"200", b"OK", role.encode()]
        listener.authenticator.send_multipart([version, request_id, *verdict, b""])
