"""`mazetrace render`"""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from mazetrace.cli.output import check_is_no_input
from mazetrace.cli.progress import ProgressBar
from mazetrace.cli.searching import started_run, with_student_open_lists
from mazetrace.cli.service import Service
from mazetrace.client.run_frames import named_frames
from mazetrace.client.student_run import StudentRun
from mazetrace.client.student_search_arguments import file_for_programs, file_named, student_search
from mazetrace.errors import BadInput
from mazetrace.maze.maze import Maze
from mazetrace.protocol import messages as m
from mazetrace.protocol.run_mirror import RunMirror
from mazetrace.render import export
from mazetrace.render.cell_values import can_have_values
from mazetrace.render.palette import PALETTES
from mazetrace.render.raster import DETAILS_FROM
from mazetrace.render.sheet import MOST_CELLS_WITH_DETAILS
from mazetrace.specs.look import Look
from mazetrace.system.disk import write_atomically
from mazetrace.trace.replay import INSPECTABLE_CELLS
from mazetrace.wording import escaped


def run(args: Namespace, service: Service) -> int:
    target, colours, own = Path(args.output), PALETTES[args.theme], student_search(args)
    if not args.force:
        check_is_no_input(args.output, file_named(args.maze), *(own.files() if own else []))
    kind, names = export.kind_of(target), with_student_open_lists(args.algorithms, args)
    # A student's program is taken for the homework's heap, unless its steps show otherwise.
    unnamed = [] if args.algorithms else ["heap" if own else None]
    if args.show != "search" and (args.tree or args.labels not in (None, "h", "distance")):
        left_out = "the tree, and all labels but h and distance"
        print(f"--show {args.show} leaves out {left_out}.", file=sys.stderr)
    if args.heat and not args.labels:
        raise BadInput("--heat shows the numbers of --labels as colours, so give --labels too")
    look = Look(args.labels or "", args.heat, args.tree, args.axes, args.show, not args.no_caption)

    def amend(request: m.StartRun, maze: Maze) -> m.StartRun:
        export.check_fits(maze, kind)
        if (look.labels or look.tree) and not can_have_values(maze):
            raise BadInput(f"labels and trees are for mazes of up to {INSPECTABLE_CELLS:,} cells")
        request = replace(request, keeps_faulty=True)
        if own is None:
            return request
        with ProgressBar("Running your program") as bar:
            told = args.algorithms[0] if args.algorithms else "heap"
            output = own.output(maze, file_for_programs(args.maze, args, maze), told, bar)
            guesses = not args.algorithms and not own.is_told_the_algorithm
            theirs = StudentRun.of(maze, request.searches[0], output, guesses=guesses)
            return theirs.added_to(request, service.client, bar)

    searches = [*unnamed, *names]
    with (
        started_run(service, args, searches, amend=amend) as started,
        ProgressBar("Searching") as bar,
    ):
        mirror = service.client.fetch_run(started.maze, started.state, bar)

    frames_at, length = partial(named_frames, mirror, look=look), mirror.state.length
    step = length if args.step is None else args.step
    if kind == "gif":
        with ProgressBar("Drawing") as bar:
            data = export.animation(
                frames_at, min(step, length), colours, args.delay, bar, args.pixels
            )
    else:
        data = export.still(frames_at(step), kind, colours, args.pixels)
    write_atomically(target, data)
    started.warn_if_a_guess_hid_the_path(search.outcome for search in mirror.state.searches)
    if look.has_numbers or look.tree:
        _warn_if_too_small(started.maze, kind, args.pixels, look)
    _tell_of_reviews(mirror, has_own_search=own is not None)
    return 0


def _warn_if_too_small(maze: Maze, kind: str, pixels: int | None, look: Look) -> None:
    side = max(maze.rows, maze.cols)
    needed = side * (34 if look.labels == "ghf" else 20 if look.labels else DETAILS_FROM)
    has_every_detail = kind in ("svg", "pdf", "tex") and maze.size <= MOST_CELLS_WITH_DETAILS
    if (pixels or export.USUAL_SIDE[kind]) < needed and not has_every_detail:
        advice = f"; give --pixels {needed} or more" * (needed <= 8_000)
        print(f"The cells are too small to show all that was asked for{advice}.", file=sys.stderr)


def _tell_of_reviews(mirror: RunMirror, *, has_own_search: bool) -> None:
    for place, search in enumerate(mirror.state.searches):
        if search.review is None:
            continue
        if place or not has_own_search:  # An open list that failed.
            failure = BadInput(search.review.sentences[-1])
            raise failure.with_advice("The picture has its steps up to there.")
        print(*map(escaped, search.review.sentences), sep="\n", file=sys.stderr)
