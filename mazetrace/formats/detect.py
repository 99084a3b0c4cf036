"""Choosing a reader by what a file holds. Extensions are too often wrong to be asked."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from mazetrace.errors import BadInput
from mazetrace.formats import bounds
from mazetrace.formats.codecs import (
    blocks,
    box_drawing,
    hex_rows,
    micromouse,
    moving_ai,
    native_text,
    pyamaze,
    thin_walls,
    underscores,
    wall_bits,
    wall_matrices,
)
from mazetrace.formats.containers import json_file, numpy_file, page, svg, tiled, workbook
from mazetrace.formats.draft import Draft, Placement
from mazetrace.formats.guess.ends import finish
from mazetrace.formats.guess.layout import Layout, find_layout
from mazetrace.formats.pictures.signature import is_picture
from mazetrace.formats.read_options import FORMATS, ReadOptions
from mazetrace.formats.source import Source
from mazetrace.maze.maze import Maze
from mazetrace.wording import quoted


class Reading(NamedTuple):
    maze: Maze
    assumptions: list[str]
    format: str  # The format has the name that --format gives it.
    placement: Placement | None = None

    @property
    def note(self) -> str:
        """All that had to be guessed, in one line, which is empty if nothing was."""
        return f"assumed that {'; that '.join(self.assumptions)}" if self.assumptions else ""


def _read_picture(source: Source) -> Draft | None:
    if not is_picture(source.data):
        return None
    if source.options.wall:
        raise BadInput("--wall is for text; --invert swaps a picture's walls and floor")
    from mazetrace.formats.pictures import reader

    return reader.read(source)


# Every reader returns None for a file that is not of its format. The stricter ones come first.
_BINARY_READERS: dict[str, Callable[[Source], Draft | None]] = {
    "image": _read_picture,
    "pixels": _read_picture,
    "maz": micromouse.read_maz,
}
# A container gives the maze, or else the text that it holds, which the readers below then take.
_CONTAINERS: dict[str, Callable[[Source], Draft | str | None]] = {
    "npy": numpy_file.read,
    "xlsx": workbook.read,
    "svg": svg.read,
    "tiled": tiled.read,
    "json": json_file.read,
}
_TEXT_READERS: list[tuple[str, Callable[[Source], Draft | None]]] = [
    ("map", moving_ai.read),
    ("pyamaze", pyamaze.read),
    ("num", micromouse.read_num),
    ("blocks", native_text.read),
    ("hex", hex_rows.read),
    ("matrices", wall_matrices.read),
]
# These readers are given the drawing, without the titles and headers around it.
_DRAWING_READERS: list[tuple[str, Callable[[Layout, Source], Draft | None]]] = [
    ("walls", box_drawing.read),
    ("walls", thin_walls.read),
    ("underscores", underscores.read),
    ("bits", wall_bits.read),
    ("blocks", blocks.read),
]


def check_start(start: bytes, size: int) -> None:
    """Refuse a file of `size` bytes that its first bytes show to be past a limit."""
    bounds.check_file_size(size)
    moving_ai.check_claimed_size(start)
    if numpy_file.is_array(start):
        numpy_file.check_header(start)
    elif workbook.is_zipped(start):
        bounds.check_parsed_size(size, "a spreadsheet")
    elif not is_picture(start):
        bounds.check_text_size(start, size)


def read_maze(data: bytes, options: ReadOptions, path: Path | None = None) -> Reading:
    if options.format not in (None, *FORMATS):
        raise BadInput(f"unknown format {quoted(options.format)}; choose from {', '.join(FORMATS)}")
    if options.wall and options.invert:
        raise BadInput("give --wall or --invert, not both")
    check_start(data[: 1 << 16], len(data))
    source = Source(data, options, path)
    name, draft = _draft(source)
    if draft.style == "walls" and not is_picture(data):
        _refuse_wall_options(options, name)
    return Reading(finish(draft, source), source.assumptions, name, draft.placement)


def _draft(source: Source) -> tuple[str, Draft]:
    wanted = source.options.format
    for name, read in _BINARY_READERS.items():
        if wanted in (None, name) and (draft := read(source)):
            return name, draft
    if wanted in _BINARY_READERS:
        raise _not_in_format(wanted)
    if wanted in (None, "blocks") and (draft := native_text.read_bytes(source.data, source)):
        return "blocks", draft
    if found := _from_a_container(source):
        return found
    if (inside := page.unwrap(source)) is not None:
        source.replace_text(inside)
        if found := _from_a_container(source):  # A Markdown fence may hold JSON.
            return found
    return _draft_of_text(source)


def _from_a_container(source: Source) -> tuple[str, Draft] | None:
    wanted = source.options.format
    for name, unpack in _CONTAINERS.items():
        if wanted in _CONTAINERS and wanted != name:
            continue
        inside = unpack(source)
        if isinstance(inside, Draft):
            return name, inside
        if inside is not None:
            source.replace_text(inside)
            source.options = source.options._replace(format=None if wanted == name else wanted)
            return name, _draft_of_text(source)[1]
    return None


def _draft_of_text(source: Source) -> tuple[str, Draft]:
    options, wanted = source.options, source.options.format
    if wanted not in (None, "blocks", "map"):
        _refuse_wall_options(options, wanted)
    if wanted is None and (options.wall or options.invert):
        wanted = "blocks"
    for name, read in _TEXT_READERS:
        if wanted in (None, name) and (draft := read(source)):
            return name, draft
    if readers := [reader for reader in _DRAWING_READERS if wanted in (None, reader[0])]:
        layout = find_layout(source)
        for name, read_drawing in readers:
            if draft := read_drawing(layout, source):
                return name, draft
    raise _not_in_format(wanted)


def _refuse_wall_options(options: ReadOptions, name: str) -> None:
    """Refuse --wall and --invert, which apply only where a symbol or a colour is a cell."""
    if options.wall or options.invert:
        raise BadInput(f"--wall and --invert do not apply to the {name} format")


def _not_in_format(wanted: str | None) -> BadInput:
    return BadInput(f"this is not in the {wanted} format; leave --format out to detect it")
