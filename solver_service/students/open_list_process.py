"""Students' open lists as entries of the catalog. Their code runs only in a child process."""

import subprocess
import sys
import threading
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import msgspec
import numpy as np

from shared.cli.open_list_file import OpenListFile
from shared.errors import BadInput
from shared.specs.search import SearchSpec
from shared.system.arrays import U32
from shared.trace.batch import Batch
from shared.trace.kinds import new_replay
from shared.trace.trace import Trace
from shared.wording import printable
from solver_service.search.algorithm import Entry, Recording
from solver_service.search.catalog import ALGORITHMS, Catalog
from solver_service.students.open_list_child import Answer, Task

# For the child to start, and to say where it is stuck, before it is killed.
_GRACE_SECONDS = 10


@dataclass(frozen=True, kw_only=True)
class StudentOpenList(Entry):
    file: OpenListFile
    seconds: float  # For each search.

    def record(self, trace: Trace, spec: SearchSpec) -> Recording:
        [path] = yield from self.record_all([(trace, spec)])
        return path

    def record_all(
        self, searches: Sequence[tuple[Trace, SearchSpec]]
    ) -> Generator[None, None, list[U32]]:
        """One process does them all."""
        tasks = [Task(trace.maze.to_bytes(), spec) for trace, spec in searches]
        answer = yield from _answer_to(tasks, self.file, self.seconds)
        if answer.fault or len(answer.traces) != len(tasks):
            raise BadInput(printable(f"{self.file.path.name}: {answer.fault}"[:300]))
        for (trace, _), (cells, masks) in zip(searches, answer.traces, strict=True):
            steps = np.frombuffer(cells, np.uint32), np.frombuffer(masks, np.uint8)
            # A replay refuses steps that leave the maze.
            new_replay(trace.maze, trace.kind).extend(Batch(*steps))
            trace.extend(*steps)
        return [trace.last_path() for trace, _ in searches]


def catalog_with(files: Sequence[OpenListFile], seconds: float) -> Catalog:
    catalog: dict[str, Entry] = dict(ALGORITHMS)
    for file in files:
        name, summary = file.algorithm, f"The class {file.class_name}, in MazeSolver."
        if name in catalog:
            raise BadInput(f"two open lists are both {name}; rename one file or class")
        catalog[name] = StudentOpenList(name=name, summary=summary, file=file, seconds=seconds)
    return catalog


def _answer_to(
    tasks: list[Task], file: OpenListFile, seconds: float
) -> Generator[None, None, Answer]:
    """Yields while it waits for the child."""
    command = [sys.executable, "-P", "-m", "solver_service.students.open_list_child"]
    command += [str(file.path), file.class_name, f"{seconds:g}"]
    request, output = msgspec.msgpack.encode(tasks), bytearray()
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    def talk() -> None:
        assert child.stdin is not None
        assert child.stdout is not None
        with child.stdin, child.stdout, suppress(OSError):
            rest = memoryview(b"%d\n" % len(request) + request)
            while rest:
                rest = rest[child.stdin.write(rest) :]
            output.extend(child.stdout.read())

    talker = threading.Thread(target=talk, daemon=True)
    talker.start()
    deadline = time.monotonic() + seconds * len(tasks) + _GRACE_SECONDS
    try:
        while talker.is_alive() and time.monotonic() < deadline:
            talker.join(0.02)
            yield
    finally:
        child.kill()
        child.wait()

    try:
        return msgspec.msgpack.decode(output, type=Answer)
    except msgspec.DecodeError:
        return Answer(f"{file.class_name} ended its process, or did not finish in {seconds:g} s")
