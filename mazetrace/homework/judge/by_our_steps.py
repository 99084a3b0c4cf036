"""Judging a search that has no rules of its own here, by comparing its steps with ours."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product

from msgspec.structs import replace

from mazetrace.homework.judge.coordinates import all_coordinates
from mazetrace.homework.judge.habits import about_order, about_ties
from mazetrace.maze.direction import DEFAULT_ORDER, Cell
from mazetrace.maze.maze import Maze
from mazetrace.specs.search import TIE_RULES, SearchSpec


def variants_of(asked: SearchSpec) -> Iterator[SearchSpec]:
    """The search under each order of neighbours and each tie rule, the one asked for first."""
    orders = dict.fromkeys([asked.order.upper(), *map("".join, permutations(DEFAULT_ORDER))])
    rules = dict.fromkeys([asked.tie_rule, *TIE_RULES]) if asked.has_ties else [asked.ties]
    return (replace(asked, order=order, ties=rule) for rule, order in product(rules, orders))


def conventions_that_fit(
    maze: Maze,
    asked: SearchSpec,
    printed: Sequence[Cell],
    ours: Iterable[tuple[SearchSpec, list[Cell]]],
) -> list[str] | None:
    """The conventions under which one of our searches retrieves the printed cells, if any does."""
    readings = {each: [each.read(cell, maze) for cell in printed] for each in all_coordinates()}
    for spec, retrieved in ours:
        ends_at_exit = maze.is_exit(retrieved[-1])
        listings = [
            (retrieved, []),
            (retrieved[1:], ["the entrance is not listed"]),
            (retrieved[:-1] if ends_at_exit else None, ["the exit is not listed"]),
        ]
        for (coordinates, steps), (listed, left_out) in product(readings.items(), listings):
            if steps == listed:
                ties = about_ties(spec.tie_rule) if spec.tie_rule != asked.tie_rule else []
                return [*about_order(spec.order, asked), *ties, *coordinates.conventions, *left_out]
    return None
