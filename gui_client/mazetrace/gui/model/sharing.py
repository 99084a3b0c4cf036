"""Sharing with browsers, through a gateway that is a child process."""

import os
import secrets
import subprocess
import sys
import threading
from dataclasses import dataclass
from urllib.parse import urlsplit

from mazetrace.client.private_service import ONE_MATHS_THREAD
from mazetrace.errors import ServiceError
from mazetrace.gui.model.activity import Activity
from mazetrace.gui.model.evented import Evented
from mazetrace.gui.model.service_thread import ServiceThread
from mazetrace.protocol.links import WEB_PORT, Link, parse_address

EVERY_NETWORK = f"0.0.0.0:{WEB_PORT}"


class _Gateway:
    """A thread reads this child process's output into `address`, `joined` and `last_words`."""

    def __init__(self, link: Link, listen: str, presenter: str, code: str) -> None:
        self.link = link
        self.address, self.joined, self.last_words = "", 0, ""
        self.has_ended = False
        # Secrets go in the environment, since other users of this machine can read arguments.
        given = {"CONNECT": str(link), "PRESENTER": presenter, "WEB_CODE": code, "HOST": ""}
        environment = {f"MAZETRACE_{name}": value for name, value in given.items()}
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "mazetrace.web", "--private", "--listen", listen],
            stdin=subprocess.PIPE,  # Its end tells the child that we have gone, even after kill -9.
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**ONE_MATHS_THREAD, **os.environ, **environment, "PYTHONIOENCODING": "utf-8"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        threading.Thread(target=self._read, name="gateway", daemon=True).start()

    def stop(self) -> None:
        assert self.process.stdin is not None
        self.process.stdin.close()

    def stop_for_a_restart(self) -> None:
        """After a signal, the gateway tells browsers to come back."""
        self.process.terminate()

    def _read(self) -> None:
        assert self.process.stdout is not None
        with self.process:
            for line in (each.decode(errors="replace").strip() for each in self.process.stdout):
                if line.isdecimal():
                    self.joined = int(line)
                elif line.startswith("http://"):
                    self.address = line
                else:
                    self.last_words = line.removeprefix("mazetrace-web: ")
        self.has_ended = True


@dataclass(init=False, eq=False)
class Sharing(Evented):
    is_on: bool = False
    address: str = ""  # The address is empty until the gateway listens.
    joined: int = 0
    shows_address: bool = False

    def __init__(self, service: ServiceThread, activity: Activity) -> None:
        self.listen = EVERY_NETWORK
        self.presenter = secrets.token_hex(16)
        self.gateway: _Gateway | None = None
        self._service, self._activity = service, activity

    def share(self) -> None:
        """Start sharing if it is off, and show or hide the address."""
        self.is_on, self.shows_address = True, not self.shows_address

    def stop(self) -> None:
        self.is_on, self.address, self.joined, self.shows_address = False, "", 0, False
        if self.gateway is not None:
            self.gateway.stop()
        self.gateway = None

    def tick(self) -> None:
        gateway = self.gateway
        if not self.is_on or self._service.trouble:
            return
        if gateway is None or (gateway.has_ended and gateway.address):
            self._start()
        elif gateway.has_ended:
            self.stop()
            self._activity.report(ServiceError(f"cannot share: {gateway.last_words}"))
        elif gateway.link != self._service.link_in_use:
            gateway.stop_for_a_restart()  # The next one starts once this one has freed the port.
        else:
            self.address, self.joined = gateway.address or self.address, gateway.joined

    def _start(self) -> None:
        """A new gateway takes the last one's port and code, so browsers find their way back."""
        listen, old = self.listen, urlsplit(self.address)
        if old.port is not None:
            listen = f"{parse_address(listen)[0]}:{old.port}"
        self.gateway = _Gateway(self._service.link_in_use, listen, self.presenter, old.path[1:])
