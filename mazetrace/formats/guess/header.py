"""The numbers next to a drawing: its size, and perhaps its entrance and exit."""

from dataclasses import dataclass

from mazetrace.formats.guess.edge_lines import SIZE_AND_MORE, has_numbers_alone, numbers_in
from mazetrace.formats.guess.legend import Legend
from mazetrace.formats.source import Line, Positions, Source
from mazetrace.limits import MAX_CELLS

_SIZE_AGREES = -2.0
_UNEXPLAINED_NUMBERS = 2.0
_WRONG_SIZE = 4.0
_LEGEND = ["wall", "floor", "path", "entrance", "exit"]  # One course puts these after the size.


@dataclass(frozen=True)
class Header:
    numbers: list[int]
    line: int
    is_above: bool = False
    symbols: str = ""  # What follows the size in its line, if that is not numbers.

    @classmethod
    def of(cls, lines: list[Line], first_row: int) -> "Header":
        if not lines:
            return cls([], 1)
        first, numbers, symbols = lines[0], numbers_in(lines), ""
        if not has_numbers_alone(first) and (match := SIZE_AND_MORE.fullmatch(first.text.rstrip())):
            numbers, symbols = [int(match[1]), int(match[2]), *numbers_in(lines[1:])], match[3]
        return cls(numbers, first.number, first.number < first_row, symbols)

    @property
    def size(self) -> list[int]:
        """The stated rows and columns, which may be in either order."""
        return self.numbers[:2]

    @property
    def legend(self) -> Legend | None:
        symbols = self.symbols.upper()
        is_legend = len(set(symbols)) == len(symbols) == len(_LEGEND)
        return Legend(symbols[0], symbols[3], symbols[4]) if is_legend else None

    def check(self, shapes: list[tuple[int, int]], source: Source) -> None:
        """Hold the size against the shapes that it could mean, and note the ends that follow it."""
        rows, cols = shapes[0]
        # A file that gives the width first gives x first too.
        x_first = rows != cols and self.size == [cols, rows]
        rest = self._after_size(shapes, source)
        has_size = len(rest) < len(self.numbers)
        source.doubt += _SIZE_AGREES if has_size else 0
        match rest:
            case [a, b, c, d]:
                source.positions = Positions((a, b), ((c, d),), "the header", x_first)
            case [a, b] if has_size and source.positions is None and max(a, b) <= max(rows, cols):
                source.positions = Positions((a, b), (), "the header", x_first, is_one_end=True)
            case [_, *_]:
                which = "the other numbers" if has_size else "the numbers"
                what = f"{which} from line {self.line} on are not about the maze"
                source.assume(what, doubt=_UNEXPLAINED_NUMBERS)
        if self.symbols and not self.legend:
            source.assume(f"{self.symbols.strip()!r} in line {self.line} is not about the maze")

    def _after_size(self, shapes: list[tuple[int, int]], source: Source) -> list[int]:
        numbers, (rows, cols) = self.numbers, shapes[0]
        for start in (0, 1):  # A count of mazes may come first.
            if sorted(numbers[start : start + 2]) in map(sorted, shapes):
                return numbers[start + 2 :]
        if len(numbers) in (1, 3, 5) and any(numbers[0] in shape for shape in shapes):
            return numbers[1:]
        if self.is_above and (len(numbers) in (2, 6) or self.symbols):
            stated = f"the header says {numbers[0]} by {numbers[1]}"
            cause = f"{stated}, but the maze has {rows} rows and {cols} columns"
            if numbers[0] * numbers[1] > MAX_CELLS:
                cause = f"{stated}, which is past the limit of {MAX_CELLS:,} cells"
            source.blame(self.line, 1, cause, _WRONG_SIZE - _UNEXPLAINED_NUMBERS)
        return numbers
