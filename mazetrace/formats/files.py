"""Reading and writing maze files: the one way in that the commands, the window and Python share."""

import os
import re
import textwrap
import warnings
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from mazetrace.errors import BadInput
from mazetrace.formats.catalog import FORMATS
from mazetrace.formats.detect import Reading, check_start, read_maze
from mazetrace.formats.read_options import ReadOptions
from mazetrace.formats.samples import find_sample
from mazetrace.formats.writers import format_for, write_maze
from mazetrace.maze.exact_values import CellLike, CellsLike, cell_of, cells_of, check_type, truth
from mazetrace.maze.maze import Maze
from mazetrace.system.disk import write_atomically
from mazetrace.wording import cause_of, printable


class MazeFileWarning(UserWarning):
    """Something had to be guessed in reading a file, or was lost in writing one."""


def load_maze(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    wall: str | None = None,
    invert: bool = False,
    entrance: CellLike | None = None,
    exits: CellsLike = (),
) -> Maze:
    """Read a maze file of any format, or the sample of that name. Warns of each guess."""
    _check_path(path)
    reading = read_file(path, _options(format, wall, invert, entrance, exits))
    if reading.note:
        warnings.warn(f"{path}: {reading.note}", MazeFileWarning, stacklevel=2)
    return reading.maze


def parse_maze(
    text: str | bytes,
    *,
    format: str | None = None,
    wall: str | None = None,
    invert: bool = False,
    entrance: CellLike | None = None,
    exits: CellsLike = (),
) -> Maze:
    """Read a maze from what a file of any format would hold. Warns of each guess."""
    check_type(text, str | bytes, "text", "a str or bytes")
    data = text if isinstance(text, bytes) else textwrap.dedent(text).encode(errors="replace")
    options = _options(format, wall, invert, entrance, exits)
    try:
        reading = read_maze(data, options)
    except BadInput as error:  # The readers name the command line's options.
        message = re.sub(r"--(format|wall|invert|entrance|exit)\b", r"\1=", str(error))
        raise BadInput(message.replace("exit=", "exits=")) from None
    if reading.note:
        warnings.warn(reading.note, MazeFileWarning, stacklevel=2)
    return reading.maze


def _check_path(path: str | os.PathLike[str]) -> None:
    check_type(path, str | os.PathLike, "path", "a file's name")
    with suppress(UnicodeError):
        if b"\0" not in os.fsencode(path):
            return
    raise BadInput(f"path has a character that no file's name can hold: {path!r:.60}")


def _options(
    format: str | None, wall: str | None, invert: bool, entrance: CellLike | None, exits: CellsLike
) -> ReadOptions:
    check_type(wall, str | None, "wall", "a str of the characters that are wall")
    check_type(format, str | None, "format", "a format's name")
    if format not in (None, *FORMATS):
        raise BadInput(f"format must be one of {', '.join(FORMATS)}, not {format!r:.60}")
    start = None if entrance is None else cell_of(entrance, "entrance")
    is_inverted = truth(invert, "invert")
    return ReadOptions(format, wall, is_inverted, start, tuple(cells_of(exits, "exits")))


def save_maze(maze: Maze, path: str | os.PathLike[str]) -> None:
    """Write a maze in the format that the extension names, or as text. Warns of what is lost."""
    check_type(maze, Maze, "maze", "a Maze")
    _check_path(path)
    if note := write_file(maze, Path(path)):
        warnings.warn(f"{path}: {note}", MazeFileWarning, stacklevel=2)


def read_file(path: str | os.PathLike[str], options: ReadOptions) -> Reading:
    name = printable(str(path))
    try:
        file = Path(path) if Path(path).is_file() else find_sample(str(path)) or Path(path)
        with file.open("rb") as stream:
            return read_stream(stream, name, options, file)
    except OSError as error:
        raise BadInput(f"cannot read {name}: {cause_of(error)}") from error


def read_stream(
    stream: BinaryIO, name: str, options: ReadOptions, path: Path | None = None
) -> Reading:
    try:
        pieces = [stream.read(1 << 16)]
        size = len(pieces[0])
        check_start(pieces[0], path.stat().st_size if path else size)
        while piece := stream.read(1 << 24):
            pieces.append(piece)
            size += len(piece)
            check_start(pieces[0], size)  # A pipe has no size until it ends.
        data = b"".join(pieces)
        del pieces
        return read_maze(data, options, path)
    except BadInput as error:
        raise BadInput(f"{name}: {error}").with_advice(error.advice) from None


def write_file(maze: Maze, path: Path, kind: str | None = None) -> str:
    """Write the maze, and return a note of what the format could not hold."""
    written = write_maze(maze, kind or format_for(path))
    write_atomically(path, written.data)
    return written.note
