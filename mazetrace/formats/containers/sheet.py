"""A maze in a sheet or an HTML table, which may be typed into the cells, painted or ruled."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mazetrace.errors import BadInput
from mazetrace.formats.border import box_round, is_enclosed
from mazetrace.formats.containers.rows import as_csv
from mazetrace.formats.guess.cell_words import plain_entry
from mazetrace.formats.source import Source
from mazetrace.system.arrays import Bools

MAX_SHEET_CELLS = 4_000_000

_DARK = 300  # A colour is dark if its red, green and blue add up to less.
_WHITE = 245  # A colour with this much of all three looks like no paint at all.
_LONGEST_SYMBOL = 2  # Longer text is a title or a note.
_BY_CHANCE = 2  # So many painted cells or kinds of border may only mark the ends or a heading.
_DARK_AMONG_TYPED = 0.05  # Dark paint is seldom for looks, so this little of it makes walls.
_RARE = 0.25  # A colour with this share of the commonest one's cells is a mark, and no wall.
_NEARLY_ALL = 0.9  # The rest of the wall's colour may be in a key beside the maze.


class SheetCell(NamedTuple):
    text: str = ""
    fill: bytes | None = None  # The bytes are red, green and blue.
    ruled: str = ""  # The sides that have a line, out of NESW.
    heavy: str = ""  # The sides whose line is thick.


Sheet = list[list[SheetCell]]


def check_sheet_size(cells: int) -> None:
    if cells > MAX_SHEET_CELLS:
        raise BadInput(f"the table is past the limit of {MAX_SHEET_CELLS:,} cells")


def sheet_as_text(rows: Sheet, source: Source) -> str:
    width = max(map(len, rows), default=0)
    check_sheet_size(len(rows) * width)
    rows = [row + [SheetCell()] * (width - len(row)) for row in rows]
    cells = [cell for row in rows for cell in row]
    typed = sum(_is_symbol(cell.text) for cell in cells if cell.text)
    fills = Counter(cell.fill for cell in cells if cell.fill and min(cell.fill) < _WHITE)
    # Colours and lines that only dress up what is typed say nothing of their own.
    bare = [cell.fill for cell in cells if cell.fill and cell.fill in fills and not cell.text]
    dark = sum(sum(fill) < _DARK for fill in bare)
    if len(bare) > max(_BY_CHANCE, typed) or dark > max(_BY_CHANCE, _DARK_AMONG_TYPED * typed):
        return _painted(rows, fills, source)
    rulings = Counter(cell.ruled for cell in cells if cell.ruled)
    if _is_a_grid(rulings) and any(cell.heavy for cell in cells):
        rows = [[cell._replace(ruled=cell.heavy) for cell in row] for row in rows]
        rulings = Counter(cell.heavy for cell in cells if cell.heavy)
    sides = set("".join(rulings))
    is_ruled = len(rulings) > _BY_CHANCE and rulings.total() > 2 * typed and not _is_a_grid(rulings)
    if is_ruled and sides & set("NS") and sides & set("EW"):
        return _ruled(rows, fills, source)
    return as_csv([cell.text for cell in row] for row in rows)


def is_drawn(cell: SheetCell) -> bool:
    """Whether the cell is painted, ruled or typed in, and holds no title or note."""
    return any(cell) and _is_symbol(cell.text)


@lru_cache
def _is_symbol(text: str) -> bool:
    return len(plain_entry(text)) <= _LONGEST_SYMBOL


def _is_a_grid(rulings: Counter[str]) -> bool:
    return 2 * rulings["NESW"] >= rulings.total()


def _painted(rows: Sheet, fills: Counter[bytes], source: Source) -> str:
    common = [colour for colour in fills if fills[colour] > _RARE * max(fills.values())]
    wall = min(common, key=sum)
    source.assume(f"the cells filled with #{wall.hex()} are wall")
    rows = _painted_part(rows, wall, source)
    symbols = _marks(rows, [each for each in fills if each not in common], source) | {wall: "#"}
    return as_csv([cell.text or symbols.get(cell.fill) for cell in row] for row in rows)


def _painted_part(rows: Sheet, wall: bytes, source: Source) -> Sheet:
    """Crop the margin, the titles and any key from a painted maze."""
    solid = np.array([[cell.fill == wall and not cell.text for cell in row] for row in rows])
    drawn = np.array([[is_drawn(cell) for cell in row] for row in rows])
    marked = np.array([[bool(c.text) or c.fill not in (None, wall) for c in row] for row in rows])
    if not solid.any():
        return rows
    walled = _longest_run(solid), _longest_run(solid.T)
    is_walled = is_enclosed(solid[walled]) and solid[walled].sum() > _NEARLY_ALL * solid.sum()
    down, across = box = walled if is_walled and marked[walled].any() else box_round(drawn)
    if drawn[box].sum() < drawn.sum():
        source.assume("what lies outside the outer wall is not part of the maze")
    elif not is_walled and not drawn[box].all():
        source.assume("the maze ends where its painted and typed cells do")
    return [row[across] for row in rows[down]]


def _longest_run(solid: Bools) -> slice:
    """Find the longest run of rows that each have some wall."""
    edges = np.flatnonzero(np.diff(solid.any(axis=1), prepend=False, append=False)).reshape(-1, 2)
    return slice(*max(edges.tolist(), key=lambda run: run[1] - run[0]))


def _ruled(rows: Sheet, fills: Counter[bytes], source: Source) -> str:
    """Draw the cells' borders as thin-wall text. A line between two cells may belong to either."""
    source.assume("the cells' borders are the walls")
    marks = _marks(rows, list(fills), source)
    text = np.full((2 * len(rows) + 1, 2 * len(rows[0]) + 1), " ")
    for side, (y, x) in {"N": (0, 1), "E": (1, 2), "S": (2, 1), "W": (1, 0)}.items():
        row, col = np.nonzero([[side in cell.ruled for cell in each] for each in rows])
        text[2 * row + y, 2 * col + x] = "-" if side in "NS" else "|"
    down, across = box_round(text == "|")[0], box_round(text == "-")[1]
    text[::2, ::2] = "+"
    text[1::2, 1::2] = [[plain_entry(c.text or marks.get(c.fill, ""))[0] for c in r] for r in rows]
    walled = text[down.start - 1 : down.stop + 1, across.start - 1 : across.stop + 1]
    return "\n".join(map("".join, walled))


def _marks(rows: Sheet, colours: list[bytes], source: Source) -> dict[bytes | None, str]:
    """Give two colours on empty cells the letters S and E. The greener one is the entrance."""
    cells = {cell for row in rows for cell in row}
    bare = {cell.fill for cell in cells if not cell.text}
    colours = sorted((colour for colour in colours if colour in bare), key=lambda c: c[0] - c[1])
    has_letters = any(_is_symbol(c.text) and plain_entry(c.text).isalpha() for c in cells)
    if len(colours) == len("SE") and not has_letters:
        entrance, exit_ = colours
        source.assume(f"#{entrance.hex()} marks the entrance and #{exit_.hex()} the exit")
        return {entrance: "S", exit_: "E"}
    if colours:
        source.assume(f"the cells filled with #{', #'.join(map(bytes.hex, colours[:4]))} are floor")
    return {}
