"""`solve`: a whole search in this process, for Python callers."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any, cast

from msgspec import structs

from mazetrace.errors import BadInput
from mazetrace.maze.direction import DEFAULT_ORDER, Cell
from mazetrace.maze.exact_values import CellLike, CellsLike
from mazetrace.maze.maze import Maze
from mazetrace.search.algorithm import Algorithm
from mazetrace.search.catalog import settle
from mazetrace.search.maze_solver import MazeSolver
from mazetrace.search.open_lists import Heap, OpenList, has_open_list_methods
from mazetrace.search.recorded_search import Search
from mazetrace.search.searcher import Searcher
from mazetrace.specs.python_arguments import maze_with_ends, refuse_if_unused, spec_of
from mazetrace.specs.search import SearchSpec, Ties, usual_name
from mazetrace.specs.to_go import ToGo
from mazetrace.trace.result import Result

__all__ = ["Result", "solve"]

Heuristic = Callable[[Cell, Cell], float] | Callable[[Cell], float]


def solve(
    maze: Maze,
    algorithm: str | OpenList | type[OpenList] | None = None,
    *,
    order: str = DEFAULT_ORDER,
    ties: Ties | None = None,
    seed: int | None = None,
    diagonals: bool = False,
    entrance: CellLike | None = None,
    exits: CellsLike | None = None,
    heuristic: str | Heuristic | None = None,
    weight: float = 1,
) -> Result:
    """Search a maze, and record every step.

    `algorithm` is a name, or an open list to run in `MazeSolver`. "astar", "dijkstra", "idastar"
    and "jps" find the cheapest path. "heap", "queue", "bidirectional", "iddfs" and "dead-end-fill"
    ignore costs, and find the fewest moves. "stack", "greedy", "walker" and "tremaux" find some
    path, and "left-hand" and "right-hand" may give up. The default is "astar" where there are costs
    or diagonals, and otherwise "heap". A result with no path is false, and its `path` is None.

    `heuristic` is "manhattan", "euclidean", "octile", "chebyshev" or "zero", or else a function of
    a cell and an exit, or of a cell alone. Its estimates are multiplied by `weight`.
    """
    maze, open_list = maze_with_ends(maze, entrance, exits), None
    if has_open_list_methods(algorithm):
        open_list = _empty_open_list(algorithm, maze)
        algorithm = type(open_list).__name__.lower()
    function, named = (heuristic, None) if callable(heuristic) else (None, heuristic)
    spec = spec_of(maze, algorithm, order, ties, seed, diagonals, named, weight)  # type: ignore[arg-type]
    if open_list is not None:
        search = _with_open_list(maze, spec, open_list)
    else:
        search = Search(maze, spec) if function is None else _with_function(maze, spec, function)
    if function is not None and "heuristic" not in search.algorithm.takes:
        raise BadInput(f"{search.spec.algorithm} takes no heuristic")
    refuse_if_unused(spec, search.spec)
    if open_list is None:
        return search.finish()
    heap_ties = open_list.ties if isinstance(open_list, Heap) else None
    if heap_ties is not None and ties not in (None, heap_ties):
        raise BadInput(f"a heap has its own tie rule, so give it there: Heap(maze, {ties!r})")
    return replace(search.finish(), spec=structs.replace(search.spec, ties=heap_ties))


def _empty_open_list(given: Any, maze: Maze) -> OpenList:
    if isinstance(given, type):
        given = given(maze) if _required_arguments(given) else given()
    if not given.is_empty():
        raise BadInput("algorithm must be an empty open list; each search needs a new one")
    return cast(OpenList, given)


def _with_open_list(maze: Maze, spec: SearchSpec, open_list: OpenList) -> Search:
    entry = Algorithm(
        name=spec.algorithm,
        summary="",
        readable=lambda maze, spec: MazeSolver(maze, open_list, spec.order, spec.diagonals),
    )
    return Search(maze, spec, {usual_name(entry.name): entry})


def _with_function(maze: Maze, spec: SearchSpec, function: Heuristic) -> Search:
    entry, spec = settle(spec)
    assert isinstance(entry, Algorithm)
    guided: Callable[..., Searcher] = entry.readable  # A search with a heuristic takes `to_go`.
    readable = partial(guided, to_go=_to_go_by(function, maze, spec.weight))
    return Search(maze, spec, {entry.name: replace(entry, readable=readable, kernel=None)})


def _to_go_by(function: Any, maze: Maze, weight: float) -> ToGo:
    takes_exit = _required_arguments(function) != 1

    def to_go(cell: Cell) -> float:
        values = [function(cell, each) for each in maze.exits] if takes_exit else [function(cell)]
        for value in values:
            if not isinstance(value, Real) or value != value:
                raise BadInput(f"heuristic must return a number, not {value!r:.60} as for {cell}")
        try:
            return weight * float(min(values))
        except OverflowError:
            raise BadInput(f"heuristic returned too great a number for {cell}") from None

    return to_go


def _required_arguments(function: Callable[..., Any]) -> int:
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # Some built-in functions do not say.
        return 0
    return sum(
        each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
        for each in parameters
    )
