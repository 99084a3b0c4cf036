"""`mazetrace analyze`: write a report that answers: stack, queue or heap?"""

import sys
from pathlib import Path

from mazetrace.cli.progress import ProgressBar
from mazetrace.cli.service import Service
from mazetrace.cli.shared_options import CommandOptions, force_flag, json_flag, parse_names
from mazetrace.command_line.declaring import arguments, option, required
from mazetrace.command_line.options import (
    MAZE_HELP,
    HeuristicOptions,
    OpenListOptions,
    ReadingOptions,
    number,
    parse_seed,
    parse_size,
)
from mazetrace.errors import BadInput
from mazetrace.limits import MAX_SAMPLES
from mazetrace.wording import printable


class Options(CommandOptions, ReadingOptions, HeuristicOptions, OpenListOptions):
    mazes: list[str] = arguments("MAZE", MAZE_HELP)
    out: Path = required("DIR", Path, "the folder for the report")
    seed: int | None = option("N", parse_seed, "fixes the whole report")
    samples: int | None = option(
        "N", number(int, 1, MAX_SAMPLES), "random mazes of each family (default: 200)"
    )
    size: tuple[int, int] | None = option(
        "RxC", parse_size, "the random mazes' size (default: 31x31)"
    )
    algorithms: tuple[str, ...] | None = option(
        "A,B,C", parse_names, "what to compare (default: stack,queue,heap)"
    )
    force: bool = force_flag()
    json: bool = json_flag("the seed, the verdict and the files' names")


def run(options: Options, service: Service) -> int:
    from mazetrace.cli.results import print_json
    from mazetrace.cli.searching import reading_of, with_student_open_lists
    from mazetrace.client.analysis import GivenMaze, analyze
    from mazetrace.command_line.maze_argument import with_wildcards_expanded
    from mazetrace.specs.experiment import Experiment

    flags, usual = options.reading_flags(), Experiment()
    if options.mazes and (options.samples or options.size):
        raise BadInput("--samples and --size are for random mazes; leave them out, or the files")
    if flags and not options.mazes:
        raise BadInput(f"{flags[0].partition('=')[0]} is for maze files, and none was given")
    sources = with_wildcards_expanded(options.mazes)
    given = []
    for source in sources:
        reading = reading_of(source, options, service)
        given.append(GivenMaze(source, reading.maze, reading.note))
    rows, cols = options.size or (usual.rows, usual.cols)
    algorithms = with_student_open_lists(options.algorithms or usual.algorithms, options.open_list)
    experiment = Experiment(
        options.seed, options.samples or usual.samples, rows, cols, algorithms=tuple(algorithms)
    ).with_options(options.search_spec(options.seed))
    flags += [f"--open-list={file.as_typed}" for file in options.open_list]
    with ProgressBar("Analysing") as progress:
        written = analyze(
            service.client, experiment, options.out, progress, given, flags, force=options.force
        )

    for sentence in written.left_out:
        print(sentence, file=sys.stderr)
    files = [printable(str(path)) for path in written.files]
    if options.json:
        print_json({"seed": written.seed, "verdict": written.verdict, "files": files})
    else:
        print(f"{written.verdict} (Seed {written.seed}.)", *files, sep="\n")
    return 0
