"""Starts a service or a gateway by forking a process that has already imported it.

Hundreds of tests need one that no other test has touched. A new Python takes half a second to
import it, and a fork takes a small part of that. It is still a real process, with real sockets.
"""

import atexit
import gc
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path

_MOST_BYTES = 1 << 17


class ForkServer:
    def __init__(self, *modules, **settings):
        """`settings` are variables that Python reads as it starts, which a fork cannot change."""
        self._python_settings = _python_settings(os.environ | settings)
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            command = [sys.executable, "-P", __file__, *modules]
            self._process = subprocess.Popen(command, stdin=theirs, env=os.environ | settings)

    def popen(self, command, *, stdout, stdin=None, stderr=None, env=None, **settings):
        """Stands in for `subprocess.Popen`, for a command of the form `python -P -m MODULE`."""
        env = dict(env or os.environ)
        if _python_settings(env) != self._python_settings:  # Only a new Python would heed them.
            streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
            return subprocess.Popen(command, env=env, **streams, **settings)
        assert command[:3] == [sys.executable, "-P", "-m"]
        order = json.dumps([command[3:], env, str(Path.cwd())]).encode()
        with ExitStack() as sent:
            their_input, our_input = os.pipe()
            our_output, their_output = os.pipe()
            our_news, their_news = os.pipe()
            for descriptor in (their_input, their_output, their_news):
                sent.callback(os.close, descriptor)
            output = their_output if stdout == subprocess.PIPE else stdout.fileno()
            errors = {None: 2, subprocess.STDOUT: output}.get(stderr) or stderr.fileno()
            socket.send_fds(self._socket, [order], [their_input, output, errors, their_news])
        return Forked(our_input, our_output, our_news)

    def stop(self):
        self._socket.close()
        self._process.wait()


class Forked:
    """The part of `subprocess.Popen` that is used on a service or a gateway."""

    def __init__(self, stdin, stdout, news):
        self.stdin, self.stdout = os.fdopen(stdin, "wb"), os.fdopen(stdout, "rb")
        self._news = os.fdopen(news, "rb", buffering=0)
        self.pid, self.returncode = int(self._news.readline()), None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stdout.close()
        self.stdin.close()
        self.wait()

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._news], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(str(self.pid), timeout)
            with self._news:
                self.returncode = int(self._news.readline())
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _python_settings(env):
    return {
        name: value for name, value in env.items() if name.startswith(("PYTHON", "LC_", "LANG"))
    }


def _serve():
    """Forks for each order. This returns in the fork, with the order and its descriptors."""
    orders = socket.socket(fileno=os.dup(0))
    while True:
        order, descriptors, _, _ = socket.recv_fds(orders, _MOST_BYTES, 4)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:  # Forks that have ended would stay as zombies.
                pass
        if not order:
            sys.exit()
        if os.fork() == 0:
            orders.close()
            return json.loads(order), descriptors
        for descriptor in descriptors:
            os.close(descriptor)


def _fork_and_report(streams, news):
    """Only a parent can learn an exit status, so one stays behind to tell it to the test."""
    if pid := os.fork():
        try:
            for descriptor in (0, *streams):
                os.close(descriptor)
            os.write(news, b"%d\n" % pid)
            os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    os.close(news)


def _exit_quickly(statuses):
    """This is the last exit handler. Freeing each object would copy every page that is shared."""
    if statuses and isinstance(statuses[0], int):
        sys.stdout.flush()
        os._exit(statuses[0])


def _main():
    atexit.register(_exit_quickly, statuses := [])
    for module in sys.argv[1:]:
        import_module(module)
    if warming := sys.modules.get("mazetrace.service.warming"):
        warming._IDLE_SECONDS = 3_600  # The tests compile what they need.
    gc.freeze()
    os.setsid()  # Ctrl-C is for pytest, which then stops what it started.
    (arguments, env, folder), (*streams, news) = _serve()
    _fork_and_report(streams, news)
    for standard, descriptor in enumerate(streams):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    # The streams that were inherited still believe that they write to the server's files.
    sys.stdout, sys.stderr = (os.fdopen(number, "w", 1, closefd=False) for number in (1, 2))
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    sys.argv = arguments
    try:
        runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)
    except SystemExit as stop:
        statuses.append(stop.code)
        raise


if __name__ == "__main__":
    _main()
