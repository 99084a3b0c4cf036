"""Following one run to its end, through cut connections."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from mazetrace.client.client import Client
from mazetrace.client.handshake import retry_pauses
from mazetrace.client.subscriber import Subscriber
from mazetrace.errors import ServiceError, Unreachable
from mazetrace.protocol import messages as m
from mazetrace.protocol.links import Link
from mazetrace.protocol.run_mirror import RunMirror

_RESTARTED = "the service was restarted, which ended the run"


class Watcher(AbstractContextManager["Watcher"]):
    """With no run's number, a watcher takes the newest or the next, also after a restart."""

    def __init__(
        self, link: Link, number: int | None, retry_seconds: float, tell: Callable[[str], None]
    ) -> None:
        self.client = Client(link)
        self._number = number
        self._retry_seconds = retry_seconds
        self._tell = tell
        self._mirror: RunMirror | None = None
        self._run_is_due_by = float("inf")

    def __exit__(self, *_: object) -> None:
        self.client.close()

    def watch(self, follow_to_end: Callable[[Subscriber], None]) -> RunMirror:
        """Join the run and call `follow_to_end`, and do both again after each cut."""
        while True:
            try:
                subscriber = Subscriber(self.client)
                self._mirror = self._join(subscriber)
                follow_to_end(subscriber)
                return self._mirror
            except Unreachable as error:
                self._tell(f"Trying again, since {error}.")
                self._reconnect()

    def _join(self, subscriber: Subscriber) -> RunMirror:
        if self._mirror is not None:
            return subscriber.resume(self._mirror)
        number = self._newest_run(subscriber) if self._number is None else self._number
        mirror = subscriber.follow(self.client.ask(m.GetRun(number), m.RunState))
        self._tell(f"Watching run {number}.")
        return mirror

    def _newest_run(self, subscriber: Subscriber) -> int:
        if runs := self.client.shown_runs():
            return runs[-1].run
        self._tell("Waiting for a run to start.")
        while subscriber.status is None or not subscriber.status.runs:
            if time.monotonic() > self._run_is_due_by:
                raise ServiceError(f"{_RESTARTED}, and no other has begun")
            subscriber.pump(0.5)
        return subscriber.status.runs[-1].run

    def _reconnect(self) -> None:
        old, deadline = self.client, time.monotonic() + self._retry_seconds
        old.close()
        for pause in retry_pauses():
            time.sleep(pause)
            try:
                self.client = Client(old.link)
                break
            except ServiceError as error:
                if time.monotonic() >= deadline:
                    raise Unreachable(f"the connection was lost, and {error}") from None
        if self.client.welcome.instance == old.welcome.instance:
            return
        if self._number is not None:
            raise ServiceError(_RESTARTED)
        if self._mirror is not None:
            self._tell(f"{_RESTARTED.capitalize()}.")
            self._mirror, self._run_is_due_by = None, time.monotonic() + self._retry_seconds
