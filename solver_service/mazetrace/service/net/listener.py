"""One of the service's two listening sockets, and the connections that it has."""

import socket

import zmq

from mazetrace.errors import ServiceError
from mazetrace.protocol.messages import MAX_MESSAGE_BYTES
from mazetrace.protocol.socket_options import drop_vanished_peers, next_monitor_event
from mazetrace.wording import cause_of

_BACKLOG = 4_096  # A whole class connects at once.


class Listener:
    """Each listener has a separate ZeroMQ context, whose threads encrypt and send for it alone."""

    def __init__(self, kind: int, queued: int, secret: bytes, threads: int = 1) -> None:
        self.connections: set[int] = set()  # A connection is known by its descriptor.
        self.viewers: set[int] = set()  # The connections that were let in as viewers.
        self._context = zmq.Context(threads)
        # ZeroMQ asks this socket whom to admit. Without it, CURVE admits any key.
        self.authenticator = self._context.socket(zmq.REP)
        self.authenticator.bind("inproc://zeromq.zap.01")

        self.socket = self._context.socket(kind)
        self.socket.curve_server = True
        self.socket.curve_secretkey = secret
        self.socket.zap_domain = b"mazetrace"
        self.socket.setsockopt(zmq.ZAP_ENFORCE_DOMAIN, 1)
        self.socket.maxmsgsize = MAX_MESSAGE_BYTES
        self.socket.hwm = queued
        self.socket.backlog = _BACKLOG
        drop_vanished_peers(self.socket)

        self.socket.monitor("inproc://monitor", zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED)
        self.monitor = self._context.socket(zmq.PAIR)
        self.monitor.rcvhwm = 0  # No limit: a full monitor would stop ZeroMQ's own thread.
        self.monitor.connect("inproc://monitor")

    def close(self) -> None:
        self.socket.disable_monitor()
        self._context.destroy(linger=0)

    def bind(self, host: str, port: int) -> int:
        """Start listening, and return the port. Given 0, the system picks one."""
        self.socket.ipv6 = host.startswith("[")
        try:
            address = host if self.socket.ipv6 else socket.gethostbyname(host)
            self.socket.bind(f"tcp://{address}:{port or '*'}")
        except (zmq.ZMQError, OSError) as error:
            cause = (
                cause_of(error) if isinstance(error, OSError) else zmq.strerror(error.errno or 0)
            )
            raise ServiceError(
                f"cannot listen on {host}:{port}: {cause.lower()}; --listen picks another address"
            ) from None
        return int(self.socket.getsockopt_string(zmq.LAST_ENDPOINT).rpartition(":")[2])

    def update_connections(self) -> None:
        while self.monitor.poll(0):
            event, descriptor = next_monitor_event(self.monitor)
            self.viewers.discard(descriptor)
            if event == zmq.EVENT_ACCEPTED:
                self.connections.add(descriptor)
            else:
                self.connections.discard(descriptor)
