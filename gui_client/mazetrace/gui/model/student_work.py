"""The student's program, or its output, which the window runs beside our searches."""

from dataclasses import dataclass
from pathlib import Path

from mazetrace.client.client import Client
from mazetrace.client.student_run import StudentRun
from mazetrace.gui.model.document import Loaded
from mazetrace.gui.model.evented import Evented
from mazetrace.homework.judge.rules import search_called
from mazetrace.homework.student_search import StudentSearch, file_that_holds, times_of_change
from mazetrace.maze.maze import Maze
from mazetrace.protocol.messages import StartRun
from mazetrace.system.progress import Progress


@dataclass(eq=False)
class StudentWork(Evented):
    search: StudentSearch | None = None
    guesses: bool = False  # Whether to judge it as whichever search it is most like.

    def __post_init__(self) -> None:
        self._times_when_run: list[int] = []

    @property
    def was_edited(self) -> bool:
        return self.search is not None and times_of_change(self.search) != self._times_when_run

    def added_to(
        self,
        request: StartRun,
        maze: Maze,
        opened: Loaded | None,
        client: Client,
        progress: Progress,
    ) -> StartRun:
        """Run the program and add it to the request. This is too slow for the window's thread."""
        search, spec = self.search, request.searches[0]
        if search is None:
            return request
        search_called(spec.algorithm)
        source, file = opened.source if opened else None, None
        if source is not None and isinstance(source.content, Path):
            file = file_that_holds(maze, source.content, source.options)
        output = search.output(maze, file, spec.algorithm, progress)
        self._times_when_run = times_of_change(search)  # The run may have compiled the program.
        theirs = StudentRun.of(maze, spec, output, guesses=self.guesses)
        return theirs.added_to(request, client, progress)
