"""Building one submission, running it on every case, and judging what it prints."""

import errno
import os
import shutil
import signal
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from mazetrace.errors import BadInput, Cancelled
from mazetrace.homework.grading.homework import Case, Homework
from mazetrace.homework.grading.sandbox import (
    BUILD_OUTPUT,
    BUILD_SECONDS,
    Sandbox,
    is_in_submission,
    scratch_folder,
)
from mazetrace.homework.grading.submissions import working_copy
from mazetrace.homework.judge import stack_as_queue
from mazetrace.homework.judge.diagnosis import diagnosed
from mazetrace.homework.judge.exactness import first_difference
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.graph import Graph
from mazetrace.homework.judge.judgement import NOT_UNDERSTOOD, Judgement
from mazetrace.homework.programs.command import Command
from mazetrace.homework.programs.runner import NOT_STARTED, STOPPED, Output, Runner
from mazetrace.homework.verdict import judge_output
from mazetrace.maze.maze import Maze
from mazetrace.system.progress import Progress, no_progress
from mazetrace.wording import cause_of, listed

# A result with one of these kinds of fault has no mark, since the student is not the cause.
MACHINE_FAULT, OUR_FAULT = "not marked", "not marked, by a fault in Mazetrace"
UNJUDGED_KINDS = (MACHINE_FAULT, OUR_FAULT, NOT_UNDERSTOOD)

_SHORTAGES = [errno.ENOSPC, errno.EDQUOT, errno.ENOMEM, errno.ENFILE, errno.EAGAIN]
_REFUSALS = [errno.EACCES, errno.EPERM]
_LEAST_FREE_BYTES = 1 << 20
# The system sends these when it runs out of memory or shuts down. Windows has no SIGKILL.
_SIGNALS_FROM_OUTSIDE = {signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)}
_LINES_SHOWN = 30


@dataclass(frozen=True, eq=False)
class Result:
    case: Case
    fault: Fault | None
    output: Output | None = None  # Of the run, or of a build that failed.
    judged: Judgement | None = None
    folder: str = ""  # Within the submission, where it ran.

    @property
    def is_unjudged(self) -> bool:
        return self.fault is not None and self.fault.kind in UNJUDGED_KINDS

    @property
    def sentences(self) -> list[str]:
        if self.judged is None:
            return self.fault.sentences if self.fault else []
        if self.fault is not None and self.judged.is_legal:
            return [*self.fault.sentences, *self.judged.sentences[1:]]
        unchecked = f"Not printed, and so not checked: {listed(self.unchecked or [''])}."
        return self.judged.sentences + ([unchecked] if self.unchecked else [])

    @property
    def unchecked(self) -> list[str]:
        return self.judged.unchecked if self.judged and self.judged.is_legal else []

    @property
    def advice(self) -> str:
        return self.judged.advice if self.judged else ""

    @property
    def printed(self) -> str:
        """The start and the end of the program's output, and of its errors."""
        streams = [self.output.text, self.output.errors] if self.output else []
        return "\n".join(_excerpt(text) for text in streams if text.strip())


def mark(
    homework: Homework, submission: Path, sandbox: Sandbox, progress: Progress = no_progress
) -> list[Result]:
    """A result for each case. Trouble with one submission leaves the others to be marked."""
    try:
        with scratch_folder() as scratch:
            return _build_and_run(homework, submission, sandbox, scratch, progress)
    except Cancelled:
        raise
    except BadInput as error:
        fault = Fault("cannot be opened", str(error))
    except OSError as error:
        fault = not_marked(cause_of(error))
    except Exception:
        traceback.print_exc()
        fault = Fault(OUR_FAULT, "this could not be marked, because of a fault in Mazetrace")
    return [Result(case, fault) for case in homework.cases]


@lru_cache(maxsize=32)
def graph_of(maze: bytes, diagonals: bool) -> Graph:
    """The judge's graph of a maze, which is worked out once for the whole class."""
    return Graph(Maze.from_bytes(maze), diagonals)


