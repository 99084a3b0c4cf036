"""The solver service, and the searches that it runs. The names below are the public ones.

They load when first used, so that a command can make sure of the package `shared` before then.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from _mazetrace_clash import refuse_other_shared

if TYPE_CHECKING:
    from solver_service.search.maze_solver import MazeSolver
    from solver_service.search.open_lists import Heap, OpenList, Queue, Stack
    from solver_service.search.path import Path
    from solver_service.search.solve import Result, solve
    from solver_service.search.walker import Walker

__all__ = ["Heap", "MazeSolver", "OpenList", "Path", "Queue", "Result", "Stack", "Walker", "solve"]

_HOMES = {
    "solver_service.search.maze_solver": ["MazeSolver"],
    "solver_service.search.open_lists": ["Heap", "OpenList", "Queue", "Stack"],
    "solver_service.search.path": ["Path"],
    "solver_service.search.solve": ["Result", "solve"],
    "solver_service.search.walker": ["Walker"],
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            refuse_other_shared()
            value = globals()[name] = getattr(import_module(home), name)
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
