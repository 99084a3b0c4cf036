"""Students' open lists as entries of the catalog. Their code runs only in a child process."""

import codecs
import re
import signal
import sys
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import msgspec
import numpy as np

from mazetrace.command_line.open_list_file import OpenListFile
from mazetrace.errors import BadInput
from mazetrace.homework.programs.program import Limits, Program
from mazetrace.homework.programs.supervised import Ending
from mazetrace.search.algorithm import Entry, Recording, StoppedMidway
from mazetrace.search.catalog import ALGORITHMS, Catalog
from mazetrace.service.students.open_list_child import Answer, Task
from mazetrace.specs.search import SearchSpec
from mazetrace.system.arrays import U32
from mazetrace.trace.batch import Batch
from mazetrace.trace.kinds import new_replay
from mazetrace.trace.trace import BYTES_A_STEP, Trace
from mazetrace.wording import printable

# The child has this much extra time to start, and to say where it is stuck.
_GRACE_SECONDS = 10
_ENVIRONMENT = {"PYTHONIOENCODING": "utf-8:backslashreplace", "PYTHONUNBUFFERED": "1"}


@dataclass(frozen=True, kw_only=True)
class StudentOpenList(Entry):
    file: OpenListFile
    seconds: float  # The time that each search may take.
    memory: int

    def record(self, trace: Trace, spec: SearchSpec) -> Recording:
        [path] = yield from self.record_all([(trace, spec)])
        return path

    def record_all(
        self, searches: Sequence[tuple[Trace, SearchSpec]]
    ) -> Generator[None, None, list[U32]]:
        """Record all the searches in one child process, and return their last paths."""
        if any(spec.marking != "added" for _, spec in searches):
            raise BadInput(
                "an open list of your own runs in MazeSolver, which marks cells as it adds them; "
                "give --order and --ties in place of --conventions"
            )
        tasks = [Task(trace.maze.to_bytes(), spec) for trace, spec in searches]
        answer = yield from self._answer_to(tasks)
        for (trace, _), (cells, masks) in zip(searches, answer.traces, strict=False):
            steps = np.frombuffer(cells, np.uint32), np.frombuffer(masks, np.uint8)
            # A replay refuses steps that leave the maze.
            new_replay(trace.maze, trace.kind).extend(Batch(*steps))
            trace.extend(*steps)
        if answer.fault or len(answer.traces) != len(tasks):
            kind = StoppedMidway if len(searches[0][0]) else BadInput
            raise kind(printable(f"{self.file.path.name}: {answer.fault}"[:300]))
        return [trace.last_path() for trace, _ in searches]

    def _answer_to(self, tasks: list[Task]) -> Generator[None, None, Answer]:
        """Have a child process do the tasks, yielding while it works."""
        command = [sys.executable, "-P", "-m", "mazetrace.service.students.open_list_child"]
        command += [str(self.file.path), self.file.class_name, f"{self.seconds:g}"]
        request = msgspec.msgpack.encode(tasks)
        # A maze's bytes are at least one a cell, and no cell has two steps.
        longest_answer = BYTES_A_STEP * len(request) + (1 << 20)
        limits = Limits(self.seconds * len(tasks) + _GRACE_SECONDS, self.memory, longest_answer)
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with Program(
            command,
            limits,
            given=request,
            environment=_ENVIRONMENT,
            on_errors=lambda data: _pass_on(decoder.decode(data)),
        ) as child:
            while (ending := child.wait(0.02)) is None:
                yield
        if child.has_dropped_errors:
            _pass_on(f"\n{self.file.path.name} prints too much, so the rest is not shown.\n")
        with suppress(msgspec.DecodeError, UnicodeError):
            return msgspec.msgpack.decode(child.output, type=Answer)
        return Answer(self._why_unanswered(ending, child.output.decode(errors="replace")))

    def _why_unanswered(self, ending: Ending, output: str) -> str:
        if ending.cause == "memory":
            most = f"{self.memory >> 20:,} MiB"
            return f"it took more than {most} of memory; does a list grow for ever?"
        if ending.cause != "time" and not output.startswith("Timeout"):
            crash = signal.strsignal(-ending.status) if ending.status and ending.status < 0 else ""
            return f"{self.file.class_name} ended its process" + (f": {crash}" if crash else "")
        # The dump has the innermost call first, and spells out letters that are not ASCII.
        file = str(self.file.path).encode("ascii", "backslashreplace").decode()
        call = re.search(rf'File "{re.escape(file)}", line (\d+) in (.*)', output)
        place = f"line {call[1]}, in {call[2].strip()}: " if call else ""
        return f"{place}still running after {self.seconds:g} s; is it an endless loop?"


def _pass_on(printed: str) -> None:
    with suppress(OSError):
        print(printed, end="", file=sys.stderr, flush=True)


def catalog_with(files: Sequence[OpenListFile], seconds: float, memory: int) -> Catalog:
    catalog: dict[str, Entry] = dict(ALGORITHMS)
    for file in files:
        name, summary = file.algorithm, f"The class {file.class_name}, in MazeSolver."
        if name in catalog:
            raise BadInput(f"two open lists are both {name}; rename one file or class")
        catalog[name] = StudentOpenList(
            name=name, summary=summary, file=file, seconds=seconds, memory=memory
        )
    return catalog
