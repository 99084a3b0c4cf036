"""The rules of each search, and the ways of marking cells that correct programs use."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from mazetrace.errors import BadInput
from mazetrace.homework.judge.board import Board, Measure, Move
from mazetrace.maze.direction import DIRECTIONS, Cell, manhattan
from mazetrace.maze.maze import Maze
from mazetrace.wording import listed, named, quoted

_MOST_EXITS_AIMED_AT = 8
_DISTANCES: tuple[Callable[[int, int], float], ...] = manhattan, math.hypot


@dataclass(slots=True, eq=False)
class Entry:
    """A path on the open list."""

    cell: Cell
    parent: "Entry | None" = None
    move: Move | None = None
    length: int = 0
    cost: float = 0
    added_at: int = 0  # The step. The paths that one step adds may go in in any order.
    rank: tuple[float, ...] = ()
    has_left: bool = False
    children: list["Entry"] = field(default_factory=list)


Key = Callable[[Entry, Board], float]
TieKey = Callable[[Entry], tuple[float, ...]]


class Search(NamedTuple):
    """One search's rule: any path with the least key may come out next."""

    title: str
    key: Key
    key_name: str = ""  # Empty if paths come out by age.
    measure: Measure = "length"
    is_sure_of_best: bool = False  # By that measure, whatever the ties.
    detours: Literal["none", "dead ends", "any"] = "none"  # Those that its printed path may have.
    has_rules: bool = True  # If not, it is judged by its path alone.


SEARCHES = {
    "stack": Search("stack search", lambda path, board: -path.added_at, detours="dead ends"),
    "queue": Search("queue search", lambda path, board: path.added_at, is_sure_of_best=True),
    "heap": Search(
        "heap search",
        lambda path, board: path.length + board.to_go(path.cell),
        "sum",
    ),
    "astar": Search(
        "A* search",
        lambda path, board: path.cost + board.to_go(path.cell),
        "sum",
        "cost",
        is_sure_of_best=True,
    ),
    "dijkstra": Search(
        "Dijkstra search",
        lambda path, board: path.cost,
        "cost",
        "cost",
        is_sure_of_best=True,
    ),
    "greedy": Search("greedy search", lambda path, board: board.to_go(path.cell), "distance"),
    # A walk pushes cells in the order in which a stack that marks them late retrieves them.
    "walker": Search("walk", lambda path, board: -path.added_at, detours="dead ends"),
}


@cache
def search_called(algorithm: str) -> Search:
    """A search of the catalog that has no rules here is held to its promise alone."""
    if algorithm in SEARCHES:
        return SEARCHES[algorithm]
    from mazetrace.search.catalog import ALGORITHMS

    if algorithm not in ALGORITHMS:
        names = listed(list(ALGORITHMS))
        refusal = BadInput(f"a program can be judged as one of {names}, not as {quoted(algorithm)}")
        raise refusal.with_advice(
            "DFS, BFS, UCS and A* are known too. Give `grade` another name as gbfs=greedy."
        )
    promise = ALGORITHMS[algorithm].promise
    measure: Measure = "cost" if promise == "cost" else "length"
    detours: Literal["none", "any"] = "none" if promise else "any"
    return Search(
        f"{algorithm} search", lambda path, board: 0, "", measure, bool(promise), detours, False
    )


def estimates_for(algorithm: str, maze: Maze) -> list[tuple[Key | None, list[str]]]:
    """The keys that a correct program may use, each with its conventions. None is our own."""
    keys: list[tuple[Key | None, list[str]]] = [(None, [])]
    if algorithm in ("astar", "greedy"):
        keys.append((_by_straight_line(SEARCHES[algorithm]), ["the estimate is the straight line"]))
    # A* could miss a nearer exit in this way, but a greedy search promises nothing.
    if algorithm == "greedy" and len(maze.exits) > 1:
        for exit_, distance in product(maze.exits[:_MOST_EXITS_AIMED_AT], _DISTANCES):
            keys.append((_aimed_at(exit_, distance), [f"it aims at the exit {named(exit_)} alone"]))
    return keys


def _aimed_at(exit_: Cell, distance: Callable[[int, int], float]) -> Key:
    row, col = exit_
    return lambda path, board: round(distance(path.cell[0] - row, path.cell[1] - col), 9)


def _by_straight_line(search: Search) -> Key:
    def key(path: Entry, board: Board) -> float:
        return round(
            search.key(path, board) - board.to_go(path.cell) + board.straight(path.cell), 9
        )

    return key


class Marking(NamedTuple):
    """One way of marking cells as visited.

    `skips` names the neighbours to which no path is added: those that have had one, those that have
    had one as cheap, those that have been retrieved, or none.
    """

    skips: Literal["added", "added as cheaply", "retrieved", "none"]
    convention: str = ""
    lists_repeats: bool = False  # Whether a cell's later paths are among the steps.
    marks_entrance: bool = True
    searches_repeats: bool = False

    @property
    def is_late(self) -> bool:
        return self.skips in ("retrieved", "none")


_LATE = "cells are marked visited when retrieved, and repeats are"
_TAKING_OVER = "a better path takes a waiting cell over"

ON_ADDING = Marking("added")
TAKING_OVER = Marking("added as cheaply", _TAKING_OVER)
LATE = Marking("retrieved", f"{_LATE} skipped")
_OTHERS = [
    Marking("added", "the entrance is not marked visited, so it is added again", True, False),
    LATE,
    Marking("retrieved", f"{_LATE} listed and skipped", lists_repeats=True),
    Marking("none", f"every neighbour is added, {_LATE} skipped"),
    Marking("none", f"every neighbour is added, {_LATE} listed and skipped", lists_repeats=True),
]
_LISTING_OUTDATED = Marking("added as cheaply", f"{_TAKING_OVER}, and both are listed", True)


def markings_for(algorithm: str) -> list[Marking]:
    search = search_called(algorithm)
    if algorithm == "walker":
        return [Marking("retrieved")]
    if search.measure == "cost":
        keeping = Marking(
            "added", "the first path to a cell keeps it, though a later may cost less"
        )
        return [
            TAKING_OVER._replace(convention=""),
            _LISTING_OUTDATED,
            *_OTHERS[1:],
            keeping,
            _OTHERS[0],
        ]
    return [ON_ADDING, *_OTHERS, *([TAKING_OVER, _LISTING_OUTDATED] if search.key_name else [])]


class Rules(NamedTuple):
    """A search as one program does it. bugs.py also writes wrong ones."""

    algorithm: str
    marking: Marking
    key: Key | None = None  # In place of the search's own.
    tie_key: TieKey = lambda path: ()
    overlooks: Callable[[Move], bool] = lambda move: False
    wraps: bool = False  # Whether an index of -1 leads to the far side.
    ring_size: int = 0  # If given, a queue loses its order each time that it outgrows its array.

    @property
    def search(self) -> Search:
        return search_called(self.algorithm)

    def moves_from(self, cell: Cell, board: Board) -> list[Move]:
        maze, moves = board.maze, [move for move in board.moves(cell) if not self.overlooks(move)]
        for way in DIRECTIONS if self.wraps else ():
            row, col = way.step_from(cell)
            far_side = row % maze.rows, col % maze.cols
            if min(row, col) < 0 and not maze.is_solid(far_side):
                moves.append(Move(cell, way, far_side, maze.cost_of(far_side)))
        return moves
