"""The arguments of a search that is asked for from Python, where a value can be anything."""

from numbers import Real
from typing import Any

from mazetrace.errors import BadInput
from mazetrace.limits import MAX_SEED, MAX_WEIGHT
from mazetrace.maze.exact_values import CellLike, CellsLike, check_type, truth, whole_number
from mazetrace.maze.maze import Maze
from mazetrace.specs.search import SearchSpec, Ties, check_heuristic, check_ties, default_algorithm


def maze_with_ends(maze: Maze, entrance: CellLike | None, exits: CellsLike | None) -> Maze:
    if not isinstance(maze, Maze):
        advice = "load_maze, parse_maze, generate and Maze.from_blocks make one"
        raise BadInput(f"maze must be a Maze, not {type(maze).__name__}; {advice}")
    if entrance is None and exits is None:
        return maze
    return maze.with_ends(entrance, () if exits is None else exits)


def number_up_to(value: Any, name: str, most: float) -> float:
    """Check that a value is from 0 to `most` before converting it, which could overflow."""
    check_type(value, Real, name, f"a number from 0 to {most}")
    if not 0 <= value <= most:
        raise BadInput(f"{name} must be from 0 to {most}")
    return float(value)


def spec_of(
    maze: Maze,
    algorithm: str | None,
    order: str,
    ties: Ties | None,
    seed: int | None,
    diagonals: bool,
    heuristic: str | None,
    weight: float,
) -> SearchSpec:
    diagonals = truth(diagonals, "diagonals")
    algorithm = default_algorithm(maze, diagonals) if algorithm is None else algorithm
    check_type(algorithm, str, "algorithm", "a name such as 'astar'")
    check_type(order, str, "order", "text such as 'NESW'")
    check_type(heuristic, str | None, "heuristic", "a name or, in this process, a function")
    if ties is not None:
        check_ties(ties)
    seed = None if seed is None else whole_number(seed, "seed", 0, MAX_SEED)
    estimate = (heuristic or "").lower(), number_up_to(weight, "weight", MAX_WEIGHT)
    spec = SearchSpec(algorithm, order, ties, seed, diagonals, "added", *estimate)
    check_heuristic(spec)
    return spec


def refuse_if_unused(asked: SearchSpec, used: SearchSpec) -> None:
    for name in ("heuristic", "weight"):
        if getattr(asked, name) != getattr(used, name):
            raise BadInput(f"{used.algorithm} takes no {name}")
