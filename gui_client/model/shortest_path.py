"""The shortest path, for a race or an explorer to be measured against."""

from dataclasses import dataclass

from gui_client.model.evented import Evented
from gui_client.model.service_thread import ServiceThread
from shared.maze import Maze
from shared.protocol import messages as m
from shared.specs.search import Outcome, SearchSpec


@dataclass(init=False, eq=False)
class ShortestPath(Evented):
    answer: Outcome | None = None

    def __init__(self, service: ServiceThread) -> None:
        self._service = service
        self._asked: tuple[Maze, bool] | None = None

    def outcome(self, maze: Maze, diagonals: bool = False) -> Outcome | None:
        """The queue's outcome. None until the service has answered, or if it will not."""

        def work() -> Outcome:
            with self._service.another_client() as client:
                if client.welcome.role == "control":
                    client.put_maze(maze)
                return client.ask(
                    m.Evaluate(maze.id, SearchSpec("queue", diagonals=diagonals)), m.Outcomes
                ).outcomes[0]

        def answered(outcome: Outcome) -> None:
            if self._asked == (maze, diagonals):
                self.answer = outcome

        if self._asked != (maze, diagonals):
            self._asked, self.answer = (maze, diagonals), None
            self._service.aside(work, answered, lambda error: None)
        return self.answer
