"""The one way to run other people's code: with limits, and leaving no process behind.

The limits stop accidents. Unless it is given an `Isolation`, the program still has all the rights
of the user who runs it.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Literal, NamedTuple

from mazetrace.homework.programs.supervisor_server import ForkedSupervisor, SupervisorServer

SUPERVISOR = [sys.executable, "-P", str(Path(__file__).with_name("supervisor.py"))]


class Ending(NamedTuple):
    cause: Literal["ended", "time", "memory", "output", "stopped", "not started"]
    status: int | None = None  # If it ended by itself. A negative one is a signal.
    detail: str = ""  # Why it was not started.


class Isolation(NamedTuple):
    """How a program is kept from the user who runs it, and from other programs."""

    environment: dict[str, str]  # The program gets these variables in place of ours.
    readable: list[str] | None  # With None, the program is not confined.
    writable: list[str]
    user: str | None = None  # Only root may name another user to run it as.
    server: SupervisorServer | None = None  # It starts the supervisor sooner.


class Supervised:
    """A running program and its supervisor. `memory` is in bytes, for all its processes."""

    def __init__(
        self,
        command: Sequence[str],
        seconds: float,
        memory: int,
        *,
        stdout: int = subprocess.PIPE,
        stderr: int | IO[bytes] = subprocess.PIPE,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        isolation: Isolation | None = None,
    ) -> None:
        self._ending: Ending | None = None
        descriptor, name = tempfile.mkstemp(prefix="mazetrace-")
        os.close(descriptor)
        self._report = Path(name)
        orders = {
            "command": list(command),
            "folder": str(folder or os.curdir),
            "environment": dict(environment or {}),
            "isolation": isolation and isolation._replace(server=None)._asdict(),
            "seconds": seconds,
            "memory": memory,
            "parent": os.getpid(),
            "report": name,
        }
        self._supervisor: subprocess.Popen[bytes] | ForkedSupervisor
        try:
            if isolation and isolation.server:
                self._supervisor = isolation.server.start(json.dumps(orders), stdout)
            else:
                self._supervisor = subprocess.Popen(
                    [*SUPERVISOR, json.dumps(orders)],
                    stdin=subprocess.PIPE,
                    stdout=stdout,
                    stderr=stderr,
                    bufsize=0,
                    start_new_session=True,  # Whatever kills our process group must spare it.
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
        except OSError:
            self._report.unlink()
            raise
        process = self._supervisor
        self.stdin, self.stdout, self.stderr = process.stdin, process.stdout, process.stderr

    def wait(self, seconds: float | None = None) -> Ending | None:
        """How the program ended, or None if it still runs after that long."""
        if self._ending is None:
            try:
                self._supervisor.wait(seconds)
            except subprocess.TimeoutExpired:
                return None
            try:
                self._ending = Ending(**json.loads(self._report.read_bytes()))
            except (OSError, ValueError):  # The supervisor was ended before it could write.
                self._ending = Ending("stopped")
            self._report.unlink(missing_ok=True)
        return self._ending

    def terminate(self) -> None:
        """End the program, and everything that it started. Any thread may call this."""
        self._supervisor.terminate()