def _build_and_run(
    homework: Homework, submission: Path, sandbox: Sandbox, scratch: Path, progress: Progress
) -> list[Result]:
    work, home, (*builds, run) = scratch / "work", scratch / "home", homework.commands
    folder = working_copy(submission, work, homework.commands)
    shutil.copytree(sandbox.first_home, home)
    sandbox.hand_over(work)
    sandbox.hand_over(home)
    for build in builds:
        runner = Runner(folder, sandbox.isolation(home, work), progress)
        output = runner.run(build, {}, b"", BUILD_SECONDS, BUILD_OUTPUT)
        if output.failure is not None:
            cause = f": {output.stop.rule}" if output.stop else ""
            fault = Fault("does not build", f"the build failed{cause}")
            fault = _trouble_with_the_machine(output, build, sandbox) or fault
            return [Result(case, fault, output) for case in homework.cases]

    outputs, troubles = [], []
    for number, case in enumerate(homework.cases):
        # Each run has its own copy, since a program may write to the file.
        file = scratch / f"maze-{number}" / case.file_name
        file.parent.mkdir()
        file.write_bytes(case.file)
        sandbox.hand_over(file.parent)
        runner = Runner(folder, sandbox.isolation(home, work, file.parent), progress)
        cells = graph_of(case.maze, case.spec.diagonals).maze.size
        outputs.append(
            homework.invocation.search(runner, file, cells, case.algorithm, homework.seconds)
        )
        troubles.append(_trouble_with_the_machine(outputs[-1], run, sandbox))

    results, inner = [], "/".join(folder.relative_to(work).parts)
    judgements = _judgements(homework.cases, outputs)
    for case, output, judged, trouble in zip(
        homework.cases, outputs, judgements, troubles, strict=True
    ):
        result = _result(homework, case, output, judged)
        results.append(
            replace(
                Result(case, trouble, output) if result.fault and trouble else result, folder=inner
            )
        )
    return _with_stack_compared(results)


def _judgements(cases: Sequence[Case], outputs: Sequence[Output]) -> list[Judgement]:
    """Judge a program's runs together, since each helps to read the others and to name its bug."""
    graphs = [graph_of(case.maze, case.spec.diagonals) for case in cases]
    runs = list(zip(graphs, (case.spec for case in cases), outputs, strict=True))
    judged = [judge_output(*run) for run in runs]
    forms = set().union(*(each.forms for each in judged))
    for place, run in enumerate(runs):
        if forms and not judged[place].is_understood:
            judged[place] = judge_output(*run, forms)
    for algorithm in {case.algorithm for case in cases}:
        places = [place for place, case in enumerate(cases) if case.algorithm == algorithm]
        for place, each in zip(
            places, diagnosed([(graphs[n], judged[n]) for n in places]), strict=True
        ):
            judged[place] = each
    return judged


def _trouble_with_the_machine(output: Output, command: Command, sandbox: Sandbox) -> Fault | None:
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


def not_marked(cause: str) -> Fault:
    return Fault(MACHINE_FAULT, f"this could not be marked: {cause}")


def _result(homework: Homework, case: Case, output: Output, judged: Judgement) -> Result:
    graph, key = graph_of(case.maze, case.spec.diagonals), case.key
    fault = judged.fault
    if not fault and homework.requires_summary and judged.unchecked:
        fault = Fault("prints too little", f"it does not print: {listed(judged.unchecked)}")
    if key and not fault and (other := first_difference(graph, judged, key.steps, key.outcome)):
        fault = Fault(
            "differs from ours", f"this homework asks for exactly our search, but {other}"
        )
    return Result(case, fault, output, judged)


def _with_stack_compared(results: list[Result]) -> list[Result]:
    stacks, queues = (
        [r for r in results if r.case.spec.algorithm == a] for a in ("stack", "queue")
    )
    searches = [
        (graph_of(stack.case.maze, stack.case.spec.diagonals), stack.judged, queue.judged)
        for stack, queue in zip(stacks, queues, strict=False)
        if stack.judged and queue.judged
    ]
    if not stack_as_queue.is_its_queue(searches):
        return results
    return [
        replace(each, fault=each.fault or stack_as_queue.FAULT) if each in stacks else each
        for each in results
    ]


def _excerpt(text: str) -> str:
    lines, half = text.strip("\n").split("\n"), _LINES_SHOWN // 2
    if len(lines) > _LINES_SHOWN + 1:
        lines = [*lines[:half], f"({len(lines) - _LINES_SHOWN:,} lines left out)", *lines[-half:]]
    return "\n".join(line if len(line) <= 400 else f"{line[:400]}…" for line in lines)
