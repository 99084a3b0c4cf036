"""The homework that a command line describes."""

from argparse import Namespace
from pathlib import Path

from msgspec.structs import replace

from mazetrace.cli.searching import maze_named, unrecorded_run
from mazetrace.cli.service import Service
from mazetrace.client.student_search_arguments import file_for_programs
from mazetrace.command_line.maze_argument import with_wildcards_expanded
from mazetrace.command_line.search_arguments import search_options
from mazetrace.errors import BadInput
from mazetrace.formats.writers import write_maze
from mazetrace.homework.grading.homework import Case, Homework, Key
from mazetrace.homework.judge.by_summary import MAX_CELLS
from mazetrace.homework.judge.judge import check_can_be_judged
from mazetrace.homework.programs.command import Command
from mazetrace.maze.direction import parse_order
from mazetrace.maze.maze import Maze
from mazetrace.specs.search import SearchSpec, usual_name
from mazetrace.wording import printable, quoted

# Between them, they show each bug that the judge knows of, even from a summary alone.
DEFAULT_MAZES = sorted(Path(__file__).with_name("mazes").glob("*.txt"))

_SHELL_SIGNS = {"&&", "||", "|", ";", "<", ">", "2>&1"}


def homework_from(args: Namespace, service: Service) -> Homework:
    algorithms = list(dict.fromkeys(args.algorithms))
    specs = [replace(search_options(args), algorithm=usual_name(name)) for name in algorithms]
    for spec in specs:
        check_can_be_judged(spec.algorithm)
        parse_order(spec.order)
    if len(algorithms) > 1 and not Command.parse(args.run).takes("algorithm"):
        raise BadInput("--run has no {algorithm}; add it, or name one search with --algorithms")

    for text in filter(None, (args.build, args.run)):
        if signs := _SHELL_SIGNS.intersection(Command.parse(text).words):
            refusal = BadInput(f"no shell runs {quoted(text)}, so {min(signs)} would do nothing")
            raise refusal.with_advice("For a shell, write it as: sh -c 'first && second'")

    cases, names = [], set[str]()
    for source in with_wildcards_expanded(args.mazes) or map(str, DEFAULT_MAZES):
        maze = maze_named(source, args, service)
        _check_suits(maze, source, args.diagonals)
        file = file_for_programs(source, args, maze)
        name, data = (file.name, file.read_bytes()) if file else ("maze.txt", write_maze(maze).data)
        while (name := printable(name)) in names:
            name = f"{len(names) + 1}-{name}"
        names.add(name)
        for algorithm, spec in zip(algorithms, specs, strict=True):
            key = _key(service, maze, spec) if args.strict else None
            cases.append(Case(name, data, maze.to_bytes(), algorithm, spec, key))
    return Homework(args.run, args.build, args.seconds, cases, args.require_summary)


def _check_suits(maze: Maze, source: str, diagonals: bool) -> None:
    if maze.size > MAX_CELLS:
        raise BadInput(f"{printable(source)}: marking takes mazes of up to {MAX_CELLS:,} cells")
    if diagonals and maze.style == "walls":
        raise BadInput(f"{printable(source)}: a maze with thin walls has no diagonals")


def _key(service: Service, maze: Maze, spec: SearchSpec) -> Key:
    ours = unrecorded_run(service.client, maze, [spec])
    outcome, cells = ours.state.searches[0].outcome, ours.replays[0].trace.retrievals()[1]
    assert outcome is not None
    return Key([maze.cell_at(index) for index in cells], outcome)
