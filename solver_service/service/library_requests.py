"""The library's requests. They all wait for a disk, so they all run off the socket loop."""

import logging
from typing import assert_never

from shared.errors import MazetraceError, Refused
from shared.maze import Maze
from shared.protocol import messages as m
from shared.specs.library import PastSearch
from solver_service.library.store import Store
from solver_service.service.accepted_kinds import AcceptedKinds
from solver_service.service.maze_cache import MazeCache
from solver_service.service.run import Run

_log = logging.getLogger(__name__)


class LibraryRequests:
    def __init__(self, store: Store, mazes: MazeCache) -> None:
        self._store = store
        self._mazes = mazes
        self._last_complaint = ""

    def save(self, request: m.SaveMaze, maze: Maze) -> m.Reply:
        self._store.save(request.name, maze, replace=request.replace)
        return m.Done()

    def answer(self, request: m.LibraryRequest, accepted: AcceptedKinds) -> m.Reply:
        match request:
            case m.ListMazes():
                return m.MazeList(self._store.mazes())
            case m.LoadMaze(name, maze_id):
                if (maze := self._store.load(name, maze_id)) is None:
                    raise Refused("not_found", "the library has no such maze")
                self._mazes.add(maze)
                return m.MazeReady(maze.id)
            case m.RemoveMaze(name):
                self._store.remove(name)
                return m.Done()
            case m.ListHistory(most, up_to):
                return m.History(self._store.history(most, up_to, accepted.reads))
            case m.ClearHistory():
                self._store.clear_history()
                return m.Done()
            case _:
                assert_never(request)

    def record(self, run: Run) -> None:
        """A search is still worth showing when its record cannot be kept."""
        searches = [PastSearch(s.spec, s.result.outcome) for s in run.searches if s.result]
        try:
            self._store.record(run.title, run.maze, searches)
        except MazetraceError as error:
            if str(error) != self._last_complaint:
                _log.warning("the run is not in the history: %s", error)
            self._last_complaint = str(error)
