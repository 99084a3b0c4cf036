"""The mazes on which `grade` runs a class's programs, each with the file that the programs get."""

import os
from pathlib import Path
from typing import NamedTuple

from mazetrace.cli.searching import reading_of
from mazetrace.cli.service import Service
from mazetrace.client.student_search_arguments import file_for_programs, file_named
from mazetrace.command_line.maze_argument import with_wildcards_expanded
from mazetrace.command_line.options import ReadingOptions
from mazetrace.errors import BadInput
from mazetrace.formats.files import load_maze
from mazetrace.formats.mazes_or_graphs import write_world
from mazetrace.homework import grading
from mazetrace.homework.grading.imitation.course_file import CourseFile
from mazetrace.maze.maze import as_maze
from mazetrace.maze.world import World
from mazetrace.wording import printable

# Between them, these mazes show each bug that the judge knows of, even from a summary.
DEFAULT_MAZES = sorted(Path(grading.__file__).with_name("mazes").glob("*.txt"))

_PAIRING = (
    "Name the course's own files instead. If we cannot read one, pair it: --mazes THEIRS=OURS"
)


class MarkingMaze(NamedTuple):
    file_name: str
    file: bytes
    maze: World
    guess: str  # What had to be assumed in reading it, if anything.
    is_paired: bool = False


def marking_mazes(
    sources: list[str], like: str | None, options: ReadingOptions, service: Service
) -> list[MarkingMaze]:
    if like is not None and sources:
        raise BadInput("--like rewrites the default mazes, so leave out either it or --mazes")
    if like is not None:
        return _default_mazes_like(like, options, service)
    named = with_wildcards_expanded(sources) or map(str, DEFAULT_MAZES)
    return [_maze_with_its_file(source, options, service) for source in named]


def _maze_with_its_file(source: str, options: ReadingOptions, service: Service) -> MarkingMaze:
    theirs, is_paired, ours = source.partition("=")
    if is_paired and not os.path.exists(source):  # noqa: PTH110 (Path raises on a long name)
        file = _existing_file(theirs)
        reading = reading_of(ours, options, service)
        return MarkingMaze(
            file.name, file.read_bytes(), reading.world, reading.note, is_paired=True
        )
    try:
        reading = reading_of(source, options, service)
    except BadInput as error:
        if file_named(source) is None:
            raise
        pair = f"--mazes {printable(source)}=OURS"
        raise error.with_advice(
            f"To mark with it, pair it with a file that we read: {pair}"
        ) from None
    if own := file_for_programs(source, options, reading.world):
        return MarkingMaze(own.name, own.read_bytes(), reading.world, reading.note)
    if os.path.isfile(source):  # noqa: PTH113 (Path raises on a long name)
        # A program that knows the course's format could not read the maze in ours.
        raise BadInput(
            f"{printable(source)} marks other ends than the options give, and the programs get it "
            "unchanged. Move its marks or, if we misread them, pair it: --mazes THEIRS=OURS"
        )
    return MarkingMaze("maze.txt", write_world(reading.world).data, reading.world, "")


def _default_mazes_like(like: str, options: ReadingOptions, service: Service) -> list[MarkingMaze]:
    file = _existing_file(like)
    try:
        example = reading_of(like, options, service)
    except BadInput as error:
        raise error.with_advice(_PAIRING) from None
    try:
        course_file = CourseFile(file.read_bytes(), example.maze)
        written = [course_file.imitated_with(as_maze(load_maze(path))) for path in DEFAULT_MAZES]
    except BadInput as error:
        refusal = BadInput(f"cannot write mazes like {printable(like)}: {error}")
        raise refusal.with_advice(_PAIRING) from None
    names = [path.stem + file.suffix for path in DEFAULT_MAZES]
    return [
        MarkingMaze(name, data, maze, example.note)
        for name, (maze, data) in zip(names, written, strict=True)
    ]


def _existing_file(name: str) -> Path:
    if file := file_named(name):
        return file
    raise BadInput(f"there is no file {printable(name)}")
