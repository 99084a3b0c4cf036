"""Reading and writing maze files: the one way in that the commands, the window and Python share."""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from shared.direction import Cell
from shared.errors import BadInput
from shared.formats.detect import Reading, check_start, read_maze
from shared.formats.options import ReadOptions
from shared.formats.samples import find_sample
from shared.formats.writers import format_for, write_maze
from shared.maze import Maze
from shared.system.disk import write_atomically
from shared.wording import cause_of, printable


class MazeFileWarning(UserWarning):
    """Something had to be guessed in reading a file, or was lost in writing one."""


def load_maze(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    wall: str | None = None,
    invert: bool = False,
    entrance: Cell | None = None,
    exits: Iterable[Cell] = (),
) -> Maze:
    """Read a maze file of any format, or the sample of that name. Warns of each guess."""
    reading = read_file(path, ReadOptions(format, wall, invert, entrance, tuple(exits)))
    if reading.note:
        warnings.warn(f"{path}: {reading.note}", MazeFileWarning, stacklevel=2)
    return reading.maze


def save_maze(maze: Maze, path: str | os.PathLike[str]) -> None:
    """Write a maze in the format that the extension names, or as text. Warns of what is lost."""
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
        raise BadInput(f"{name}: {error}") from None


def write_file(maze: Maze, path: Path, kind: str | None = None) -> str:
    """Returns what the format could not hold, if anything."""
    written = write_maze(maze, kind or format_for(path))
    write_atomically(path, written.data)
    return written.note
