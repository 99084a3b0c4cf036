"""The process in which a student's open list runs: `python -m ... FILE CLASS SECONDS`.

It reads a list of tasks from standard input, and answers with their steps or with what went wrong.
If a search takes too long, it prints Python's dump of where it is stuck instead.
"""

import faulthandler
import inspect
import os
import runpy
import sys
import traceback
from pathlib import Path as FilePath
from typing import Any

import msgspec

from mazetrace.maze.maze import Maze
from mazetrace.search.maze_solver import MazeSolver
from mazetrace.search.open_lists import OpenList
from mazetrace.search.path import Path
from mazetrace.search.recording import record_steps
from mazetrace.specs.search import SearchSpec
from mazetrace.trace.trace import Trace


class Task(msgspec.Struct):
    maze: bytes
    spec: SearchSpec


class Answer(msgspec.Struct):
    fault: str = ""
    traces: list[tuple[bytes, bytes]] = []  # The cells and the masks of each task that began.


class Fault(Exception):
    """Something that the student's class does wrongly, in words for the student."""


def _broken(method: Any, what: str) -> Fault:
    line = getattr(getattr(method, "__code__", None), "co_firstlineno", "?")
    return Fault(f"line {line}: {getattr(method, '__name__', 'it')}() {what}")


class Checked(OpenList):
    """This wrapper holds an open list to its promise: each path that goes in comes out, once."""

    def __init__(self, theirs: Any) -> None:
        self._theirs = theirs
        self._waiting: dict[int, tuple[Path, object]] = {}

    def add(self, path: Path) -> None:
        self._waiting[id(path)] = path, path.cell
        self._theirs.add(path)

    def retrieve(self) -> Path:
        path = self._theirs.retrieve()
        if not isinstance(path, Path):
            raise _broken(self._theirs.retrieve, f"returned {type(path).__name__}, not a Path")
        if self._waiting.pop(id(path), None) != (path, path.cell):
            what = f"returned a path to {path.cell} that was not waiting; was it removed last time?"
            raise _broken(self._theirs.retrieve, what)
        return path

    def is_empty(self) -> bool:
        says_empty = self._theirs.is_empty()
        if says_empty is None:
            raise _broken(self._theirs.is_empty, "returned None; is a return missing?")
        if says_empty and self._waiting:
            lost = next(iter(self._waiting.values()))[1]
            what = f"is true, but the path to {lost} was lost: it never came out"
            raise _broken(self._theirs.is_empty, what)
        if not says_empty and not self._waiting:
            raise _broken(self._theirs.is_empty, "is false, but every path has come out")
        return bool(says_empty)


def _search(file: str, name: str, task: Task, answer: Answer) -> None:
    """The file is run afresh, so that one search leaves nothing behind in it for the next."""
    kind: Any = runpy.run_path(file).get(name)
    if not callable(kind):
        raise Fault(f"there is no class {name}")
    for method in ("add", "retrieve", "is_empty"):
        if getattr(getattr(kind, method, None), "__isabstractmethod__", not hasattr(kind, method)):
            raise Fault(f"{name} needs the methods add, retrieve and is_empty; {method} is missing")
    maze = Maze.from_bytes(task.maze)
    parameters = list(inspect.signature(kind).parameters.values())
    wants_maze = parameters and (
        parameters[0].name == "maze" or parameters[0].default is inspect.Parameter.empty
    )
    open_list = Checked(kind(maze) if wants_maze else kind())
    trace = Trace(maze, "open_list")
    try:
        list(record_steps(MazeSolver(maze, open_list, task.spec.order, task.spec.diagonals), trace))
    finally:
        answer.traces.append((trace.cells.tobytes(), trace.masks.tobytes()))


def _fault_in(error: BaseException, file: str) -> str:
    if isinstance(error, Fault):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"line {error.lineno}: SyntaxError: {error.msg}"
    theirs = [call for call in traceback.extract_tb(error.__traceback__) if call.filename == file]
    place = f"line {theirs[-1].lineno}, in {theirs[-1].name}: " if theirs else ""
    if isinstance(error, EOFError):
        print()  # This ends the line of the student's prompt.
        return f"{place}it waits for input, and an open list is given none; remove input()"
    return f"{place}{type(error).__name__}: {error}"


def main(file: str, name: str, seconds: str) -> None:
    # What the student prints goes to standard error, and cannot spoil the answer.
    channel, answering_process = os.fdopen(os.dup(1), "wb"), os.getpid()
    os.dup2(2, 1)
    tasks = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=list[Task])
    sys.path.insert(0, str(FilePath(file).parent))  # For the student's other modules.
    answer = Answer()
    try:
        for task in tasks:
            # Unlike a timer in Python, this also goes off during a call into C.
            faulthandler.dump_traceback_later(float(seconds), file=channel, exit=True)
            _search(file, name, task, answer)
    except BaseException as error:
        answer.fault = _fault_in(error, file).encode(errors="replace").decode()
    if os.getpid() == answering_process:  # A copy that the student forked must not answer too.
        faulthandler.cancel_dump_traceback_later()
        channel.write(msgspec.msgpack.encode(answer))
        channel.close()
    os._exit(0)  # This does not wait for the student's threads.


if __name__ == "__main__":
    main(*sys.argv[1:])
