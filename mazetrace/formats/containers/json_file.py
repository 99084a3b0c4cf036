"""Finding the maze in a JSON document, and its ends."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from mazetrace.errors import BadInput
from mazetrace.formats.containers import json_rooms
from mazetrace.formats.containers.json_values import cell_in, document_of, pair_in, with_plain_keys
from mazetrace.formats.containers.rows import as_csv
from mazetrace.formats.draft import Draft
from mazetrace.formats.guess.flat_list import width_of
from mazetrace.formats.guess.legend import ENTRANCE_WORDS, EXIT_WORDS
from mazetrace.formats.source import Positions, Source, plain_text
from mazetrace.limits import check_size
from mazetrace.wording import quoted

_MAZE_NAMES = re.compile(r"maze|grid|map|cells|walls|layout|board|tiles|matrix|data|rows")
_WALL_LISTS = ("walls", "obstacles", "blocked", "blocks")
_SIZE_NAMES = [
    ("rows", "cols"),
    ("rows", "columns"),
    ("height", "width"),
    ("h", "w"),
    ("size", "size"),
]
_WORD = re.compile("[a-z]{4}")  # Text with a word in it is a remark, and no row of cells.
_DEEPEST = 6


class _Found(NamedTuple):
    name: str
    value: Any
    size: int
    fields: dict[str, Any]  # The fields of the objects around the value.


def read(source: Source) -> Draft | str | None:
    if (document := document_of(source)) is None:
        return None
    found = list(_collections("", document, {}, 0))
    if not found:
        raise BadInput("this JSON is not a maze, or has its cells in a form that is not known")
    found = [each for each in found if _is_wall_list(each.name, each.value, each.fields)] or found
    largest = max(each.size for each in found)
    rivals = [each for each in found if 2 * each.size >= largest]
    if len(rivals) == 2 and (text := _two_matrices(rivals)):
        source.positions = _positions(rivals[0].fields)
        return text
    named = [each for each in rivals if _MAZE_NAMES.fullmatch(each.name)] or rivals
    if len(named) > 1:
        raise BadInput(
            f"this JSON has {len(named)} grids that could be the maze; a file must hold one"
        )
    [maze] = named
    if others := [each.name for each in rivals if each is not maze]:
        source.assume(f"{quoted(maze.name)} is the maze, and not {quoted(others[0])}")
    source.positions = _positions(maze.fields)
    inside = _contents(maze, source)
    return inside if isinstance(inside, Draft) else plain_text(inside.encode(errors="replace"))


def _collections(name: str, value: Any, fields: dict[str, Any], depth: int) -> Iterator[_Found]:
    """Everything in the document that could be a maze."""
    if isinstance(value, list) and len(value) > 2 and all(map(_is_wrapped_row, value)):
        value = [row for wrapped in value for row in wrapped.values()]
    if size := _size_as_maze(name, value, fields):
        yield _Found(name, value, size, fields)
    elif isinstance(value, dict) and depth < _DEEPEST and len(value) < 1_000:
        members = with_plain_keys(value)
        around = fields | members
        for key, inner in members.items():
            yield from _collections(key, inner, around, depth + 1)
    elif isinstance(value, list) and depth < _DEEPEST:
        for inner in value[:20]:
            yield from _collections(name, inner, fields, depth + 1)


def _size_as_maze(name: str, value: Any, fields: dict[str, Any]) -> int:
    """Roughly how much of a maze this value holds, or 0 if it can be none."""
    if isinstance(value, str):
        return len(value) if "\n" in value.strip() and not _WORD.search(value) else 0
    if json_rooms.is_rooms(value):
        is_nested = isinstance(value, list) and isinstance(value[0], list)
        return 2 * len(value) * (len(value[0]) if is_nested else 1)
    if not isinstance(value, list) or not value:
        return 0
    if _is_positions(value):
        # Positions are a path or a table of moves, unless they are walls, or the whole document.
        is_whole = name == "" and isinstance(value[0], list)
        return 2 * len(value) if is_whole or _is_wall_list(name, value, fields) else 0
    if all(_is_flat(row) for row in value):
        return sum(map(len, value))
    if _is_rows_of_text(value):
        return 0 if _WORD.search("".join(value[:20])) else sum(map(len, value))
    return len(value) if len(value) >= 9 and _is_flat(value) else 0


def _is_wrapped_row(value: Any) -> bool:
    """Whether the value is like {"row": [0, 1, 0, 0, 1]}. Four flags would be a room's sides."""
    rows = list(value.values()) if isinstance(value, dict) else []
    return len(rows) == 1 and _is_flat(rows[0]) and len(rows[0]) > 4


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(each, list | dict) for each in value)


