"""The solver service, and the searches that it runs. The names below are the public ones."""

from solver_service.search.maze_solver import MazeSolver
from solver_service.search.open_lists import Heap, OpenList, Queue, Stack
from solver_service.search.path import Path
from solver_service.search.solve import Result, solve
from solver_service.search.walker import Walker

__all__ = ["Heap", "MazeSolver", "OpenList", "Path", "Queue", "Result", "Stack", "Walker", "solve"]
