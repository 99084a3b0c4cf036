"""Make, read, solve and draw mazes, and find routes over grids.

    maze = mazetrace.generate(21, 31, seed=1)  # Or load_maze, parse_maze, Maze.from_blocks.
    result = mazetrace.solve(maze, "astar")
    mazetrace.plot(result)

`Router` answers many queries on one map. Each name loads when it is first used.
"""

import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING

__path__ = pkgutil.extend_path(__path__, __name__)

if TYPE_CHECKING:
    from mazetrace.client.remote import Service, connect
    from mazetrace.errors import BadInput, MazetraceError
    from mazetrace.formats.files import MazeFileWarning, load_maze, parse_maze, save_maze
    from mazetrace.generators.from_python import generate
    from mazetrace.maze.maze import Maze
    from mazetrace.render.plot import plot
    from mazetrace.routing.distances import distances
    from mazetrace.routing.router import Route, Router
    from mazetrace.search.maze_solver import MazeSolver
    from mazetrace.search.open_lists import Heap, OpenList, Queue, Stack
    from mazetrace.search.path import Path
    from mazetrace.search.solve import Result, solve
    from mazetrace.search.walker import Walker
    from mazetrace.version import __version__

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
    "mazetrace.search.maze_solver": ["MazeSolver"],
    "mazetrace.search.open_lists": ["Heap", "OpenList", "Queue", "Stack"],
    "mazetrace.search.path": ["Path"],
    "mazetrace.search.solve": ["Result", "solve"],
    "mazetrace.search.walker": ["Walker"],
    "mazetrace.errors": ["BadInput", "MazetraceError"],
    "mazetrace.maze.maze": ["Maze"],
    "mazetrace.formats.files": ["MazeFileWarning", "load_maze", "parse_maze", "save_maze"],
    "mazetrace.generators.from_python": ["generate"],
    "mazetrace.render.plot": ["plot"],
    "mazetrace.routing.distances": ["distances"],
    "mazetrace.routing.router": ["Router", "Route"],
    "mazetrace.client.remote": ["connect", "Service"],
    "mazetrace.version": ["__version__"],
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            value = globals()[name] = getattr(import_module(home), name)
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
