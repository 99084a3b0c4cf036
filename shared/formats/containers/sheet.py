"""A maze in a sheet or an HTML table, which may be typed into the cells, painted or ruled."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from shared.errors import BadInput
from shared.formats.containers.rows import as_csv
from shared.formats.guess.cell_words import plain_entry

Colour = tuple[int, int, int]

MAX_SHEET_CELLS = 4_000_000


class SheetCell(NamedTuple):
    text: str = ""
    fill: Colour | None = None
    ruled: str = ""  # The sides that have a line, out of NESW.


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
    rulings = Counter(cell.ruled for cell in cells if cell.ruled)
    # Colours and lines that only dress up what is typed say nothing of their own.
    if fills and sum(bool(cell.fill in fills and not cell.text) for cell in cells) > max(2, typed):
        return _painted(rows, fills)
    if len(rulings) > 2 and rulings.total() > 2 * typed and rulings["NESW"] < rulings.total() / 2:
        return _ruled(rows, fills)
    return as_csv([cell.text for cell in row] for row in rows), []


def _painted(rows: list[list[SheetCell]], fills: Counter[Colour]) -> tuple[str, list[str]]:
    common = [colour for colour, count in fills.items() if count > max(fills.values()) / 4]
    wall = min(common, key=sum)
    marks, assumed = _marks(rows, [colour for colour in fills if colour not in common])
    text = as_csv(
        [
            "#" if cell.fill == wall and not cell.text else cell.text or marks.get(cell.fill)
            for cell in row
        ]
        for row in rows
    )
    return text, [f"the cells filled with {_named(wall)} are wall", *assumed]


def _ruled(rows: list[list[SheetCell]], fills: Counter[Colour]) -> tuple[str, list[str]]:
    """As thin-wall text. A line between two cells may belong to either."""
    north, east, south, west = (
        np.array([[side in cell.ruled for cell in row] for row in rows]) for side in "NESW"
    )
    upright = np.pad(west, ((0, 0), (0, 1))) | np.pad(east, ((0, 0), (1, 0)))
    level = np.pad(north, ((0, 1), (0, 0))) | np.pad(south, ((1, 0), (0, 0)))
    if not (upright.any() and level.any()):
        return as_csv([cell.text for cell in row] for row in rows), []
    walled_rows, walled_cols = (
        np.flatnonzero(upright.any(axis=1)),
        np.flatnonzero(level.any(axis=0)),
    )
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
    """Of two colours that are on empty cells, the greener is the entrance."""
    bare = {cell.fill for row in rows for cell in row if not cell.text}
    colours = sorted((colour for colour in colours if colour in bare), key=lambda c: c[0] - c[1])
    has_letters = any(
        plain_entry(cell.text).isalpha() for row in rows for cell in row if len(cell.text) < 6
    )
    if len(colours) == 2 and not has_letters:
        entrance, exit_ = colours
        return {entrance: "S", exit_: "E"}, [
            f"{_named(entrance)} marks the entrance and {_named(exit_)} the exit"
        ]
    return {}, [f"the cells filled with {_named(colour)} are floor" for colour in colours[:4]]


def _named(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
