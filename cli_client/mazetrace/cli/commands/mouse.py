"""`mazetrace mouse`"""

import sys
from argparse import Namespace
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from mazetrace.cli.mouse_results import Attempt, print_attempts
from mazetrace.cli.progress import ProgressBar
from mazetrace.cli.searching import maze_named
from mazetrace.cli.service import Service
from mazetrace.client.mouse_arguments import mouse_named
from mazetrace.command_line.maze_argument import with_wildcards_expanded
from mazetrace.errors import BadInput, MazetraceError
from mazetrace.formats.rooms import micromouse_ends
from mazetrace.maze.maze import Maze
from mazetrace.mouse.mouse_program import Mouse, MouseResult, check_fits_a_mouse, run_mouse
from mazetrace.system.cores import usable_cores
from mazetrace.system.worker_processes import raise_if_stopped, worker_processes
from mazetrace.wording import counted, escaped, printable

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
    results: dict[int, MouseResult] = {}
    try:
        with closing(_results(mouse, mazes, args)) as finished:
            for place, result in finished:
                results[place] = result
    except BrokenExecutor:
        missing = counted(len(mazes) - len(results), "maze")
        raise MazetraceError(
            f"a process that ran the mouse was killed, so there is no result for {missing}"
        ) from None
    finally:
        attempts = [Attempt(names[at], mazes[at], results[at]) for at in sorted(results)]
        if attempts:  # The results so far are printed after Ctrl-C too.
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
) -> Generator[tuple[int, MouseResult], None, None]:
    """Each maze's place in the list, with its result, as soon as that is ready."""
    run_in = partial(run_mouse, mouse, resets=args.reset_after, keeps_log=args.log)
    jobs, waiting = args.jobs or min(usable_cores(), _MOST_JOBS), deque(enumerate(mazes))
    with ProgressBar("Running", "mazes") as progress:

        def run_next() -> tuple[int, MouseResult]:
            place, maze = waiting.popleft()
            return place, run_in(maze, progress=lambda *_: progress(place, len(mazes)))

        if args.program and not args.jobs and len(waiting) > 1:
            # Runs side by side would spoil each other's files, so one run shows if there are any.
            folder = Path(args.folder or ".")
            before = _times_of_change(folder)
            yield run_next()
            if _times_of_change(folder) != before:
                jobs = 1
        if jobs == 1 or len(waiting) < 2:
            while waiting:
                yield run_next()
            return
        with worker_processes(min(jobs, len(waiting))) as pool:
            places = {
                pool.submit(run_in, maze, progress=raise_if_stopped): n for n, maze in waiting
            }
            pool.submit(int)  # The pool starts to watch its last worker only when it is next used.
            for done, task in enumerate(as_completed(places), len(mazes) - len(waiting) + 1):
                yield places[task], task.result()
                progress(done, len(mazes))


def _times_of_change(folder: Path) -> dict[Path, int]:
    """When each file in the folder, or one level below it, was last written."""
    times = {}
    for path in (*folder.glob("*"), *folder.glob("*/*")):
        if "__pycache__" not in path.parts:
            with suppress(OSError):
                times[path] = path.stat().st_mtime_ns
    return times
