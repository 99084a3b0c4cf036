"""Checking that a printed path is a walk through the maze."""

from itertools import pairwise
from typing import NamedTuple

from mazetrace.homework.judge.coordinates import Coordinates, all_coordinates
from mazetrace.homework.judge.findings import Fault
from mazetrace.homework.judge.graph import Graph
from mazetrace.homework.judge.output.summary import Summary
from mazetrace.homework.judge.steps import fault_of_place
from mazetrace.maze.direction import Cell
from mazetrace.wording import named


class Walk(NamedTuple):
    cells: list[Cell]  # From the entrance, as far as they are legal.
    cost: float
    conventions: list[str]
    fault: Fault | None


def walk_of(graph: Graph, summary: Summary, solved: bool, likeliest: Coordinates) -> Walk | None:
    """The printed path, if there is one, read in whichever way takes it furthest."""
    entrance = graph.maze.entrance
    if summary.moves:
        cells = [entrance]
        for way in summary.moves:
            cells.append(way.step_from(cells[-1]))
        return _walk(graph, cells, [], solved)
    if not summary.path:
        return None
    walks = []
    for coordinates in dict.fromkeys([likeliest, *all_coordinates()]):
        cells = [coordinates.read(cell, graph.maze) for cell in summary.path]
        for ordered, order in [(cells, []), (cells[::-1], ["the path is printed from its end"])]:
            conventions = [*coordinates.conventions, *order]
            if ordered[0] in graph.neighbours(entrance):
                ordered = [entrance, *ordered]
                conventions.append("the path is printed without the entrance")
            walks.append(_walk(graph, ordered, conventions, solved))
            if walks[-1].fault is None:
                return walks[-1]
    return max(walks, key=lambda walk: len(walk.cells))


def _walk(graph: Graph, cells: list[Cell], conventions: list[str], solved: bool) -> Walk:
    maze, legal, cost = graph.maze, {cells[0]: None}, 0.0

    def ending_in(kind: str, rule: str, cell: Cell, likely: str = "") -> Walk:
        return Walk(list(legal), cost, conventions, Fault(kind, rule, likely, cell=cell))

    if cells[0] != maze.entrance:
        legal.clear()
        rule = f"its path begins at {named(cells[0])}, and the entrance is {named(maze.entrance)}"
        return ending_in("wrong path", rule, cells[0])
    for source, cell in pairwise(cells):
        if fault := fault_of_place(graph, cell):
            return ending_in(fault.kind, f"on its path, {fault.rule}", cell, fault.likely)
        if (move := graph.move_between(source, cell)) is None:
            rule = f"its path goes from {named(source)} to {named(cell)}, which is no legal move"
            if abs(source[0] - cell[0]) + abs(source[1] - cell[1]) == 1:
                return ending_in("enters walls", rule, cell, "goes through walls")
            likely = "prints the cells that it retrieved, and not the path to the last of them"
            return ending_in("wrong path", rule, cell, likely * (source != cell))
        if cell in legal:
            likely = "retrieves cells again, so nothing is marked"
            return ending_in("wrong path", f"its path comes back to {named(cell)}", cell, likely)
        legal[cell], cost = None, cost + move.cost
    if solved and not maze.is_exit(cells[-1]):
        return ending_in(
            "wrong path", f"its path ends at {named(cells[-1])}, not at an exit", cell=cells[-1]
        )
    return Walk(cells, cost, conventions, None)
