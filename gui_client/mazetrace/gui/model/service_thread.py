"""All of the window's talk with the service, on a thread of its own, so that it never freezes."""

import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, NamedTuple, Self, TypeVar

from mazetrace.client.client import Client
from mazetrace.client.handshake import retry_pauses
from mazetrace.client.private_service import PrivateService
from mazetrace.client.subscriber import Subscriber
from mazetrace.errors import MazetraceError, Unreachable
from mazetrace.protocol.links import Link

Answer = TypeVar("Answer")

_PUMP_SECONDS = 0.005


class _Task(NamedTuple):
    work: Callable[[Subscriber], Any]
    then: Callable[[Any], None] | None
    failed: Callable[[Exception], None] | None


class ServiceThread:
    """Work is done in the order given. Its callbacks run in `deliver`, on the caller's thread."""

    def __init__(self, link: Link | None, private_options: Sequence[str] = ()) -> None:
        """Connect, to a private service if there is no link. Raises if that fails."""
        self.link = link
        self._private_options = private_options
        self.on_error: Callable[[Exception], None] = lambda error: None
        self.on_run_lost: Callable[[object, Exception], None] = lambda mirror, error: None
        self.before_leaving: Callable[[Subscriber], None] = lambda subscriber: None
        self.trouble: str | None = None  # Why there is no connection.
        self.private: PrivateService | None = None
        self._resources = ExitStack()
        self._switches: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._subscriber = self._connect(link)
        self.welcome = self._subscriber.client.welcome
        self._tasks: queue.SimpleQueue[_Task] = queue.SimpleQueue()
        self._callbacks: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, name="service", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(timeout=2)

    def submit(
        self,
        work: Callable[[Subscriber], Answer],
        then: Callable[[Answer], None] | None = None,
        failed: Callable[[Exception], None] | None = None,
    ) -> None:
        self._tasks.put(_Task(work, then, failed))

    def switch_to(
        self, link: Link | None, then: Callable[[], None], failed: Callable[[Exception], None]
    ) -> None:
        """Change to another service, even while this one is out of reach."""

        def switch() -> None:
            self._leave()
            self._subscriber = self._connect(link)
            self.link, self.welcome, self.trouble = link, self._subscriber.client.welcome, None

        self._switches.put(partial(self._attempt, switch, lambda _: then(), failed))

    @property
    def newest_run(self) -> tuple[str, int] | None:
        """The newest run is identified by the service's instance and the run's number."""
        status = self._subscriber.status
        return (status.instance, status.runs[-1].run) if status and status.runs else None

    @property
    def presented(self) -> int:
        """This number changes whenever someone's presentation does."""
        status = self._subscriber.status
        return status.presented if status else 0

    @property
    def link_in_use(self) -> Link:
        """This is the link of any service, even a private one, for which `link` is None."""
        return self._subscriber.client.link

    def on_new_thread(
        self,
        work: Callable[[], Answer],
        then: Callable[[Answer], None],
        failed: Callable[[Exception], None],
    ) -> None:
        """Long work that is done here does not hold up the run or the other tasks."""
        threading.Thread(target=self._attempt, args=(work, then, failed), daemon=True).start()

    def another_client(self) -> Client:
        """Open a second connection, for work that is done on another thread."""
        return Client(self.link_in_use)

    def deliver(self) -> bool:
        """Run the callbacks that are due. Returns whether there were any."""
        due = self._callbacks.qsize()
        for _ in range(due):
            self._callbacks.get()()
        return due > 0

    def _connect(self, link: Link | None) -> Subscriber:
        """Open a new connection, and close the old one only once the new one stands."""
        with ExitStack() as resources:
            private = None
            if link is None:
                private = resources.enter_context(PrivateService(*self._private_options))
                link = private.link
            subscriber = Subscriber(resources.enter_context(Client(link)))
            self._resources.close()
            self._resources, self.private = resources.pop_all(), private
            return subscriber

    def _switch_if_asked(self) -> bool:
        """Make any waiting change of service. Returns whether one was made."""
        return not self._switches.empty() and self._switches.get()() is None

    def _serve(self) -> None:
        while not self._stopping.is_set():
            try:
                self._switch_if_asked()
                self._perform_tasks()
                self._pump()
            except Unreachable as error:
                self._reconnect(error)
        self._leave()
        self._resources.close()

    def _leave(self) -> None:
        if not self.trouble:
            with suppress(MazetraceError):
                self.before_leaving(self._subscriber)

    def _perform_tasks(self) -> None:
        while not self._tasks.empty():
            task = self._tasks.get()
            error = self._attempt(partial(task.work, self._subscriber), task.then, task.failed)
            if isinstance(error, Unreachable):
                raise error

    def _attempt(
        self,
        work: Callable[[], Answer],
        then: Callable[[Answer], None] | None,
        failed: Callable[[Exception], None] | None,
    ) -> Exception | None:
        try:
            answer = work()
        except Exception as error:
            self._callbacks.put(partial(failed or self.on_error, error))
            return error
        if then is not None:
            self._callbacks.put(partial(then, answer))
        return None

    def _pump(self) -> None:
        try:
            self._subscriber.pump(_PUMP_SECONDS)
        except Unreachable:
            raise
        except Exception as error:
            self._callbacks.put(partial(self.on_run_lost, self._subscriber.mirror, error))
            self._subscriber.stop_following()

    def _reconnect(self, cause: MazetraceError) -> None:
        mirror, instance = self._subscriber.mirror, self.welcome.instance
        self.trouble = str(cause)
        self._resources.close()
        pauses = retry_pauses()
        while not self._stopping.is_set():
            if self._switch_if_asked():
                return
            try:
                self._subscriber = self._connect(self.link)
                break
            except MazetraceError as error:
                self.trouble = str(error)
                self._refuse_tasks(error)
                self._stopping.wait(next(pauses))
        else:
            return
        self.welcome, self.trouble = self._subscriber.client.welcome, None
        if mirror is not None and self.welcome.instance == instance:
            self._subscriber.resume(mirror)
        elif mirror is not None:
            restarted = Unreachable("the service was restarted, which ended the run; run it again")
            self._callbacks.put(partial(self.on_run_lost, mirror, restarted))

    def _refuse_tasks(self, error: Exception) -> None:
        """Fail the waiting tasks, which would surprise everyone if they ran on reconnecting."""
        while not self._tasks.empty():
            self._callbacks.put(partial(self._tasks.get().failed or self.on_error, error))
