"""What the numbers above and below a maze's grid stand for: its size and its ends."""

import re
from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple

from mazetrace.homework.judge.coordinates import Coordinates, all_coordinates
from mazetrace.maze.maze import Maze

_NUMBER = re.compile(r"\d{1,9}")
_SIZE_AND_ENDS = 6


class Header(NamedTuple):
    """One way to understand the numbers in a text."""

    coordinates: Coordinates
    width_comes_first: bool
    counts_characters: bool  # A drawing of thin walls has more of those than it has rooms.
    meanings: dict[int, int]  # From a number's place in the text to its place in `figures_of`.

    @property
    def gives_the_ends(self) -> bool:
        return {2, 4} <= set(self.meanings.values())

    def figures_of(self, maze: Maze) -> list[int]:
        """The size, the entrance and the exit, as this header writes them."""
        size = [2 * n + 1 if self.counts_characters else n for n in (maze.rows, maze.cols)]
        ends = [self.coordinates.written(end, maze) for end in (maze.entrance, maze.exits[0])]
        return [*(size[::-1] if self.width_comes_first else size), *ends[0], *ends[1]]

    def rewritten(self, text: str, maze: Maze) -> str:
        figures, places = self.figures_of(maze), count()

        def replacement(number: re.Match[str]) -> str:
            meaning = self.meanings.get(next(places))
            return number[0] if meaning is None else str(figures[meaning])

        return _NUMBER.sub(replacement, text)

    def unexplained(self, text: str) -> list[str]:
        return [each for n, each in enumerate(_NUMBER.findall(text)) if n not in self.meanings]


def headers_that_fit(text: str, maze: Maze) -> list[Header]:
    """Each way that explains as many of the text's numbers as any other."""
    headers = list(_all_headers([int(each) for each in _NUMBER.findall(text)], maze))
    most = max(len(header.meanings) for header in headers)
    return [header for header in headers if len(header.meanings) == most]


def _all_headers(numbers: list[int], maze: Maze) -> Iterator[Header]:
    ways_to_count = (False, True) if maze.style == "walls" else (False,)
    for choices in product(all_coordinates(), (False, True), ways_to_count):
        header = Header(*choices, {})
        figures, meanings = header.figures_of(maze), header.meanings
        for first in range(0, _SIZE_AND_ENDS, 2):
            pair = figures[first : first + 2]
            # One number is enough for the size of a square.
            for wanted in [pair, pair[:1]] if first == 0 and maze.rows == maze.cols else [pair]:
                if places := _free_places_of(wanted, numbers, meanings):
                    meanings.update(zip(places, count(first)))
                    break
        yield header


def _free_places_of(wanted: list[int], numbers: list[int], taken: dict[int, int]) -> range:
    for start in range(len(numbers)):
        places = range(start, start + len(wanted))
        if numbers[start : places.stop] == wanted and taken.keys().isdisjoint(places):
            return places
    return range(0)
