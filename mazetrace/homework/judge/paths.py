"""Checking that a printed path is a walk through the maze, and which readings of it to believe."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from mazetrace.homework.judge.board import Board
from mazetrace.homework.judge.findings import NOT_UNDERSTOOD, Fault
from mazetrace.homework.judge.output.animations import animated_paths
from mazetrace.homework.judge.output.drawn_paths import DRAWN, drawn_paths, paths_among_dead_ends
from mazetrace.homework.judge.output.lines import Line
from mazetrace.homework.judge.output.listed_cells import listed_paths
from mazetrace.homework.judge.output.listed_moves import MOVES, moved_paths
from mazetrace.homework.judge.output.printed_path import PrintedPath, is_a_chain
from mazetrace.homework.judge.output.unknown_moves import paths_in_unknown_words
from mazetrace.homework.judge.rules import Search
from mazetrace.homework.judge.steps import WRAPS_ROUND, fault_of_place, wraps_round
from mazetrace.maze.direction import Cell
from mazetrace.wording import named

_MOST_PATHS = 3  # One program may run several searches.
_MOVES_PAST_CHANCE = 3  # So many legal moves in a row from the entrance are no accident.


class Walk(NamedTuple):
    cells: list[Cell]  # From the entrance, as far as they are legal, and without any detour.
    cost: float
    conventions: list[str]
    fault: Fault | None


def believed_paths(
    lines: Sequence[Line], board: Board, search: Search, known_forms: Collection[str]
) -> list[PrintedPath | None]:
    """The readings that may be the program's path, likeliest first. None means that it has none.

    A reading that walks from the entrance to an exit is a path, since that does not happen by
    chance. One that goes wrong is believed only where it is surely meant as the path.
    """
    listed = [*listed_paths(lines, board), *moved_paths(lines, board.maze)]
    changing = _forms_that_change(listed)
    whole: dict[tuple[Cell, ...], PrintedPath] = {}
    others: list[tuple[tuple[int, ...], PrintedPath]] = []
    for path in [*listed, *drawn_paths(lines, board)]:
        if path.form in known_forms:
            path = path._replace(is_declared=True)
        walk = walk_of(board, search, path, solved=True)
        if path.form.startswith(DRAWN) and walk.fault and walk.fault.kind == "enters walls":
            return [path._replace(is_declared=True)]
        if walk.fault is None and (path.is_declared or len(path.cells) > 2):
            whole.setdefault(tuple(path.cells), path)
        elif path.form in changing and not _names_both_ends(path, board):
            continue  # We may have taken the wrong one of its lines.
        elif path.form in known_forms or _is_surely_the_path(path, walk, board):
            joins_the_ends = board.maze.is_exit(path.cells[-1])
            plainness = -len(path.conventions) if joins_the_ends else 0
            rank = path.form in known_forms, joins_the_ends, plainness, len(walk.cells)
            others.append((rank, path._replace(is_declared=True)))
    paths = sorted(whole.values(), key=lambda path: not path.is_declared)[:_MOST_PATHS]
    for path in [] if paths else _paths_of_last_resort(lines, board):
        if walk_of(board, search, path, solved=True).fault is None:
            return [path]
    if not paths and not others and search.detours != "none":
        return [None, *islice(paths_among_dead_ends(lines, board), 1)]
    if not paths and others:
        paths = [max(others, key=lambda each: each[0])[1]]
    if paths and not paths[0].may_be_steps:
        return [*paths] if paths[0].is_declared else [*paths, None]
    return [None, *paths]


def _paths_of_last_resort(lines: Sequence[Line], board: Board) -> Iterator[PrintedPath]:
    yield from paths_in_unknown_words(lines, board.maze)
    yield from animated_paths(lines, board)


def _forms_that_change(paths: Sequence[PrintedPath]) -> set[str]:
    """The forms in which an output has different lists in different places, as of a path so far."""
    places: dict[str, dict[int, tuple[Cell, ...]]] = defaultdict(dict)
    for path in paths:
        places[path.form].setdefault(min(path.lines), tuple(path.cells))
    return {form for form, cells_at in places.items() if len(set(cells_at.values())) > 1}


def is_patched(path: PrintedPath) -> bool:
    return any("without" in convention for convention in path.conventions)


def _names_both_ends(path: PrintedPath, board: Board) -> bool:
    """Moves name no cell, so a wrong reading of them can end at an exit by chance."""
    is_named = not path.form.startswith(MOVES) and not is_patched(path)
    return is_named and len(path.cells) > 2 and board.maze.is_exit(path.cells[-1])


def _is_surely_the_path(path: PrintedPath, walk: Walk, board: Board) -> bool:
    """Whether a reading that goes wrong is sure, though no other maze bears its form out."""
    cells, maze = path.cells, board.maze
    has_added_ends, joins_the_ends = is_patched(path), _names_both_ends(path, board)
    is_all_legal = len(walk.cells) == len(cells)
    # Turns that are read under a wrong convention soon run into a wall.
    if path.is_ambiguous and not (is_all_legal and path.form.startswith(MOVES)):
        return False
    if path.form.startswith(DRAWN):
        return path.is_declared
    if not path.is_declared:
        return joins_the_ends and is_a_chain(cells) and len(set(cells)) == len(cells)
    if path.form.startswith(MOVES):
        # A list of moves that stops beside the exit may only leave the last one out.
        is_one_short = is_all_legal and any(map(maze.is_exit, board.neighbours(cells[-1])))
        return len(walk.cells) > _MOVES_PAST_CHANCE and not is_one_short
    return (
        joins_the_ends
        or len(walk.cells) > _MOVES_PAST_CHANCE
        or (is_all_legal and not has_added_ends)
    )


def walk_of(board: Board, search: Search, path: PrintedPath, *, solved: bool) -> Walk:
    """Follow a path from the entrance. If the search `solved` the maze, it must end at an exit."""
    maze, conventions = board.maze, list(path.conventions)
    cells, cost_at = [maze.entrance], {maze.entrance: 0.0}

    def ending_in(fault: Fault | None) -> Walk:
        return Walk(cells, cost_at[cells[-1]], list(dict.fromkeys(conventions)), fault)

    if path.form.startswith(DRAWN) and (first := path.cells[0]) != maze.entrance:
        rule = f"its path begins at {named(first)}, not at the entrance"
        return ending_in(Fault("wrong path", rule, cell=first))
    for source, cell in pairwise(path.cells):
        if fault := fault_of_place(board, cell):
            return ending_in(fault._replace(rule=f"on its path, {fault.rule}"))
        if (move := board.move_between(source, cell)) is None:
            return ending_in(_fault_of_move(board, source, cell))
        if cell in cost_at:
            turns_back = cells[-2:-1] == [cell]
            if search.detours == "none" or (search.detours == "dead ends" and not turns_back):
                return ending_in(
                    Fault("wrong path", f"its path comes back to {named(cell)}", cell=cell)
                )
            conventions.append("the path is the whole walk, with its detours")
            while cells[-1] != cell:
                del cost_at[cells.pop()]
        else:
            cells.append(cell)
            cost_at[cell] = cost_at[source] + move.cost
    if solved and not maze.is_exit(cells[-1]):
        rule = f"its path ends at {named(cells[-1])}, not at an exit"
        return ending_in(Fault("wrong path", rule, cell=cells[-1]))
    return ending_in(None)


def _fault_of_move(board: Board, source: Cell, cell: Cell) -> Fault:
    rule = f"its path goes from {named(source)} to {named(cell)}, which is no legal move"
    gaps = sorted(abs(a - b) for a, b in zip(source, cell, strict=True))
    if gaps == [0, 1]:
        return Fault("enters walls", rule, "goes through walls", cell=cell)
    if gaps == [1, 1] and board.diagonals:
        cut = f"its path cuts a corner from {named(source)} to {named(cell)}"
        return Fault(NOT_UNDERSTOOD, f"{cut}, which we forbid and your course may allow", cell=cell)
    if gaps == [1, 1]:
        return Fault(
            "moves diagonally",
            rule,
            "moves diagonally, which needs --diagonals and cuts no corner",
            cell=cell,
        )
    if wraps_round(board, source, cell):
        return Fault("leaves the maze", rule, WRAPS_ROUND, cell=cell)
    return Fault("wrong path", rule, cell=cell)
