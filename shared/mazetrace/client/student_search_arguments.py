"""The student's own search that a command line gives, and the file that their program gets."""

import os
from argparse import Namespace
from pathlib import Path

from mazetrace.command_line.maze_argument import read_options
from mazetrace.errors import BadInput
from mazetrace.formats.samples import find_sample
from mazetrace.homework.programs.command import Command
from mazetrace.homework.student_search import (
    StudentProgram,
    StudentSearch,
    StudentSteps,
    file_that_holds,
)
from mazetrace.maze.maze import Maze


def student_search(args: Namespace) -> StudentSearch | None:
    if args.program is not None and args.steps is not None:
        raise BadInput("give either --program or --steps, not both")
    if args.steps == "-" and args.maze == "-":
        raise BadInput("the maze and the steps cannot both come from standard input")
    if args.program is not None:
        return StudentProgram(Command.parse(args.program), Path.cwd(), args.seconds)
    return None if args.steps is None else StudentSteps(args.steps)


def file_for_programs(source: str, args: Namespace, maze: Maze) -> Path | None:
    return file_that_holds(maze, file_named(source), read_options(args))


def file_named(source: str) -> Path | None:
    is_file = os.path.isfile(source)  # noqa: PTH113 (Path raises on a long name)
    return Path(source) if is_file else find_sample(source)
