"""A maze in a sheet or an HTML table, which may be typed into the cells, painted or ruled."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.border import box_round, is_enclosed
from mazetrace.formats.containers.rows import as_csv
from mazetrace.formats.guess.cell_words import plain_entry
from mazetrace.system.arrays import Bools

Colour = tuple[int, int, int]

MAX_SHEET_CELLS = 4_000_000

_DARK = 300  # A colour is dark if its red, green and blue add up to less.


class SheetCell(NamedTuple):
    text: str = ""
    fill: Colour | None = None
    ruled: str = ""  # The sides that have a line, out of NESW.
    heavy: str = ""  # The sides whose line is thick.


def check_sheet_size(cells: int) -> None:
    if cells > MAX_SHEET_CELLS:
        raise BadInput(f"the table is past the limit of {MAX_SHEET_CELLS:,} cells")


def sheet_as_text(rows: list[list[SheetCell]]) -> tuple[str, list[str]]:
    """The sheet as text, and what was assumed of its colours and lines."""
    width = max(map(len, rows), default=0)
    check_sheet_size(len(rows) * width)
    rows = [row + [SheetCell()] * (width - len(row)) for row in rows]
    cells = [cell for row in rows for cell in row]
    typed = sum(len(plain_entry(cell.text).strip()) in (1, 2) for cell in cells if cell.text)
    fills = Counter(cell.fill for cell in cells if cell.fill and min(cell.fill) < 245)
    # Colours and lines that only dress up what is typed say nothing of their own.
    bare = [cell.fill for cell in cells if cell.fill and cell.fill in fills and not cell.text]
    if len(bare) > max(2, typed) or sum(sum(fill) < _DARK for fill in bare) > max(2, typed / 20):
        return _painted(rows, fills)
    if any(cell.heavy for cell in cells) and _has_grid(cells):
        rows = [[cell._replace(ruled=cell.heavy) for cell in row] for row in rows]
    rulings = Counter(cell.ruled for row in rows for cell in row if cell.ruled)
    if len(rulings) > 2 and rulings.total() > 2 * typed and rulings["NESW"] < rulings.total() / 2:
        return _ruled(rows, fills)
    return as_csv([cell.text for cell in row] for row in rows), []


def _has_grid(cells: list[SheetCell]) -> bool:
    return 2 * sum(cell.ruled == "NESW" for cell in cells) > sum(bool(cell.ruled) for cell in cells)


def _painted(rows: list[list[SheetCell]], fills: Counter[Colour]) -> tuple[str, list[str]]:
    common = [colour for colour, count in fills.items() if count > max(fills.values()) / 4]
    wall = min(common, key=sum)
    rows, cropping = _painted_part(rows, wall)
    marks, assumed = _marks(rows, [colour for colour in fills if colour not in common])

    def symbol_of(cell: SheetCell) -> str | None:
        return cell.text or ("#" if cell.fill == wall else marks.get(cell.fill))

    text = as_csv(map(symbol_of, row) for row in rows)
    return text, [f"the cells filled with {_named(wall)} are wall", *cropping, *assumed]


def _painted_part(
    rows: list[list[SheetCell]], wall: Colour
) -> tuple[list[list[SheetCell]], list[str]]:
    """Crop the margin, the titles and any key from a painted maze, and say what was assumed."""
    solid = np.array([[cell.fill == wall and not cell.text for cell in row] for row in rows])
    drawn = solid | np.array([[_may_be_floor(cell) for cell in row] for row in rows])
    if not solid.any():
        return rows, []
    walled = _longest_run(solid), _longest_run(solid.T)
    is_walled = is_enclosed(solid[walled]) and solid[walled].sum() > 0.9 * solid.sum()
    has_marks = any(
        cell.text or cell.fill not in (None, wall)
        for row in rows[walled[0]]
        for cell in row[walled[1]]
    )
    down, across = box = walled if is_walled and has_marks else box_round(drawn)
    assumed = []
    if drawn[box].sum() < drawn.sum():
        assumed = ["what lies outside the outer wall is not part of the maze"]
    elif not is_walled and not drawn[box].all():
        assumed = ["the maze ends where its painted and typed cells do"]
    return [row[across] for row in rows[down]], assumed


def _may_be_floor(cell: SheetCell) -> bool:
    """Whether the cell is painted, ruled or typed in, and is no title."""
    return len(plain_entry(cell.text)) <= 2 and bool(cell.text or cell.fill or cell.ruled)


def _longest_run(solid: Bools) -> slice:
    """Find the longest run of rows that each have some wall."""
    flags = solid.any(axis=1)
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    start, stop = max(edges.tolist(), key=lambda run: run[1] - run[0])
    return slice(start, stop)


def _ruled(rows: list[list[SheetCell]], fills: Counter[Colour]) -> tuple[str, list[str]]:
    """Draw the cells' borders as thin-wall text. A line between two cells may belong to either."""
    north, east, south, west = (
        np.array([[side in cell.ruled for cell in row] for row in rows]) for side in "NESW"
    )
    upright = np.pad(west, ((0, 0), (0, 1))) | np.pad(east, ((0, 0), (1, 0)))
    level = np.pad(north, ((0, 1), (0, 0))) | np.pad(south, ((1, 0), (0, 0)))
    if not (upright.any() and level.any()):
        return as_csv([cell.text for cell in row] for row in rows), []
    walled_rows = np.flatnonzero(upright.any(axis=1))
    walled_cols = np.flatnonzero(level.any(axis=0))
    cols = range(walled_cols[0], walled_cols[-1] + 1)
    marks, assumed = _marks(rows, list(fills))
    lines = []
    for row in range(walled_rows[0], walled_rows[-1] + 2):
        lines.append("".join("+-" if level[row, col] else "+ " for col in cols) + "+")
        if row <= walled_rows[-1]:
            inside = [plain_entry(c.text or marks.get(c.fill, ""))[0] for c in rows[row]]
            bars = ["|" if wall else " " for wall in upright[row]]
            lines.append("".join(bars[col] + inside[col] for col in cols) + bars[cols.stop])
    return "\n".join(lines), ["the cells' borders are the walls", *assumed]


def _marks(
    rows: list[list[SheetCell]], colours: list[Colour]
) -> tuple[dict[Colour | None, str], list[str]]:
    """Give two colours on empty cells the letters S and E. The greener one is the entrance."""
    bare = {cell.fill for row in rows for cell in row if not cell.text}
    colours = sorted((colour for colour in colours if colour in bare), key=lambda c: c[0] - c[1])
    has_letters = any(
        plain_entry(cell.text).isalpha() for row in rows for cell in row if len(cell.text) < 6
    )
    if len(colours) == 2 and not has_letters:
        entrance, exit_ = colours
        meaning = f"{_named(entrance)} marks the entrance and {_named(exit_)} the exit"
        return {entrance: "S", exit_: "E"}, [meaning]
    return {}, [f"the cells filled with {_named(colour)} are floor" for colour in colours[:4]]


def _named(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
