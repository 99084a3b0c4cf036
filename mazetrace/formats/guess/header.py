"""The numbers next to a drawing: its size, and perhaps its entrance and exit."""

from dataclasses import dataclass

from mazetrace.formats.guess.edge_lines import SIZE_AND_MORE, has_numbers_alone, numbers_in
from mazetrace.formats.guess.legend import Legend
from mazetrace.formats.source import Line, Positions, Source, mistake
from mazetrace.limits import check_size


@dataclass(frozen=True)
class Header:
    numbers: list[int]
    line: int
    symbols: str = ""  # What follows the size in its line, if that is not numbers.

    @classmethod
    def of(cls, lines: list[Line], rows: list[Line]) -> "Header":
        if not lines:
            return cls([], 1)
        first, numbers, symbols = lines[0], numbers_in(lines), ""
        if not has_numbers_alone(first) and (match := SIZE_AND_MORE.fullmatch(first.text.rstrip())):
            numbers, symbols = [int(match[1]), int(match[2]), *numbers_in(lines[1:])], match[3]
        if len(numbers) >= 2 and min(numbers[:2]) > 0 and first.number < rows[0].number:
            check_size(*numbers[:2])
        return cls(numbers, first.number, symbols)

    @property
    def size(self) -> list[int]:
        """The stated rows and columns, which may be in either order."""
        return self.numbers[:2]

    @property
    def legend(self) -> Legend | None:
        """The legend that five symbols after the size give: wall, floor, path, entrance, exit."""
        symbols = self.symbols.upper()
        is_legend = len(set(symbols)) == len(symbols) == 5
        return Legend(symbols[0], symbols[3], symbols[4]) if is_legend else None

    def check(self, shapes: list[tuple[int, int]], source: Source) -> None:
        """Hold the size against the shapes that it could mean, and note the ends that follow it."""
        rest = self._after_size(shapes)
        if len(rest) == 4:
            rows, cols = shapes[0]
            # A file that gives the width first gives x first too.
            x_first = rows != cols and self.size == [cols, rows]
            entrance, exit_ = (rest[0], rest[1]), (rest[2], rest[3])
            source.positions = Positions(entrance, (exit_,), "the header", x_first)
        elif rest:
            which = "the other numbers" if len(rest) < len(self.numbers) else "the numbers"
            source.assume(f"{which} from line {self.line} on are not about the maze")
        if self.symbols and not self.legend:
            source.assume(f"{self.symbols.strip()!r} in line {self.line} is not about the maze")

    def _after_size(self, shapes: list[tuple[int, int]]) -> list[int]:
        numbers = self.numbers
        if sorted(numbers[:2]) in map(sorted, shapes):
            return numbers[2:]
        if sorted(numbers[1:3]) in map(sorted, shapes):  # A count of mazes comes first.
            return numbers[3:]
        if len(numbers) in (1, 5) and any(numbers[0] in shape for shape in shapes):
            return numbers[1:]
        if len(numbers) in (2, 6) or self.symbols:
            rows, cols = shapes[0]
            cause = (
                f"the header says {numbers[0]} by {numbers[1]}, "
                f"but the maze has {rows} rows and {cols} columns"
            )
            raise mistake(self.line, 1, cause)
        return numbers
