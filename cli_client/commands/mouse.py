"""`mazetrace mouse`"""

import sys
from argparse import Namespace
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial

from cli_client.mouse_results import Attempt, print_attempts
from cli_client.progress import ProgressBar
from cli_client.searching import maze_named
from cli_client.service import Service
from shared.cli.maze_argument import with_wildcards_expanded
from shared.cli.mouse_arguments import mouse_named
from shared.errors import BadInput
from shared.formats.rooms import micromouse_ends
from shared.maze import Maze
from shared.mouse.running import Mouse, MouseResult, check_fits_a_mouse, run_mouse
from shared.system.cores import usable_cores
from shared.system.worker_processes import raise_if_stopped, worker_processes
from shared.wording import escaped, printable

_MOST_JOBS = 16


def run(args: Namespace, service: Service) -> int:
    mouse, sources = mouse_named(args), with_wildcards_expanded(args.maze)
    names, mazes = [], []
    for source in sources:
        try:
            mazes.append(_maze_for_a_mouse(source, args, service))
            names.append(printable(source))
        except BadInput as error:  # One such file need not cost a batch its results.
            if len(sources) == 1:
                raise
            print(f"mazetrace: {escaped(str(error))}", file=sys.stderr)
    attempts: list[Attempt] = []
    try:
        with closing(_results(mouse, mazes, args)) as results:
            for place, result in enumerate(results):
                attempts.append(Attempt(names[place], mazes[place], result))
    finally:
        if attempts:  # After Ctrl-C too.
            print_attempts(attempts, args)
    if len(mazes) < len(sources):
        return BadInput.exit_status
    return 0 if all(each.result.stats.solved for each in attempts) else 1


def _maze_for_a_mouse(source: str, args: Namespace, service: Service) -> Maze:
    maze = maze_named(source, args, service)
    try:
        check_fits_a_mouse(maze)
    except BadInput as error:
        raise BadInput(f"{printable(source)}: {error}") from None
    if args.ignore_marks and maze.style == "walls":
        start, centre, _ = micromouse_ends(maze.rows, maze.cols)
        return maze.with_ends(args.entrance or start, args.exit or centre)
    return maze


def _results(
    mouse: Mouse, mazes: Sequence[Maze], args: Namespace
) -> Generator[MouseResult, None, None]:
    jobs = min(args.jobs or min(usable_cores(), _MOST_JOBS), len(mazes))
    run_in = partial(run_mouse, mouse, resets=args.reset_after, keeps_log=args.log)
    with ProgressBar("Running", "mazes") as progress:
        if jobs <= 1:
            for done, maze in enumerate(mazes):
                yield run_in(maze, progress=lambda *_, done=done: progress(done, len(mazes)))
            return
        with worker_processes(jobs) as pool:
            results = pool.map(partial(run_in, progress=raise_if_stopped), mazes)
            for done, result in enumerate(results, 1):
                yield result
                progress(done, len(mazes))
