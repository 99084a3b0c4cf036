"""A course's maze file, as a pattern for writing other mazes."""

from contextlib import suppress
from itertools import product

from mazetrace.errors import BadInput
from mazetrace.formats.detect import read_maze
from mazetrace.formats.read_options import ReadOptions
from mazetrace.homework.grading.imitation.header import Header, headers_that_fit
from mazetrace.homework.grading.imitation.shape import (
    has_an_end_in_the_outer_wall,
    with_ends_placed_alike,
    with_our_ends,
)
from mazetrace.homework.grading.imitation.symbols import symbols_of
from mazetrace.maze.maze import Maze
from mazetrace.system.text import DRAWING_ENCODINGS, encoding_of
from mazetrace.wording import quoted

MOST_CELLS = 100_000

_PLACE_OF_THE_GRID = "\0"
_MOST_OTHER_LINES = 30


class CourseFile:
    def __init__(self, data: bytes, maze: Maze) -> None:
        """`maze` is what the file holds. Raises if we cannot account for all of the file."""
        if min(maze.rows, maze.cols) < 2:
            raise BadInput("we read it as one row or column, which shows no grid")
        if maze.costs is not None or maze.size > MOST_CELLS:
            raise BadInput(f"it has costs, or more than {MOST_CELLS:,} cells")
        if maze.style == "blocks" and not maze.solid.any():
            raise BadInput("it has no wall, so it does not show how one is written")
        self._maze, self._encoding = maze, encoding_of(data, DRAWING_ENCODINGS)
        text = data.decode(self._encoding, "replace")
        lines = text.splitlines(keepends=True)
        is_plain = "\0" not in text and len(lines) <= 2 * maze.rows + _MOST_OTHER_LINES
        symbols = symbols_of(maze, lines) if is_plain else None
        if symbols is None:
            raise BadInput("it is not text that draws each wall with one symbol")
        for mark in symbols.dropped_marks() if len(maze.exits) == 1 else ():
            raise BadInput(f"its {quoted(mark.strip())} may mark an end, and is not taken for one")
        self._symbols = symbols
        parts = [*lines[: symbols.first], _PLACE_OF_THE_GRID, *lines[symbols.last + 1 :]]
        # A program would take a stray line of spaces for a row of floor, which our maze lacks.
        self._around = "".join(part for part in parts if not part.rstrip("\r\n").isspace())
        self._headers = headers_that_fit(self._around, maze)
        constants = {"0", "1", *symbols.all_symbols}  # These may be a legend, or a count of mazes.
        for number in self._headers[0].unexplained(self._around):
            if number not in constants:
                raise BadInput(f"its number {number} is neither the maze's size nor an end")
        if self._text_of(maze, self._headers[0]).split() != text.split():
            raise BadInput("its own maze, written in the form that we learnt, is not the same file")

    def imitated_with(self, ours: Maze) -> tuple[Maze, bytes]:
        """One of our mazes, changed as little as the course's form allows, and its file."""
        example, symbols = self._maze, self._symbols
        tells_the_ends = symbols.marks_the_ends or self._headers[0].gives_the_ends
        has_gaps = symbols.has_gaps_in_thin_walls or has_an_end_in_the_outer_wall(example)
        mazes = [with_our_ends(ours, example)] if tells_the_ends and not has_gaps else []
        for maze in [*mazes, with_ends_placed_alike(ours, example)]:
            # The header may be understood in several ways, which must all give the same file.
            texts = {self._text_of(maze, header) for header in self._headers}
            if len(texts) == 1:
                data = texts.pop().encode(self._encoding, "replace")
                if not self._reads_back(data, maze):
                    raise BadInput("a maze that we wrote in its form does not read back the same")
                return maze, data
        raise BadInput("its header does not show whether rows or columns come first")

    def _text_of(self, maze: Maze, header: Header) -> str:
        around = header.rewritten(self._around, maze)
        return around.replace(_PLACE_OF_THE_GRID, self._symbols.drawn(maze))

    def _reads_back(self, data: bytes, maze: Maze) -> bool:
        """The course's file settles the ends and which symbol is wall, so neither is guessed."""
        grid = self._symbols.drawn(maze).encode()  # Notes below it may hold another drawing.
        for file, wall in product((data, grid), (self._symbols.wall_characters, None)):
            options = ReadOptions(wall=wall, entrance=maze.entrance, exits=tuple(maze.exits))
            with suppress(BadInput):
                if read_maze(file, options).maze == maze:
                    return True
        return False
