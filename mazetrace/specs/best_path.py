"""The path to judge others against: the cheapest where costs matter, or else the shortest."""

from mazetrace.maze.maze import Maze
from mazetrace.specs.search import SearchSpec


def costs_matter(maze: Maze, diagonals: bool) -> bool:
    """Whether a path's cost can differ from its number of moves."""
    return maze.costs is not None or diagonals


def search_for_best_path(maze: Maze, diagonals: bool) -> SearchSpec:
    """A search that is sure to find a path of the least cost."""
    return SearchSpec("astar" if costs_matter(maze, diagonals) else "queue", diagonals=diagonals)
