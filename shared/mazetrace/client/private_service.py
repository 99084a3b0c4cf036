"""A service for one client alone: a child process that ends when its parent does."""

import os
import subprocess
import sys
from contextlib import AbstractContextManager
from functools import cached_property

from mazetrace.errors import BadInput, Unreachable
from mazetrace.protocol.links import Link

# Importing numpy starts a spinning thread for each core, for linear algebra that we never do.
ONE_MATHS_THREAD = {"OPENBLAS_NUM_THREADS": "1"}


class PrivateService(AbstractContextManager["PrivateService"]):
    """Starting does not wait, so the caller can read its maze while the service loads."""

    def __init__(self, *options: str) -> None:
        # -P keeps a file in the working directory from being imported in place of a module.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "mazetrace.service", "--private", *options],
            stdin=subprocess.PIPE,  # Its end tells the child that we have gone, even after kill -9.
            stdout=subprocess.PIPE,
            env={**ONE_MATHS_THREAD, **os.environ},
            # Ctrl-C is for the client, which then stops the service in good order.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @cached_property
    def link(self) -> Link:
        assert self.process.stdout is not None
        line = self.process.stdout.readline().decode(errors="replace")
        try:
            return Link.parse(line)
        except BadInput:
            raise Unreachable("the private service did not start") from None

    def stop(self) -> None:
        assert self.process.stdin is not None
        assert self.process.stdout is not None
        self.process.stdin.close()
        try:
            self.process.wait(timeout=3)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self.process.stdout.close()

    def __exit__(self, *_: object) -> None:
        self.stop()
