"""The process in which a student's open list runs: `python -m ... FILE CLASS SECONDS`.

It reads a list of tasks from standard input, and answers with their steps or with what went wrong.
"""

import inspect
import os
import runpy
import sys
import threading
import traceback
from pathlib import Path as FilePath
from typing import Any

import msgspec

from shared.maze import Maze
from shared.specs.search import SearchSpec
from shared.system.parent_watch import when_parent_ends
from shared.trace.trace import Trace
from solver_service.search.maze_solver import MazeSolver
from solver_service.search.open_lists import OpenList
from solver_service.search.path import Path
from solver_service.search.recording import record_steps


class Task(msgspec.Struct):
    maze: bytes
    spec: SearchSpec


class Answer(msgspec.Struct):
    fault: str = ""
    traces: list[tuple[bytes, bytes]] = []  # The cells and the masks for each task.


class Fault(Exception):
    """Something that the student's class does wrongly, in words for the student."""


def _broken(method: Any, what: str) -> Fault:
    line = getattr(getattr(method, "__code__", None), "co_firstlineno", "?")
    return Fault(f"line {line}: {getattr(method, '__name__', 'it')}() {what}")


class Checked(OpenList):
    """Holds an open list to its promise: each path that goes in comes out, once."""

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
            raise _broken(
                self._theirs.is_empty,
                f"is true, but the path to {lost} was lost: it never came out",
            )
        if not says_empty and not self._waiting:
            raise _broken(self._theirs.is_empty, "is false, but every path has come out")
        return bool(says_empty)


def _search(file: str, name: str, task: Task) -> tuple[bytes, bytes]:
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
    list(record_steps(MazeSolver(maze, open_list, task.spec.order, task.spec.diagonals), trace))
    return trace.cells.tobytes(), trace.masks.tobytes()


def _place(stack: traceback.StackSummary, file: str) -> str:
    theirs = [frame for frame in stack if frame.filename == file]
    return f"line {theirs[-1].lineno}, in {theirs[-1].name}: " if theirs else ""


def main(file: str, name: str, seconds: str) -> None:
    # What the student prints goes to standard error, and cannot spoil the answer.
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    tasks = msgspec.msgpack.decode(
        sys.stdin.buffer.read(int(sys.stdin.buffer.readline())), type=list[Task]
    )
    when_parent_ends(lambda: os._exit(1))
    answering = threading.Lock()

    def answer(result: Answer) -> None:
        with answering:
            sys.stdout.flush()
            channel.write(msgspec.msgpack.encode(result))
            channel.close()
            os._exit(0)

    def time_out() -> None:
        stack = traceback.extract_stack(sys._current_frames()[threading.main_thread().ident or 0])
        answer(
            Answer(f"{_place(stack, file)}still running after {seconds} s; is it an endless loop?")
        )

    def search_in_time(task: Task) -> tuple[bytes, bytes]:
        timer = threading.Timer(float(seconds), time_out)
        timer.start()
        steps = _search(file, name, task)
        timer.cancel()
        return steps

    sys.path.insert(0, str(FilePath(file).parent))  # For the student's other modules.
    try:
        answer(Answer(traces=[search_in_time(task) for task in tasks]))
    except Fault as fault:
        answer(Answer(str(fault)))
    except SyntaxError as error:
        answer(Answer(f"line {error.lineno}: SyntaxError: {error.msg}"))
    except BaseException as error:
        place = _place(traceback.extract_tb(error.__traceback__), file)
        answer(Answer(f"{place}{type(error).__name__}: {error}"))


if __name__ == "__main__":
    main(*sys.argv[1:])
