"""`connect`: a service that is running elsewhere, for Python callers."""

import os
from contextlib import AbstractContextManager

from mazetrace.client.client import Client
from mazetrace.client.given_link import given_link
from mazetrace.errors import BadInput, Unreachable
from mazetrace.maze.direction import DEFAULT_ORDER
from mazetrace.maze.exact_values import CellLike, CellsLike, check_type
from mazetrace.maze.maze import Maze
from mazetrace.protocol import messages as m
from mazetrace.specs.python_arguments import maze_with_ends, refuse_if_unused, spec_of
from mazetrace.specs.search import Ties
from mazetrace.trace.result import Result


class Service(AbstractContextManager["Service"]):
    """A connection, for one thread at a time. Leaving its `with` block closes it."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._is_closed = False

    def solve(
        self,
        maze: Maze,
        algorithm: str | None = None,
        *,
        order: str = DEFAULT_ORDER,
        ties: Ties | None = None,
        seed: int | None = None,
        diagonals: bool = False,
        entrance: CellLike | None = None,
        exits: CellsLike | None = None,
        heuristic: str | None = None,
        weight: float = 1,
    ) -> Result:
        """Do as `mazetrace.solve` does, in a run that viewers can watch. It takes no code."""
        if self._is_closed:
            raise Unreachable("the connection is closed; connect again")
        maze, client = maze_with_ends(maze, entrance, exits), self._client
        spec = spec_of(maze, algorithm, order, ties, seed, diagonals, heuristic, weight)
        client.put_maze(maze)
        state = client.ask(m.StartRun(maze.id, (spec,), shown=True), m.RunState)
        refuse_if_unused(spec, state.searches[0].spec)
        mirror = client.fetch_run(maze, state)
        [search], path = mirror.state.searches, client.fetch_path(state.run, 0)
        assert search.outcome is not None
        trace = mirror.replays[0].trace
        return Result(search.spec.as_used(), trace, path, search.outcome, search.ranking)

    def close(self) -> None:
        self._client.close()
        self._is_closed = True

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(link: str | os.PathLike[str] | None = None) -> Service:
    """Connect by a link or a link file, or else by $MAZETRACE_CONNECT."""
    check_type(link, str | os.PathLike | None, "link", "a link or a link file's name")
    if not (link := link or os.environ.get("MAZETRACE_CONNECT")):
        raise BadInput("link is missing, and MAZETRACE_CONNECT is not set")
    return Service(Client(given_link(os.fspath(link))))