def _is_rows_of_text(value: list[Any]) -> bool:
    return all(isinstance(row, str) for row in value) and max(map(len, value)) > 1


def _is_positions(value: list[Any]) -> bool:
    return all(pair_in(each) or cell_in(each) for each in value[:50])


def _is_wall_list(name: str, value: Any, fields: dict[str, Any]) -> bool:
    """Whether the value lists the walls' positions on a grid whose size is given."""
    if name not in _WALL_LISTS or not isinstance(value, list) or json_rooms.is_rooms(value):
        return False
    return _is_positions(value) and _stated_size(fields) is not None


def _contents(maze: _Found, source: Source) -> Draft | str:
    value, size = maze.value, _stated_size(maze.fields)
    if isinstance(value, str):
        return value
    if json_rooms.is_rooms(value):
        return json_rooms.read(value, size, source)
    if size is not None and _is_wall_list(maze.name, value, maze.fields):
        return _from_wall_list(value, size, source)
    if isinstance(value[0], list):
        return _with_size(as_csv(value), size)
    if _is_rows_of_text(value):
        return _with_size("\n".join(row.rstrip("\n") for row in value), size)
    width = width_of(list(map(str, value)), [size[1]] if size else [], None, source)
    rows = (value[start : start + width] for start in range(0, len(value), width))
    return _with_size(as_csv(rows), size)


def _with_size(text: str, size: tuple[int, int] | None) -> str:
    """Put the stated size below the rows, where it will be checked against them like a header."""
    return f"{text}\nSize\n{size[0]} {size[1]}" if size else text


def _stated_size(fields: dict[str, Any]) -> tuple[int, int] | None:
    for rows, cols in _SIZE_NAMES:
        if pair := pair_in([fields.get(rows), fields.get(cols)]):
            return pair
    return None


def _from_wall_list(walls: list[Any], size: tuple[int, int], source: Source) -> str:
    rows, cols = size
    check_size(rows, cols)
    cells = [cell_in(each) or pair_in(each) or (-1, -1) for each in walls]
    if not isinstance(walls[0], dict):
        x_first = not all(row < rows and col < cols for row, col in cells)
        cells = [(b, a) if x_first else (a, b) for a, b in cells]
        source.assume(f"positions are given as {'x y' if x_first else 'row col'}")
        if source.positions is not None and not source.positions.is_order_known:
            source.positions = source.positions._replace(x_first=x_first, is_order_known=True)
    text = bytearray((b"." * cols + b"\n") * rows)
    for row, col in cells:
        if not (0 <= row < rows and 0 <= col < cols):
            raise BadInput(f"the wall at {row},{col} is off the {rows}x{cols} grid")
        text[row * (cols + 1) + col] = ord("#")
    return text.decode()


def _two_matrices(rivals: list[_Found]) -> str | None:
    names = "\n".join(each.name for each in rivals)
    has_level = re.search("(?m)horiz|^h|down|south|bottom", names)
    has_upright = re.search("(?m)vert|^v|right|east", names)
    are_grids = all(isinstance(each.value, list) and _is_flat(each.value[0]) for each in rivals)
    if has_level and has_upright and are_grids:
        return "The walls right and down\n" + "\n".join(as_csv(each.value) for each in rivals)
    return None


def _positions(fields: dict[str, Any]) -> Positions | None:
    entrances, exits = (list(_ends_named(words, fields)) for words in (ENTRANCE_WORDS, EXIT_WORDS))
    if not (entrances or exits):
        return None
    entrance = entrances[0][0] if entrances else None
    is_order_known = all(is_known for _, is_known in entrances + exits)
    exit_cells = tuple(cell for cell, _ in exits)
    return Positions(entrance, exit_cells, "the JSON", is_order_known=is_order_known)


def _ends_named(words: str, fields: dict[str, Any]) -> Iterator[tuple[tuple[int, int], bool]]:
    """Yield each position under such a key, and whether the JSON says which number is the row."""
    parts = {}
    for key, value in fields.items():
        if not (match := re.fullmatch(rf"(?:{words})(\w{{0,9}})", key)):
            continue
        parts[match[1]] = value  # A position may be split, as into startX and startY.
        is_many = isinstance(value, list) and not pair_in(value)
        for each in value if is_many else [value]:
            if position := cell_in(each) or pair_in(each):
                yield position, isinstance(each, dict)
    if cell := cell_in(parts):
        yield cell, True
