"""Telling a failure of the machine from a failure of a student's work."""

import errno
import os
import shutil
import signal

from mazetrace.homework.grading.result import not_marked
from mazetrace.homework.grading.sandbox import Sandbox, is_in_submission
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.programs.command import Command
from mazetrace.homework.programs.runner import NOT_STARTED, STOPPED, Output

_SHORTAGES = [errno.ENOSPC, errno.EDQUOT, errno.ENOMEM, errno.ENFILE, errno.EAGAIN]
_REFUSALS = [errno.EACCES, errno.EPERM]
_LEAST_FREE_BYTES = 1 << 20
# The system sends these when it runs out of memory or shuts down. Windows has no SIGKILL.
_SIGNALS_FROM_OUTSIDE = {signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)}


def trouble_with_the_machine(output: Output, command: Command, sandbox: Sandbox) -> Fault | None:
    """What went wrong in a run that failed, if the student's work may not be the cause."""
    stop = output.stop
    said = f"{output.text}\n{output.errors}\n{stop.rule if stop else ''}".lower()
    for shortage in (os.strerror(number).lower() for number in _SHORTAGES):
        if shortage in said:
            return not_marked(shortage)
    was_refused = "/proc/" in said or any(
        os.strerror(number).lower() in said for number in _REFUSALS
    )
    if was_refused and sandbox.readable is not None and not (stop and stop.kind == NOT_STARTED):
        advice = "read its feedback and its code, and if it is harmless mark it with --unconfined"
        return not_marked(f"the sandbox refused it something; {advice}")
    if shutil.disk_usage(sandbox.first_home).free < _LEAST_FREE_BYTES:
        return not_marked("the temporary folder is full")
    if (stop and stop.kind == STOPPED) or -output.status in _SIGNALS_FROM_OUTSIDE:
        return not_marked("the program was stopped from outside")
    if stop and stop.kind == NOT_STARTED and not is_in_submission(command.words[0]):
        return not_marked(stop.rule)
    return None
