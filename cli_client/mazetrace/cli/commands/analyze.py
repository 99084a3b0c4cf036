"""`mazetrace analyze`"""

import sys
from argparse import Namespace
from pathlib import Path

from mazetrace.cli.progress import ProgressBar
from mazetrace.cli.results import print_json
from mazetrace.cli.searching import reading_of, with_student_open_lists
from mazetrace.cli.service import Service
from mazetrace.client.analysis import GivenMaze, analyze
from mazetrace.command_line.maze_argument import reading_flags, with_wildcards_expanded
from mazetrace.command_line.search_arguments import search_options
from mazetrace.errors import BadInput
from mazetrace.specs.experiment import Experiment
from mazetrace.wording import printable


def run(args: Namespace, service: Service) -> int:
    flags, usual = reading_flags(args), Experiment()
    if args.maze and (args.samples or args.size):
        raise BadInput("--samples and --size are for random mazes; leave them out, or the files")
    if flags and not args.maze:
        raise BadInput(f"{flags[0].partition('=')[0]} is for maze files, and none was given")
    sources = with_wildcards_expanded(args.maze)
    given = []
    for source in sources:
        reading = reading_of(source, args, service)
        given.append(GivenMaze(source, reading.maze, reading.note))
    rows, cols = args.size or (usual.rows, usual.cols)
    experiment = Experiment(
        args.seed,
        args.samples or usual.samples,
        rows,
        cols,
        algorithms=tuple(with_student_open_lists(args.algorithms or usual.algorithms, args)),
    ).with_options(search_options(args))
    flags += [f"--open-list={file.as_typed}" for file in args.open_list]
    with ProgressBar("Analysing") as progress:
        written = analyze(
            service.client, experiment, Path(args.out), progress, given, flags, force=args.force
        )

    for sentence in written.left_out:
        print(sentence, file=sys.stderr)
    files = [printable(str(path)) for path in written.files]
    if args.json:
        print_json({"seed": written.seed, "verdict": written.verdict, "files": files})
    else:
        print(f"{written.verdict} (Seed {written.seed}.)", *files, sep="\n")
    return 0
