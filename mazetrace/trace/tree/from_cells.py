"""The search tree of a trace that tells only of cells."""

from collections.abc import Iterator

import numpy as np

from mazetrace.maze.direction import ALL_DIRECTIONS, directions_for, distance
from mazetrace.specs.search import SearchSpec
from mazetrace.specs.to_go import to_go_from
from mazetrace.trace.noted.trace import NotedTrace
from mazetrace.trace.notes import Op, is_among
from mazetrace.trace.trace import Trace
from mazetrace.trace.tree.branches import BRANCH, NEVER, NONE, Fate, Tree
from mazetrace.trace.tree.trace import TreeTrace

# A deed is a step, what it did, to which cell, and that cell's parent.
_Deed = tuple[int, int, int, int]


def tree_of(trace: Trace, step: int, spec: SearchSpec) -> Tree:
    """Any trace's search tree so far. For cells it is worked out afresh, so they must be few."""
    if isinstance(trace, TreeTrace):
        return trace.tree(step)
    maze, shown = trace.maze, NONE
    paths: list[tuple[int, int, int, float, int]] = []
    endings: dict[int, tuple[int, Fate]] = {}
    latest: dict[int, int] = {}  # The row of the path that each cell was last given.
    deeds = _noted(trace, step) if isinstance(trace, NotedTrace) else _masked(trace, step, spec)
    for at, op, cell, source in deeds:
        row = latest.get(cell, NONE)
        if op in (Op.ADD, Op.DROP, Op.RETRIEVE):
            endings.setdefault(row, (at, Fate.RETRIEVED if op == Op.RETRIEVE else Fate.DROPPED))
        if op == Op.SHOW:
            shown = row
        elif op == Op.RETRIEVE and trace.kind == "walk":  # A pop shows what is left of the walk.
            shown = max(paths[row][1], 0)
        elif op in (Op.ADD, Op.REPEAT):
            parent, length, cost = latest.get(source, NONE), 0, 0.0
            if parent != NONE:
                _, grandparent, length, cost, _ = paths[parent]
                if op == Op.REPEAT and grandparent != NONE and paths[grandparent][0] == cell:
                    continue  # Every cell has a way straight back, which would only be clutter.
                gap = np.subtract(maze.cell_at(cell), maze.cell_at(source)).tolist()
                length += max(map(abs, gap))
                cost += distance(gap[0], gap[1], True) * maze.cost_of(maze.cell_at(cell))
            if op == Op.ADD:
                latest[cell] = len(paths)
            else:
                endings[len(paths)] = at, Fate.REPEAT
            paths.append((cell, parent, length, cost, at))

    rows = np.zeros(len(paths), BRANCH)
    rows[["cell", "parent", "length", "cost", "added_at"]] = paths
    rows[["left_at", "fate"]] = [endings.get(row, (NEVER, 0)) for row in range(len(paths))]
    rows["estimate"] = to_go_from(maze, spec, rows["cell"].astype(np.int64))
    return Tree(rows, step, shown)


def _noted(trace: NotedTrace, step: int) -> Iterator[_Deed]:
    notes = trace.notes[: trace.notes_by(step)]
    notes = notes[np.flatnonzero(notes["op"] == Op.RESTART).max(initial=0) :]
    notes = notes[is_among(notes["op"], (Op.ADD, Op.RETRIEVE, Op.DROP, Op.SHOW))]
    return ((at, op, cell, int(source)) for at, op, cell, source in notes.tolist())


def _masked(trace: Trace, last_step: int, spec: SearchSpec) -> Iterator[_Deed]:
    maze, is_a_walk = trace.maze, trace.kind == "walk"
    ways = directions_for(spec.order, spec.diagonals)
    offsets = dict(zip(ALL_DIRECTIONS, maze.offsets.tolist(), strict=True))
    yield from ((0, Op.ADD, root, NONE) for root in trace.roots.tolist())
    steps = zip(trace.cells[:last_step].tolist(), trace.masks[:last_step].tolist(), strict=True)
    for step, (cell, mask) in enumerate(steps, 1):
        if not (is_a_walk and mask):
            yield step, Op.RETRIEVE, cell, NONE
        if not is_a_walk:
            yield step, Op.SHOW, cell, NONE
        may_repeat = trace.kind == "open_list" and not maze.is_exit(maze.cell_at(cell))
        for way in ways:
            if mask & way.bit:
                yield step, Op.ADD, cell + offsets[way], cell
            elif may_repeat and maze.is_open(maze.cell_at(cell), way):
                yield step, Op.REPEAT, cell + offsets[way], cell
        if is_a_walk and mask:
            yield step, Op.SHOW, trace.target_of(step) or 0, NONE
