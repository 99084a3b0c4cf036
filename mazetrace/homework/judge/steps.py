"""Following a program's steps under one set of rules, as far as they are legal."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.findings import Fault, Possible, between, exactly
from mazetrace.homework.judge.model import Model
from mazetrace.homework.judge.output.printed_path import is_a_chain
from mazetrace.homework.judge.rules import Entry, Rules
from mazetrace.maze.direction import ALL_DIRECTIONS, Cell
from mazetrace.wording import counted, figure, named

STOPS_EARLY = "stops too early"
GOES_PAST_THE_EXIT = "goes past the exit"
WRAPS_ROUND = "a bound is missing, so an index of -1 wraps round to the far side"


class Followed(NamedTuple):
    model: Model  # As it stood before the fault, or before the exit came out.
    fault: Fault | None
    endings: Sequence[Possible] = ()


def follow(board: Board, rules: Rules, steps: Sequence[Cell]) -> Followed:
    model, maze = Model(board, rules), board.maze
    for number, cell in enumerate(steps, 1):
        if maze.is_exit(cell):
            return _end_at_exit(model, number, steps[number - 1 :])
        if rules.algorithm == "walker" and _may_back_up_to(model, cell):
            continue
        entry, front = model.path_to(cell), model.front()
        if entry is None or front is None or entry.rank > front.rank:
            return Followed(model, _fault_at(model, cell)._replace(step=number, cell=cell))
        model.retrieve(entry)
    return _end_without_exit(model, len(steps))


def _may_back_up_to(model: Model, cell: Cell) -> bool:
    """A walk backs along its own path, and never past a cell that has an unvisited neighbour."""
    front, entry = model.front(), model.last
    if cell not in model.searched:
        return False
    while entry is not None and entry.cell != cell:
        if front is not None and front.parent is entry:
            return False
        entry = entry.parent
    return entry is not None


def _end_at_exit(model: Model, number: int, rest: Sequence[Cell]) -> Followed:
    cell = rest[0]
    endings = _endings_at(model, cell, is_listed=True)
    if not endings:
        return Followed(model, _fault_at(model, cell)._replace(step=number, cell=cell))
    for later, other in enumerate([] if _ends_in_the_path(model.board, rest) else rest, number):
        if other != cell:
            rule = f"went on to {named(other)}, though the exit had come out at step {number:,}"
            likely = "does not stop at the exit"
            return Followed(model, Fault(GOES_PAST_THE_EXIT, rule, likely, later, other))
    return Followed(model, None, endings)


def _ends_in_the_path(board: Board, rest: Sequence[Cell]) -> bool:
    """Whether the cells after the exit are the path, printed in the same form as the steps."""
    cells, ends = [cell for cell, _ in groupby(rest)], {rest[0], board.maze.entrance}
    return any(
        path and {path[0], path[-1]} == ends and is_a_chain(path) for path in (cells, cells[1:])
    )


def _end_without_exit(model: Model, count: int) -> Followed:
    exits = model.board.maze.exits
    endings = [each for cell in exits for each in _endings_at(model, cell, is_listed=False)]
    if not (waiting := model.waiting_cells()):
        endings.append(_failure(model))
    if endings:
        return Followed(model, None, endings)
    front = model.front()
    cell = front.cell if front and front.cell in waiting else waiting[0]
    rule = f"stopped with {counted(len(waiting), 'cell')} still waiting, such as {named(cell)}"
    return Followed(model, Fault(STOPS_EARLY, rule, step=max(1, count), cell=cell))


def _endings_at(model: Model, cell: Cell, *, is_listed: bool) -> list[Possible]:
    entry, front, steps, created = model.path_to(cell), model.front(), model.steps, model.created
    if entry is None or front is None:
        return []
    if model.rules.algorithm == "walker":
        pushes = len(model.searched) + 1
        counts = exactly(pushes - entry.length - 1), exactly(pushes)
        return (
            [Possible(True, *counts, entry.length, entry.cost)] if entry.rank == front.rank else []
        )

    def ending(retrieved: list[int], created: list[int], *conventions: str) -> Possible:
        counts = _with_repeats(model, retrieved), _with_takeovers(model, created)
        return Possible(True, *counts, entry.length, entry.cost, conventions)

    endings = []
    if entry.rank == front.rank:
        # Whether the exit's own neighbours are added is left open.
        both = [created, created + len(model.extensions_of(entry))]
        if is_listed:
            endings.append(ending([steps + 1], both))
        else:
            endings.append(ending([steps, steps + 1], both, "the exit is not listed"))
    if entry.parent is not None and entry.parent is model.last:
        some = list(range(created - len(entry.parent.children), created + 1))
        early = "the search stops on adding an exit, not on retrieving it"
        endings.append(ending([steps, steps + 1], some, early))
    return endings


def _failure(model: Model) -> Possible:
    if model.rules.algorithm == "walker":
        return Possible(False, exactly(len(model.searched)), exactly(len(model.searched)))
    model.front()
    retrieved = _with_repeats(model, [model.steps])
    return Possible(False, retrieved, _with_takeovers(model, [model.created]))


def _with_repeats(model: Model, counts: list[int]) -> list[range]:
    """A program may count the repeats that it skips, though it does not list them."""
    if model.rules.marking.lists_repeats:
        return exactly(*counts)
    with_repeats = min(counts) + model.passed_over, max(counts) + model.repeats_added()
    return exactly(*counts) + between(*with_repeats)


def _with_takeovers(model: Model, counts: list[int]) -> list[range]:
    """A program that lowers a waiting path's key creates no new one."""
    if model.rules.marking.skips != "added as cheaply":
        return exactly(*counts)
    return exactly(*counts) + between(min(counts) - model.repeats_added(), max(counts))


