"""The numbers above a drawing: its size, and perhaps its entrance and exit."""

from shared.direction import Cell
from shared.formats.guess.layout import Layout
from shared.formats.source import Source, mistake
from shared.system.arrays import Bools


def check_header(layout: Layout, shapes: list[tuple[int, int]], source: Source) -> list[int]:
    """Hold the header against the shapes that it could mean. Returns the numbers after the size."""
    numbers = layout.numbers
    if sorted(numbers[:2]) in map(sorted, shapes):
        return numbers[2:]
    if sorted(numbers[1:3]) in map(sorted, shapes):  # A count of mazes comes first.
        return numbers[3:]
    if len(numbers) in (1, 5) and any(numbers[0] in shape for shape in shapes):
        return numbers[1:]
    if len(numbers) in (2, 6):
        rows, cols = shapes[0]
        cause = (
            f"the header says {numbers[0]} by {numbers[1]}, "
            f"but the maze has {rows} rows and {cols} columns"
        )
        raise mistake(layout.numbers_line, 1, cause)
    if numbers and len(numbers) != 4:
        source.assume(f"the numbers in line {layout.numbers_line} are not about the maze")
        return []
    return numbers


def ends_from_header(
    layout: Layout, numbers: list[int], floor: Bools, source: Source
) -> tuple[list[Cell], list[Cell]]:
    """Courses write positions as row col or as x y, from 0 or from 1. Take a reading that fits."""
    rows, cols = floor.shape
    # Who gives the width first gives x first too.
    width_first = rows != cols and layout.numbers[:2] == [cols, rows]
    readings: dict[tuple[Cell, ...], str] = {}
    for origin in (0, 1):
        for x_first in (width_first, not width_first):
            pairs = [(a - origin, b - origin) for a, b in (numbers[:2], numbers[2:4])]
            ends = tuple((b, a) if x_first else (a, b) for a, b in pairs)
            if all(0 <= row < rows and 0 <= col < cols and floor[row, col] for row, col in ends):
                readings.setdefault(ends, f"{'x y' if x_first else 'row col'} from {origin}")
    if not readings:
        cause = "the header's entrance or exit is in a wall or off the grid"
        raise mistake(layout.numbers_line, 1, f"{cause}; give --entrance and --exit")
    (entrance, exit_), how = next(iter(readings.items()))
    if len(readings) > 1:
        source.assume(f"the header gives positions as {how}", "--entrance or --exit")
    return [entrance], [exit_]
