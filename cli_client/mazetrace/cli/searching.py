"""The steps that the searching commands share: send the maze, start a run, collect the results."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from mazetrace.cli.progress import ProgressBar
from mazetrace.cli.results import Finished
from mazetrace.cli.service import Service
from mazetrace.client.client import Client
from mazetrace.command_line.maze_argument import load_maze_argument
from mazetrace.command_line.search_arguments import search_options
from mazetrace.errors import BadInput, ServiceError
from mazetrace.formats.detect import Reading
from mazetrace.maze.maze import Maze
from mazetrace.protocol import messages as m
from mazetrace.protocol.run_mirror import RunMirror
from mazetrace.specs.search import (
    AlgorithmInfo,
    Outcome,
    SearchSpec,
    caveat,
    default_algorithm,
    search_named,
    usual_name,
)
from mazetrace.wording import GUESS_MAY_BE_THE_CAUSE, listed

# Viewers see the runs of these commands alone. Any other may be working on an exam.
_SHOWING_COMMANDS = ("solve", "compare")


class StartedRun(NamedTuple):
    maze: Maze
    state: m.RunState
    was_guessed: bool

    def warn_if_a_guess_hid_the_path(self, outcomes: Iterable[Outcome | None]) -> None:
        if self.was_guessed and any(each and each.found_no_path for each in outcomes):
            sys.stdout.flush()  # So that it follows the verdict, where both go to one place.
            print(GUESS_MAY_BE_THE_CAUSE, "`mazetrace info` shows what was read.", file=sys.stderr)


def maze_named(source: str, args: Namespace, service: Service) -> Maze:
    return reading_of(source, args, service).maze


def reading_of(source: str, args: Namespace, service: Service) -> Reading:
    return load_maze_argument(source, args, service.stored_maze)


def with_student_open_lists(algorithms: Sequence[str], args: Namespace) -> list[str]:
    """Each --open-list runs too, unless it is among the algorithms by name already."""
    named = set(map(usual_name, algorithms))
    return [*algorithms, *(f.algorithm for f in args.open_list if f.algorithm not in named)]


@contextmanager
def started_run(
    service: Service,
    args: Namespace,
    algorithms: Sequence[str | None],
    delay_ms: float = 0,
    *,
    amend: Callable[[m.StartRun, Maze], m.StartRun] = lambda request, maze: request,
) -> Iterator[StartedRun]:
    """A run on the maze that `args` names. None stands for the default search."""
    if len(algorithms) > m.MAX_SEARCHES:
        raise BadInput(f"a run holds at most {m.MAX_SEARCHES} searches, not {len(algorithms)}")
    reading = reading_of(args.maze, args, service)
    maze, client = reading.maze, service.client
    options = search_options(args)
    names = [default_algorithm(maze, options.diagonals) if n is None else n for n in algorithms]
    specs = tuple(search_named(name, options) for name in names)
    title, shown = m.as_title(Path(args.maze).name), args.command in _SHOWING_COMMANDS
    request = amend(m.StartRun(maze.id, specs, delay_ms, title=title, shown=shown), maze)
    with ProgressBar("Sending the maze") as progress:
        client.put_maze(maze, progress)
    state = client.ask(request, m.RunState)
    offered = {info.name: info for info in client.welcome.algorithms}
    used = [search.spec for search in state.searches]
    searches = [(offered[spec.algorithm], spec) for spec in used if spec.algorithm in offered]
    notes = [caveat(searches, maze.costs is not None), *_unheeded(specs, offered)]
    for note in filter(None, notes):
        print(note, file=sys.stderr)
    try:
        yield StartedRun(maze, state, bool(reading.assumptions))
    except KeyboardInterrupt:
        with suppress(ServiceError):
            client.ask(m.CancelRun(state.run), m.RunState)
        raise


def _unheeded(specs: Sequence[SearchSpec], offered: Mapping[str, AlgorithmInfo]) -> list[str]:
    """A sentence for each setting that was given, and that none of those given it takes."""
    known = [spec for spec in specs if spec.algorithm in offered]
    given = {
        "heuristic": [spec.algorithm for spec in known if spec.heuristic],
        "weight": [spec.algorithm for spec in known if spec.weight != 1],
    }
    return [
        f"The {setting} makes no difference to {listed(names)}."
        for setting, names in given.items()
        if names and not any(setting in offered[name].takes for name in names)
    ]


def collect_results(client: Client, maze: Maze, state: m.RunState) -> list[Finished]:
    with ProgressBar("Searching", "steps") as progress:
        state = client.await_outcomes(state, progress)
    finished = []
    for number, search in enumerate(state.searches):
        outcome = search.outcome
        assert outcome is not None
        finished.append(Finished(maze, search.spec, outcome, client.fetch_path(state.run, number)))
    return finished


def unrecorded_run(client: Client, maze: Maze, specs: Sequence[SearchSpec]) -> RunMirror:
    """Every step of searches that are made for a key, and not for anyone to watch."""
    client.put_maze(maze)
    request = m.StartRun(maze.id, tuple(specs), playing=False, recorded=False)
    mirror = client.fetch_run(maze, client.ask(request, m.RunState))
    client.ask(m.CancelRun(mirror.state.run), m.RunState)
    return mirror
