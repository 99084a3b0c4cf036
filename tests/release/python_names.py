"""What a program sees of the released Python names: their homes, signatures and results."""

import hashlib
import inspect
import itertools
from importlib import import_module

import numpy as np

import shared
import solver_service
from shared import Maze, load_maze
from solver_service import Heap, MazeSolver, Path, Queue, Stack, Walker, solve

ALGORITHMS = ["stack", "queue", "heap", "walker", "astar", "dijkstra", "greedy", "bidirectional"]
SAMPLES = ["loops", "swamp", "two-exits", "no-path", "thin-walls", "ties"]

# The types that a public name takes or returns, where the release has them.
TYPES = {
    "shared.direction": ["Direction"],
    "shared.errors": ["BadInput", "Cancelled", "Refused", "ServiceError", "Unreachable"],
    "shared.formats.files": ["MazeFileWarning"],
    "shared.maze": ["Maze"],
    "shared.searches": ["Outcome", "SearchSpec"],
    "shared.trace": ["Trace"],
    "solver_service.search.open_lists": ["OpenList"],
    "solver_service.search.path": ["Path"],
    "solver_service.search.searcher": ["SearchFinished", "Step"],
    "solver_service.search.solve": ["Result"],
}


def names():
    homes = {"shared": shared.__all__, "solver_service": solver_service.__all__} | TYPES
    return {
        f"{home}.{name}": described(getattr(import_module(home), name))
        for home, listed in homes.items()
        for name in listed
    }


def described(thing):
    if not inspect.isclass(thing):
        return parameters(thing)
    members = {
        name: parameters(member) if inspect.isfunction(member) or inspect.ismethod(member) else {}
        for name, member in inspect.getmembers(thing)
        if not name.startswith("_") and not any(hasattr(base, name) for base in (Exception, tuple))
    }
    if issubclass(thing, Exception):
        return members | {"is a": {base.__name__: True for base in thing.__mro__}}
    return members | {"()": parameters(thing)}


def parameters(function):
    described = {}
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        described[each.name] = {"place": None if each.kind == each.KEYWORD_ONLY else place}
        if each.default is not each.empty and isinstance(each.default, str | int | float | None):
            described[each.name]["default"] = each.default
    return described


def digest(*arrays):
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:16]


def summary(result):
    counts = result.solved, result.created, result.retrieved, result.outcome.path_length
    steps = digest(result.trace.cells, result.trace.masks)
    path = digest(np.array(result.last_path, np.int64))
    return " ".join(
        map(str, [*counts, round(result.outcome.cost, 6), result.trace.kind, steps, path])
    )


def searches():
    found = {}
    for sample, name in itertools.product(SAMPLES, ALGORITHMS):
        maze = load_maze(sample)
        variants = [{}, {"order": "WSEN"}, *[{"diagonals": True}] * (maze.style == "blocks")]
        variants += [{"ties": "oldest"}, {"ties": "newest"}] * (name == "heap")
        for options in variants:
            found[f"{sample} {name} {options}"] = summary(solve(maze, name, seed=7, **options))
    return found


def solvers():
    maze, found = load_maze("corridor"), {}
    for name, solver in {
        "stack": MazeSolver(maze, Stack()),
        "queue": MazeSolver(maze, Queue(), "SWNE"),
        "heap": MazeSolver(maze, Heap(maze, "newest", True), "NESW", True),
        "walker": Walker(maze, 3),
    }.items():
        steps = []
        while not solver.is_finished():
            cell, added = solver.next_step()
            steps.append(f"{cell} {[tuple(way) for way in added]}")
        path = solver.last_path()
        found[name] = {
            "steps": steps,
            "verdict": [solver.is_solved(), solver.has_failed()],
            "counts": [solver.created_count(), solver.retrieved_count(), int(solver.visited.sum())],
            "path": str([path.cell, path.length, path.previous.cell, path.cells()]),
        }
    return found


def mazes():
    solid = np.array([[0, 0, 1], [1, 0, 0]], bool)
    costs = np.uint8([[1, 9, 1], [1, 2, 1]])
    maze = Maze.from_blocks(solid, (0, 0), [(1, 2), (0, 1)], costs)
    return {
        "bytes": maze.to_bytes().hex(),
        "id": maze.id,
        "facts": str([maze.rows, maze.cols, maze.size, maze.style, maze.entrance, maze.exits]),
        "grids": str([maze.cells.tolist(), maze.costs.tolist()]),
        "distances": str([load_maze("loops").distance_to_exit((3, 3), d) for d in (False, True)]),
        "moved": maze.with_ends((1, 1), [(0, 0)]).id,
        "path": Path((0, 1), Path((0, 0))).cells(),
        "samples": {name: load_maze(name).id for name in SAMPLES},
    }


def observe():
    return {"names": names(), "searches": searches(), "solvers": solvers(), "mazes": mazes()}
