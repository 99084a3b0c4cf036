"""Building one submission, running it on every case, and judging what it prints."""

import shutil
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from cli_client.grading.homework import Case, Homework
from cli_client.grading.submissions import working_copy
from shared.errors import BadInput
from shared.judge import stack_as_queue
from shared.judge.exactness import first_difference
from shared.judge.findings import Fault
from shared.judge.graph import Graph
from shared.judge.judgement import FORM_UNDERSTOOD, NOT_UNDERSTOOD, Judgement
from shared.maze import Maze
from shared.programs.command import Command
from shared.programs.own_search import judge_output, search_with
from shared.programs.running import ENDLESS, Output, Runner
from shared.system.progress import Progress, no_progress
from shared.wording import listed

BUILD_SECONDS = 120

_BUILD_OUTPUT = 1 << 20
_SECONDS_AFTER_A_HANG = 2
_HANGS_IN_A_ROW = 2
_NOT_RUN = "not run"
_LINES_SHOWN = 30


@dataclass(frozen=True, eq=False)
class Result:
    case: Case
    fault: Fault | None
    output: Output | None = None  # Of the run, or of a build that failed.
    judged: Judgement | None = None
    folder: str = ""  # Within the submission, where it ran.

    @property
    def was_skipped(self) -> bool:
        return self.fault is not None and self.fault.kind == _NOT_RUN

    @property
    def sentences(self) -> list[str]:
        if self.judged is None:
            return self.fault.sentences if self.fault else []
        if self.fault is not None and self.judged.is_legal:
            return [*self.fault.sentences, *self.judged.sentences[1:]]
        unchecked = f"Not printed, and so not checked: {listed(self.unchecked or [''])}."
        return self.judged.sentences + [unchecked] * bool(self.unchecked)

    @property
    def unchecked(self) -> list[str]:
        return self.judged.unchecked if self.judged and self.judged.is_legal else []

    @property
    def advice(self) -> str:
        return FORM_UNDERSTOOD if self.fault and self.fault.kind == NOT_UNDERSTOOD else ""

    @property
    def printed(self) -> str:
        """The start and the end of its output and of its errors."""
        streams = [self.output.text, self.output.errors] if self.output else []
        return "\n".join(_excerpt(text) for text in streams if text.strip())


def mark(
    homework: Homework, submission: Path, progress: Progress = no_progress, user: str | None = None
) -> list[Result]:
    """A result for each case. Only root may name a `user` to run the submission as."""
    run = Command.parse(homework.run)
    builds = [] if homework.build is None else [Command.parse(homework.build)]
    with tempfile.TemporaryDirectory(prefix="mazetrace-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        try:
            folder = working_copy(submission, scratch / "work", [*builds, run])
        except BadInput as error:
            return [Result(case, Fault("cannot be opened", str(error))) for case in homework.cases]
        if user is not None:
            _hand_over(scratch, user)
        runner = Runner(folder, user, progress)
        for build in builds:
            output = runner.run(build, {}, b"", BUILD_SECONDS, _BUILD_OUTPUT)
            if output.failure is not None:
                cause = f": {output.stop.rule}" if output.stop else ""
                fault = Fault("does not build", f"the build failed{cause}")
                return [Result(case, fault, output) for case in homework.cases]
        results = _with_stack_compared(_run_cases(homework, run, runner, scratch))
        inner = "/".join(folder.relative_to(scratch / "work").parts)
        return [replace(result, folder=inner) for result in results]


@lru_cache(maxsize=32)
def graph_of(maze: bytes, diagonals: bool) -> Graph:
    """Shared by the class, so that what the judge works out about a maze is worked out once."""
    return Graph(Maze.from_bytes(maze), diagonals)


def _run_cases(homework: Homework, run: Command, runner: Runner, scratch: Path) -> list[Result]:
    results, hangs = [], Counter[str]()  # In a row, for each algorithm.
    has_hung, slowest = False, 0.0
    for number, case in enumerate(homework.cases):
        if hangs[case.algorithm] == _HANGS_IN_A_ROW:
            rule = f"not run, since its last two {case.algorithm} searches did not end"
            results.append(Result(case, Fault(_NOT_RUN, rule)))
            continue
        # A copy for each run, since a program may write to the file.
        file = scratch / f"maze-{number}" / case.file_name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(case.file)
        seconds = homework.seconds
        if has_hung:  # Its other searches may be right, so they still get ample time.
            seconds = min(seconds, max(_SECONDS_AFTER_A_HANG, round(4 * slowest)))
        graph, started = graph_of(case.maze, case.spec.diagonals), time.monotonic()
        output = search_with(runner, run, graph.maze, file, case.algorithm, seconds)
        if output.stop is not None and output.stop.kind == ENDLESS:
            has_hung = True
            hangs[case.algorithm] += 1
        else:
            hangs[case.algorithm], slowest = 0, max(slowest, time.monotonic() - started)
        results.append(_judged(homework, case, graph, output))
    return results


def _judged(homework: Homework, case: Case, graph: Graph, output: Output) -> Result:
    judged, key = judge_output(graph, case.spec, output), case.key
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


def _hand_over(scratch: Path, user: str) -> None:
    scratch.chmod(0o755)
    for path in scratch.rglob("*"):
        shutil.chown(path, user)


def _excerpt(text: str) -> str:
    lines, half = text.strip("\n").split("\n"), _LINES_SHOWN // 2
    if len(lines) > _LINES_SHOWN + 1:
        lines = [*lines[:half], f"({len(lines) - _LINES_SHOWN:,} lines left out)", *lines[-half:]]
    return "\n".join(line if len(line) <= 400 else f"{line[:400]}…" for line in lines)