def fault_of_place(board: Board, cell: Cell) -> Fault | None:
    """Why no path can end at this cell, if none can."""
    maze = board.maze
    if not maze.contains(cell):
        rule = f"{named(cell)} is off the {maze.rows}x{maze.cols} maze"
        return Fault(
            "leaves the maze",
            rule,
            WRAPS_ROUND if min(cell) < 0 else "a bound is missing, or off by one",
            cell=cell,
        )
    if maze.is_solid(cell):
        return Fault("enters walls", f"{named(cell)} is a wall", "enters walls", cell=cell)
    return None


def wraps_round(board: Board, source: Cell, cell: Cell) -> bool:
    """Whether a cell is where an index of -1 leads from the source, in Python."""
    (row, col), maze = source, board.maze
    return (row == 0 and cell == (maze.rows - 1, col)) or (
        col == 0 and cell == (row, maze.cols - 1)
    )


def _fault_at(model: Model, cell: Cell) -> Fault:
    entry, front = model.path_to(cell), model.front()
    if fault := fault_of_place(model.board, cell):
        return fault
    if entry is not None and front is not None:
        return Fault("retrieves out of turn", _out_of_turn(model, entry, front))
    if cell in model.searched and model.rules.algorithm == "walker":
        return Fault("backs up too far", f"backed up to {named(cell)} with cells left to try")
    if cell in model.searched:
        rule = f"retrieved {named(cell)} again, though no path to it was waiting"
        return Fault("retrieves cells again", rule)
    if not model.steps:
        entrance = named(model.board.maze.entrance)
        return Fault("starts elsewhere", f"began at {named(cell)}, and the entrance is {entrance}")
    rule = f"retrieved {named(cell)}, though no path to it was waiting"
    (row, col), searched = cell, model.searched
    if any(
        each in searched and wraps_round(model.board, each, cell) for each in [(0, col), (row, 0)]
    ):
        return Fault("leaves the maze", rule, WRAPS_ROUND)
    gaps = {(abs(w.d_row), abs(w.d_col)) for w in ALL_DIRECTIONS if w.step_from(cell) in searched}
    if gaps & {(0, 1), (1, 0)}:
        return Fault("enters walls", rule, "goes through walls")
    likely = (
        "moves diagonally, which needs --diagonals and cuts no corner" if (1, 1) in gaps else ""
    )
    return Fault("retrieves a cell that was never added", rule, likely)


def _out_of_turn(model: Model, entry: Entry, front: Entry) -> str:
    theirs, ours = named(entry.cell), named(front.cell)
    if name := model.rules.search.key_name:
        taken, least = figure(entry.rank[0]), figure(front.rank[0])
        return f"retrieved a {name} of {taken} while {least} was waiting: {theirs} before {ours}"
    age = "older" if model.rules.algorithm == "queue" else "newer"
    return f"retrieved {theirs} while {ours}, which is {age}, was waiting"
