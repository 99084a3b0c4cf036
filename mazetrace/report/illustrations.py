"""The mazes as each search left them."""

from collections.abc import Iterator

from mazetrace.maze.maze import Maze
from mazetrace.render.frame import Frame
from mazetrace.report.document import Block, Heading, Paragraph, Pictures, Table
from mazetrace.report.study import Study
from mazetrace.specs.experiment import Example, Measurement
from mazetrace.specs.search import Outcome
from mazetrace.trace.batch import Batch
from mazetrace.trace.kinds import new_replay
from mazetrace.wording import GUESS_MAY_BE_THE_CAUSE, figure


def illustrations(study: Study) -> Iterator[Block]:
    if study.file_names:
        yield from _of_given_mazes(study)
        return
    yield Heading(2, "One maze of each family")
    for family, example in zip(study.findings.families, study.findings.examples, strict=True):
        yield Heading(3, family.name.capitalize())
        yield from (Paragraph(family.description), _pictures(example, study))


def _of_given_mazes(study: Study) -> Iterator[Block]:
    yield Heading(2, "The maze" if study.maze_count == 1 else "The mazes")
    examples = {example.measurements[0].sample: example for example in study.findings.examples}
    for sample, name in enumerate(study.file_names, 1):
        rows = [row for row in study.findings.measurements if row.sample == sample]
        about = f"{rows[0].rows}x{rows[0].cols} cells"
        if study.each_maze_is_a_group and not name.endswith(label := study.label_of(sample)):
            about = f"{label}, {about}"
        yield Heading(3, f"{name} ({about})")
        if note := study.reading_notes.get(sample):
            guesses = f"In reading this maze, Mazetrace {note}."
            if not any(row.solved or row in study.gave_up for row in rows):
                guesses += f" No path was found. {GUESS_MAY_BE_THE_CAUSE}"
            yield Paragraph(guesses)
        if sample in examples:
            yield _pictures(examples[sample], study)
        else:
            yield Paragraph("There is no room for its pictures in this report.")
            header = ["Search", "Nodes created", "Nodes retrieved", "Moves in path", "Cost of path"]
            yield Table(header, [_counts(row, study) for row in rows])


def _pictures(example: Example, study: Study) -> Pictures:
    maze, frames = Maze.from_bytes(example.maze), {}
    for row, trace in zip(example.measurements, example.traces, strict=True):
        replay = new_replay(maze, trace.kind)
        replay.extend(Batch.unpacked(trace))
        frames[row.algorithm] = Frame.at(replay, len(replay)).ending_in(_outcome(row, study))
    return Pictures(frames)


def _outcome(row: Measurement, study: Study) -> Outcome:
    gave_up = "by its own rules" if row in study.gave_up else None
    return Outcome(row.solved, row.created, row.retrieved, row.path_length, row.cost, gave_up)


def _counts(row: Measurement, study: Study) -> list[str]:
    counts = [row.algorithm, f"{row.created:,}", f"{row.retrieved:,}"]
    if row.solved:
        return [*counts, f"{row.path_length:,}", figure(row.cost)]
    return [*counts, _outcome(row, study).verdict, "–"]
