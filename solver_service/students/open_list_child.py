"""The process in which a student's open list runs: `python -m ... FILE CLASS SECONDS`.

It reads a maze and a spec from standard input, and answers with the steps or with what went wrong.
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
from solver_service.search.solve import record


class Task(msgspec.Struct):
    maze: bytes
    spec: SearchSpec


class Answer(msgspec.Struct):
    fault: str = ""
    cells: bytes = b""
    masks: bytes = b""


class Fault(Exception):
    """A broken promise of one of the student's methods."""

    def __init__(self, method: Any, what: str) -> None:
        line = getattr(getattr(method, "__code__", None), "co_firstlineno", "?")
        super().__init__(f"line {line}: {getattr(method, '__name__', 'it')}() {what}")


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
            raise Fault(self._theirs.retrieve, f"returned {type(path).__name__}, not a Path")
        if self._waiting.pop(id(path), None) != (path, path.cell):
            what = f"returned a path to {path.cell} that was not waiting; was it removed last time?"
            raise Fault(self._theirs.retrieve, what)
        return path

    def is_empty(self) -> bool:
        says_empty = self._theirs.is_empty()
        if says_empty is None:
            raise Fault(self._theirs.is_empty, "returned None; is a return missing?")
        if says_empty and self._waiting:
            lost = next(iter(self._waiting.values()))[1]
            raise Fault(
                self._theirs.is_empty,
                f"is true, but the path to {lost} was lost: it never came out",
            )
        if not says_empty and not self._waiting:
            raise Fault(self._theirs.is_empty, "is false, but every path has come out")
        return bool(says_empty)


def _search(file: str, name: str, task: Task) -> Answer:
    sys.path.insert(0, str(FilePath(file).parent))  # For the student's other modules.
    kind: Any = runpy.run_path(file).get(name)
    if not callable(kind):
        return Answer(f"there is no class {name}")
    for method in ("add", "retrieve", "is_empty"):
        if getattr(getattr(kind, method, None), "__isabstractmethod__", not hasattr(kind, method)):
            return Answer(
                f"{name} needs the methods add, retrieve and is_empty; {method} is missing"
            )
    maze = Maze.from_bytes(task.maze)
    parameters = list(inspect.signature(kind).parameters.values())
    wants_maze = parameters and (
        parameters[0].name == "maze" or parameters[0].default is inspect.Parameter.empty
    )
    open_list = Checked(kind(maze) if wants_maze else kind())
    trace = Trace(maze, "open_list")
    list(record(MazeSolver(maze, open_list, task.spec.order, task.spec.diagonals), trace))
    return Answer("", trace.cells.tobytes(), trace.masks.tobytes())


def _place(stack: traceback.StackSummary, file: str) -> str:
    theirs = [frame for frame in stack if frame.filename == file]
    return f"line {theirs[-1].lineno}, in {theirs[-1].name}: " if theirs else ""


def main(file: str, name: str, seconds: str) -> None:
    # What the student prints goes to standard error, and cannot spoil the answer.
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    task = msgspec.msgpack.decode(
        sys.stdin.buffer.read(int(sys.stdin.buffer.readline())), type=Task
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

    threading.Timer(float(seconds), time_out).start()
    try:
        answer(_search(file, name, task))
    except Fault as fault:
        answer(Answer(str(fault)))
    except SyntaxError as error:
        answer(Answer(f"line {error.lineno}: SyntaxError: {error.msg}"))
    except BaseException as error:
        place = _place(traceback.extract_tb(error.__traceback__), file)
        answer(Answer(f"{place}{type(error).__name__}: {error}"))


if __name__ == "__main__":
    main(*sys.argv[1:])
