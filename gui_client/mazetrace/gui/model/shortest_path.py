"""The shortest path, by cost where costs matter, for others to be measured against."""

from dataclasses import dataclass

from mazetrace.gui.model.evented import Evented
from mazetrace.gui.model.service_thread import ServiceThread
from mazetrace.maze.maze import Maze
from mazetrace.protocol import messages as m
from mazetrace.specs.best_path import search_for_best_path
from mazetrace.specs.search import Outcome


@dataclass(init=False, eq=False)
class ShortestPath(Evented):
    answer: Outcome | None = None

    def __init__(self, service: ServiceThread) -> None:
        self._service = service
        self._asked: tuple[Maze, bool] | None = None

    def outcome(self, maze: Maze, diagonals: bool = False) -> Outcome | None:
        """Return the best path's outcome, which is None unless the service has answered."""

        def work() -> Outcome:
            with self._service.another_client() as client:
                if client.welcome.role == "control":
                    client.put_maze(maze)
                request = m.Evaluate(maze.id, search_for_best_path(maze, diagonals))
                return client.ask(request, m.Outcomes).outcomes[0]

        def answered(outcome: Outcome) -> None:
            if self._asked == (maze, diagonals):
                self.answer = outcome

        if self._asked != (maze, diagonals):
            self._asked, self.answer = (maze, diagonals), None
            self._service.on_new_thread(work, answered, lambda error: None)
        return self.answer
