"""A student's own search of a maze, from their program or from a file of what it printed."""

import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from mazetrace.errors import BadInput
from mazetrace.formats.read_options import ReadOptions
from mazetrace.homework.functions.parent import output_of_function
from mazetrace.homework.invocation import MOST_BYTES, Invocation
from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.diagnosis import diagnosed
from mazetrace.homework.judge.doubts import unless_in_doubt
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.judge.rules import SEARCHES
from mazetrace.homework.programs.runner import NOT_STARTED, Output, Runner
from mazetrace.homework.verdict import board_of, judge_output
from mazetrace.limits import PROGRAM_SECONDS
from mazetrace.maze.maze import Maze
from mazetrace.maze.world import World
from mazetrace.specs.search import SearchSpec, usual_name
from mazetrace.system.progress import Progress
from mazetrace.wording import cause_of, printable


@dataclass(frozen=True)
class StudentProgram:
    invocation: Invocation
    folder: Path
    seconds: float = PROGRAM_SECONDS

    def output(self, maze: World, file: Path | None, algorithm: str, progress: Progress) -> Output:
        """Run the program on `file` or, if the maze has no file, on one that we write."""
        from mazetrace.formats.mazes_or_graphs import write_world

        runner = Runner(self.folder.resolve(), progress=progress)
        if self.invocation.is_a_function:
            command, judged_as = self.invocation.command, usual_name(algorithm)
            return output_of_function(runner, command, maze, algorithm, judged_as, self.seconds)
        with tempfile.TemporaryDirectory(prefix="mazetrace-") as scratch:
            if file is None:
                file = Path(scratch) / "maze.txt"
                file.write_bytes(write_world(maze).data)
            output = self.invocation.search(runner, file, maze.size, algorithm, self.seconds)
        if output.stop is not None and output.stop.kind == NOT_STARTED:
            raise BadInput(output.stop.rule)
        return output

    @property
    def is_told_the_algorithm(self) -> bool:
        return self.invocation.tells_the_algorithm

    def files(self) -> list[Path]:
        return self.invocation.command.files_in(self.folder)


@dataclass(frozen=True)
class StudentSteps:
    name: str  # A file's, or - for standard input.
    is_told_the_algorithm = False

    def output(self, maze: World, file: Path | None, algorithm: str, progress: Progress) -> Output:
        try:
            data = self._standard_input if self.name == "-" else _start_of(Path(self.name))
        except OSError as error:
            shown = "standard input" if self.name == "-" else printable(self.name)
            raise BadInput(f"--steps: cannot read {shown}: {cause_of(error)}") from None
        return Output.of(data.rpartition(b"\n")[0] if len(data) == MOST_BYTES else data)

    def files(self) -> list[Path]:
        return [Path(self.name)]

    @cached_property
    def _standard_input(self) -> bytes:
        """Standard input can be read only once, and the window asks for it at each run."""
        return sys.stdin.buffer.read(MOST_BYTES)


StudentSearch = StudentProgram | StudentSteps


def file_that_holds(maze: World, file: Path | None, options: ReadOptions) -> Path | None:
    """The user's own file, whose format their program knows, if it is still this maze's."""
    from mazetrace.formats.files import read_file

    if file is None or not file.is_file():
        return None
    with suppress(BadInput):
        if read_file(file, options).world != maze:
            return None
        if options.entrance or options.exits or options.start or options.goals:
            unmoved = options._replace(entrance=None, exits=(), start=None, goals=())
            as_written = read_file(file, unmoved)
            if _has_other_ends(as_written.world, maze) and not as_written.assumptions:
                return None  # The program would stop at the ends that the file marks.
    return file


def _has_other_ends(as_written: World, maze: World) -> bool:
    """Two ends that are swapped show only that we took each one's mark for the other's."""
    if isinstance(maze, Maze) and len(maze.exits) == 1:
        return as_written not in (maze, maze.with_ends(maze.exits[0], [maze.entrance]))
    return as_written != maze


def times_of_change(search: StudentSearch) -> list[int]:
    """When each of the search's files was last written."""
    with suppress(OSError):
        return [file.stat().st_mtime_ns for file in search.files()]
    return []


def judge_alone(
    world: World, spec: SearchSpec, output: Output, *, guesses: bool = False
) -> Judgement:
    """Judge one run. With `guesses`, it is taken for the search that it follows furthest."""
    board = board_of(world, spec)
    others = [name for name in SEARCHES if guesses and name != spec.algorithm]
    specs = [spec, *(replace(spec, algorithm=name) for name in others)]
    judged = [judge_output(board, each, output) for each in specs]
    best = max(judged, key=lambda each: (each.is_legal, each.progress))
    if not isinstance(board, Board):
        return best
    return unless_in_doubt(board, diagnosed([(board, best)])[0])


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_BYTES)
