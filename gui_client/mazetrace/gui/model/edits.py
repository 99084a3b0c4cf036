"""Edits. Each takes a maze and gives another, or the same one if there is nothing to change."""

from collections.abc import Iterable

import numpy as np

from mazetrace.limits import MAX_EXITS, check_size
from mazetrace.maze.cells import SOLID, passage_cells, passages
from mazetrace.maze.direction import Cell, Direction
from mazetrace.maze.maze import Maze, Style

Side = tuple[Cell, Direction]


def blank(rows: int, cols: int, style: Style) -> Maze:
    check_size(rows, cols)
    cells = passage_cells(np.ones((rows, cols - 1), bool), np.ones((rows - 1, cols), bool))
    return Maze(cells, (0, 0), [(rows - 1, cols - 1)], style)


def with_blocks(maze: Maze, cells: Iterable[Cell], solid: bool) -> Maze:
    """Make these cells solid or floor. The entrance and the exits are never built over."""
    changed = [
        cell
        for cell in cells
        if maze.contains(cell) and maze.is_solid(cell) != solid and not is_end(maze, cell)
    ]
    if not changed:
        return maze
    blocks = maze.cells == SOLID
    blocks[tuple(np.array(changed).T)] = solid
    return Maze.from_blocks(blocks, maze.entrance, maze.exits, maze.costs)


def with_walls(maze: Maze, sides: Iterable[Side], standing: bool) -> Maze:
    """Build or remove these thin walls. The outer wall always stands."""
    changed = [
        (min(cell, way.step_from(cell)), way)
        for cell, way in sides
        if maze.contains(cell)
        and maze.contains(way.step_from(cell))
        and maze.is_open(cell, way) == standing
    ]
    if not changed:
        return maze
    east, south = passages(maze.cells)
    for cell, way in changed:
        (east if way.d_col else south)[cell] = not standing
    return Maze(passage_cells(east, south), maze.entrance, maze.exits, "walls", maze.costs)


def with_cost(maze: Maze, cells: Iterable[Cell], cost: int) -> Maze:
    changed = [cell for cell in cells if _is_free(maze, cell) and maze.cost_of(cell) != cost]
    if not changed:
        return maze
    costs = np.ones_like(maze.cells) if maze.costs is None else maze.costs.copy()
    costs[tuple(np.array(changed).T)] = cost
    return Maze(maze.cells, maze.entrance, maze.exits, maze.style, costs)


def with_end_moved(maze: Maze, old: Cell, new: Cell) -> Maze:
    if not _is_free(maze, new):
        return maze
    if old == maze.entrance:
        return maze.with_ends(entrance=new)
    return maze.with_ends(exits=[new if cell == old else cell for cell in maze.exits])


def with_exit_toggled(maze: Maze, cell: Cell) -> Maze:
    """Add an exit at this cell, or remove the one that is there, unless it is the last."""
    if maze.is_exit(cell):
        rest = [each for each in maze.exits if each != cell]
        return maze.with_ends(exits=rest) if rest else maze
    has_room = _is_free(maze, cell) and len(maze.exits) < MAX_EXITS
    return maze.with_ends(exits=[*maze.exits, cell]) if has_room else maze


def is_end(maze: Maze, cell: Cell) -> bool:
    return cell == maze.entrance or maze.is_exit(cell)


def _is_free(maze: Maze, cell: Cell) -> bool:
    return maze.contains(cell) and not maze.is_solid(cell) and not is_end(maze, cell)
