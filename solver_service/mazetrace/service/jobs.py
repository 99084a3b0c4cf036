"""Requests too slow for the socket loop. They run on threads, and the client asks back."""

import logging
import secrets
import threading
from collections.abc import Callable

from mazetrace.errors import BadInput, Cancelled, MazetraceError, Refused
from mazetrace.protocol import messages as m
from mazetrace.protocol.links import Role
from mazetrace.service.sender import Sender
from mazetrace.service.settings import Settings
from mazetrace.system.progress import acquired
from mazetrace.wording import escaped

_log = logging.getLogger(__name__)

# How many jobs run at once, by role and by whether they are heavy. Searches and generators are
# heavy: each can take gigabytes. Viewers have separate turns, so the presenter never waits for one.
_TURNS: dict[tuple[Role, bool], int] = {("control", True): 4, ("view", True): 2, ("view", False): 2}

# A Spawn runs a function off the socket loop.
Spawn = Callable[[Callable[[], None]], None]


def error_reply(error: Exception) -> m.Error:
    message = escaped(str(error))  # It may quote a path that is not valid text.
    if isinstance(error, Refused):
        return m.Error(error.code, message)
    if isinstance(error, MazetraceError):
        return m.Error("bad_input" if isinstance(error, BadInput) else "failed", message)
    _log.error("a request failed", exc_info=error)
    return m.Error("failed", f"the service failed at this request: {type(error).__name__}")


class Job:
    def __init__(self, owner: Sender, now: float) -> None:
        self.id = secrets.token_hex(8)
        self.owner = owner
        self.last_asked = now
        self.cancelled = False
        self.reply: m.Reply = m.Working(self.id)

    def progress(self, done: int, total: int) -> None:
        """The work calls this now and then. It raises Cancelled once the job is cancelled."""
        if self.cancelled:
            raise Cancelled("cancelled")
        self.reply = m.Working(self.id, done, total)

    def perform(self, work: Callable[["Job"], m.Reply], slots: threading.Semaphore) -> None:
        try:
            with acquired(slots, self.progress):
                self.reply = work(self)
        except Exception as error:
            self.reply = error_reply(error)


class Jobs:
    def __init__(self, settings: Settings, spawn: Spawn) -> None:
        self._settings = settings
        self._spawn = spawn
        self._jobs: dict[str, Job] = {}
        self._turns = {kind: threading.Semaphore(count) for kind, count in _TURNS.items()}

    def __len__(self) -> int:
        return len(self._jobs)

    def start(
        self, work: Callable[[Job], m.Reply], sender: Sender, now: float, *, heavy: bool = False
    ) -> m.Reply:
        if len(self._jobs) >= self._settings.max_jobs:
            raise Refused("limit", f"the service has {len(self)} jobs, its limit; try again soon")
        if sender.role != "control" and len(self._jobs) >= self._settings.max_jobs // 2:
            # The other half is the presenter's, however busy the class is.
            raise Refused("limit", "the service is busy with other viewers; try again soon")
        job = Job(sender, now)
        slots = self._turns.get((sender.role, heavy)) or threading.Semaphore()
        self._spawn(lambda: job.perform(work, slots))
        self._jobs[job.id] = job
        return self.collect(job.id, sender, now)

    def collect(self, job_id: str, sender: Sender, now: float) -> m.Reply:
        """The job's answer, once only, or how far it has come."""
        job = self._find(job_id, sender)
        if job is None:
            raise Refused("not_found", "the service has no such job, or gave it up as abandoned")
        job.last_asked, reply = now, job.reply
        if not isinstance(reply, m.Working):
            del self._jobs[job_id]
        return reply

    def cancel(self, job_id: str, sender: Sender) -> None:
        if (job := self._find(job_id, sender)) is not None:
            del self._jobs[job_id]
            job.cancelled = True

    def cancel_unasked_since(self, moment: float) -> None:
        for job in list(self._jobs.values()):
            if job.last_asked < moment:
                self.cancel(job.id, job.owner)

    def _find(self, job_id: str, sender: Sender) -> Job | None:
        """A viewer finds only the jobs that its own connection started."""
        job = self._jobs.get(job_id)
        return job if job and (sender.role == "control" or job.owner == sender) else None
