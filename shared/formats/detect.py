"""Choosing a reader by what a file holds. Extensions are too often wrong to be asked."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from shared.errors import BadInput
from shared.formats.codecs import (
    blocks,
    hex_rows,
    micromouse,
    moving_ai,
    own_text,
    pyamaze,
    thin_walls,
    underscores,
)
from shared.formats.guess.ends import Draft, Placement, finish
from shared.formats.guess.layout import Layout, find_layout
from shared.formats.options import FORMATS, ReadOptions
from shared.formats.pictures.signature import is_picture
from shared.formats.source import Source
from shared.maze import Maze
from shared.wording import quoted


class Reading(NamedTuple):
    maze: Maze
    assumptions: list[str]
    format: str = ""  # As --format names it.
    placement: Placement | None = None

    @property
    def note(self) -> str:
        """What had to be guessed, in one line. Empty if nothing was."""
        return f"assumed that {'; that '.join(self.assumptions)}" if self.assumptions else ""


def _read_picture(source: Source) -> Draft | None:
    if not is_picture(source.data):
        return None
    from shared.formats.pictures import reader

    return reader.read(source)


# Each returns None for a file that is not of its format. The stricter ones come first.
_READERS: list[tuple[tuple[str, ...], Callable[[Source], Draft | None]]] = [
    (("image", "pixels"), _read_picture),
    (("maz",), micromouse.read_maz),
    (("blocks",), own_text.read),
    (("map",), moving_ai.read),
    (("pyamaze",), pyamaze.read),
    (("num",), micromouse.read_num),
    (("hex",), hex_rows.read),
]
_DRAWING_READERS: dict[str, Callable[[Layout, Source], Draft | None]] = {
    "walls": thin_walls.read,
    "underscores": underscores.read,
    "blocks": blocks.read,
}


def read_maze(data: bytes, options: ReadOptions, path: Path | None = None) -> Reading:
    if options.format not in (None, *FORMATS):
        raise BadInput(f"unknown format {quoted(options.format)}; choose from {', '.join(FORMATS)}")
    if options.wall and options.invert:
        raise BadInput("give --wall or --invert, not both")
    source = Source(data, options, path)
    name, draft = _draft(source)
    return Reading(finish(draft, source), source.assumptions, name, draft.placement)


def _draft(source: Source) -> tuple[str, Draft]:
    options = source.options
    # These two options mean something only where a symbol or a colour is a cell.
    if options.wall or (options.invert and not is_picture(source.data)):
        if options.format not in (None, "blocks"):
            raise BadInput(f"--wall and --invert do not apply to the {options.format} format")
        if is_picture(source.data):
            raise BadInput("--wall is for text; --invert swaps a picture's walls and floor")
        wanted: str | None = "blocks"
    else:
        wanted = options.format
    for names, read in _READERS:
        if wanted in (None, *names) and (draft := read(source)):
            return options.format or names[0], draft
    if wanted in (None, *_DRAWING_READERS):
        layout = find_layout(source)
        for name, read_drawing in _DRAWING_READERS.items():
            if wanted in (None, name) and (draft := read_drawing(layout, source)):
                return name, draft
    raise BadInput(f"this is not in the {wanted} format; leave --format out to detect it")
