"""What the service and its clients have in common. The names below are the public ones."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from shared.errors import BadInput, MazetraceError
    from shared.formats.files import MazeFileWarning, load_maze, save_maze
    from shared.maze import Maze

__all__ = ["BadInput", "Maze", "MazeFileWarning", "MazetraceError", "load_maze", "save_maze"]

_HOMES = {
    "BadInput": "errors",
    "MazetraceError": "errors",
    "Maze": "maze",
    "MazeFileWarning": "formats.files",
    "load_maze": "formats.files",
    "save_maze": "formats.files",
}


def __getattr__(name: str) -> object:
    # Lazy, so that a client can start its private service before it pays for importing numpy.
    if name not in _HOMES:
        raise AttributeError(f"module 'shared' has no attribute {name!r}")
    return getattr(import_module(f"shared.{_HOMES[name]}"), name)
