"""Reading and writing maze files."""

from os import PathLike
from pathlib import Path

import numpy as np

from shared.direction import Cell
from shared.errors import BadInput, cause_of
from shared.files import write_atomically
from shared.formats import blocks, thin_walls
from shared.formats.reading import ReadOptions
from shared.limits import check_size
from shared.maze import Maze
from shared.samples import find_sample


def load_maze(
    path: str | PathLike[str], *, entrance: Cell | None = None, exits: tuple[Cell, ...] = ()
) -> Maze:
    """Read a maze file, or the sample of that name."""
    file = Path(path)
    if not file.exists():
        file = find_sample(str(path)) or file
    try:
        return read_maze(file.read_bytes(), ReadOptions(entrance, exits))
    except OSError as error:
        raise BadInput(f"cannot read {path}: {cause_of(error)}") from error
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def read_maze(data: bytes, options: ReadOptions) -> Maze:
    lines = data.decode("utf-8-sig", errors="replace").rstrip().splitlines()
    if not lines:
        raise BadInput("the file is empty")
    width = max(map(len, lines))
    check_size(len(lines), width)
    text = "".join(line.ljust(width) for line in lines)
    grid = np.frombuffer(text.encode("utf-32-le"), np.uint32).reshape(-1, width)
    return (thin_walls.read if lines[0].startswith("+") else blocks.read)(grid, options)


def maze_text(maze: Maze) -> bytes:
    return (blocks.write if maze.style == "blocks" else thin_walls.write)(maze)


def save_maze(maze: Maze, path: str | PathLike[str]) -> None:
    write_atomically(Path(path), maze_text(maze))
