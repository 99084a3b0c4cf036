"""Building one submission, running it on every case, and judging what it prints."""

import shutil
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from mazetrace.errors import BadInput, Cancelled
from mazetrace.graph.worlds import world_from_bytes
from mazetrace.homework.functions.parent import output_of_function
from mazetrace.homework.grading.homework import Case, Homework
from mazetrace.homework.grading.later_copies import drop_later_copies, take_later_copies
from mazetrace.homework.grading.lone_verdicts import JudgedRun, with_lone_verdicts_accepted
from mazetrace.homework.grading.machine_trouble import trouble_with_the_machine
from mazetrace.homework.grading.misread_mazes import with_misreading_allowed_for
from mazetrace.homework.grading.project import ProgramNotFound, Project, project_from
from mazetrace.homework.grading.result import NOT_RUN, OUR_FAULT, Result, not_marked
from mazetrace.homework.grading.sandbox import BUILD_OUTPUT, BUILD_SECONDS, Sandbox, scratch_folder
from mazetrace.homework.judge import stack_as_queue
from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.exactness import first_difference
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.judging_together import judged_together
from mazetrace.homework.needs import lack_shown_by
from mazetrace.homework.programs.runner import Output, Runner
from mazetrace.homework.verdict import AnyBoard, board_of
from mazetrace.specs.search import SearchSpec
from mazetrace.system.progress import Progress, no_progress
from mazetrace.wording import cause_of, listed


class _Run(NamedTuple):
    case: Case
    output: Output
    trouble: Fault | None  # What the machine did wrong in it.


@dataclass(frozen=True)
class Marker:
    homework: Homework
    sandbox: Sandbox
    progress: Progress = no_progress
    # This is given each search's result as it comes. The final one may differ, since a program's
    # runs help to read one another.
    on_result: Callable[[Result], None] | None = None

    def mark(self, parts: Mapping[str, Path]) -> list[Result]:
        """A result for each case. Trouble with one submission leaves the others to be marked."""
        renamed: list[str] = []
        named = {Path(word).name for command in self.homework.commands for word in command.words}

        def take_copies(top: Path) -> list[str]:
            renamed.extend(notes := take_later_copies(top, named))
            return notes

        results = self._mark_with(parts, take_copies)
        if renamed and any(result.fault for result in results):
            # A name does not prove which of two copies was meant, so the better one counts.
            other = self._mark_with(parts, lambda top: drop_later_copies(top, named))
            return max(results, other, key=lambda each: sum(not r.fault for r in each))
        return results

    def _mark_with(
        self, parts: Mapping[str, Path], settle_copies: Callable[[Path], list[str]]
    ) -> list[Result]:
        try:
            with scratch_folder() as scratch:
                work = scratch / "work"
                project = project_from(parts, work, self.homework.commands, settle_copies)
                results = self._build_and_run(project, work, scratch)
                inner = "/".join(project.folder.relative_to(work).parts)
                return [replace(each, folder=inner, notes=project.notes) for each in results]
        except Cancelled:
            raise
        except BadInput as error:
            kind = NOT_RUN if isinstance(error, ProgramNotFound) else "cannot be opened"
            fault = Fault(kind, str(error))
        except OSError as error:
            fault = not_marked(cause_of(error))
        except Exception:
            traceback.print_exc()
            fault = Fault(OUR_FAULT, "this could not be marked, because of a fault in Mazetrace")
        return [Result(case, fault) for case in self.homework.cases]

    def _build_and_run(self, project: Project, work: Path, scratch: Path) -> list[Result]:
        homework, sandbox, home = self.homework, self.sandbox, scratch / "home"
        shutil.copytree(sandbox.first_home, home)
        sandbox.hand_over(work)
        sandbox.hand_over(home)

        def runner(*own_folders: Path) -> Runner:
            isolation = sandbox.isolation(home, work, *own_folders)
            return Runner(project.folder, isolation, self.progress, sandbox.memory, scratch)

        *builds, run = project.commands
        for build in builds:
            output = runner().run(build, {}, b"", BUILD_SECONDS, BUILD_OUTPUT)
            if output.failure is not None:
                fault = trouble_with_the_machine(output, build, sandbox) or _fault_in_build(output)
                return [Result(case, fault, output) for case in homework.cases]

        def output_for(number: int, case: Case) -> Output:
            world, seconds = board_for(case).world, homework.seconds
            if homework.invocation.is_a_function:
                names = case.algorithm, case.spec.algorithm
                return output_of_function(runner(), run, world, *names, seconds)
            # Each run has its own copy, since a program may write to the file.
            file = scratch / f"maze-{number}" / case.file_name
            file.parent.mkdir()
            file.write_bytes(case.file)
            sandbox.hand_over(file.parent)
            invocation = msgspec.structs.replace(homework.invocation, run=run.text)
            return invocation.search(runner(file.parent), file, world.size, case.algorithm, seconds)

        runs = []
        for number, case in enumerate(homework.cases):
            output = output_for(number, case)
            runs.append(_Run(case, output, trouble_with_the_machine(output, run, sandbox)))
            if self.on_result is not None:
                self.on_result(_results_of(homework, runs[-1:], self.progress)[0])
        return _results_of(homework, runs, self.progress)


