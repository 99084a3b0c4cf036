"""Real processes, for the tests that need them."""

import io
import json
import os
import socket
import subprocess
import sys
import sysconfig
import time
from contextlib import chdir, suppress
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from unittest.mock import patch

import psutil

from mazetrace.client.client import Client
from mazetrace.protocol.links import Link

ROOT = Path(__file__).parent.parent


def script(name):
    return str(Path(sysconfig.get_path("scripts")) / name)


def short_limit(seconds):
    """A time limit that a right program keeps. Only Linux excuses its wait for a processor."""
    return seconds if sys.platform == "linux" else 5 * seconds


def wait_until(condition, seconds=60):
    deadline, pause = time.monotonic() + seconds, 0.001
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(pause := min(2 * pause, 0.02))
    return value


def start(name, *args, env=None, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | settings
    command = [script(name), *map(str, args)]
    return subprocess.Popen(command, env=os.environ | (env or {}), **settings)


def run(name, *args, stdin="", **settings):
    with start(name, *args, stdin=subprocess.PIPE, **settings) as process:
        try:
            out, err = process.communicate(stdin, timeout=150)
        finally:
            process.kill()
    assert "Traceback" not in err
    return subprocess.CompletedProcess(args, process.returncode, out, err)


def run_here(name, *args, stdin="", cwd="."):
    """An installed command in this process, which spares the start of another."""
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    typed = io.TextIOWrapper(io.BytesIO(stdin.encode()))
    with patch.multiple(sys, stdin=typed, stdout=out, stderr=err), chdir(cwd):
        try:
            status = _entry_point(name)([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
    out.seek(0)
    return subprocess.CompletedProcess(args, status, out.read(), err.getvalue())


@cache
def _entry_point(name):
    [entry] = entry_points(group="console_scripts", name=name)
    return entry.load()


def mazetrace(*args, **settings):
    """Its service is always a real process. It is one too if it needs an `env` of its own."""
    return (run if "env" in settings else run_here)("mazetrace", *args, **settings)


def mazetrace_json(*args, **settings):
    done = mazetrace(*args, "--json", **settings)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def python_of(command):
    """On Windows a command is a small launcher, and its child does the work."""
    process = psutil.Process(command.pid)
    if sys.platform == "win32":
        [process] = wait_until(process.children)
    return process


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class RunningService:
    def __init__(self, folder, *options, port=0, fork_server=None, **settings):
        """A service with `settings` for its process is never forked."""
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.link_file = folder / "links.json"
        self.link_file.unlink(missing_ok=True)
        self.log = folder / "log.txt"
        arguments = ["--listen", f"127.0.0.1:{port}", "--data-dir", folder]
        arguments += ["--link-file", self.link_file, *options]
        with self.log.open("a") as log, Path(os.devnull).open("w") as nowhere:
            streams = {"stdout": nowhere, "stderr": log}
            if fork_server is None or settings:
                self.process = start("mazetrace-service", *arguments, **streams, **settings)
            else:
                command = [sys.executable, "-P", "-m", "mazetrace.service", *map(str, arguments)]
                self.process = fork_server.popen(command, **streams)
        wait_until(lambda: self.link_file.exists() or self.process.poll() is not None)
        assert self.link_file.exists(), self.log.read_text()
        links = json.loads(self.link_file.read_text())
        self.control, self.view = Link.parse(links["control"]), Link.parse(links["view"])
        self._clients = []

    def client(self, role="control"):
        self._clients.append(Client(getattr(self, role)))
        return self._clients[-1]

    def kill(self):
        children = []
        if sys.platform == "win32" and self.process.poll() is None:
            # There the command is a launcher, and its child keeps the ports for a moment longer.
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process(self.process.pid).children()
        self.process.kill()
        self.process.wait()
        assert not psutil.wait_procs(children, timeout=60)[1]
        for client in self._clients:
            client.close()


def restartable_port():
    """A free pair of ports, below those that the system hands out to other sockets meanwhile."""
    for port in range(20_000 + os.getpid() % 4_000 * 2, 30_000, 2):
        with socket.socket() as first, socket.socket() as second, suppress(OSError):
            first.bind(("127.0.0.1", port))
            second.bind(("127.0.0.1", port + 1))
            return port
    raise AssertionError("there is no free pair of ports")


def as_release(version, folder):
    """The environment of a process that takes itself for another release."""
    code = f"import mazetrace.version; mazetrace.version.__version__ = {version!r}"
    (folder / "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": str(folder)}
