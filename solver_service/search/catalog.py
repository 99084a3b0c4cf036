"""The algorithms on offer. Clients learn of them from the service, so each is defined here only."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from shared.direction import parse_order
from shared.errors import BadInput, quoted
from shared.maze import Maze
from shared.searches import AlgorithmInfo, Ranking, SearchSpec
from solver_service.search.maze_solver import MazeSolver
from solver_service.search.open_lists import Heap, Queue, Stack
from solver_service.search.searcher import Searcher
from solver_service.search.walker import Walker
from solver_service.splitmix import fresh_seed


@dataclass(frozen=True)
class Algorithm:
    info: AlgorithmInfo
    readable: Callable[[Maze, SearchSpec], Searcher]
    ranking: Callable[[SearchSpec], Ranking]


_TIE_KEYS = {"shorter": ("length", "oldest"), "oldest": ("oldest",), "newest": ("newest",)}

_ALL = [
    Algorithm(
        AlgorithmInfo("stack", "The newest path comes out first: depth-first search."),
        lambda maze, spec: MazeSolver(maze, Stack(), spec.order),
        lambda spec: ("newest",),
    ),
    Algorithm(
        AlgorithmInfo("queue", "The oldest path comes out first: breadth-first search."),
        lambda maze, spec: MazeSolver(maze, Queue(), spec.order),
        lambda spec: ("oldest",),
    ),
    Algorithm(
        AlgorithmInfo("heap", "The path with the least length + distance to go comes out first."),
        lambda maze, spec: MazeSolver(maze, Heap(maze, spec.ties), spec.order),
        lambda spec: ("length+distance", *_TIE_KEYS[spec.ties]),
    ),
    Algorithm(
        AlgorithmInfo(
            "walker", "Walks at random, and backs out of dead ends.", kind="walk", random=True
        ),
        lambda maze, spec: Walker(maze, spec.seed, spec.order),
        lambda spec: ("newest",),
    ),
]

ALGORITHMS = {algorithm.info.name: algorithm for algorithm in _ALL}


def settle(spec: SearchSpec) -> tuple[Algorithm, SearchSpec]:
    """Check a spec, and fill in what it leaves to chance, so that it can be run again."""
    algorithm = ALGORITHMS.get(spec.algorithm.lower())
    if algorithm is None:
        raise BadInput(
            f"unknown algorithm {quoted(spec.algorithm)}; choose from {', '.join(ALGORITHMS)}"
        )
    parse_order(spec.order)
    seed = fresh_seed() if spec.seed is None else spec.seed
    return algorithm, replace(
        spec,
        algorithm=algorithm.info.name,
        order=spec.order.upper(),
        seed=seed if algorithm.info.random else None,
    )
