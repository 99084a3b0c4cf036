"""Putting the report together: the answer first, then the evidence."""

from collections.abc import Iterator, Sequence

from mazetrace.report.answers import answer
from mazetrace.report.document import Block, Chart, Heading, Paragraph, Table, number
from mazetrace.report.generalising import generalising
from mazetrace.report.illustrations import illustrations
from mazetrace.report.measures import GIVING_UP
from mazetrace.report.merits import merits
from mazetrace.report.method import method
from mazetrace.report.phrases import left_out, title
from mazetrace.report.statistics import quartiles
from mazetrace.report.study import Study

# With fewer mazes in a group, a middle half says nothing that the chart of means does not.
_FEWEST_FOR_QUARTILES = 4
_SEARCHES_A_TABLE = 4  # This many fit across a page.
_NOT_COUNTED = {
    "jps": "The cells that jps runs over are not counted as effort, although they take time.",
    "tremaux": "The marks that tremaux leaves in every passage are not counted as memory.",
}


def compose(study: Study, means: Chart, growth: Chart, flags: Sequence[str]) -> list[Block]:
    """The report's blocks. `flags` are the command's options that the experiment does not hold."""
    return [
        Heading(1, title(study.algorithms)),
        Paragraph(_what_was_searched(study)),
        *answer(study),
        means,
        *merits(study),
        *generalising(study),
        *_spread(study),
        *_growth(study, growth),
        *illustrations(study),
        *method(study, flags),
    ]


def _what_was_searched(study: Study) -> str:
    experiment, count = study.findings.experiment, study.maze_count
    if study.file_names:
        mazes = f"your maze, {study.file_names[0]}" if count == 1 else f"your {count} mazes"
    else:
        mazes = (
            f"the same {count:,} random {experiment.rows}x{experiment.cols} mazes, "
            f"{experiment.samples:,} from each of {len(study.groups)} families"
        )
    moves = ", with diagonal moves" if experiment.diagonals else ""
    sentences = [f"Each search ran on {mazes}{moves}."]
    if study.has_give_ups:
        sentences.append("Paths are compared only where no search gave up.")
    elif study.path_measure not in study.measures():
        sentences.append("It has no path." if count == 1 else "None of them has a path.")
    sentences += [_NOT_COUNTED[name] for name in _NOT_COUNTED if name in study.algorithms]
    return " ".join([*sentences, *left_out(study)])


def _spread(study: Study) -> Iterator[Block]:
    if study.maze_count < _FEWEST_FOR_QUARTILES * len(study.groups):
        return
    yield Heading(2, "How much the mazes vary")
    yield Paragraph("Each entry is the median, with the middle half of the mazes in brackets.")
    for measure in filter(lambda each: each != GIVING_UP, study.measures()):
        groups = [group for group in study.groups if measure in study.measures(group)]
        for first in range(0, len(study.algorithms), _SEARCHES_A_TABLE):
            names = study.algorithms[first : first + _SEARCHES_A_TABLE]
            rows = [
                [group, *(_summary(study.values(name, measure, group)) for name in names)]
                for group in groups
            ]
            yield Table([measure.title, *names], rows)


def _growth(study: Study, chart: Chart) -> Iterator[Block]:
    sizes = {row.rows * row.cols for row in study.findings.measurements}
    if study.file_names:  # Given mazes differ in much else, so size need not be the cause.
        yield from (Heading(2, "Effort and size"), chart)
    elif len(sizes) > 1:
        yield from (Heading(2, "How effort grows with size"), chart)


def _summary(values: Sequence[float]) -> str:
    low, middle, high = map(number, quartiles(values))
    return middle if low == high else f"{middle} ({low} to {high})"