def board_for(case: Case) -> AnyBoard:
    """The judge's board of a maze, which is worked out once for the whole class."""
    return _board_of(case.maze, case.spec.diagonals)


@lru_cache(maxsize=32)
def _board_of(world: bytes, diagonals: bool) -> AnyBoard:
    return board_of(world_from_bytes(world), SearchSpec("", diagonals=diagonals))


def _fault_in_build(output: Output) -> Fault:
    if lack := lack_shown_by(output):
        return Fault(NOT_RUN, lack)
    cause = f": {output.stop.rule}" if output.stop else ""
    return Fault("does not build", f"the build failed{cause}")


def _results_of(homework: Homework, runs: Sequence[_Run], progress: Progress) -> list[Result]:
    judgements = judged_together(
        [(board_for(run.case), run.case.spec, run.output) for run in runs], progress
    )
    judgements = with_lone_verdicts_accepted(
        [
            JudgedRun(run.case, board_for(run.case), run.output, judged)
            for run, judged in zip(runs, judgements, strict=True)
        ]
    )
    results = []
    for (case, output, trouble), judged in zip(runs, judgements, strict=True):
        result = _result(homework, case, output, judged)
        results.append(Result(case, trouble, output) if result.fault and trouble else result)
    if not homework.invocation.is_a_function:  # A function is given the maze as we read it.
        results = with_misreading_allowed_for(results)
    results = _without_chance_points(results)
    return _with_stack_compared(homework, results)


def _result(homework: Homework, case: Case, output: Output, judged: Judgement) -> Result:
    board, key = board_for(case), case.key
    fault = judged.fault
    if not fault and homework.requires_summary and judged.unchecked:
        fault = Fault("prints too little", f"it does not print: {listed(judged.unchecked)}")
    if key and not fault and (other := first_difference(board, judged, key.steps, key.outcome)):
        fault = Fault(
            "differs from ours", f"this homework asks for exactly our search, but {other}"
        )
    return Result(case, fault, output, judged)


def _without_chance_points(results: list[Result]) -> list[Result]:
    """A bare "no path" earns nothing from a search that says so of every maze."""

    def is_by_chance(result: Result) -> bool:
        if result.fault or not result.judged or result.judged.steps:
            return False
        same = [each for each in results if each.case.algorithm == result.case.algorithm]
        always_denies = all(r.judged and r.judged.reading.summary.solved is False for r in same)
        wrong = sum(bool(each.fault) and not each.is_unjudged for each in same)
        return always_denies and wrong > 1 and not result.judged.reading.summary.counts

    fault = Fault("wrong verdict", "it reports no path for every maze, and is right here by chance")
    return [replace(each, fault=fault) if is_by_chance(each) else each for each in results]


def _with_stack_compared(homework: Homework, results: list[Result]) -> list[Result]:
    stacks, queues = (
        [r for r in results if r.case.spec.algorithm == a] for a in ("stack", "queue")
    )
    searches = [
        (board, stack.judged, queue.judged)
        for stack, queue in zip(stacks, queues, strict=False)
        if stack.judged and queue.judged and isinstance(board := board_for(stack.case), Board)
    ]
    # A program that is not told the search draws both in each run, so its drawings always agree.
    is_told = homework.invocation.tells_the_algorithm
    draws_alike = is_told and stack_as_queue.draws_as_its_queue(searches)
    if not (draws_alike or stack_as_queue.is_its_queue(searches)):
        return results
    return [
        replace(each, fault=each.fault or stack_as_queue.FAULT) if each in stacks else each
        for each in results
    ]
