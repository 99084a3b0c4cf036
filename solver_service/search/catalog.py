"""The algorithms on offer. Clients learn of them from the service, so each is defined here only.

A definition has a readable search and its ranking. From the ranking come the compiled kernel, the
inspector's order and the explanation of each step.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from shared.direction import parse_order
from shared.errors import BadInput
from shared.maze import Maze
from shared.specs.search import AlgorithmInfo, Ranking, SearchSpec, check_ties
from shared.trace.trace import Trace
from shared.wording import quoted
from solver_service.search.best_first import AStar, BestFirst, Dijkstra
from solver_service.search.bidirectional import Bidirectional
from solver_service.search.maze_solver import MazeSolver
from solver_service.search.open_lists import Greedy, Heap, OpenList, Queue, Stack
from solver_service.search.searcher import Searcher
from solver_service.search.walker import Walker
from solver_service.splitmix import fresh_seed


@dataclass(frozen=True)
class Algorithm:
    info: AlgorithmInfo
    readable: Callable[[Maze, SearchSpec], Searcher]
    ranking: Callable[[SearchSpec], Ranking]


@dataclass(frozen=True)
class Guest:
    """A search that runs elsewhere, such as a student's. It fills a trace, a chunk at a time."""

    info: AlgorithmInfo
    record: Callable[[Trace, SearchSpec], Iterator[None]]

    def ranking(self, spec: SearchSpec) -> Ranking:
        return ()


Catalog = Mapping[str, Algorithm | Guest]


def _solver(open_list: Callable[[Maze, SearchSpec], OpenList]) -> Callable[..., Searcher]:
    return lambda maze, spec: MazeSolver(maze, open_list(maze, spec), spec.order, spec.diagonals)


_TIE_KEYS = {"shorter": ("length", "oldest"), "oldest": ("oldest",), "newest": ("newest",)}

_ALL = [
    Algorithm(
        AlgorithmInfo("stack", "The newest path comes out first: depth-first search."),
        _solver(lambda maze, spec: Stack()),
        lambda spec: ("newest",),
    ),
    Algorithm(
        AlgorithmInfo(
            "queue", "The oldest path comes out first: breadth-first search.", promise="moves"
        ),
        _solver(lambda maze, spec: Queue()),
        lambda spec: ("oldest",),
    ),
    Algorithm(
        AlgorithmInfo(
            "heap",
            "The path with the least length + distance to go comes out first.",
            promise="plain moves",
        ),
        _solver(lambda maze, spec: Heap(maze, spec.ties, spec.diagonals)),
        lambda spec: ("length+distance", *_TIE_KEYS[spec.ties]),
    ),
    Algorithm(
        AlgorithmInfo(
            "walker", "Walks at random, and backs out of dead ends.", "walk", random=True
        ),
        lambda maze, spec: Walker(maze, spec.seed, spec.order, spec.diagonals),
        lambda spec: ("newest",),
    ),
    Algorithm(
        AlgorithmInfo(
            "astar", "A*: the least cost + distance to go comes out first.", promise="cost"
        ),
        lambda maze, spec: BestFirst(maze, AStar(maze, spec.diagonals), spec.order, spec.diagonals),
        lambda spec: ("cost+distance", "newest"),
    ),
    Algorithm(
        AlgorithmInfo("dijkstra", "The cheapest path comes out first.", promise="cost"),
        lambda maze, spec: BestFirst(maze, Dijkstra(maze), spec.order, spec.diagonals),
        lambda spec: ("cost", "oldest"),
    ),
    Algorithm(
        AlgorithmInfo("greedy", "The path that ends nearest to the exit comes out first."),
        _solver(lambda maze, spec: Greedy(maze, spec.diagonals)),
        lambda spec: ("distance", "oldest"),
    ),
    Algorithm(
        AlgorithmInfo(
            "bidirectional",
            "Two queues, one from each end, take turns until they meet.",
            "two_ended",
            promise="moves",
        ),
        lambda maze, spec: Bidirectional(maze, spec.order, spec.diagonals),
        lambda spec: ("oldest",),
    ),
]

ALGORITHMS = {algorithm.info.name: algorithm for algorithm in _ALL}


def settle(spec: SearchSpec, catalog: Catalog = ALGORITHMS) -> tuple[Algorithm | Guest, SearchSpec]:
    """Check a spec, and fill in what it leaves to chance, so that it can be run again."""
    algorithm = catalog.get(spec.algorithm.lower())
    if algorithm is None:
        names = ", ".join(catalog)
        raise BadInput(f"unknown algorithm {quoted(spec.algorithm)}; choose from {names}")
    parse_order(spec.order)
    check_ties(spec.ties)
    seed = fresh_seed() if spec.seed is None else spec.seed
    return algorithm, replace(
        spec,
        algorithm=algorithm.info.name,
        order=spec.order.upper(),
        seed=seed if algorithm.info.random else None,
    )
