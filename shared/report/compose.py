"""Putting the report together from the findings."""

import itertools
import shlex
from collections.abc import Iterator, Sequence

from shared.maze import Maze
from shared.protocol.messages import Findings
from shared.render.frame import Frame
from shared.report import answers
from shared.report.answers import group_name
from shared.report.charts import growth_chart, measures_chart
from shared.report.document import (
    Block,
    Bullets,
    Command,
    Heading,
    Paragraph,
    Pictures,
    Table,
    number,
)
from shared.report.statistics import (
    CONFIDENCE,
    MEASURES,
    Comparison,
    Study,
    median,
    median_interval,
    quartiles,
)
from shared.specs.experiment import Example, Experiment, Measurement
from shared.trace.batch import Batch
from shared.trace.kinds import new_replay


def compose(findings: Findings, names: Sequence[str], flags: Sequence[str]) -> list[Block]:
    """`names` are the given mazes' files, and `flags` the command's other options."""
    study, experiment = Study(findings.measurements), findings.experiment
    *most, last = study.algorithms
    if names:
        mazes = "your maze" if len(names) == 1 else f"each of your {len(names)} mazes"
    else:
        mazes = (
            f"the same {experiment.samples:,} random {experiment.rows}x{experiment.cols} mazes "
            f"from each of {len(findings.families)} families"
        )
    return [
        Heading(1, f"{', '.join(most)} or {last}?".capitalize()),
        Paragraph(f"Each algorithm searched {mazes}. This command makes the same report again:"),
        Command(_command(experiment, names, flags)),
        *answers.verdict_section(study),
        *(block for name in study.algorithms for block in answers.algorithm_section(study, name)),
        *answers.unseparated_section(study),
        *_illustrations(findings, names),
        Heading(2, "Statistics"),
        measures_chart(study),
        growth_chart(study, findings.measurements),
        *_statistics(study),
        *_rules(experiment),
    ]


def _command(experiment: Experiment, names: Sequence[str], flags: Sequence[str]) -> str:
    words, usual = ["mazetrace analyze --out report", f"--seed {experiment.seed}"], Experiment()
    if not names:
        words.append(f"--samples {experiment.samples} --size {experiment.rows}x{experiment.cols}")
    if experiment.algorithms != usual.algorithms:
        words.append(f"--algorithms {shlex.quote(','.join(experiment.algorithms))}")
    if (experiment.order, experiment.ties) != (usual.order, usual.ties):
        words.append(f"--order {experiment.order} --ties {experiment.ties}")
    words += ["--diagonals"] * experiment.diagonals
    files = [f"./{name}" if name.startswith("-") and name != "-" else name for name in names]
    return " ".join([*words, *map(shlex.quote, [*flags, *files])])


def _illustrations(findings: Findings, names: Sequence[str]) -> Iterator[Block]:
    yield Heading(2, "The mazes" if names else "One maze of each family")
    for family, example in zip(findings.families, findings.examples, strict=False):
        yield Heading(3, family.name.capitalize())
        yield Paragraph(family.description)
        yield from (_pictures(example), _counts(example.measurements))
    by_sample = {example.measurements[0].sample: example for example in findings.examples}
    for sample, name in enumerate(names, 1):
        rows = [row for row in findings.measurements if row.sample == sample]
        yield Heading(3, name)
        size = f"{rows[0].rows}x{rows[0].cols} cells."
        if sample in by_sample:
            yield from (Paragraph(size), _pictures(by_sample[sample]))
        else:
            yield Paragraph(f"{size} There is no room for its pictures in this report.")
        yield _counts(rows)


def _pictures(example: Example) -> Pictures:
    maze, frames = Maze.from_bytes(example.maze), {}
    for row, trace in zip(example.measurements, example.traces, strict=True):
        replay = new_replay(maze, trace.kind)
        replay.extend(Batch.unpacked(trace))
        frames[row.algorithm] = Frame.at(replay, len(replay))
    return Pictures(frames)


