"""What the service's sockets and a client's have in common."""

import sys

import zmq

# The status with which the service turns away a viewer for whom it has no room.
NO_ROOM = 500


def drop_vanished_peers(socket: "zmq.Socket[bytes]") -> None:
    """Notice within a minute that a peer has gone. A laptop that is closed says no goodbye."""
    socket.tcp_keepalive = 1
    socket.tcp_keepalive_idle = 30
    socket.tcp_keepalive_intvl = 10
    socket.tcp_keepalive_cnt = 3
    # No probe is sent while data is unanswered, so that needs a limit too. Windows has a short one
    # of its own, and under Wine this option fails every connection.
    if sys.platform != "win32":
        socket.tcp_maxrt = 60_000


def next_monitor_event(monitor: "zmq.Socket[bytes]") -> tuple[int, int]:
    """The kind of the monitor's next event, and its value: a descriptor or a status."""
    # pyzmq's reader imports asyncio, which is a tenth of a short command's time.
    frame = monitor.recv_multipart()[0]
    return int.from_bytes(frame[:2], sys.byteorder), int.from_bytes(frame[2:6], sys.byteorder)
