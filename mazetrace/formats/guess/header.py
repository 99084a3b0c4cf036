"""The numbers next to a drawing: its size, and perhaps its entrance and exit."""

import re
from typing import NamedTuple

from mazetrace.formats.source import Legend, Line, Positions, Source
from mazetrace.limits import MAX_CELLS

# This matches a size, and then anything short, such as the symbols in use.
SIZE_AND_MORE = re.compile(r"\s*([1-9][0-9]{0,8}) ?[ ,x×X] ?([1-9][0-9]{0,8})(.{1,16})")
_NUMBERS_ALONE = re.compile(r"[\s,;:x×()\[\]{}]*+(?:-?[0-9]{1,18}+[\s,;:x×()\[\]{}]*+)++")
LONGEST_HEADER = 2_000

_SIZE_AGREES = -2.0
_UNEXPLAINED_NUMBERS = _WRONG_SIZE = 2.0
_LEGEND = ["wall", "floor", "path", "entrance", "exit"]  # One course puts these after the size.


def numbers_in(text: str) -> list[int]:
    """Return the line's numbers, if it has nothing else."""
    is_numbers = len(text) < LONGEST_HEADER and _NUMBERS_ALONE.fullmatch(text)
    return list(map(int, re.findall("[0-9]{1,18}", text))) if is_numbers else []


class Header(NamedTuple):
    numbers: list[int]
    line: int = 1
    is_above: bool = False
    is_in_pairs: bool = False  # Whether its last lines may each be a position.

    @classmethod
    def of(cls, lines: list[Line], first_row: int, source: Source) -> "Header":
        groups = {number: numbers_in(text) for number, text in lines}
        for number, text in lines:
            if not groups[number] and (match := SIZE_AND_MORE.fullmatch(text.rstrip())):
                groups[number], symbols = [int(match[1]), int(match[2])], match[3].upper()
                if len(set(symbols)) == len(symbols) == len(_LEGEND):
                    source.legend = Legend(symbols[0], symbols[3], symbols[4])
                else:
                    source.assume(f"{match[3].strip()!r} in line {number} is not about the maze")
        places = sorted(number for number in groups if groups[number])
        numbers = [number for place in places for number in groups[place]]
        is_in_pairs = all(len(groups[place]) == len("xy") for place in places[-3:])
        return cls(numbers, places[0], places[0] < first_row, is_in_pairs) if places else cls([])

    @property
    def size(self) -> list[int]:
        """The stated rows and columns, which may be in either order."""
        return self.numbers[:2]

    def check(self, shapes: list[tuple[int, int]], source: Source) -> None:
        """Hold the size against the shapes that it could mean, and note the ends that follow it."""
        rows, cols = shapes[0]
        # A file that gives the width first gives x first too.
        x_first: bool | None = rows != cols and self.size == [cols, rows]
        rest = self._after_size(shapes, source)
        if len(self.numbers) - len(rest) == 1:  # One side alone shows no order.
            x_first = None
        has_size = len(rest) < len(self.numbers)
        source.doubt += _SIZE_AGREES if has_size else 0
        guess = None
        match rest:
            case [a, b, c, d]:
                source.positions = Positions((a, b), ((c, d),), "the header", x_first)
            case [a, b] if has_size and max(a, b) <= max(rows, cols):
                guess = Positions((a, b), (), "the header", x_first, is_a_guess=True)
            case [_, *_]:
                which = "the other numbers" if has_size else "the numbers"
                what = f"{which} from line {self.line} on are not about the maze"
                if self.is_in_pairs and len(rest) > len("xy") and len(rest) % 2 == 0:
                    # These may be a route, or the player and the exit with other things between.
                    first, last = (rest[0], rest[1]), (rest[-2], rest[-1])
                    guess = Positions(first, (last,), "the header", x_first, is_a_guess=True)
                    what = f"the positions from line {self.line} on are not all ends"
                source.assume(what, doubt=_UNEXPLAINED_NUMBERS)
        source.positions = source.positions or guess

    def _after_size(self, shapes: list[tuple[int, int]], source: Source) -> list[int]:
        numbers, (rows, cols) = self.numbers, shapes[0]
        for start in (0, 1):  # A count of mazes may come first.
            if sorted(numbers[start : start + 2]) in map(sorted, shapes):
                return numbers[start + 2 :]
        if len(numbers) in (1, 3, 5) and any(numbers[0] in shape for shape in shapes):
            return numbers[1:]  # One side is given, and then up to two positions.
        if self.is_above and len(numbers) in (2, 6):
            stated = f"the header says {numbers[0]} by {numbers[1]}"
            cause = f"{stated}, but the maze has {rows} rows and {cols} columns"
            if numbers[0] * numbers[1] > MAX_CELLS:
                cause = f"{stated}, which is past the limit of {MAX_CELLS:,} cells"
            source.blame(self.line, 1, cause, _WRONG_SIZE)
        return numbers