def _counts(rows: Sequence[Measurement]) -> Table:
    header = ["Created", "Retrieved", "Path length", "Above the shortest", "Peak open list"]
    has_costs = any(row.cost != row.path_length for row in rows)
    return Table(
        ["Algorithm", *header, *["Cost"] * has_costs],
        [
            [
                row.algorithm,
                number(row.created),
                number(row.retrieved),
                number(row.path_length) if row.solved else "no path",
                "–" if row.above_shortest is None else number(row.above_shortest),
                number(row.peak_open),
                *[number(row.cost) if row.solved else "–"] * has_costs,
            ]
            for row in rows
        ],
    )


def _statistics(study: Study) -> Iterator[Block]:
    yield Paragraph(
        "For each measure, the first table gives the median, the middle half of the mazes, and how "
        "often that algorithm alone had the lowest count. The second compares two algorithms maze "
        f"by maze, with {CONFIDENCE:.0%} confidence intervals in brackets."
    )
    for measure in MEASURES:
        if not (groups := study.groups_with(measure)):
            continue
        yield Heading(3, measure.title)
        summaries = []
        for group in groups:
            summaries.append([group_name(group)])
            for algorithm in study.algorithms:
                values = study.values(group, algorithm, measure)
                low, middle, high = map(number, quartiles(values))
                share = study.outright_wins(group, algorithm, measure) / len(values)
                summaries[-1].append(f"{middle} ({low} to {high}), wins {share:.0%}")
        yield Table(["Mazes", *study.algorithms], summaries)
        pairs = list(itertools.combinations(study.algorithms, 2))
        yield Table(
            ["Mazes", "A, B", "Better", "A lower / equal / higher", "A's share", "Median of A − B"],
            [_paired(study.compare(group, measure, *pair)) for group in groups for pair in pairs],
            text_columns=3,
        )


def _paired(c: Comparison) -> list[str]:
    untied, (low, high) = c.wins + c.losses, c.win_share_interval
    interval = median_interval(c.differences)
    bounds = "too few" if interval is None else " to ".join(map(number, interval))
    return [
        group_name(c.group),
        f"{c.first}, {c.second}",
        c.first if c.is_won else c.second if c.is_lost else "not separated",
        f"{c.wins:,} / {len(c.ours) - untied:,} / {c.losses:,}",
        f"{c.wins / untied:.0%} ({low:.0%} to {high:.0%})" if untied else "–",
        f"{number(median(c.differences))} ({bounds})",
    ]


def _rules(experiment: Experiment) -> Iterator[Block]:
    ties = {"shorter": "the shorter path, then the older"}.get(
        experiment.ties, f"the {experiment.ties} path"
    )
    yield Heading(2, "How things are counted")
    rules = [
        "A search starts with one path, the entrance alone. Each step retrieves one path, and adds "
        f"its extension to each unvisited neighbour in the order {', '.join(experiment.order)}. A "
        "cell is marked visited when it is added. The search ends on retrieving an exit, after "
        "that step's additions, or when the open list is empty.",
        "A stack retrieves the newest path, and a queue the oldest. A heap retrieves the least "
        f"length + Manhattan distance to the nearest exit; in a tie it takes {ties}.",
        "Nodes created counts the paths added, the first included. Nodes retrieved counts those "
        "taken out. A path's length is its moves, and the shortest is the queue's. "
        "The peak is the most paths on the open list after any step.",
        "These are counts, not times. Adding to a heap or retrieving from it takes longer than it "
        "does with a stack or a queue, and a heap must know where the exit is.",
        "A's share is the share of the untied mazes on which A was lower. A is called better only "
        f"when its whole {CONFIDENCE:.0%} Wilson interval lies above 50%. The interval of a median "
        "is the sign test's. The file searches.csv lists every search.",
    ]
    if experiment.diagonals:
        rules.append(
            "Diagonal moves are tried last, cut no corners and cost √2, and distances are octile. "
            "The heap may then miss the shortest path, and the fewest moves may not be cheapest."
        )
    if set(experiment.algorithms) - set(Experiment().algorithms):
        rules.append(
            "A search that heeds costs, as astar does, may take more moves to find a cheaper path. "
            "The walker's created and retrieved count its pushes and pops."
        )
    if not experiment.mazes:
        rules.append(
            "In each random maze the entrance and the exit are random floor cells, at least a "
            "third of rows + columns apart. Fixed corners would favour one order of neighbours."
        )
    yield Bullets(rules)
