"""A student's own search of a maze, from their program or from a file of what it printed."""

import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mazetrace.errors import BadInput
from mazetrace.formats.read_options import ReadOptions
from mazetrace.homework.judge.graph import Graph
from mazetrace.homework.judge.judge import judge, judge_as_likeliest
from mazetrace.homework.judge.judgement import Judgement
from mazetrace.homework.judge.steps import STOPS_EARLY
from mazetrace.homework.programs.command import Command
from mazetrace.homework.programs.runner import NOT_STARTED, Output, Runner, printed_text
from mazetrace.limits import PROGRAM_SECONDS
from mazetrace.maze.maze import Maze
from mazetrace.specs.search import SearchSpec
from mazetrace.system.progress import Progress
from mazetrace.wording import cause_of, printable

_MOST_BYTES = 64 << 20


@dataclass(frozen=True)
class StudentProgram:
    command: Command
    folder: Path
    seconds: float = PROGRAM_SECONDS

    def output(self, maze: Maze, file: Path | None, algorithm: str, progress: Progress) -> Output:
        """Run the program on `file` or, if the maze has no file, on one that we write."""
        from mazetrace.formats.writers import write_maze

        with tempfile.TemporaryDirectory(prefix="mazetrace-") as scratch:
            if file is None:
                file = Path(scratch) / "maze.txt"
                file.write_bytes(write_maze(maze).data)
            runner = Runner(self.folder, progress=progress)
            output = search_with(runner, self.command, maze, file, algorithm, self.seconds)
        if output.stop is not None and output.stop.kind == NOT_STARTED:
            raise BadInput(output.stop.rule)
        return output

    @property
    def is_told_the_algorithm(self) -> bool:
        return self.command.takes("algorithm")

    def files(self) -> list[Path]:
        return self.command.files_in(self.folder)


@dataclass(frozen=True)
class StudentSteps:
    name: str  # A file's, or - for standard input.
    is_told_the_algorithm = False

    def output(self, maze: Maze, file: Path | None, algorithm: str, progress: Progress) -> Output:
        try:
            data = self._standard_input if self.name == "-" else _start_of(Path(self.name))
        except OSError as error:
            shown = "standard input" if self.name == "-" else printable(self.name)
            raise BadInput(f"--steps: cannot read {shown}: {cause_of(error)}") from None
        text = printed_text(data)
        return Output(text.rpartition("\n")[0] if len(data) == _MOST_BYTES else text)

    def files(self) -> list[Path]:
        return [Path(self.name)]

    @cached_property
    def _standard_input(self) -> bytes:
        """Standard input can be read only once, and the window asks for it at each run."""
        return sys.stdin.buffer.read(_MOST_BYTES)


StudentSearch = StudentProgram | StudentSteps


def file_that_holds(maze: Maze, file: Path | None, options: ReadOptions) -> Path | None:
    """The user's own file, whose format their program knows, if it is still this maze's."""
    from mazetrace.formats.files import read_file

    if file is None or not file.is_file():
        return None
    with suppress(BadInput):
        if read_file(file, options).maze != maze:
            return None
        if options.entrance or options.exits:
            as_written = read_file(file, options._replace(entrance=None, exits=()))
            if as_written.maze != maze and not as_written.assumptions:
                return None  # It marks other ends, at which the program would stop.
    return file


def times_of_change(own: StudentSearch) -> list[int]:
    """When each of the search's files was last written."""
    with suppress(OSError):
        return [file.stat().st_mtime_ns for file in own.files()]
    return []


def search_with(
    runner: Runner, command: Command, maze: Maze, file: Path, algorithm: str, seconds: float
) -> Output:
    """A command with no {maze} is given the maze's file on its standard input."""
    values = {"maze": str(file.absolute()), "algorithm": algorithm}
    given = b"" if command.takes("maze") else file.read_bytes()
    # Room to print the whole open list, or the maze, at every step of a small search.
    most = min(_MOST_BYTES, (1 << 20) + 4_096 * maze.size)
    return runner.run(command, values, given, seconds, most)


def judge_output(
    graph: Graph, spec: SearchSpec, output: Output, *, guesses_algorithm: bool = False
) -> Judgement:
    decide = judge_as_likeliest if guesses_algorithm else judge
    judged = decide(graph, spec, output.text, output.stop)
    fault = judged.fault
    is_unfinished = fault is not None and (fault.kind == STOPS_EARLY or not judged.is_understood)
    has_a_verdict = judged.reading.summary.solved is not None
    if is_unfinished and not has_a_verdict and output.stop is None and output.status:
        return judge_output(graph, judged.spec, replace(output, stop=output.failure))
    return judged


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MOST_BYTES)
