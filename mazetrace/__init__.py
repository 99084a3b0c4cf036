"""Make, read, solve and draw mazes, and find routes over grids.

    maze = mazetrace.generate(21, 31, seed=1)  # Or load_maze, parse_maze, Maze.from_blocks.
    result = mazetrace.solve(maze, "astar")
    mazetrace.plot(result)

`Router` answers many queries on one map. Each name loads when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shared.client.remote import Service, connect
    from shared.errors import BadInput, MazetraceError
    from shared.formats.files import MazeFileWarning, load_maze, parse_maze, save_maze
    from shared.maze import Maze
    from shared.render.plot import plot
    from shared.version import __version__
    from solver_service.generate.from_python import generate
    from solver_service.routing.distances import distances
    from solver_service.routing.router import Route, Router
    from solver_service.search.maze_solver import MazeSolver
    from solver_service.search.open_lists import Heap, OpenList, Queue, Stack
    from solver_service.search.path import Path
    from solver_service.search.solve import Result, solve
    from solver_service.search.walker import Walker

__all__ = [
    "BadInput",
    "Heap",
    "Maze",
    "MazeFileWarning",
    "MazeSolver",
    "MazetraceError",
    "OpenList",
    "Path",
    "Queue",
    "Result",
    "Route",
    "Router",
    "Service",
    "Stack",
    "Walker",
    "__version__",
    "connect",
    "distances",
    "generate",
    "load_maze",
    "parse_maze",
    "plot",
    "save_maze",
    "solve",
]

_HOMES = {
    "solver_service.search.maze_solver": ["MazeSolver"],
    "solver_service.search.open_lists": ["Heap", "OpenList", "Queue", "Stack"],
    "solver_service.search.path": ["Path"],
    "solver_service.search.solve": ["Result", "solve"],
    "solver_service.search.walker": ["Walker"],
    "shared.errors": ["BadInput", "MazetraceError"],
    "shared.maze": ["Maze"],
    "shared.formats.files": ["MazeFileWarning", "load_maze", "parse_maze", "save_maze"],
    "solver_service.generate.from_python": ["generate"],
    "shared.render.plot": ["plot"],
    "solver_service.routing.distances": ["distances"],
    "solver_service.routing.router": ["Router", "Route"],
    "shared.client.remote": ["connect", "Service"],
    "shared.version": ["__version__"],
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(import_module(home), name)
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
