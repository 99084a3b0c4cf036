"""Supervisors that are forked from one loaded process, on Linux.

Starting Python and loading the sandbox's libraries takes longer than most students' searches, and
a class has thousands of those. The server is `supervisor.py`, run with no orders.
"""

import os
import select
import signal
import socket
import subprocess
from collections.abc import Sequence
from contextlib import suppress


class SupervisorServer:
    def __init__(self, command: Sequence[str]) -> None:
        self._requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                command, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, start_new_session=True
            )

    def close(self) -> None:
        self._requests.close()
        self._process.wait()

    def start(self, orders: str, stdout: int) -> "ForkedSupervisor":
        """Start a supervisor whose input and errors are new pipes."""
        (its_input, our_input), (our_errors, its_errors) = os.pipe(), os.pipe()
        ours, theirs = socket.socketpair()
        with ours:
            with theirs, os.fdopen(its_input), os.fdopen(its_errors, "w"):
                streams = [its_input, stdout, its_errors, theirs.fileno()]
                socket.send_fds(self._requests, [b"start"], streams)
            ours.sendall(orders.encode())
            ours.shutdown(socket.SHUT_WR)
            handles = socket.recv_fds(ours, 1, 1)[1]
        if not handles:
            raise OSError("the program's supervisor could not be started")
        return ForkedSupervisor(handles[0], our_input, our_errors)


class ForkedSupervisor:
    """As much of a `Popen` as we need. Its handle names the process even after it has ended."""

    def __init__(self, handle: int, stdin: int, stderr: int) -> None:
        self._handle = handle
        self.stdin, self.stderr = os.fdopen(stdin, "wb", 0), os.fdopen(stderr, "rb", 0)
        self.stdout = None

    def __del__(self) -> None:
        os.close(self._handle)

    def wait(self, timeout: float | None = None) -> None:
        ending = select.poll()
        ending.register(self._handle)
        if not ending.poll(None if timeout is None else 1_000 * timeout):
            raise subprocess.TimeoutExpired("supervisor", timeout or 0)

    def terminate(self) -> None:
        with suppress(ProcessLookupError):
            signal.pidfd_send_signal(self._handle, signal.SIGTERM)
