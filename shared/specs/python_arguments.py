"""The arguments of a search that is asked for from Python, where a value can be anything."""

from numbers import Real

from shared.errors import BadInput
from shared.limits import MAX_SEED
from shared.maze import Maze
from shared.specs.search import SearchSpec, Ties, check_heuristic, check_ties
from shared.system.exact_values import CellLike, CellsLike, check_type, truth, whole_number


def maze_with_ends(maze: Maze, entrance: CellLike | None, exits: CellsLike | None) -> Maze:
    if not isinstance(maze, Maze):
        advice = "load_maze, parse_maze, generate and Maze.from_blocks make one"
        raise BadInput(f"maze must be a Maze, not {type(maze).__name__}; {advice}")
    if entrance is None and exits is None:
        return maze
    return maze.with_ends(entrance, () if exits is None else exits)


def spec_of(
    algorithm: str,
    order: str,
    ties: Ties,
    seed: int | None,
    diagonals: bool,
    heuristic: str | None,
    weight: float,
) -> SearchSpec:
    check_type(algorithm, str, "algorithm", "a name such as 'astar'")
    check_type(order, str, "order", "text such as 'NESW'")
    check_type(ties, str, "ties", "a name such as 'oldest'")
    check_type(heuristic, str | None, "heuristic", "a name or, in this process, a function")
    check_type(weight, Real, "weight", "a number")
    check_ties(ties)
    seed = None if seed is None else whole_number(seed, "seed", 0, MAX_SEED)
    estimate = (heuristic or "").lower(), float(weight)
    spec = SearchSpec(
        algorithm, order, ties, seed, truth(diagonals, "diagonals"), "added", *estimate
    )
    check_heuristic(spec)
    return spec


def refuse_if_unused(asked: SearchSpec, used: SearchSpec) -> None:
    for name in ("heuristic", "weight"):
        if getattr(asked, name) != getattr(used, name):
            raise BadInput(f"{used.algorithm} takes no {name}")
