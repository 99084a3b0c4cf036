"""Students' open lists as algorithms of the service. Their code runs only in a child process."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

import msgspec
import numpy as np

from shared.cli.open_list_file import OpenListFile
from shared.errors import BadInput
from shared.specs.search import AlgorithmInfo, SearchSpec
from shared.trace.replay import Replay
from shared.trace.trace import Trace
from shared.wording import printable
from solver_service.search.catalog import ALGORITHMS, Algorithm, Guest
from solver_service.students.open_list_child import Answer, Task

# For the child to start, and to say where it is stuck, before it is killed.
_GRACE_SECONDS = 10


def catalog_with(files: Sequence[OpenListFile], seconds: float) -> dict[str, Algorithm | Guest]:
    catalog: dict[str, Algorithm | Guest] = dict(ALGORITHMS)
    for file in files:
        if file.algorithm in catalog:
            raise BadInput(f"two open lists are both {file.algorithm}; rename one file or class")
        info = AlgorithmInfo(file.algorithm, f"The class {file.class_name}, in MazeSolver.")
        catalog[file.algorithm] = Guest(info, partial(_record, file, seconds))
    return catalog


def _record(file: OpenListFile, seconds: float, trace: Trace, spec: SearchSpec) -> Iterator[None]:
    command = [sys.executable, "-P", "-m", "solver_service.students.open_list_child"]
    command += [str(file.path), file.class_name, f"{seconds:g}"]
    task, output = msgspec.msgpack.encode(Task(trace.maze.to_bytes(), spec)), bytearray()
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)

    def talk() -> None:
        assert child.stdin is not None
        assert child.stdout is not None
        with child.stdin, child.stdout, suppress(OSError):
            rest = memoryview(b"%d\n" % len(task) + task)
            while rest:
                rest = rest[child.stdin.write(rest) :]
            output.extend(child.stdout.read())

    talker = threading.Thread(target=talk, daemon=True)
    talker.start()
    deadline = time.monotonic() + seconds + _GRACE_SECONDS
    try:
        while talker.is_alive() and time.monotonic() < deadline:
            talker.join(0.02)
            yield
    finally:
        child.kill()
        child.wait()

    try:
        answer = msgspec.msgpack.decode(output, type=Answer)
    except msgspec.DecodeError:
        answer = Answer(f"{file.class_name} ended its process, or did not finish in {seconds:g} s")
    if answer.fault or not answer.masks:
        raise BadInput(printable(f"{file.path.name}: {answer.fault}"[:300]))
    steps = np.frombuffer(answer.cells, np.uint32), np.frombuffer(answer.masks, np.uint8)
    Replay(trace.maze, trace.kind).extend(*steps)  # Refuses steps that leave the maze.
    trace.extend(*steps)
